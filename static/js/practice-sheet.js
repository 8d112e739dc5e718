// A table that is worked step by step: the current step's card, "W unchanged", and adding and removing epochs.

import { cellsOf, write } from "./practice-entry.js";

export function enableSheet(sheet, entry) {
  const all = (selector) => [...sheet.querySelectorAll(selector)];
  const [steps, epochs, tabs, before] = [".step", ".epoch", ".strip button", "[data-start]"].map(all);
  const cells = steps.map(cellsOf);
  const weightsOf = (index) => cellsOf(steps[index].querySelector(".after"));
  const indexOf = (element) => steps.indexOf(element.closest(".step"));
  const weightsBefore = (index) =>
    index ? weightsOf(index - 1).map((cell) => cell.value) : before.map((weight) => weight.dataset.start);

  function openUpTo(cell) {
    for (const epoch of epochs.slice(0, epochs.indexOf(cell.closest(".epoch")) + 1)) epoch.open = true;
  }

  function show() {
    const current = indexOf(entry.current);
    steps.forEach((step, index) => {
      const tab = tabs[index];
      step.classList.toggle("current", index === current);
      tab.hidden = !step.parentElement.open;
      tab.ariaCurrent = index === current ? "step" : null;
      tab.classList.toggle("filled", cells[index].every((cell) => cell.value.trim()));
      tab.classList.toggle("marked", cells[index].some((cell) => cell.hasAttribute("aria-invalid")));
    });
    weightsBefore(current).forEach((text, index) => (before[index].textContent = text.trim() || "?"));
    const strip = tabs[0].parentElement;
    strip.scrollLeft = tabs[current].offsetLeft - strip.clientWidth / 2;
  }

  function keepWeights(button) {
    const index = indexOf(button);
    const weights = weightsOf(index);
    weightsBefore(index).forEach((text, column) => write(weights[column], text));
    const blank = cells[index].find((cell) => !cell.value.trim());
    if (blank) entry.visit(blank);
    else if (button.dataset.unchanged === "advance") entry.advance(weights.at(-1));
    else entry.visit(weights[0]);
  }

  function remove(epoch) {
    for (const cell of cellsOf(epoch)) if (cell.value) write(cell, "");
    epoch.open = false;
    entry.visit(cellsOf(epoch.previousElementSibling).at(-1));
  }

  sheet.addEventListener("click", (event) => {
    const control = event.target.closest("button, summary");
    if (tabs.includes(control)) entry.visit(cells[tabs.indexOf(control)][0]);
    else if (control?.matches("[data-unchanged]")) keepWeights(control);
    else if (control?.matches("[data-remove]")) remove(control.closest(".epoch"));
    else if (control?.matches("summary")) {
      event.preventDefault();
      entry.visit(cellsOf(control.parentElement)[0]);
    }
  });
  for (const type of ["lab:point", "input"]) {
    // After the exercise's own listener, which clears the cell's mark.
    sheet.closest("[data-exercise]").addEventListener(type, ({ target }) => {
      if (type === "lab:point" || target.value) openUpTo(target);
      show();
    });
  }

  for (const control of all(".strip, .before, [data-unchanged], [data-remove]")) control.hidden = false;
  sheet.classList.add("scripted");
  openUpTo(cells.flat().findLast((cell) => cell.value) ?? cells[0][0]);
  // A table that ends with an epoch stays on its last step: adding the next is the student's decision.
  const open = cells.flat().filter((cell) => cell.closest(".epoch").open);
  entry.point(open.includes(entry.current) ? entry.current : open.at(-1));
}
