// A slide's steps are the lines of a derivation, and a guess's answer. A clicker shows them one at a time.

/** @param {Element} slide */
export function stepsOf(slide) {
  return /** @type {HTMLDetailsElement[]} */ ([...slide.querySelectorAll(":is(.mv-derivation, .mv-verdict) details")]);
}

/**
 * Shows the next step, or hides the last. Says whether there was one.
 * @param {Element} slide
 * @param {number} by 1 or -1
 */
export function step(slide, by) {
  const steps = stepsOf(slide);
  const found = by > 0 ? steps.find(({ open }) => !open) : steps.findLast(({ open }) => open);
  if (found) found.open = !found.open;
  return Boolean(found);
}
