// The report's figures are images, so that they print at the paper's width.

import { namedFigure } from "./images.js";

async function paint() {
  for (const image of document.querySelectorAll("img[data-url]")) {
    const { Plotly, figure } = await namedFigure(image.dataset.url, image.dataset.name);
    const [width, height] = ["width", "height"].map((side) => Number(image.getAttribute(side)));
    const format = figure.layout.scene ? { format: "png", scale: 3 } : { format: "svg" };
    image.src = await Plotly.toImage(figure, { width, height, ...format });
    await image.decode();
  }
}

const painted = paint();
document.getElementById("print").addEventListener("click", () => painted.finally(() => print()));
