// Typing into an exercise's cells: Enter moves on, several cells can be pasted at once, and phones get a keypad.

const wantsKeypad = matchMedia("(max-width: 720px), (pointer: coarse)");

export const cellsOf = (element) => [...element.querySelectorAll(".cell input")];

export const announce = (cell) => cell.dispatchEvent(new Event("input", { bubbles: true }));

export function write(cell, text) {
  cell.value = text;
  announce(cell);
}

export function enableEntry(exercise) {
  const cells = cellsOf(exercise);
  const keypad = exercise.querySelector(".keypad");

  const entry = {
    current: cells[0],
    /** Make this the cell that the keypad writes in. A sheet listens, and turns to its step. */
    point(cell) {
      entry.current.classList.remove("current");
      entry.current = cell;
      cell.classList.add("current");
      cell.dispatchEvent(new CustomEvent("lab:point", { bubbles: true }));
    },
    visit(cell) {
      entry.point(cell);
      cell.focus();
      cell.select();
    },
    /** Stops at the end of an epoch: whether to add another is the student's decision. */
    advance(from = entry.current) {
      const next = cells[cells.indexOf(from) + 1];
      const closed = next?.closest(".epoch:not([open])");
      if (closed) closed.querySelector("summary").focus();
      else if (next) entry.visit(next);
      else from.form.querySelector("[value=check]")?.focus();
    },
  };

  function press({ key, erase }) {
    const cell = entry.current;
    if (key === undefined && erase === undefined) return entry.advance();
    if (document.activeElement !== cell && !keypad.contains(document.activeElement)) entry.visit(cell);
    const { selectionStart: start, selectionEnd: end } = cell;
    cell.setRangeText(key ?? "", key === undefined && start === end ? Math.max(0, start - 1) : start, end, "end");
    announce(cell);
  }

  keypad.hidden = false;
  keypad.addEventListener("mousedown", (event) => event.preventDefault()); // the cell keeps the focus
  keypad.addEventListener("click", ({ target }) => target.matches("button") && press(target.dataset));

  const chooseKeyboard = () => cells.forEach((cell) => (cell.inputMode = wantsKeypad.matches ? "none" : "text"));
  wantsKeypad.addEventListener("change", chooseKeyboard);
  chooseKeyboard();

  function onCell(type, handle) {
    exercise.addEventListener(type, (event) => cells.includes(event.target) && handle(event.target, event));
  }
  onCell("focusin", entry.point);
  onCell("click", (cell) => wantsKeypad.matches && cell.select());
  onCell("keydown", (cell, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    entry.advance(cell);
  });
  onCell("paste", (cell, event) => {
    const texts = event.clipboardData.getData("text").replace(/[[\]]/g, "").trim().split(/\t|\r?\n|[,;]? +/);
    if (texts.length < 2) return;
    event.preventDefault();
    cells.slice(cells.indexOf(cell)).slice(0, texts.length).forEach((target, index) => write(target, texts[index]));
  });
  exercise.addEventListener("lab:visit", ({ target }) => (cells.includes(target) ? entry.visit(target) : target.focus()));
  exercise.addEventListener("input", ({ target }) => {
    target.removeAttribute("aria-invalid");
    target.classList.remove("unreadable");
  });
  entry.point(cells.find((cell) => cell.hasAttribute("aria-invalid")) ?? cells.find((cell) => !cell.value) ?? cells[0]);
  return entry;
}
