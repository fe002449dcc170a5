// A paper's key is printed only from the Print button, so that a student who uses the browser's own
// command while sitting it sees no answers. Phones may fire `afterprint` before they have drawn the
// pages, so it is the next press that takes the key away again.

extras.push(({ find, signal }) => {
  for (const type of ["click", "keydown"]) {
    const follow = (event) => {
      const asked = type === "click" && event.composedPath().some((node) => node.dataset?.do === "print");
      find("printed")?.classList.toggle("mv-with-key", asked);
    };
    addEventListener(type, follow, { capture: true, signal });
  }
  return {};
});
