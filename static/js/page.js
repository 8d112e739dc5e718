// What every page does: copy a text, open a long number, close an alert, drop old errors, and say when the server is out of reach.

function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // navigator.clipboard does not exist on plain http, where most classrooms are.
  if (!document.execCommand("copy")) return;
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

document.addEventListener("click", ({ target }) => {
  const copier = target.closest("[data-copy]");
  if (copier) copy(copier);
  target.closest(".long")?.classList.toggle("open");
  target.closest("[data-dismiss]")?.closest(".alert").remove();
});

// A form that starts a job stays on the page, and what was wrong with it before no longer is.
document.addEventListener("htmx:after:request", ({ target, detail }) => {
  if (detail.ctx.hx.reselect !== ".job") return;
  const form = target.closest("form");
  for (const error of form?.querySelectorAll(".error") ?? []) error.remove();
  for (const field of form?.querySelectorAll("[aria-invalid]") ?? []) field.ariaInvalid = null;
});

document.addEventListener("htmx:error", ({ target, detail }) => {
  // A failed fetch is a TypeError. Elements that report their own connection carry data-quiet.
  if (!(detail.error instanceof TypeError) || target.closest?.("[data-quiet]")) return;
  document.getElementById("alert").replaceChildren(document.getElementById("offline-alert").content.cloneNode(true));
});
