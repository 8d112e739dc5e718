// Brings the exercises on a page to life, also those that htmx swaps in. Every form works without this.

import { enableEntry } from "./practice-entry.js";
import { enableSheet } from "./practice-sheet.js";
import { enableTaps } from "./practice-taps.js";

const ready = new WeakSet();

// A reload, a change of language or a visit to the replay must not cost a long table.
function keepDraft(form) {
  const key = `draft ${location.pathname}`;
  const fields = [...form.querySelectorAll("[data-exercise] input")];
  const property = (field) => (field.type === "text" ? "value" : "checked");
  const save = () => sessionStorage.setItem(key, JSON.stringify(fields.map((field) => field[property(field)])));
  const draft = JSON.parse(sessionStorage.getItem(key));
  if (form.dataset.keep === "restore" && draft?.length === fields.length) {
    fields.forEach((field, index) => (field[property(field)] = draft[index]));
  }
  save();
  form.addEventListener("input", save);
}

function scan() {
  for (const exercise of document.querySelectorAll("[data-exercise]")) {
    if (ready.has(exercise)) continue;
    ready.add(exercise);
    const form = exercise.closest("form[data-keep]");
    if (form) keepDraft(form);
    const entry = enableEntry(exercise);
    for (const sheet of exercise.querySelectorAll(".sheet")) enableSheet(sheet, entry);
    for (const taps of exercise.querySelectorAll("[data-taps]")) enableTaps(taps, exercise);
    const news = form?.querySelector("[data-news]");
    news?.focus({ preventScroll: true });
    news?.scrollIntoView({ block: news.matches(".solution") ? "start" : "nearest" });
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-go]");
  const field = link && document.getElementById(link.hash.slice(1));
  if (!field) return;
  event.preventDefault();
  field.dispatchEvent(new CustomEvent("lab:visit", { bubbles: true }));
  field.scrollIntoView({ block: "center" });
});
document.addEventListener("htmx:after:settle", scan);
scan();
