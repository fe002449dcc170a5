// The form as a widget of a live notebook, whose kernel answers its requests.

import { startForm } from "../js/form.js";
import { EXTRAS } from "../js/forms/extras.js";
import { typesetter } from "../js/typeset.js";

/** @import { Carry, Reply } from "../js/forms/types.js" */

/** @param {{model: any, el: HTMLElement}} context */
function render({ model, el }) {
  /** @type {Map<number, (reply: Reply) => void>} by id, since an aside may be out beside a request */
  const waiting = new Map();

  /** @type {Carry} */
  const carry = (request) =>
    new Promise((resolve) => {
      const id = Math.random();
      waiting.set(id, resolve);
      model.send({ id, request });
    });

  /** @param {{id: number, reply: Reply}} message */
  function receive({ id, reply }) {
    waiting.get(id)?.(reply);
    waiting.delete(id);
  }

  let reported = JSON.stringify(model.get("value")); // a reconnection winds the model back
  /** @param {unknown} value */
  function report(value) {
    if (reported === JSON.stringify(value)) return;
    reported = JSON.stringify(value);
    model.set("value", value);
    model.save_changes();
  }

  const marimo = /** @type {HTMLScriptElement} */ (document.querySelector('script[src*="assets/index-"]'));
  const typeset = typesetter(new URL(model.get("katex"), marimo.src));
  const extras = model.get("settings").extras.map((/** @type {string} */ name) => EXTRAS[name]);
  model.on("msg:custom", receive);
  const stop = startForm(el, model.get("settings"), { carry, typeset, extras, report });
  return () => {
    stop();
    model.off("msg:custom", receive);
  };
}

export default { render };
