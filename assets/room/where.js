// Where the lecturer is: on a slide, or somewhere in an ordinary page.

const BROUGHT = "mvlesson-brought";

export const onSlides = () => Boolean(document.querySelector(".mv-deck"));
export const isBlanked = () => Boolean(document.querySelector(".mv-deck:not([data-view=slide])"));

/**
 * On slides, the present slide's. On a page, the one in view that is nearest the middle.
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function inView(selector) {
  if (onSlides()) return document.querySelector(".mv-slide.mv-shown")?.querySelector(selector) ?? null;
  let [nearest, least] = [/** @type {HTMLElement | null} */ (null), Infinity];
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))) {
    const { top, bottom } = part.getBoundingClientRect();
    const away = Math.abs(top + bottom - innerHeight);
    if (bottom > 0 && top < innerHeight && away < least) [nearest, least] = [part, away];
  }
  return nearest;
}

/** The activity and the address to which it was brought. It is stored, so that a reload shows the same. */
let brought = "";
try {
  brought = sessionStorage.getItem(BROUGHT) ?? "";
} catch {} // storage is switched off

/** @param {string} place */
function keep(place) {
  brought = place;
  try {
    sessionStorage.setItem(BROUGHT, place);
  } catch {}
}

/** A vote that is closed away from its question shows its results there. @param {string} id */
export const bringHere = (id) => keep(`${id} ${location.href}`);

export const putAway = () => keep("");

/** That lasts until the lecturer moves on, or finishes. @param {string} id of what is open now, if anything */
export function isBroughtHere(id) {
  if (brought && brought !== `${id} ${location.href}`) putAway();
  return Boolean(brought);
}
