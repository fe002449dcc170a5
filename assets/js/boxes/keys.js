// The keys that a phone's number pad lacks. They stand under the answer that last had the focus.

import { focused, keepingStill, keyButton } from "./dom.js";

// What each shows, what it is called, and what it types.
const SIGNS = [
  ["−", "Minus", "-"],
  ["/", "Divided by", "/"],
  ["+", "Plus", "+"],
  ["×", "Times", "×"],
  ["(", "Open bracket", "("],
  [")", "Close bracket", ")"],
  ["√", "Square root", "√"],
];

export class Keys {
  /** @type {HTMLInputElement | HTMLTextAreaElement | null} */
  box = null;
  element = Object.assign(document.createElement("div"), { className: "mv-pad", role: "group" });
  signs = SIGNS.map(([text, name, typed]) => keyButton(text, name, () => this.type(typed)));

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.element.setAttribute("aria-label", "More keys");
    window.visualViewport?.addEventListener("resize", () => this.clearKeyboard(), { signal });
  }

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} box
   * @param {Element} above the element that they go under
   * @param {HTMLButtonElement} last a key of the box's own
   */
  offer(box, above, last) {
    this.box = box;
    if (this.element.lastChild !== last) this.element.replaceChildren(...this.signs, last);
    for (const key of [...this.signs, last]) key.tabIndex = -1; // a keyboard has them all
    if (above.nextElementSibling !== this.element) keepingStill(box, () => above.after(this.element));
  }

  /** @param {string} text */
  type(text) {
    const { box } = this;
    if (!box) return;
    box.focus();
    // Unlike a change of the value, this counts as typing: it can be undone, and leaving the box reports it.
    if (document.execCommand("insertText", false, text)) return;
    box.setRangeText(text, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    box.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  }

  /** A phone brings only the box clear of its keyboard. */
  clearKeyboard() {
    if (!this.box || focused(this.box) !== this.box) return;
    this.element.scrollIntoView({ block: "nearest" });
    this.box.scrollIntoView({ block: "nearest" });
  }
}
