// The projector view reveals a step one part at a time. The server numbers the parts with data-beat.

const RESULT = 5; // from this beat on, the new W is known

export class Beats {
  beat = 0;

  constructor(card) {
    this.card = card;
  }

  get #all() {
    return [...new Set([...this.card.querySelectorAll("[data-beat]")].map((part) => Number(part.dataset.beat)))].sort();
  }

  get concealed() {
    return this.beat < RESULT && this.beat < this.#all.at(-1);
  }

  enter(fromStart) {
    this.#reveal(this.#all.at(fromStart ? 0 : -1));
  }

  /** Says whether this step had another beat in that direction. */
  move(by) {
    const beat = this.#all[this.#all.indexOf(this.beat) + by];
    if (beat) this.#reveal(beat);
    return Boolean(beat);
  }

  #reveal(beat) {
    this.beat = beat;
    for (const part of document.querySelectorAll(".replay :is(.step, .neuron) [data-beat]")) {
      part.classList.toggle("unrevealed", Number(part.dataset.beat) > (this.concealed ? beat : Math.max(beat, RESULT)));
    }
    const stages = [...this.card.querySelectorAll(".flow > li")];
    const current = stages.findLast((stage) => Number(stage.dataset.beat) <= beat);
    for (const stage of stages) stage.ariaCurrent = stage === current ? "step" : null;
    this.card.toggleAttribute("data-concealed", this.concealed);
  }
}
