// A control keeps its own keys, and a clicker's keys always work.

import { step } from "./steps.js";

/** @typedef {import("./deck.js").Deck} Deck */

const TYPED = "textarea, [contenteditable], input:not([type=radio], [type=checkbox], [type=range])";
const STEERED = "input, select, textarea, [role=slider]";
const PRESSED = "a, button, summary";

/** @type {Record<string, number>} */
const CLICKER = { PageDown: 1, PageUp: -1 };
/** @type {Record<string, number>} */
const TURNS = { ArrowRight: 1, ArrowLeft: -1, Home: -Infinity, End: Infinity, " ": 1 };

/** Enter shows the next step, or opens the next lesson where a slide offers it. @param {Deck} deck */
function enter(deck) {
  if (deck.view === "strip") return deck.toggle("strip");
  if (step(deck.present, 1)) return;
  const onward = deck.present.querySelector(":is(.mv-onward, .mv-further) a[data-lesson]:last-child");
  if (onward instanceof HTMLElement) onward.click();
}

/**
 * What the deck does at this key, if it is the deck's.
 * @param {Deck} deck
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function actionOf(deck, event) {
  const { key, shiftKey } = event;
  const [target] = event.composedPath();
  const isIn = (/** @type {string} */ controls) => target instanceof Element && target.matches(controls);

  // F5 is a clicker's start button. A page in a frame may be refused the screen.
  if (key === "F5") return () => document.documentElement.requestFullscreen?.().catch(() => {});
  if (["b", "B", "."].includes(key) && !isIn(TYPED)) return () => deck.toggle("blank");
  if (key === "Escape") return () => deck.toggle(deck.view === "blank" ? "blank" : "strip");
  if (deck.view === "blank") return undefined; // nothing turns unseen
  if (key in CLICKER) return () => deck.advance(CLICKER[key]);
  if (isIn(STEERED) || (isIn(PRESSED) && [" ", "Enter"].includes(key))) return undefined;
  if (key === "Enter") return () => enter(deck);
  if (key in TURNS) return () => deck.turn(key === " " && shiftKey ? -1 : TURNS[key]);
  return undefined;
}

/** @param {Deck} deck */
export function hearKeys(deck) {
  /** @param {KeyboardEvent} event */
  function onkey(event) {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionOf(deck, event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
  addEventListener("keydown", onkey, { capture: true });

  // Safari does not focus a slider that is dragged, and the arrows would then turn the slide.
  deck.main.addEventListener("pointerup", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "range") target.focus({ preventScroll: true });
  });
}
