// Makes the controls of templates/setting.html answer. Each is given its `<mv-setting>`, its
// description from mvlesson/pages/settings.py, and `choose(k)`. It gives a function that shows setting k.

import { part } from "../js/element.js";

/**
 * @typedef {{kind: string, names: any[], start: number, rungs: number[][], steps: number[]}} Control
 * @typedef {(holder: Element, control: Control, choose: (k: number) => void) => (k: number) => void} Binder
 */

// A menu, tick box or slider may have been used before this script came, so each reports at once.
/** @type {Record<string, Binder>} */
export const CONTROLS = {
  menu(holder, { start }, choose) {
    /** @type {HTMLSelectElement} */
    const menu = part("select", holder);
    menu.onchange = () => choose(menu.selectedIndex);
    if (menu.selectedIndex !== start) choose(menu.selectedIndex);
    return (k) => {
      menu.selectedIndex = k;
    };
  },

  tick(holder, { start }, choose) {
    /** @type {HTMLInputElement} */
    const box = part("input", holder);
    box.onchange = () => choose(Number(box.checked));
    if (Number(box.checked) !== start) choose(Number(box.checked));
    return (k) => {
      box.checked = k === 1;
    };
  },

  slider(holder, { names, start }, choose) {
    /** @type {HTMLInputElement} */
    const thumb = part("input", holder);
    thumb.oninput = () => choose(thumb.valueAsNumber);
    if (thumb.valueAsNumber !== start) choose(thumb.valueAsNumber);
    return (k) => {
      thumb.valueAsNumber = k;
      thumb.setAttribute("aria-valuetext", names[k]);
      part("label + b", holder).textContent = names[k];
    };
  },

  again(holder, { names }, choose) {
    let now = 0;
    part("button", holder).onclick = () => choose((now + 1) % names.length);
    return (k) => {
      now = k;
    };
  },

  // Only some totals are drawn. A button leads to the next of its own, and says how many that adds.
  draws(holder, { names, rungs, steps }, choose) {
    let [count, seed] = [0, 0];
    const buttons = holder.querySelectorAll("button");
    /** @param {number[]} setting */
    const place = (...setting) => names.findIndex((name) => String(name) === String(setting));
    /** @param {number[]} totals */
    const next = (totals) => totals.find((total) => total > count) ?? count;
    rungs.forEach((totals, j) => {
      buttons[j].onclick = () => choose(place(next(totals), seed));
    });
    buttons[rungs.length].onclick = () => choose(Math.max(place(count, seed + 1), place(count, 0)));
    return (k) => {
      [count, seed] = names[k];
      rungs.forEach((totals, j) => {
        const more = next(totals) - count;
        buttons[j].disabled = !more;
        buttons[j].textContent = `+${(more || steps[j]).toLocaleString("en")}`;
      });
    };
  },
};
