// Buttons that add samples. Python is told the total, so a press that waits its turn is not lost.

import { button, element } from "../element.js";

/** @param {{model: import("../scrubber.js").Model, el: Element}} widget */
function render({ model, el }) {
  /** @type {{what: string, start: number, steps: number[], most: number}} */
  const { what, start, steps, most } = model.get("setup");
  let [count, seed] = [model.get("count"), model.get("seed")]; // a reconnection winds the model back
  /** @param {number} newCount @param {number} newSeed */
  function tell(newCount, newSeed) {
    [count, seed] = [Math.min(newCount, most), newSeed];
    model.set("count", count);
    model.set("seed", seed);
    model.save_changes();
  }
  el.append(
    element(
      "div",
      { className: "mv-buttons", onreset: () => tell(start, 0) },
      element("span", {}, what),
      ...steps.map((more) => button(() => tell(count + more, seed), `+${more.toLocaleString("en")}`)),
      button(() => tell(count, seed + 1), "Draw again"),
    ),
  );
}

export default { render };
