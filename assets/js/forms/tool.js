// Starts practice, the paper, the solver or your data on a light page.

import { startForm } from "../form.js";
import { EXTRAS } from "./extras.js";
import { previewFor, remembering } from "./previews.js";

/** @import { Host, Typeset } from "./types.js" */

const WAITING = '<p class="mv-quiet mv-waiting">Loading. This will open as soon as Python has started.</p>';

/** Gives a function that stops it. @param {HTMLElement} el @param {Host} host @param {Typeset} typeset */
export async function mountForm(el, host, typeset) {
  const settings = JSON.parse(String(el.dataset.form));
  const extras = settings.extras.map((/** @type {string} */ name) => EXTRAS[name]);
  const carry = host.carrier(settings.factory, settings.args);
  if (!host.startsSlowly) return startForm(el, settings, { carry, typeset, extras });
  const preview = await previewFor(settings);
  const html = preview ? '<p class="mv-waiting"></p>' : WAITING;
  return startForm(el, { ...settings, html, preview }, { carry: remembering(settings.id, carry), typeset, extras });
}
