// Send a table as soon as it is chosen, dropped anywhere on the page, or pasted outside a field.

const zone = () => document.querySelector("form[data-drop]");
const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

function send(form) {
  const { file } = form.elements;
  // Spares a phone on the classroom's network the upload of a file that would be refused.
  file.setCustomValidity(file.files[0]?.size > Number(file.dataset.mostBytes) ? file.dataset.tooLarge : "");
  if (!file.reportValidity()) return;
  form.setAttribute("aria-busy", "true");
  form.submit();
}

document.addEventListener("change", ({ target }) => {
  if (target.form === zone() && target.files?.length) send(target.form);
});

document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event) || event.target.type === "file") return;
  event.preventDefault();
  zone().classList.add("over");
});

document.addEventListener("dragleave", () => zone().classList.remove("over"));

document.addEventListener("drop", (event) => {
  if (!carriesFiles(event) || event.target.type === "file") return;
  event.preventDefault();
  zone().elements.file.files = event.dataTransfer.files;
  send(zone());
});

document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  const inField = event.target.closest("input:not([type=file]), textarea");
  if (event.defaultPrevented || inField || !text.trim().includes("\n")) return;
  zone().reset();
  zone().elements.text.value = text;
  send(zone());
});

// After Back, the same file can be chosen again.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted && performance.getEntriesByType("navigation")[0].type === "navigate") return;
  zone().reset();
  zone().removeAttribute("aria-busy");
  zone().classList.remove("over");
});
