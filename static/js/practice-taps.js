// Draw a line with two taps on squared paper. The taps fill the same cells that could be typed.

import { write } from "./practice-entry.js";

const FAR = 30; // the line is drawn this many times longer than the gap between its points, and then clipped

export function enableTaps(taps, exercise) {
  const cells = taps.dataset.taps.trim().split(" ").map((id) => document.getElementById(id));
  const pairs = [cells.slice(0, 2), cells.slice(2)];
  const targets = [...taps.children];
  const line = taps.ownerSVGElement.querySelector(".drawn");
  let turn = 0;

  function chosen() {
    const typed = pairs.map((pair) => pair.map((cell) => cell.value.trim().replace("-", "−")).join(" "));
    const ends = typed.map((point) => targets.find((target) => target.dataset.point === point));
    for (const target of targets) target.classList.toggle("chosen", ends.includes(target));
    return ends;
  }

  function draw() {
    const ends = chosen();
    if (ends.includes(undefined)) return line.removeAttribute("d");
    const [[x1, y1], [x2, y2]] = ends.map((end) => [end.cx.baseVal.value, end.cy.baseVal.value]);
    const [dx, dy] = [FAR * (x2 - x1), FAR * (y2 - y1)];
    line.setAttribute("d", `M${x1 - dx} ${y1 - dy}L${x2 + dx} ${y2 + dy}`);
  }

  taps.addEventListener("click", ({ target }) => {
    if (chosen().includes(target)) return;
    const blank = pairs.findIndex((pair) => pair.some((cell) => !cell.value));
    if (blank >= 0) turn = blank;
    target.dataset.point.split(" ").forEach((text, axis) => write(pairs[turn][axis], text));
    turn = 1 - turn;
  });
  exercise.addEventListener("input", ({ target }) => cells.includes(target) && draw());
  exercise.querySelector("[data-scripted]").hidden = false;
  if (!chosen().includes(undefined)) draw();
}
