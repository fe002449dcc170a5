// Puts a reply's regions and the kept text into a form, and leaves the reader where they were.

/** @import { Regions } from "./types.js" */

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** @param {HTMLElement} root @param {string} id @returns {any} */
export const byId = (root, id) => root.querySelector(`#${CSS.escape(id)}`);

/** @param {HTMLElement} root */
export const boxesOf = (root) => /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll("[name]")]);

/** A tick is "yes" or nothing. @param {HTMLInputElement} box */
export function textIn(box) {
  if (box.type !== "checkbox") return box.value;
  return box.checked ? "yes" : "";
}

/** @param {HTMLElement} root @param {Record<string, string>} typed */
export function fillBoxes(root, typed) {
  for (const box of boxesOf(root).filter(({ name }) => name in typed)) {
    const text = typed[box.name];
    if (box.type === "radio") box.checked = text === box.value;
    else if (box.type === "checkbox") box.checked = text === "yes";
    else if (box.value !== text) box.value = text;
  }
}

/**
 * Unless it is drawn `afresh`, a region that has not changed is left alone, and folds stay as they were.
 * @param {HTMLElement} root @param {Regions} regions @param {boolean} afresh
 */
export function drawRegions(root, regions, afresh) {
  const folds = afresh ? [] : [...root.querySelectorAll("details")].filter(({ id }) => id);
  const scrolled = [...root.querySelectorAll("[data-scrolls]")].map(({ id, scrollLeft, scrollTop }) => {
    return { id, left: scrollLeft, top: scrollTop };
  });
  for (const [id, html] of Object.entries(regions)) {
    const region = byId(root, id);
    if (region && (afresh || drawn.get(region) !== html)) {
      region.innerHTML = html;
      drawn.set(region, html);
    }
  }
  for (const { id, open } of folds) byId(root, id)?.toggleAttribute("open", open);
  for (const { id, left, top } of scrolled) byId(root, id)?.scrollTo(left, top);
}

/** If `change` replaces the box that has the focus, its successor gets it. @param {HTMLElement} root @param {() => void} change */
export function keepingFocus(root, change) {
  const active = /** @type {HTMLInputElement | null} */ (/** @type {Document} */ (root.getRootNode()).activeElement);
  const [start, end] = [active?.selectionStart, active?.selectionEnd];
  change();
  const again = active?.id && !active.isConnected && byId(root, active.id);
  if (!again) return;
  again.focus({ preventScroll: true });
  if (typeof start === "number") again.setSelectionRange(start, end);
}

/**
 * A result is about the text that was checked. Once that is edited, it must not look current.
 * @param {HTMLElement} root @param {Record<string, string>} typed @param {Record<string, string>} checked
 */
export function flagEdits(root, typed, checked) {
  /** @param {string} name */
  function isEdited(name) {
    const box = /** @type {HTMLInputElement | null} */ (root.querySelector(`[type=text][name="${name}"]`));
    return (typed[name] ?? "") !== (checked[name] ?? box?.defaultValue ?? "");
  }
  for (const result of root.querySelectorAll("[data-about]")) {
    result.classList.toggle("mv-edited", String(result.getAttribute("data-about")).split(" ").some(isEdited));
  }
}
