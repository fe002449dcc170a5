// Small helpers for the page's elements.

/** An element that the template always has. @param {Element} within @param {string} selector */
export const partOf = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** Inside a widget, the document knows only that the widget has the focus. @param {Element} near */
export const focused = (near) => /** @type {Document | ShadowRoot} */ (near.getRootNode()).activeElement;

/** A button that leaves the focus where it is, so that a phone's keys stay up. @param {string} text @param {string} name @param {() => void} press */
export function keyButton(text, name, press) {
  const key = Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick: press });
  key.setAttribute("aria-label", name);
  key.addEventListener("mousedown", (event) => event.preventDefault());
  return key;
}

/** Makes a change that may move an element, and scrolls so that it does not. @param {Element} still @param {() => void} change */
export function keepingStill(still, change) {
  const before = still.getBoundingClientRect().top;
  change();
  const moved = still.getBoundingClientRect().top - before;
  if (Math.abs(moved) >= 1) scrollerOf(still).scrollBy({ top: moved, behavior: "instant" });
}

/** @param {Element} inner @returns {Element | Window} */
function scrollerOf(inner) {
  const outer = inner.parentNode instanceof ShadowRoot ? inner.parentNode.host : inner.parentElement;
  if (!outer) return window;
  const scrolls = outer.scrollHeight > outer.clientHeight && /auto|scroll/.test(getComputedStyle(outer).overflowY);
  return scrolls ? outer : scrollerOf(outer);
}
