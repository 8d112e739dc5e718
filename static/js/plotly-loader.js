// Loads Plotly only when a page draws, and draws in the page's colours and language.

import { afterPaint } from "./after-paint.js";

const root = document.documentElement;
const vendor = `${root.dataset.static.replace(/\/$/, "")}/vendor/plotly/`;
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

// The colours of webapp/figures/style.py, and the CSS variable that replaces each.
const VARIABLES = {
  "#16222e": "--ink",
  "#566573": "--muted",
  "#d9dde1": "--line",
  "#ffffff": "--card",
  "#f6f5f1": "--paper",
  "#1f6fc4": "--high",
  "#d9730d": "--low",
};
const BUSY_MILLISECONDS = 2000; // before asking a busy server again
const SOLID_TRACES = new Set(["scatter3d", "mesh3d", "surface"]);
const CONFIG = { displayModeBar: false, displaylogo: false, showSendToCloud: false, showTips: false, locale: root.lang };

const bundles = new Map();
const drawn = new Map(); // element -> { Plotly, figure, config, size }
let palette;

function attach(tag, properties) {
  return new Promise((resolve, reject) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload: resolve, onerror: reject }));
  });
}

async function loadBundle(name) {
  // Parsing Plotly blocks the page, so the text is painted first.
  await new Promise(afterPaint);
  const id = "plotly.js-style-global";
  const href = `${vendor}plotly.css`;
  const styles = document.getElementById(id) ?? attach("link", { id, href, rel: "stylesheet", className: "no-inline-styles" });
  const locale = root.lang === "en" || attach("script", { src: `${vendor}plotly-locale-${root.lang}.js`, async: false });
  const bundle = attach("script", { src: `${vendor}plotly-${name}.min.js`, async: false }).then(() => window.Plotly);
  return (await Promise.all([bundle, styles, locale]))[0];
}

/** Plotly itself: the "basic" bundle (scatter, bar) or "gl3d" (scatter, scatter3d, mesh3d, surface). */
export function plotly(name = "basic") {
  if (!bundles.has(name)) bundles.set(name, loadBundle(name));
  return bundles.get(name);
}

function bundleFor(figure) {
  const types = figure.data.map((trace) => trace.type ?? "scatter");
  const alreadyServes = bundles.has("gl3d") && types.every((type) => type === "scatter");
  return alreadyServes || types.some((type) => SOLID_TRACES.has(type)) ? "gl3d" : "basic";
}

/** A copy of any part of a figure, in the page's colours. */
export function themed(value, key = "color") {
  if (typeof value === "string") {
    if (!(/color/.test(key) && Object.hasOwn(VARIABLES, value))) return value;
    palette ??= new Map();
    if (!palette.has(value)) palette.set(value, getComputedStyle(root).getPropertyValue(VARIABLES[value]).trim());
    return palette.get(value);
  }
  if (Array.isArray(value)) return value.map((item) => themed(item, key));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, themed(item, name)]));
}

const announce = (element) => element.dispatchEvent(new CustomEvent("lab:drawn", { bubbles: true }));

const sizeOf = (element) => `${element.clientWidth} ${element.clientHeight}`;

// An observer also reports the size that an element starts with, which is no reason to draw it again.
const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const state = drawn.get(target);
    if (!state || !target.clientWidth || state.size === sizeOf(target)) continue;
    state.size = sizeOf(target);
    state.Plotly.Plots.resize(target).then(() => announce(target));
  }
});

/** Draw or redraw {data, layout} in an element that CSS gives a height. Resolves to Plotly, for later updates. */
export async function draw(element, figure, config = {}) {
  const Plotly = await plotly(bundleFor(figure));
  // Plotly measures an element only the first time. A later change of size is left for the observer to find.
  drawn.set(element, { Plotly, figure, config, size: drawn.get(element)?.size ?? sizeOf(element) });
  await Plotly.react(element, themed(figure.data), themed(figure.layout), { ...CONFIG, ...config });
  sizes.observe(element);
  element.dataset.drawn = "";
  announce(element);
  return Plotly;
}

/** Where a point of a drawn flat figure is, in pixels from its element's corner. */
export function pixelsOf(element, [x, y]) {
  const { xaxis, yaxis } = element._fullLayout;
  return [xaxis._offset + xaxis.l2p(x), yaxis._offset + yaxis.l2p(y)];
}

export async function fetchFigure(url) {
  const response = await fetch(url);
  if (response.status === 429) {
    await new Promise((resolve) => setTimeout(resolve, BUSY_MILLISECONDS));
    return fetchFigure(url);
  }
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.json();
}

// A figure below the fold or in a closed disclosure costs nothing until it comes into view.
const waiting = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      waiting.unobserve(target);
      draw(target, JSON.parse(target.dataset.figure));
    }
  },
  { rootMargin: "200px" },
);

function scan() {
  for (const [element, { Plotly }] of drawn) {
    if (element.isConnected) continue;
    sizes.unobserve(element);
    drawn.delete(element);
    Plotly.purge(element);
  }
  for (const element of document.querySelectorAll("[data-figure]")) {
    if (!drawn.has(element)) waiting.observe(element);
  }
}

darkScheme.addEventListener("change", () => {
  palette = undefined;
  for (const [element, { figure, config }] of drawn) draw(element, figure, config);
});
document.addEventListener("htmx:after:settle", scan);
scan();
