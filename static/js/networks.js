// The network pages. The server computes everything; these modules draw it and report what the hand does.

if (document.getElementById("bench")) import("./networks-bench.js");
if (document.getElementById("frame")) import("./networks-replay.js");

// The address follows the state, and a change of language should keep that state.
document.addEventListener("htmx:after:settle", () => {
  for (const link of document.querySelectorAll("a.language")) {
    const address = new URL(location);
    address.searchParams.set("lang", link.hreflang);
    link.href = address;
  }
});
