// The Train form: click an output to change it, and move between cells with the arrow keys.

const editor = document.getElementById("editor");
const choices = () => JSON.parse(editor.querySelector("[data-choices]").dataset.choices);

editor.addEventListener("click", ({ target }) => {
  if (!target.matches(".flip")) return;
  const cell = target.nextElementSibling;
  cell.value = choices()[(choices().indexOf(cell.value) + 1) % choices().length];
  cell.dispatchEvent(new Event("input", { bubbles: true }));
});

editor.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "train-form") return;
  target.form.classList.add("changed");
  if (target.name !== "cell") return;
  for (const gate of editor.querySelectorAll("[id^=do-gate]")) gate.ariaPressed = "false";
  const marker = target.previousElementSibling;
  if (marker) marker.dataset.class = choices().includes(target.value) ? choices().indexOf(target.value) : "";
});

editor.addEventListener("focusin", ({ target }) => {
  if (target.name === "cell") target.select();
});

editor.addEventListener("keydown", (event) => {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!by || event.target.name !== "cell") return;
  const [, row, column] = event.target.id.split("-");
  document.getElementById(`cell-${Number(row) + by}-${column}`)?.focus();
  event.preventDefault();
});

// The server's answer replaces the form. What is typed or pressed while it is on its way is done again on the new one.
const isForm = ({ detail }) => detail.ctx.sourceElement.id === "train-form";
let meanwhile = null;
let scrolled = 0;

document.addEventListener("htmx:before:request", (event) => {
  if (isForm(event)) meanwhile ??= [];
});

for (const type of ["input", "change", "submit"]) {
  editor.addEventListener(type, (event) => postpone(event), { capture: true });
}

function postpone(event) {
  const control = event.submitter ?? event.target;
  if (!meanwhile || control.form?.id !== "train-form") return;
  meanwhile.push({ id: control.id || "train", value: control.value, type: event.type });
  event.preventDefault();
  event.stopPropagation();
}

function catchUp(events) {
  // Once one of them has started a request, the rest wait for that in turn.
  if (meanwhile) return meanwhile.push(...events);
  const [{ id, value, type } = {}, ...rest] = events;
  const control = document.getElementById(id);
  if (type === "submit") control?.click();
  else if (control) Object.assign(control, { value }).dispatchEvent(new Event(type, { bubbles: true }));
  if (rest.length) setTimeout(catchUp, 0, rest);
}

document.addEventListener("htmx:before:swap", () => (scrolled = editor.querySelector(".grid")?.scrollTop ?? 0));

document.addEventListener("htmx:finally:request", (event) => {
  if (!isForm(event)) return;
  const grid = editor.querySelector(".grid");
  if (grid) grid.scrollTop = scrolled;
  const addedRow = document.activeElement.id === "do-add_row" ? grid.querySelector("tbody tr:last-child input") : null;
  (editor.querySelector("#train-form [aria-invalid]") ?? addedRow)?.focus();
  const events = meanwhile;
  meanwhile = null;
  if (!event.detail.ctx.hx?.redirect) setTimeout(catchUp, 0, events);
});
