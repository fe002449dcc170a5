// The bar at the foot of the window, which says why Python is not there yet. Its style is in css/form.css.

import { element } from "../js/element.js";

/** @typedef {{words: string, share?: number, again?: () => void}} News with `again`, it is of a failure */

/** @type {Map<object, News>} by who is waiting */
const news = new Map();
const progress = element("progress");
const words = element("span");
const button = element("button", {}, "Try again");
const bar = element("div", { className: "mv-python" }, progress, words, " ", button);
progress.setAttribute("aria-label", "Loading Python");
button.onclick = () => {
  for (const { again } of [...news.values()]) again?.();
};

/** Says what `who` waits for, or with no news, that it waits no more. @param {object} who @param {News} [latest] */
export function tell(who, latest) {
  if (latest) news.set(who, latest);
  else news.delete(who);
  const shown = [...news.values()].at(-1);
  if (!shown) return bar.remove();
  if (shown.again) words.setAttribute("role", "alert");
  else words.removeAttribute("role");
  words.textContent = shown.words;
  [progress.hidden, button.hidden] = [Boolean(shown.again), !shown.again];
  if (shown.share === undefined) progress.removeAttribute("value");
  else progress.value = shown.share;
  if (!bar.isConnected) document.body.append(bar);
}
