// A slide's content shrinks until it fits. A derivation is measured with every step, so it keeps one size.

const [FULL, LEAST] = [40, 16]; // sizes, in fortieths
const SCROLLERS = ".katex-display, .mv-step > .mv-text, .mv-compared > div"; // each hides what is too wide

function fit(output) {
  const frame = output.closest("[data-testid=slide-scroll-container]");
  if (!frame?.clientHeight) return;
  const tooWide = (box) => box.scrollWidth > box.clientWidth + 3;
  const overflows = () => frame.scrollHeight > frame.clientHeight || [frame, ...output.querySelectorAll(SCROLLERS)].some(tooWide);
  const closed = output.querySelectorAll(":is(.mv-derivation, .mv-verdict) details:not([open])");
  closed.forEach((step) => (step.open = true));
  const resize = (size) => output.style.setProperty("--mv-fit", size / FULL);
  // Each size that is tried restyles the slide, so start from the last.
  let size = Math.round(FULL * (output.style.getPropertyValue("--mv-fit") || 1));
  while (size < FULL && !overflows()) resize(++size);
  while (size > LEAST && overflows()) resize(--size);
  closed.forEach((step) => (step.open = false));
}

// Not at once: an observer may not resize what it observes.
const sizes = new ResizeObserver((changes) => requestAnimationFrame(() => changes.forEach(({ target }) => fit(target))));
const watched = new WeakSet();
new MutationObserver(() => {
  for (const output of document.querySelectorAll(".reveal .output:not(.output *)")) {
    if (!watched.has(output)) sizes.observe(output);
    watched.add(output);
  }
}).observe(document.body, { subtree: true, childList: true });

// Hidden steps are typeset, and their fonts arrive, with no change of size.
const fitPresent = () => document.querySelectorAll("section.present .output:not(.output *)").forEach(fit);
addEventListener("slidechanged", fitPresent, { capture: true });
document.fonts.addEventListener("loadingdone", fitPresent);
