// The Export menu's PNG and SVG buttons.

const section = document.getElementById("export-figure");
const PLOTS = new Set(["step", "final"]);

async function download(format) {
  const { value: name, dataset } = section.querySelector("select").selectedOptions[0];
  const address = new URL(dataset.url, location.href);
  const step = name === "step" ? document.getElementById("current-step").dataset.step : "";
  if (step) address.searchParams.set("step", step);
  const { namedFigure } = await import("./images.js");
  const { Plotly, figure } = await namedFigure(address, name);
  const size = { width: 720, height: PLOTS.has(name) ? 640 : 420, scale: format === "png" ? 2.5 : 1 };
  await Plotly.downloadImage(figure, { format, filename: step ? `${name}-${step}` : name, ...size });
}

section.addEventListener("click", ({ target }) => {
  if (!target.dataset.format) return;
  const error = section.querySelector(".error");
  error.textContent = "";
  download(target.dataset.format).catch(() => (error.textContent = section.dataset.failed));
});
