// Saves an answer as it is typed, and says truthfully whether the server has it.

import { forget, keep, send, waiting, waitingUrls } from "./classroom-outbox.js";

const SAVE_MILLISECONDS = 2500; // after the first unsaved key; less than the server's grace at a deadline

function autosave(form, status) {
  const { draft: url, prefix } = form.dataset;
  const fields = [...form.elements].filter((field) => field.name?.startsWith(prefix));
  // Drafts are dated by the server's clock, so that two devices agree on which is the later.
  const clockOffset = Number(form.dataset.serverTime) - Date.now();
  let typedAt = Number(form.dataset.typedAt);
  let unsaved = null;
  let isKept = true;
  let timer = null;
  let submitting = false;

  function show(state) {
    status.dataset.state = state;
    for (const text of status.children) text.classList.toggle("current", text.dataset.in === state);
  }

  function note() {
    typedAt = Math.max(typedAt + 1, Date.now() + clockOffset);
    const typed = [...new FormData(form)].filter(([name, value]) => name.startsWith(prefix) && value);
    unsaved = { typedAt, fields: Object.fromEntries(typed) };
    isKept = keep(url, unsaved);
  }

  async function save() {
    clearTimeout(timer);
    timer = null;
    if (!unsaved) return "saved";
    const sent = unsaved;
    const outcome = await send(url, sent);
    if (outcome === "saved" && unsaved === sent) unsaved = null;
    if (outcome === "saved") show(unsaved ? "saving" : "saved");
    else if (unsaved) show(outcome === "waiting" && !isKept ? "unkept" : outcome);
    // A class that loses its Wi-Fi together must not come back in step.
    if (outcome === "waiting") timer ??= setTimeout(save, SAVE_MILLISECONDS * (1 + Math.random()));
    return outcome;
  }

  function changed() {
    note();
    if (["untouched", "saved"].includes(status.dataset.state)) show("saving");
    timer ??= setTimeout(save, SAVE_MILLISECONDS);
  }

  function restore(draft) {
    for (const field of fields) {
      if (["checkbox", "radio"].includes(field.type)) field.checked = draft.fields[field.name] === field.value;
      else field.value = draft.fields[field.name] ?? "";
    }
    for (const field of fields.filter((field) => field.name in draft.fields)) {
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    note();
    show("saving");
    save();
  }

  // The draft goes first. Without a connection, a plain submit would replace the page with the browser's error.
  async function submit(event) {
    event.preventDefault();
    if (submitting) return;
    submitting = true;
    note();
    const outcome = await save();
    if (outcome === "saved") form.submit();
    else if (outcome === "waiting" && isKept) show("unsubmitted");
    setTimeout(() => (submitting = false), outcome === "saved" ? SAVE_MILLISECONDS : 0);
  }

  show(status.dataset.state);
  forget(url, typedAt);
  if (waiting(url)) restore(waiting(url));
  form.addEventListener("input", changed);
  form.addEventListener("submit", submit);
  addEventListener("online", save);
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (event) => unsaved && !isKept && event.preventDefault());
}

async function sendLeftovers(exceptUrl) {
  for (const url of waitingUrls().filter((url) => url !== exceptUrl && waiting(url))) {
    const outcome = await send(url, waiting(url));
    const notice = document.querySelector("[data-too-late]");
    if (outcome === "closed" && notice?.dataset.tooLate === url) notice.hidden = false;
  }
}

// The exercise's own script must be listening before a draft is put back.
addEventListener("DOMContentLoaded", () => {
  const form = document.querySelector("form[data-draft]");
  if (form) autosave(form, document.getElementById("saving"));
  sendLeftovers(form?.dataset.draft);
  addEventListener("online", () => sendLeftovers(form?.dataset.draft));
});
