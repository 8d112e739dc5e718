// Shows one step after another. All arithmetic and all words arrive from the server.

import { afterPaint } from "./after-paint.js";
import { Beats } from "./beats.js";
import { Windows } from "./windows.js";

const byId = (id) => document.getElementById(id);

export class Player {
  card = byId("current-step");
  #settings = byId("transport").dataset;
  #windows = new Windows(byId("windows"), this.#settings);
  #beats = document.body.classList.contains("projector") ? new Beats(this.card) : null;
  #loading = null;
  steps = Number(this.#settings.steps);
  rows = Number(this.#settings.rows);
  wanted = this.step;

  constructor() {
    this.#beats?.enter(true);
    this.#announce();
    this.#prefetch();
    this.#scrollTrace();
    if (this.step === 0) this.#windows.load(1).then(() => this.#rehearse());
  }

  get step() {
    return Number(this.card.dataset.step);
  }

  /** While one request is under way, later calls only change where to end up, so a dragged slider costs little. */
  async seek(step, fromStart = true) {
    this.wanted = Math.max(0, Math.min(step, this.steps));
    while (this.wanted !== this.step) {
      const found = this.#windows.find(this.wanted);
      if (found) this.#show(found, fromStart);
      else await (this.#loading ??= this.#load(this.wanted));
    }
  }

  /** Says whether anything moved. */
  async move(by) {
    if (this.#beats?.move(by)) {
      this.#announce();
      return true;
    }
    const from = this.step;
    await this.seek(this.wanted + by, by > 0);
    return this.step !== from;
  }

  async #load(step) {
    await this.#windows.load(step);
    this.#loading = null;
    if (!this.#windows.find(step)) this.wanted = this.step; // the page's alert says why
  }

  /** Lay step 1 out unseen, so that the first key waits neither for fonts nor for code that has yet to run. */
  #rehearse() {
    const copy = this.#windows.find(1)?.cloneNode(true);
    if (!copy) return;
    this.card.appendChild(copy).getBoundingClientRect();
    copy.remove();
    document.dispatchEvent(new CustomEvent("lab:rehearse", { detail: JSON.parse(copy.dataset.frame) }));
  }

  #show(article, fromStart) {
    for (const part of article.children) byId(part.dataset.for)?.replaceChildren(...part.cloneNode(true).childNodes);
    Object.assign(this.card.dataset, article.dataset);
    this.#showTrace(article.parentElement);
    this.#beats?.enter(fromStart);
    this.#announce();
    afterPaint(() => this.#prefetch());
  }

  #showTrace(window) {
    const trace = byId("trace");
    if (!trace) return;
    const hasRow = trace.querySelector(`[data-row-step="${Math.max(1, this.step)}"]`);
    if (!hasRow) trace.replaceChildren(window.querySelector("[data-for=trace] table").cloneNode(true));
    for (const row of trace.querySelectorAll("[data-row-step]")) {
      row.ariaCurrent = Number(row.dataset.rowStep) === this.step ? "step" : null;
    }
    this.#scrollTrace();
  }

  #scrollTrace() {
    // Measuring now would lay the page out once more, before the plot has changed it.
    requestAnimationFrame(() => {
      const [trace, row] = [byId("trace"), document.querySelector("#trace [aria-current]")];
      if (trace) trace.scrollTop = row ? row.offsetTop - (trace.clientHeight - row.offsetHeight) / 2 : 0;
    });
  }

  #announce() {
    const { epoch, frame } = this.card.dataset;
    const detail = { step: this.step, epoch: Number(epoch), frame: JSON.parse(frame), concealed: Boolean(this.#beats?.concealed) };
    document.dispatchEvent(new CustomEvent("lab:step", { detail }));
  }

  /** Two windows ahead, so that the fastest play outruns neither a slow link nor a two-row epoch. */
  #prefetch() {
    if (this.wanted !== this.step) return;
    const next = this.#windows.following(this.step);
    for (const step of [this.step, next, this.#windows.following(next)]) {
      if (step <= this.steps) this.#windows.load(step);
    }
  }
}
