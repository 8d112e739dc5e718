// Small helps on the portal's and the instructor's pages.

// A link carries its code after the #, which no server logs. It must survive a change of language.
function takeCodeFromLink() {
  const field = document.querySelector("[data-from-link]");
  if (!field) return;
  const code = location.hash.slice(1);
  if (!/^[\w-]{8,}$/.test(code)) return;
  field.value = code;
  for (const link of document.querySelectorAll("a.language")) link.hash = code;
}
takeCodeFromLink();
addEventListener("hashchange", takeCodeFromLink);

const zones = document.querySelector("[data-local-zone]");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if (zones && [...zones.options].some((option) => option.value === timeZone)) zones.value = timeZone;

// A double click must not add two questions, or issue two codes.
const REPEAT_MILLISECONDS = 3000;
const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-once]")) return;
  if (event.timeStamp - (sentAt.get(event.target) ?? -Infinity) < REPEAT_MILLISECONDS) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());
// A refused form comes back on a new page, perhaps far down it.
const refused = document.querySelector("[data-once]:has(.error)");
(refused?.querySelector("[aria-invalid]") ?? refused?.querySelector("input:not([type=hidden]), button"))?.focus();
