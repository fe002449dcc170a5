// A box for each number. This joins the entries of assets/templates/entry.html to the form.

import { Entry } from "./entry.js";
import { Keys } from "./keys.js";
import { CHOSEN } from "./preference.js";
import { liveReadings } from "./readings.js";

/** @import { Form } from "../forms/types.js" */
/** @import { State } from "./entry.js" */

/** @param {Form} form */
export function answerBoxes(form) {
  /** @type {Map<string, State>} */
  const states = new Map();
  /** @type {Map<Element, Entry>} */
  let entries = new Map();
  const keys = new Keys(form.signal);
  const all = () => [...entries.values()];
  const readSoon = liveReadings(form, all);

  function refresh() {
    for (const entry of all()) entry.show();
    readSoon();
  }

  /** @param {HTMLElement} element */
  function start(element) {
    const key = `${element.querySelector("textarea")?.name} ${element.dataset.layout}`;
    const state = states.get(key) ?? {};
    states.set(key, state);
    return new Entry(element, state, form, keys, refresh);
  }

  /** @param {Event} event */
  function followChoice(event) {
    const subject = /** @type {CustomEvent} */ (event).detail;
    for (const entry of all()) if (entry.subject === subject) entry.state.isHeld = false;
    refresh();
  }
  addEventListener(CHOSEN, followChoice, { signal: form.signal });

  return {
    drawn() {
      const elements = /** @type {NodeListOf<HTMLElement>} */ (form.root.querySelectorAll(".mv-entry"));
      entries = new Map([...elements].map((element) => [element, entries.get(element) ?? start(element)]));
      refresh();
    },

    /** The box that takes the focus in place of one that a grid stands for. @param {Element} target */
    standIn: (target) => all().find((entry) => entry.box === target)?.shownGrid?.first,
  };
}
