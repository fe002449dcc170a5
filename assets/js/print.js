// A paper's key is printed only from the Print button, so that a student who uses the browser's own
// command while sitting it sees no answers. Phones may fire `afterprint` before they have drawn the
// pages, so it is the next press that takes the key away again.

/** @type {import("./forms/types.js").Extra} */
export const print = ({ find, signal }) => {
  /** @param {Event} event */
  function follow(event) {
    const onButton = event.composedPath().some((node) => node instanceof HTMLElement && node.dataset.do === "print");
    find("printed")?.classList.toggle("mv-with-key", event.type === "click" && onButton);
  }
  for (const type of ["click", "keydown"]) addEventListener(type, follow, { capture: true, signal });
  return {};
};
