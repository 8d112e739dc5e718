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

// The swap replaces the form, and with it where the grid was scrolled to.
let scrolled = 0;
document.addEventListener("htmx:before:swap", () => (scrolled = editor.querySelector(".grid")?.scrollTop ?? 0));
document.addEventListener("htmx:after:swap", ({ detail }) => {
  if (detail.ctx.sourceElement.id !== "train-form") return;
  const grid = editor.querySelector(".grid");
  if (grid) grid.scrollTop = scrolled;
  const addedRow = document.activeElement.id === "do-add_row" ? grid.querySelector("tbody tr:last-child input") : null;
  (editor.querySelector("#train-form [aria-invalid]") ?? addedRow)?.focus();
});
