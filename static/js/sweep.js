// A point of the sweep opens its run, by pressing that run's button in the table.

document.addEventListener("lab:drawn", ({ target }) => {
  if (target.id !== "sweep-figure") return;
  target.removeAllListeners("plotly_click"); // a figure is drawn again when it is resized
  target.on("plotly_click", ({ points }) => document.getElementById(`open-${points[0].customdata}`).click());
});
