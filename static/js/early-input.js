// On a slow link, fields can be used before the scripts that listen to them have arrived. This one alone runs before
// the page shows, and repeats those events once the others listen.
{
  const missed = new Map(); // field -> the types of its events
  const early = new AbortController();

  const note = ({ target, type }) => missed.set(target, new Set(missed.get(target)).add(type));
  for (const type of ["input", "change"]) addEventListener(type, note, { capture: true, signal: early.signal });

  function repeat() {
    early.abort();
    for (const [field, types] of missed) {
      for (const type of types) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
  addEventListener("DOMContentLoaded", () => setTimeout(repeat)); // htmx starts in a timer of its own
}
