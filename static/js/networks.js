// The network pages. The server computes everything; networks-*.js draw it and report what the hand does.

// The address follows the state, and a change of language should keep that state.
document.addEventListener("htmx:after:settle", () => {
  for (const link of document.querySelectorAll("a.language")) {
    const address = new URL(location);
    address.searchParams.set("lang", link.hreflang);
    link.href = address;
  }
});
