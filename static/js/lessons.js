// A lesson's live figure. The server works out each state; this draws it, and keeps the controls in step with it.

import { draw } from "./plotly-loader.js";

const byId = (id) => document.getElementById(id);
const controls = byId("controls");
let shown = byId("shown");

// The controls are never swapped, which would end a drag. The answer carries a fresh copy to read from.
function updateControls(fresh) {
  for (const model of fresh.querySelectorAll("[type=range]")) {
    const slider = byId(model.id);
    slider.max = model.max;
    slider.ariaValueText = slider.parentElement.querySelector(".reading").textContent = model.getAttribute("aria-valuetext");
  }
  for (const model of fresh.querySelectorAll("fieldset[id]")) byId(model.id).disabled = model.disabled;
}

const paint = () => draw(byId("lesson-figure"), JSON.parse(shown.dataset.still));

document.addEventListener("htmx:after:settle", () => {
  if (shown === byId("shown")) return;
  shown = byId("shown");
  updateControls(shown.querySelector("template").content);
  byId("announcer").textContent = shown.querySelector(".why").innerText;
  document.querySelector(".site .language").search = languageAddress().search;
  paint();
});

function languageAddress() {
  const address = new URL(shown.dataset.address, location.href);
  address.searchParams.set("lang", document.querySelector(".site .language").hreflang);
  return address;
}

controls.addEventListener("click", ({ target }) => {
  if (!target.dataset.nudge) return;
  const slider = target.parentElement.querySelector("input");
  slider.stepUp(Number(target.dataset.nudge));
  slider.dispatchEvent(new Event("input", { bubbles: true }));
});

// What was said of one answer must not stand under another.
byId("question").addEventListener("change", () => byId("feedback").replaceChildren());

paint();
