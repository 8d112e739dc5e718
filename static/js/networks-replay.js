// The replay of backpropagation: put each frame's shapes on the figures, and ask for the next frame.

import { plotly, themed } from "./plotly-loader.js";

const FRAME_PAUSE = 110; // browsers limit how often the address may change

const form = document.getElementById("frame");
const slider = document.getElementById("slider");
const play = document.getElementById("play");
let playing = false;
let wanted, sending;

async function paint(element) {
  const shapes = JSON.parse(form.dataset.shapes)[element.id];
  if (!shapes) return;
  const { epoch } = form.dataset;
  await (await plotly()).relayout(element, themed({ shapes }));
  element.dataset.epoch = epoch;
}

// One request at a time, and always for the latest frame.
async function show(frame) {
  wanted = frame;
  if (sending) return;
  sending = true;
  while (wanted !== undefined) {
    const go = wanted;
    wanted = undefined;
    const request = htmx.ajax("GET", form.action, { source: form, values: { go } });
    await Promise.allSettled([request, new Promise((resolve) => setTimeout(resolve, FRAME_PAUSE))]);
    if (wanted !== undefined) continue;
    slider.value = slider.defaultValue;
    if (playing && slider.valueAsNumber === go && go < slider.max) wanted = go + 1;
  }
  sending = false;
  setPlaying(false);
}

function setPlaying(value) {
  playing = value;
  play.textContent = playing ? play.dataset.pause : play.dataset.play;
}

play.addEventListener("click", () => {
  setPlaying(!playing);
  if (playing) show(slider.value === slider.max ? 0 : slider.valueAsNumber + 1);
});

form.addEventListener("input", ({ target }) => {
  setPlaying(false);
  if (target.value && target.checkValidity()) show(slider.valueAsNumber);
});
form.addEventListener("submit", () => setPlaying(false));

document.addEventListener("keydown", (event) => {
  if (event.target.closest("input, select, [role=region]") || event.altKey || event.ctrlKey || event.metaKey) return;
  const step = { ArrowLeft: "frame-before", ArrowRight: "frame-after" }[event.key];
  const button = step ? document.getElementById(step) : event.key === " " && event.target === document.body && play;
  if (!button) return;
  event.preventDefault();
  button.click();
});

const paintAll = () => document.querySelectorAll(".figure[data-drawn]").forEach(paint);
document.addEventListener("lab:drawn", ({ target }) => paint(target));
form.addEventListener("htmx:after:settle", paintAll);
paintAll();
