// Swaps the pictures and numbers that Python has drawn, and reports where the thumb rests.
// templates/scrubber.html has the markup, and mvlesson/ui/scrubber.py describes the parts.

import { element, part } from "./element.js";

/**
 * @typedef {{size: number[], background: string, frames: string[], alts: string[]}} Panel
 * @typedef {{first: string, last: string, area: number[], misses: string[], hit: string[], miss: string[], alts: string[]}} Cloud
 * @typedef {{name: string, kind: string, values: string[]}} Numbers
 * @typedef {{html: string, symbol: string, start: number, values: string[], outside: boolean[]}} Track
 * @typedef {object} Model the part of anywidget's model that the course uses
 * @property {(name: string) => any} get
 * @property {(name: string, value: any) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} [off]
 */

const REST = 120; // milliseconds without a move
const PARTS = ["film", "clouds", "numbers"];

/** @param {string} text */
const integers = (text) => (text.match(/-?\d+/g) ?? []).map(Number);

/** The marks of a cloud in frame i. @param {Cloud} cloud @param {number} i */
function marks(cloud, i) {
  const [first, last, misses] = [cloud.first, cloud.last, cloud.misses[i]].map(integers);
  const [missed, along] = [new Set(misses), i / (cloud.misses.length - 1 || 1)];
  const [left, top, right, bottom] = cloud.area;
  const paths = { hit: "", miss: "" };
  for (let k = 0; k < first.length / 2; k++) {
    const [x, y] = [2 * k, 2 * k + 1].map((j) => Math.round(first[j] + along * (last[j] - first[j])));
    const kind = missed.has(k) ? "miss" : "hit";
    if (left <= x && x <= right && top <= y && y <= bottom) paths[kind] += `M${x / 10} ${y / 10}${cloud[kind][0]}`;
  }
  return /** @type {const} */ (["hit", "miss"])
    .map((kind) => `<path class="mv-${kind}-marks" d="${paths[kind]}" style="${cloud[kind][1]}"/>`)
    .join("");
}

/**
 * If the track has no `html`, the scrubber is already in `el`, and its thumb is left where it is.
 * Returns a function that stops it.
 * @param {{model: Model, el: Element}} widget
 */
export function scrubber({ model, el }) {
  /** @type {Track} */
  const track = model.get("track");
  if (track.html) el.innerHTML = track.html;
  /** @type {HTMLElement[]} */
  const [panels, value, numbers] = [".mv-panels", ".mv-value", "dl"].map((selector) => part(selector, el));
  /** @type {HTMLInputElement} */
  const input = part("input", el);
  if (track.html) input.value = model.get("index");

  /** @returns {[Panel[], (Cloud | null)[], Numbers[]]} */
  const state = () => [model.get("film"), model.get("clouds"), model.get("numbers")];

  function build() {
    const [film, , counts] = state();
    if (!film.length) return show();
    panels.innerHTML = film
      .map((p) => `<svg viewBox="0 0 ${p.size.join(" ")}" role="img">${p.background}<g class="mv-frame"></g></svg>`)
      .join("");
    numbers.replaceChildren(
      ...counts.map(({ name, kind, values }) => {
        const number = element("dd");
        number.style.minWidth = `${Math.max(...values.map((text) => text.length)) * 0.9}ch`;
        return element("div", { className: kind }, element("dt", {}, name), number);
      }),
    );
    show();
  }

  function show() {
    const [i, [film, clouds, counts]] = [input.valueAsNumber, state()];
    part("span", value).textContent = `${track.symbol} = ${track.values[i]}`;
    value.classList.toggle("mv-outside", track.outside[i]);
    input.setAttribute("aria-valuetext", track.values[i] + (track.outside[i] ? ", extrapolation" : ""));
    film.forEach((panel, k) => {
      const [picture, cloud] = [panels.children[k], clouds[k]];
      /** @type {Element} */ (picture.lastChild).innerHTML = (cloud ? marks(cloud, i) : "") + panel.frames[i];
      picture.setAttribute("aria-label", panel.alts[i] + (cloud ? ` ${cloud.alts[i]}` : ""));
    });
    numbers.querySelectorAll("dd").forEach((number, k) => {
      if (counts[k]) number.textContent = counts[k].values[i];
    });
  }

  let timer = 0;
  function report() {
    clearTimeout(timer);
    model.set("index", input.valueAsNumber);
    model.save_changes();
  }
  input.addEventListener("input", () => {
    show();
    clearTimeout(timer);
    timer = setTimeout(report, REST);
  });
  input.addEventListener("pointerup", report);

  for (const name of PARTS) model.on(`change:${name}`, build);
  build();
  return () => {
    clearTimeout(timer);
    for (const name of PARTS) model.off?.(`change:${name}`, build);
  };
}
