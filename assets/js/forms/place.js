// A tool is drawn after its page has loaded, which is too late for the browser to put the reader back.

/** @import { kept } from "../storage.js" */

/**
 * After a reload or Back, returns to where the reader was, unless they have moved since.
 * @param {ReturnType<typeof kept>} shelf @param {Promise<unknown>} drawn @param {AbortSignal} signal
 */
export async function keepPlace(shelf, drawn, signal) {
  let top = shelf.collect("place");
  function stay() {
    top = null;
  }
  addEventListener("pagehide", () => shelf.leave("place", top ?? scrollY), { signal });
  for (const move of ["wheel", "pointerdown", "keydown"]) addEventListener(move, stay, { signal, passive: true });
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.type === "navigate") stay();
  await drawn;
  if (top !== null) scrollTo({ top, behavior: "instant" });
  stay();
}
