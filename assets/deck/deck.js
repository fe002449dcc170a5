// The deck: one slide for each of the lesson's outputs, of which one is shown. deck.css does the showing.

import { element } from "../js/element.js";
import { addressed, keepPlace } from "./address.js";
import { fit, watchSizes } from "./fit.js";
import { step } from "./steps.js";

const NEAR = 2; // slides on each side of the present one that the strip draws
const REST = 100; // milliseconds after a turn, before the neighbours are made ready

/** "blank" hides everything, and "strip" shows the slides in a row. @typedef {"slide" | "strip" | "blank"} View */

/** An output may be for the lecturer alone, or be empty at some settings. @param {Element} slide */
function isHidden(slide) {
  const output = /** @type {Element} */ (slide.firstElementChild);
  if (output.childElementCount === 0) return !output.textContent?.trim();
  return [...output.children].every((part) => part.hasAttribute("hidden"));
}

export class Deck {
  /** @type {View} */
  view = "slide";
  /** Until the room has said which vote is open, no picture is uncovered. */
  awaitsRoom = false;
  #resting = 0;

  /**
   * @param {HTMLElement[]} outputs
   * @param {(slide: HTMLElement) => unknown} prepare fetches what a slide's controls need
   */
  constructor(outputs, prepare) {
    const main = /** @type {HTMLElement} */ (outputs[0].parentElement);
    this.main = main;
    this.prepare = prepare;
    this.all = outputs.map((output) => element("section", { className: "mv-slide" }, output));
    this.present = this.all[0];
    main.append(...this.all);
    main.classList.add("mv-deck");
    main.tabIndex = -1;
    watchSizes(this.all, () => this.#fit());
  }

  get slides() {
    return this.all.filter((slide) => !isHidden(slide));
  }

  /** Shows the slide in the address, if any. In place of a hidden one, it shows the next. */
  followAddress() {
    const from = this.all.indexOf(addressed(this.all) ?? this.present);
    this.#show(this.all.slice(from).find((slide) => !isHidden(slide)) ?? this.all[0]);
  }

  /** @param {HTMLElement} slide */
  turnTo(slide) {
    keepPlace(this.all.indexOf(slide));
    this.#show(slide);
  }

  /** Stops at either end. @param {number} by */
  turn(by) {
    const { slides } = this;
    const slide = slides[Math.min(Math.max(slides.indexOf(this.present) + by, 0), slides.length - 1)];
    if (slide !== this.present) this.turnTo(slide);
  }

  /** One step if there is one, or else one slide. @param {number} by 1 or -1 */
  advance(by) {
    this.main.focus({ preventScroll: true });
    if (this.view === "strip" || !step(this.present, by)) this.turn(by);
  }

  /** @param {View} view */
  toggle(view) {
    this.view = this.view === view ? "slide" : view;
    this.#show(this.present);
  }

  /** To turn to a covered picture is to skip its guess. choices.js refuses while the room votes on it. */
  #uncover() {
    const skip = this.present.querySelector(".mv-cover:not([hidden]) .mv-skip");
    if (this.view === "slide" && !this.awaitsRoom && skip instanceof HTMLElement) skip.click();
  }

  /** @param {HTMLElement} present */
  #show(present) {
    const { slides, main, view } = this;
    const place = slides.indexOf(present);
    if (present !== this.present || view !== main.dataset.view) main.focus({ preventScroll: true });
    this.present = present;
    for (const slide of this.all) {
      const away = slides.includes(slide) ? slides.indexOf(slide) - place : Infinity;
      slide.classList.toggle("mv-shown", away === 0);
      slide.classList.toggle("mv-near", Math.abs(away) <= NEAR);
      slide.style.left = view === "strip" && Math.abs(away) <= NEAR ? `${away * 106}%` : "";
      /** @type {HTMLElement} */ (slide.firstElementChild).inert = view === "strip";
    }
    slides.forEach((slide, k) => {
      slide.ariaLabel = `Slide ${k + 1} of ${slides.length}`;
    });
    if (main.dataset.view !== view) main.dataset.view = view;
    this.#uncover();
    this.#fit();
    present.dispatchEvent(new Event("mv-turn", { bubbles: true }));
  }

  /** The neighbours are made ready while the lecturer speaks, so that a turn has only to draw one. */
  #fit() {
    fit(this.present);
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => {
      for (const slide of this.all.filter((each) => each.matches(".mv-near"))) {
        this.prepare(slide);
        fit(slide);
      }
    }, REST);
  }
}
