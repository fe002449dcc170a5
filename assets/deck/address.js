// The slide's place is in the address: `#/7` is the lesson's eighth output. A section's `#name` works too.

/**
 * The slide that the address names, if any.
 * @param {HTMLElement[]} slides
 */
export function addressed(slides) {
  const number = location.hash.match(/^#\/(\d+)/)?.[1];
  if (number) return slides[Math.min(Number(number), slides.length - 1)];
  const section = [...document.querySelectorAll("[id]")].find(({ id }) => `#${encodeURI(id)}` === location.hash);
  return slides.find((slide) => slide.contains(section ?? null));
}

let again = 0;

/** A turn adds nothing to the history, so Back leaves the lesson, or undoes a link. @param {number} number */
export function keepPlace(number) {
  clearTimeout(again);
  if (location.hash.startsWith("#key=")) return; // the room has yet to take it
  const hash = `#/${number}`;
  try {
    history.replaceState(history.state, "", hash);
  } catch {} // see below
  // A browser refuses this for some seconds when a key is held down: Safari by an error, and Chrome in silence.
  if (location.hash !== hash) again = setTimeout(keepPlace, 1000, number);
}
