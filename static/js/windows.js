// Fetches the fragments that hold the steps, and keeps the last few in the page, out of sight.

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
    return this.shelf.querySelector(`[data-step="${step}"]`);
  }

  /** Resolves when the step is here, or when the request has failed. */
  load(step) {
    const first = this.first(step);
    const load = this.#loads.get(first) ?? this.#fetch(first);
    this.#loads.delete(first);
    this.#loads.set(first, load);
    for (const [oldest, { holder }] of [...this.#loads].slice(0, -KEPT)) this.#forget(oldest, holder);
    return load.done;
  }

  #fetch(first) {
    // htmx queues the requests of one element, so each window has its own.
    const holder = this.shelf.appendChild(document.createElement("div"));
    const done = htmx.ajax("GET", `${this.url}&step=${first}`, { source: holder, target: holder }).then(() => {
      if (!holder.querySelector("[data-step]")) this.#forget(first, holder);
    });
    return { holder, done };
  }

  #forget(first, holder) {
    this.#loads.delete(first);
    holder.remove();
  }
}
