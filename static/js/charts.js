// Marks the current epoch on the charts, and turns a click on one into a jump.

const section = document.getElementById("charts");
let epoch = Number(document.getElementById("current-step")?.dataset.epoch ?? 0);

// The cursor is an element of its own, so that playing never makes Plotly redraw the charts.
function mark() {
  for (const chart of section.querySelectorAll(".figure[data-drawn]")) {
    const { xaxis, yaxis } = chart._fullLayout;
    const cursor = chart.nextElementSibling;
    cursor.hidden = false;
    cursor.style.height = `${yaxis._length}px`;
    cursor.style.translate = `${xaxis._offset + xaxis.d2p(epoch)}px ${yaxis._offset}px`;
  }
}

document.addEventListener("lab:step", ({ detail }) => {
  epoch = Number(detail.epoch);
  mark();
});
section.addEventListener("lab:drawn", mark);

section.addEventListener("click", (event) => {
  const chart = event.target.closest(".figure[data-drawn]");
  if (!chart) return;
  const { xaxis } = chart._fullLayout;
  const clicked = Math.round(xaxis.p2d(event.clientX - chart.getBoundingClientRect().left - xaxis._offset));
  // A chart shows how each epoch ended.
  const step = Math.min(Math.max(clicked, 0), Number(section.dataset.epochs)) * Number(section.dataset.rows);
  document.dispatchEvent(new CustomEvent("lab:seek", { detail: { step } }));
});
