// Builds and finds elements.

/**
 * A child that is a string stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {(event: MouseEvent) => unknown} onclick @param {(Node | string)[]} children */
export const button = (onclick, ...children) => element("button", { type: "button", onclick }, ...children);

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement[]} */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** An element that its template always has. @param {string} selector @param {ParentNode} within @returns {any} */
export const part = (selector, within) => within.querySelector(selector);

/** Hears each click on an element that matches. @param {string} selector @param {(pressed: HTMLElement) => void} listener */
export function onPress(selector, listener) {
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.matches(selector)) listener(target);
  });
}
