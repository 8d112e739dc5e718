// Marks over a flat plot, each kind as one path. As an element each, a thousand of them would double a step's time.

import { pixelsOf } from "./plotly-loader.js";

const CROWD = 300;

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export class Marks {
  #crowd = svg("g", { class: "crowd" });
  #crosses = svg("path", { class: "crosses" });

  constructor(plot) {
    this.plot = plot;
    plot.querySelector(".layer-above").before(this.#crowd, this.#crosses);
  }

  /** Stand in for many points that never move. Plotly's own are hidden, and still answer the pointer. */
  gather(traces) {
    const isCrowd = traces.reduce((count, { x }) => count + x.length, 0) > CROWD;
    this.plot.classList.toggle("crowded", isCrowd);
    if (!isCrowd) return;
    const drawn = this.plot.querySelectorAll(".scatterlayer .point:first-child");
    const kinds = traces.flatMap(({ x, y }, kind) => {
      const [id, look] = [`crowd-${kind}`, drawn[kind].cloneNode()];
      look.removeAttribute("transform");
      const d = `M${x.map((_, index) => pixelsOf(this.plot, [x[index], y[index]])).join("L")}`;
      return [
        svg("marker", { id, markerUnits: "userSpaceOnUse", overflow: "visible" }, look),
        svg("path", { d, fill: "none", style: `marker: url(#${id})` }),
      ];
    });
    this.#crowd.replaceChildren(...kinds);
  }

  /** Cross out these points, whose markers have this size. */
  cross(points, size) {
    const reach = Math.max(2.5, size * 0.62);
    const cross = `m${-reach},${-reach}l${2 * reach},${2 * reach}m0,${-2 * reach}l${-2 * reach},${2 * reach}`;
    this.#crosses.setAttribute("d", points.map((point) => `M${pixelsOf(this.plot, point)}${cross}`).join(""));
    this.#crosses.setAttribute("stroke-width", size > 13 ? 2 : size > 6 ? 1.2 : 0.8);
  }
}
