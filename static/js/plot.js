// The replay's plot: the figure is fetched once, and each step lays its frame over it.
// webapp/figures/scenes/base.py describes a frame.

import { Marks } from "./plot-marks.js";
import { draw, fetchFigure, plotly, themed } from "./plotly-loader.js";

const card = document.getElementById("plot");
const canvas = card.querySelector(".plot-canvas");
const bundle = card.dataset.scene === "solid" ? "gl3d" : "basic";

const LABEL = { x: 0, y: 0, showarrow: false };
const ARROW = { x: 0, y: 0, ax: 0, ay: 0, axref: "x", ayref: "y" };
const SPARE_SLOTS = {
  shapes: Array(8).fill({ type: "path", path: "M0,0" }),
  annotations: [...Array(5).fill(LABEL), ARROW, { ...LABEL, xref: "paper", yref: "paper" }],
};

// Marks and type are larger for the back of a lecture hall, and smaller on a phone.
const zoom = canvas.clientWidth < 420 ? 0.75 : document.body.classList.contains("projector") ? 1.4 : 1;

let Plotly, figure, marks, layers, painted, pending, upcoming;
let slots = bundle === "gl3d" ? { shapes: [], annotations: [] } : SPARE_SLOTS;

const isPoints = (trace) => trace.uid?.startsWith("points");

function wrongPoints(traces, bits) {
  const bytes = atob(bits);
  const all = traces.filter(isPoints).flatMap(({ x, y, z }) => x.map((_, index) => [x[index], y[index], z?.[index]]));
  return all.filter((_, index) => bytes.charCodeAt(index >> 3) & (128 >> (index & 7)));
}

function zoomedRing(shape) {
  const radius = shape.x1 * zoom;
  return shape.xsizemode === "pixel" ? { ...shape, x0: -radius, x1: radius, y0: -radius, y1: radius } : shape;
}

// Plotly redraws a shape or a label by itself only while the list keeps its length and each entry keeps its axes.
// Otherwise it redraws every point. So entries sit in slots, and a slot that is not needed is made invisible.
function inSlots(slots, entries) {
  const axesOf = ({ xref, yref, axref }) => `${xref} ${yref} ${axref}`;
  const waiting = [...entries];
  const filled = slots.map((slot) => {
    const index = waiting.findIndex((entry) => axesOf(entry) === axesOf(slot));
    return index < 0 ? { ...slot, opacity: 0, text: "" } : waiting.splice(index, 1)[0];
  });
  return [...filled, ...waiting];
}

function paint() {
  pending = false;
  if (!Plotly || !layers || !canvas.clientWidth) return;
  const { picture, overlay } = layers;
  const joined = (key) => [figure.layout, picture, overlay].flatMap((layer) => layer[key] ?? []);
  const changes = { ...picture.data, ...overlay.data };
  const changed = (trace) => ({ ...trace, ...changes[trace.uid] });
  const wrong = layers.concealed ? [] : wrongPoints(figure.data.map(changed), picture.wrong);
  if (!marks) changes.wrong = Object.fromEntries([..."xyz"].map((axis, index) => [axis, wrong.map((point) => point[index])]));
  const shapes = joined("shapes").map(zoomedRing);
  slots = { shapes: inSlots(slots.shapes, shapes), annotations: inSlots(slots.annotations, joined("annotations")) };

  // Likewise, Plotly leaves a trace alone only while its arrays are the very same ones.
  const wanted = figure.data.map((trace) => JSON.stringify(changes[trace.uid]));
  const data = figure.data.map((trace, at) => (wanted[at] === painted[at] ? canvas.data[at] : themed(changed(trace))));
  Plotly.react(canvas, data, { ...canvas.layout, ...themed(slots), images: picture.images ?? [] });
  marks?.cross(wrong, figure.data[0].marker.size); // only now, since Plotly may have moved the axes
  painted = wanted;
  canvas.dataset.step = layers.step;
}

// Paint the next frame unseen, and then the present one again.
function rehearse() {
  if (!painted || !layers || !upcoming) return;
  const present = layers;
  [layers, upcoming] = [{ ...present, ...upcoming }, null];
  paint();
  layers = present;
  paint();
}

function show({ step, frame, concealed }) {
  if (!frame) return;
  layers = { step, ...((concealed && frame.concealed) || frame), concealed };
  for (const slot of card.querySelectorAll("[data-caption]")) {
    slot.textContent = layers.picture.caption[slot.dataset.caption] ?? "";
  }
  card.classList.toggle("concealed", concealed); // the crosses and their count would give the answer away
  card.classList.toggle("has-wrong", /[^A=]/.test(layers.picture.wrong));
  // Steps that arrive faster than the screen refreshes are painted once.
  pending ||= requestAnimationFrame(paint);
}

document.addEventListener("lab:step", (event) => show(event.detail));
document.addEventListener("lab:rehearse", ({ detail }) => {
  upcoming = detail;
  rehearse();
});
const current = document.getElementById("current-step");
if (current?.dataset.frame) {
  const { step, frame, concealed } = current.dataset;
  show({ step, frame: JSON.parse(frame), concealed: concealed !== undefined });
}

// The loader draws the bare figure again after a resize or a change of colour scheme.
canvas.addEventListener("lab:drawn", async () => {
  Plotly = await plotly(bundle);
  painted = figure.data.map(() => null);
  if (bundle === "basic") marks ??= new Marks(canvas);
  paint();
  if (["plane", "line"].includes(card.dataset.scene)) marks.gather(figure.data);
  rehearse();
});

// Buttons turn the box for those who cannot drag it.
card.addEventListener("click", (event) => {
  const angle = (event.target.dataset.turn * Math.PI) / 8;
  if (!angle || !Plotly) return;
  const { x, y, z } = canvas._fullLayout.scene.camera.eye;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  Plotly.relayout(canvas, { "scene.camera.eye": { x: x * cos + y * sin, y: y * cos - x * sin, z } });
});

plotly(bundle);
figure = await fetchFigure(card.dataset.url);
figure.layout.showlegend = false; // the card has a tighter one
figure.layout.font.size = Math.max(11, figure.layout.font.size * zoom);
for (const { marker } of figure.data) if (marker?.size) marker.size *= zoom;
draw(canvas, figure, { scrollZoom: false });
