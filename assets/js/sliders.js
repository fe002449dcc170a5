// Sliders in a form. Each stands for a box, which holds its value: `data-box` names the box, and
// `data-stops` has its text at each stop. One with a film is a `scrubber`, from scrubber.js.

import { scrubber } from "./scrubber.js";

/** A number, or a date. @param {string} text */
const position = (text) => (Number.isNaN(Number(text)) ? Date.parse(text) : Number(text));

/** @type {import("./forms/types.js").Extra} */
export const sliders = ({ ask, find }) => {
  const started = new WeakMap();

  /** Returns a function that moves the slider to its box's value. @param {HTMLInputElement} holder */
  function start(holder) {
    /** @type {string[]} */
    const stops = JSON.parse(String(holder.dataset.stops));
    const film = /** @type {HTMLElement | null} */ (holder.querySelector(".mv-film"));
    const box = () => find(`box-${holder.dataset.box}`);
    let moved = false;
    if (film) {
      const state = JSON.parse(String(film.textContent));
      const model = {
        get: (/** @type {string} */ part) => state[part] ?? state.track.start,
        set() {},
        on() {},
        off() {},
        save_changes() {
          if (moved) ask("fit");
          moved = false;
        },
      };
      scrubber({ model, el: film });
    }
    const thumb = film?.querySelector("input") ?? holder;
    thumb.id ||= "scrubber";
    thumb.addEventListener("input", ({ bubbles }) => {
      if (!film) thumb.ariaValueText = stops[thumb.valueAsNumber];
      if (!bubbles) return; // it only followed its box
      moved = true;
      box().value = stops[thumb.valueAsNumber];
      box().dispatchEvent(new Event("input", { bubbles: true }));
    });

    return function follow() {
      const text = box().value;
      const next = film ? stops.indexOf(text) : stops.findIndex((stop) => position(stop) >= position(text));
      if (film && (next < 0 || next === thumb.valueAsNumber)) return;
      thumb.value = next < 0 ? thumb.max : String(next);
      if (film) thumb.dispatchEvent(new Event("input"));
      else thumb.ariaValueText = text;
    };
  }

  return {
    drawn() {
      for (const holder of find("page").querySelectorAll("[data-stops]")) {
        if (!started.has(holder)) started.set(holder, start(holder));
        started.get(holder)();
      }
    },
  };
};
