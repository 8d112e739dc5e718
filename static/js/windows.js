// Fetches the fragments that hold the steps, and keeps the last few.

const KEPT = 12;

export class Windows {
  #loads = new Map();

  constructor(shelf, { url, rows, window: size }) {
    Object.assign(this, { shelf, url, rows: Number(rows), size: Number(size) });
  }

  first(step) {
    return Math.max(1, step) - ((Math.max(0, step - 1) % this.rows) % this.size);
  }

  following(step) {
    const first = this.first(step);
    return Math.min(first + this.size, Math.ceil(first / this.rows) * this.rows + 1);
  }

  /** The step's element, if it is here already. */
  find(step) {
    return this.#loads.get(this.first(step))?.holder.querySelector(`[data-step="${step}"]`);
  }

  /** Resolves when the step is here, or when the request has failed. */
  load(step) {
    const first = this.first(step);
    const load = this.#loads.get(first) ?? this.#fetch(first);
    this.#loads.delete(first);
    this.#loads.set(first, load);
    for (const oldest of [...this.#loads.keys()].slice(0, -KEPT)) this.#loads.delete(oldest);
    return load.done;
  }

  #fetch(first) {
    // htmx queues the requests of one element, so each window has its own.
    const holder = this.shelf.appendChild(document.createElement("div"));
    const done = htmx.ajax("GET", `${this.url}&step=${first}`, { source: holder, target: holder }).then(() => {
      holder.remove(); // left in the page, its thousands of elements would slow every search of it
      if (!holder.querySelector("[data-step]")) this.#loads.delete(first);
    });
    return { holder, done };
  }
}
