// A formula's term lights its part of the picture, and a part lights its term. Both have `data-part`.
// What is pointed at or focused is lit for the moment, and what is pressed stays lit until Reset.

import { SIDEWAYS } from "./dragging.js";
import { all } from "./element.js";
import { labOf } from "./samples/meeting.js";

/** @typedef {{name: string, term: Element | null}} Choice */
/** @type {WeakMap<Element, {passing?: Choice, pressed?: Choice}>} by view */
const chosen = new WeakMap();

/** A term also dims the other parts. Call it again when the picture is redrawn. @param {Element} view */
export function light(view) {
  if (!chosen.has(view)) return;
  const { passing, pressed } = chosen.get(view) ?? {};
  const lit = passing ?? pressed;
  view.classList.toggle("mv-dimming", Boolean(lit?.term));
  for (const each of all("[data-part]", view)) {
    const names = String(each.dataset.part).split(" ");
    each.classList.toggle("mv-lit", lit !== undefined && names.includes(lit.name));
    if (each.matches("button")) each.setAttribute("aria-pressed", String(names[0] === pressed?.name));
  }
  if (!lit) chosen.delete(view);
}

/** A part that has no term lights nothing. @param {Element} view @param {Element} target */
function choiceAt(view, target) {
  const [name] = target.closest("[data-part]")?.getAttribute("data-part")?.split(" ") ?? [];
  if (!view.querySelector(`.mv-lights[data-part="${name}"]`)) return undefined;
  return { name, term: target.closest(".mv-lights") };
}

/** @param {Element} view @param {{passing?: Choice, pressed?: Choice}} change */
function choose(view, change) {
  chosen.set(view, { ...chosen.get(view), ...change });
  light(view);
}

/** @param {Node} scope @param {string} views a selector for those in it that are to answer */
export function hearLights(scope, views) {
  /** @param {string} type @param {(view: Element, target: Element, event: any) => void} listener */
  const on = (type, listener) =>
    scope.addEventListener(type, (event) => {
      const view = event.target instanceof Element && event.target.closest(views);
      if (view) listener(view, /** @type {Element} */ (event.target), event);
    });
  /** A second press puts the light out, but not one on another term of that part. @param {Element} view @param {Choice | undefined} choice */
  function press(view, choice) {
    const last = chosen.get(view)?.pressed;
    const isAgain = choice?.name === last?.name && choice?.term === last?.term;
    choose(view, { passing: undefined, pressed: isAgain ? undefined : choice });
    const reset = labOf(view)?.querySelector(".mv-reset");
    reset?.addEventListener("click", () => choose(view, { pressed: undefined }), { once: true });
  }

  on("pointerover", (view, target, { pointerType, buttons }) => {
    if (pointerType !== "touch") choose(view, { passing: buttons ? undefined : choiceAt(view, target) });
  });
  on("focusin", (view, target) => {
    if (target.matches(":focus-visible")) choose(view, { passing: choiceAt(view, target) });
  });
  for (const type of ["pointerout", "focusout"]) on(type, (view) => choose(view, { passing: undefined }));
  on("click", (view, target) => {
    if (target.closest(".mv-lights")) press(view, choiceAt(view, target));
  });

  // A tap may redraw the part that it is on, so the part is noted as the finger lands.
  /** @type {{down: PointerEvent, choice?: Choice} | undefined} */
  let tap;
  on("pointerdown", (view, target, down) => {
    tap = down.pointerType === "touch" && target.closest("svg") ? { down, choice: choiceAt(view, target) } : undefined;
  });
  on("pointerup", (view, _, { clientX, clientY }) => {
    if (tap && Math.hypot(clientX - tap.down.clientX, clientY - tap.down.clientY) <= SIDEWAYS) press(view, tap.choice);
    tap = undefined;
  });
}
