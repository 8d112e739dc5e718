// Turns the server's figures into images. They keep the light colours in either scheme, since they go on paper.

import { fetchFigure, plotly } from "./plotly-loader.js";

/** The figure of this name among those at the address, with a Plotly that can draw it. */
export async function namedFigure(address, name) {
  const figure = (await fetchFigure(address))[name];
  const Plotly = await plotly(figure.layout.scene ? "gl3d" : "basic");
  return { Plotly, figure: { ...figure, config: { locale: document.documentElement.lang } } };
}
