// A slide's content shrinks until it fits. It is measured with every step shown, so it keeps one size.

import { stepsOf } from "./steps.js";

const [FULL, LEAST] = [40, 16]; // sizes, in fortieths
const SCROLLERS = ".katex-display, .mv-step > .mv-text, .mv-compared > div"; // each hides what is too wide

/** The height of each slide's content when it was last fitted. @type {WeakMap<Element, number>} */
let fitted = new WeakMap();

/** @param {Element} slide */
const contentOf = (slide) => /** @type {HTMLElement} */ (slide.firstElementChild);

/** @param {Element} slide */
function overflows(slide) {
  const boxes = [slide, ...slide.querySelectorAll(SCROLLERS)];
  return slide.scrollHeight > slide.clientHeight || boxes.some((box) => box.scrollWidth > box.clientWidth + 3);
}

/** Each size that is tried lays the slide out again, so nothing is tried unless it has changed. @param {HTMLElement} slide */
export function fit(slide) {
  const content = contentOf(slide);
  if (matchMedia("print").matches || fitted.get(slide) === content.offsetHeight) return;
  slide.style.contentVisibility = "visible"; // or a slide that is not shown keeps its old measurements
  const closed = stepsOf(slide).filter((step) => !step.open);
  for (const step of closed) step.open = true;
  const resize = (/** @type {number} */ size) => content.style.setProperty("--mv-fit", String(size / FULL));
  let size = Math.round(FULL * Number(content.style.getPropertyValue("--mv-fit") || 1));
  while (size < FULL && !overflows(slide)) resize(++size);
  while (size > LEAST && overflows(slide)) resize(--size);
  for (const step of closed) step.open = false;
  fitted.set(slide, content.offsetHeight);
  slide.style.contentVisibility = "";
}

/**
 * Calls `refit` whenever a slide may have ceased to fit.
 * @param {Element[]} slides
 * @param {() => void} refit
 */
export function watchSizes(slides, refit) {
  let frame = 0;
  // Not at once: an observer may not resize what it observes.
  function soon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(refit);
  }

  const sizes = new ResizeObserver(soon);
  for (const slide of slides) {
    sizes.observe(contentOf(slide));
    // A formula can widen, or be typeset in a hidden step, with no change of height. A picture's frames do neither.
    new MutationObserver((changes) => {
      if (changes.every(({ target }) => target instanceof Element && target.closest(".mv-view"))) return;
      fitted.delete(slide);
      soon();
    }).observe(slide, { subtree: true, childList: true });
  }

  function forgetAll() {
    fitted = new WeakMap();
    soon();
  }
  document.fonts.addEventListener("loadingdone", forgetAll);
  addEventListener("resize", forgetAll);
}
