// Plants that are dragged along an axis of doses.

import { button, element } from "../element.js";
import { kept } from "../storage.js";

const REST = 80; // milliseconds without a move, before Python is told
/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };
const NO_LINE = "All the plants have one dose, so no line can be fitted. Move one. The faded pictures are out of date.";

/** @param {{model: import("../scrubber.js").Model, el: Element}} widget */
function render({ model, el }) {
  /** @type {{label: string, grid: number[], names: string[], ready: [string, number[]][]}} */
  const { label, grid, names, ready } = model.get("setup");
  const [[, start]] = ready;
  const last = grid.length - 1;
  const host = /** @type {HTMLElement} */ (/** @type {ShadowRoot} */ (el.getRootNode()).host);
  const notice = element("div", { className: "mv-design-notice", role: "alert" });
  const shelf = kept(`${location.pathname}:${label}:`, (words) => notice.replaceChildren(words), false);

  // What is stored may date from before the lesson's givens changed.
  const stored = /** @type {ReturnType<typeof shelf.read> & {doses?: number[]}} */ (shelf.read(""));
  const fits = stored.doses?.length === start.length && stored.doses.every((dose) => grid.includes(dose));
  /** @type {number[]} */
  let doses = fits ? stored.doses : model.get("doses");
  const hasLine = () => new Set(doses).size > 1;

  let timer = 0;
  function report() {
    clearTimeout(timer);
    if (!hasLine()) return;
    model.set("doses", doses);
    model.save_changes();
  }

  /** @param {number[]} to */
  function change(to) {
    doses = to;
    draw();
    shelf.write("", Object.assign(stored, { doses }));
    clearTimeout(timer);
    timer = setTimeout(report, REST);
  }

  /** @param {number} k @param {number} place */
  function move(k, place) {
    const dose = grid[Math.min(Math.max(place, 0), last)];
    if (dose !== doses[k]) change(doses.with(k, dose));
  }

  /** @param {number} _ @param {number} k */
  function plant(_, k) {
    const dot = element("div", {
      className: "mv-plant",
      role: "slider",
      tabIndex: 0,
      ariaLabel: `Dose of plant ${k + 1}`,
    });
    Object.assign(dot, { ariaValueMin: grid[0], ariaValueMax: grid[last] });
    dot.onkeydown = (event) => {
      if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      move(k, grid.indexOf(doses[k]) + KEYS[event.key]);
    };
    dot.onpointerdown = ({ pointerId }) => dot.setPointerCapture(pointerId);
    dot.onpointermove = (event) => {
      if (!dot.hasPointerCapture(event.pointerId)) return;
      event.stopPropagation(); // or a finger would swipe the slide away
      const { left, width } = bench.getBoundingClientRect();
      move(k, Math.floor(((event.clientX - left) / width) * grid.length));
    };
    return dot;
  }

  function draw() {
    /** @param {number} dose */
    const count = (dose, among = doses) => among.filter((other) => other === dose).length;
    plants.forEach((dot, k) => {
      const [place, below, pile] = [grid.indexOf(doses[k]), count(doses[k], doses.slice(0, k)), count(doses[k])];
      dot.style.setProperty("--across", String((place + 0.5) / grid.length));
      dot.style.setProperty("--up", String(below / Math.max(pile - 1, 2)));
      dot.textContent = pile > 3 && below === pile - 1 ? String(pile) : "";
      Object.assign(dot, { ariaValueNow: doses[k], ariaValueText: `${names[place]}; ${pile} at this dose` });
    });
    ready.forEach(([, design], k) => {
      buttons[k].ariaPressed = String(grid.every((dose) => count(dose) === count(dose, design)));
    });
    notice.textContent = hasLine() ? "" : NO_LINE;
    host.dataset.design = hasLine() ? "line" : "no-line";
  }

  const plants = start.map(plant);
  const buttons = ready.map(([name, design]) => button(() => change(design), name));
  const bench = element("div", { className: "mv-bench" }, ...plants);
  const axis = element(
    "div",
    { className: "mv-doses", ariaHidden: true },
    ...names.map((name) => element("span", {}, name)),
  );
  const choices = element(
    "div",
    { className: "mv-buttons", onreset: () => change(start) },
    element("span", {}, `${label}: drag a plant, or press`),
    ...buttons,
  );
  el.append(
    element(
      "div",
      { className: "mv-design", role: "group", ariaLabel: label },
      element("div", {}, bench, axis),
      choices,
      notice,
    ),
  );
  draw();
  if (String(doses) !== String(model.get("doses"))) report();
  return () => timer && report();
}

export default { render };
