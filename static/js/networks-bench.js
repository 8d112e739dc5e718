// A step network's form: redraw its figures, post what is typed, and turn a dragged line into two points.

import { draw, pixelsOf } from "./plotly-loader.js";

const TYPING_PAUSE = 250;
const DRAG_PAUSE = 120; // browsers limit how often the address may change
const KEY_STEP = 10; // pixels
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const form = document.getElementById("bench");
const shown = new WeakMap();
let typing, drag, waitingLine, sending, editedLayer;
let activeNeuron = "0";

const post = (values) => htmx.ajax("POST", form.action, { source: form, values });
const canvas = () => document.querySelector("#input-plane > [data-drawn]");

async function redraw() {
  placeHandles();
  for (const { dataset, firstElementChild: element } of form.querySelectorAll("[data-live]")) {
    const isNew = !shown.has(element);
    if (shown.get(element) === dataset.live) continue;
    shown.set(element, dataset.live);
    await draw(element, JSON.parse(dataset.live));
    if (isNew) element.on("plotly_click", ({ points: [{ customdata }] }) => customdata && post({ choose: customdata }));
  }
}

const toPixels = (point) => pixelsOf(canvas(), point);

function shifted(point, [across, down]) {
  const { xaxis, yaxis } = canvas()._fullLayout;
  return [xaxis.p2l(xaxis.l2p(point[0]) + across), yaxis.p2l(yaxis.l2p(point[1]) + down)];
}

function placeLine(line, points) {
  line.classList.add("placed");
  line.classList.toggle("active", line.dataset.neuron === activeNeuron);
  for (const handle of line.children) {
    const [left, top] = toPixels(points[handle.dataset.at]);
    Object.assign(handle.style, { left: `${left}px`, top: `${top}px` });
  }
}

function placeHandles() {
  if (!canvas() || drag) return;
  for (const line of form.querySelectorAll("[data-points]")) placeLine(line, JSON.parse(line.dataset.points));
}

// One post at a time, and always the latest line.
async function sendLine(line) {
  waitingLine = line;
  if (sending) return;
  sending = true;
  while (waitingLine) {
    const values = { line: waitingLine.join(" ") };
    waitingLine = undefined;
    await Promise.allSettled([post(values), new Promise((resolve) => setTimeout(resolve, DRAG_PAUSE))]);
  }
  sending = false;
}

/** The line's points after moving one of its handles: the middle one slides it, and an end turns it. */
function move(handle, points, pixels) {
  const { at } = handle.dataset;
  const moved = { ...points };
  for (const name of at === "middle" ? Object.keys(points) : [at]) moved[name] = shifted(points[name], pixels);
  if (at !== "middle") moved.middle = moved.start.map((value, axis) => (value + moved.end[axis]) / 2);
  placeLine(handle.parentElement, moved);
  sendLine([handle.parentElement.dataset.neuron, ...moved.start, ...moved.end]);
  return moved;
}

form.addEventListener("focusin", ({ target }) => {
  activeNeuron = target.closest("[data-neuron]")?.dataset.neuron ?? activeNeuron;
  placeHandles();
});

form.addEventListener("pointerdown", (event) => {
  const handle = event.target.closest("button.handle");
  if (!handle || event.button) return;
  handle.focus({ preventScroll: true });
  handle.setPointerCapture(event.pointerId);
  drag = { handle, x: event.clientX, y: event.clientY, points: JSON.parse(handle.parentElement.dataset.points) };
  document.getElementById("handles").toggleAttribute("hx-morph-skip", true);
});

form.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!drag) return;
  const pixels = [clientX - drag.x, clientY - drag.y];
  if (drag.last || Math.hypot(...pixels) > 3) drag.last = pixels;
  if (drag.last) move(drag.handle, drag.points, pixels);
});

form.addEventListener("lostpointercapture", () => {
  if (!drag) return;
  const { handle, points, last } = drag;
  drag = undefined;
  document.getElementById("handles").removeAttribute("hx-morph-skip");
  if (last) move(handle, points, last);
});

form.addEventListener("keydown", (event) => {
  const handle = event.target.closest("button.handle");
  if (!handle || !ARROWS[event.key]) return;
  event.preventDefault();
  const { dataset } = handle.parentElement;
  const pixels = ARROWS[event.key].map((sign) => sign * KEY_STEP);
  dataset.points = JSON.stringify(move(handle, JSON.parse(dataset.points), pixels));
});

form.addEventListener("input", () => {
  // An answer that is on its way would put older text back into the fields.
  htmx.trigger(form, "htmx:abort");
  clearTimeout(typing);
  typing = setTimeout(post, TYPING_PAUSE);
});
// Any other post carries what was typed, and a later one would only cancel it.
form.addEventListener("htmx:before:request", () => clearTimeout(typing));

// A button that removes its own neuron or layer would take the focus with it.
form.addEventListener("submit", ({ submitter }) => (editedLayer = submitter?.closest(".layer")?.id));
form.addEventListener("htmx:after:settle", () => {
  if (editedLayer && document.activeElement === document.body) form.querySelector(`#${editedLayer} :is(button, input)`).focus();
  editedLayer = undefined;
});

form.addEventListener("lab:drawn", placeHandles);
form.addEventListener("htmx:after:settle", redraw);
redraw();
