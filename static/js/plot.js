// The replay's plot: the figure is fetched once, and each step lays its frame over it.
// webapp/figures/scenes/base.py describes a frame.

import { draw, fetchFigure, plotly, themed } from "./plotly-loader.js";

const card = document.getElementById("plot");
const canvas = card.querySelector(".plot-canvas");
const bundle = card.dataset.scene === "solid" ? "gl3d" : "basic";
const INK = "#16222e";

let Plotly, figure, layers, painted, pending;

const isPoints = (trace) => trace.uid?.startsWith("points");

function wrongPoints(traces, bits) {
  const bytes = atob(bits);
  const all = traces.filter(isPoints).flatMap(({ x, y, z }) => x.map((_, index) => [x[index], y[index], z?.[index]]));
  return all.filter((_, index) => bytes.charCodeAt(index >> 3) & (128 >> (index & 7)));
}

// One shape for all the crosses: changing a trace would make Plotly draw every point again.
function crosses(points, size) {
  const { xaxis, yaxis } = canvas._fullLayout;
  const reach = Math.max(2.5, size * 0.62);
  const [dx, dy] = [xaxis, yaxis].map((axis) => Math.abs(axis.p2d(reach) - axis.p2d(0)));
  const path = points.map(([x, y]) => `M${x - dx},${y - dy}L${x + dx},${y + dy}M${x - dx},${y + dy}L${x + dx},${y - dy}`);
  const line = { color: INK, width: size > 13 ? 2 : size > 6 ? 1.2 : 0.8 };
  return points.length ? [{ type: "path", name: "wrong", path: path.join(""), line }] : [];
}

function paint() {
  pending = false;
  if (!Plotly || !layers || !canvas.clientWidth) return;
  const { picture, overlay } = layers;
  const joined = (key) => [figure.layout, picture, overlay].flatMap((layer) => layer[key] ?? []);
  const changes = { ...picture.data, ...overlay.data };
  const wrong = wrongPoints(figure.data.map((trace) => ({ ...trace, ...changes[trace.uid] })), picture.wrong);
  const layout = { shapes: joined("shapes"), annotations: joined("annotations") };
  if (figure.layout.scene) {
    changes.wrong = Object.fromEntries([..."xyz"].map((axis, index) => [axis, wrong.map((point) => point[index])]));
  } else {
    layout.shapes.push(...crosses(wrong, figure.data[0].marker.size));
  }

  const moved = JSON.stringify([changes, picture.images]);
  if (moved === painted) {
    Plotly.relayout(canvas, themed(layout));
  } else {
    // Traces that stay as they are keep their identity, so Plotly leaves them alone.
    const data = figure.data.map((trace, index) =>
      isPoints(trace) && !changes[trace.uid] ? canvas.data[index] : themed({ ...trace, ...changes[trace.uid] }),
    );
    Plotly.react(canvas, data, { ...canvas.layout, ...themed(layout), images: picture.images ?? [] });
  }
  painted = moved;
  canvas.dataset.step = layers.step;
}

function show({ step, frame, concealed }) {
  if (!frame) return;
  layers = { step, ...((concealed && frame.concealed) || frame) };
  for (const slot of card.querySelectorAll("[data-caption]")) {
    slot.textContent = layers.picture.caption[slot.dataset.caption] ?? "";
  }
  card.classList.toggle("has-wrong", /[^A=]/.test(layers.picture.wrong));
  // Steps that arrive faster than the screen refreshes are painted once.
  pending ||= requestAnimationFrame(paint);
}

document.addEventListener("lab:step", (event) => show(event.detail));
const current = document.getElementById("current-step");
if (current?.dataset.frame) {
  const { step, frame, concealed } = current.dataset;
  show({ step, frame: JSON.parse(frame), concealed: concealed !== undefined && concealed !== "false" });
}

// The loader draws the bare figure again after a resize or a change of colour scheme.
canvas.addEventListener("lab:drawn", async () => {
  Plotly = await plotly(bundle);
  painted = undefined;
  paint();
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
if (document.body.classList.contains("projector")) figure.layout.font.size = 20;
draw(canvas, figure, { scrollZoom: false });
