// A morph keeps focus and scrolling, but also keeps what was last clicked, where the server may have moved a role.

document.addEventListener("htmx:after:swap", () => document.getElementById("preview").reset());
