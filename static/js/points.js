// Turns taps and drags on the plane into posts of the form. The server rounds the coordinates and keeps the list.

import { draw } from "./plotly-loader.js";

const form = document.getElementById("sketch");
const plane = form.querySelector(".sketch-plane");
const REACH = { mouse: 12, touch: 22, pen: 14 }; // pixels within which a press takes hold of a point
const SHORTEST_DRAG = 5;

let Plotly, press;
let queue = Promise.resolve();

async function redraw() {
  Plotly = await draw(plane, JSON.parse(document.getElementById("sketch-figure").dataset.sketch), { staticPlot: true });
}

// One at a time, since each post carries the list that the one before it returned.
function post(values, part = "#points") {
  queue = queue.then(async () => {
    const chosen = values();
    if (!chosen) return;
    await htmx.ajax("POST", form.action, { source: form, values: chosen, target: part, select: part, swap: "outerHTML" });
    await redraw();
  });
}

function locate(event) {
  const { xaxis, yaxis } = plane._fullLayout;
  const box = plane.getBoundingClientRect();
  const [across, down] = [event.clientX - box.left - xaxis._offset, event.clientY - box.top - yaxis._offset];
  const inside = across >= 0 && across <= xaxis._length && down >= 0 && down <= yaxis._length;
  return { across, down, inside, at_x: xaxis.p2d(across), at_y: yaxis.p2d(down), reach: REACH[event.pointerType] ?? 12 };
}

function pointAt({ across, down, reach }) {
  const { xaxis, yaxis } = plane._fullLayout;
  const near = plane.data.flatMap(({ x, y, customdata }, trace) =>
    customdata.map((row, index) => {
      const distance = Math.hypot(xaxis.d2p(x[index]) - across, yaxis.d2p(y[index]) - down);
      return { row, trace, index, distance };
    }),
  );
  return near.filter(({ distance }) => distance <= reach).sort((a, b) => a.distance - b.distance)[0];
}

plane.addEventListener("pointerdown", (event) => {
  if (!Plotly || event.button) return;
  const start = locate(event);
  press = { start, point: pointAt(start), dragged: false };
  plane.setPointerCapture(event.pointerId);
});

// A finger on a point drags it; anywhere else it scrolls the page.
plane.addEventListener("touchstart", (event) => press?.point && event.preventDefault(), { passive: false });

plane.addEventListener("pointermove", (event) => {
  if (!Plotly) return;
  const here = locate(event);
  plane.classList.toggle("on-point", Boolean(press?.point ?? pointAt(here)));
  if (!press) return;
  press.dragged ||= Math.hypot(here.across - press.start.across, here.down - press.start.down) > SHORTEST_DRAG;
  if (!press.dragged || !press.point) return;
  const { trace, index } = press.point;
  Plotly.restyle(plane, { [`x[${index}]`]: here.at_x, [`y[${index}]`]: here.at_y }, trace);
});

plane.addEventListener("pointerup", (event) => {
  if (!press) return;
  const { start, point, dragged } = press;
  const { at_x, at_y, inside } = locate(event);
  const tool = form.elements.tool.value;
  press = undefined;
  if (dragged) return point && post(() => ({ move: point.row, at_x, at_y }));
  post(() => {
    const row = pointAt(start)?.row; // looked up again: an earlier post may have renumbered the rows
    if (row !== undefined) return tool === "erase" ? { remove: row } : { paint: row, tool };
    return inside && tool !== "erase" && { at_x, at_y, tool };
  });
});

plane.addEventListener("pointercancel", () => {
  if (press?.dragged) redraw();
  press = undefined;
});

// Typing in the list moves the point, and leaves the fields alone while the next one is being typed in.
form.addEventListener("change", (event) => {
  if (event.target.closest(".sketch-rows")) post(() => ({ new_x: "", new_y: "" }), "#sketch-figure");
});
form.addEventListener("htmx:after:settle", redraw);
redraw();
