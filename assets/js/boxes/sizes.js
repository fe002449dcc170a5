// The buttons that add a row or a column to a grid, or take an empty one away.

import { filledSize, most, resized, sizeOf } from "./cells.js";
import { keyButton } from "./dom.js";

/** @import { Axis, Cells, Layout } from "./cells.js" */

/**
 * Fills `holder`, and gives a function that brings the buttons up to date.
 * @param {HTMLElement} holder
 * @param {Layout} layout
 * @param {string} label the grid's name
 * @param {() => Cells} current
 * @param {(cells: Cells) => void} change
 */
export function sizeButtons(holder, layout, label, current, change) {
  /** @type {Axis[][]} */
  const controls = layout.square ? [layout.grows] : layout.grows.map((axis) => [axis]);
  /** @type {(() => void)[]} */
  const updates = [];

  for (const axes of controls) {
    /** @param {number} step */
    const allows = (step) =>
      axes.every((axis) => {
        const wanted = sizeOf(current())[axis] + step;
        return wanted >= Math.max(1, filledSize(current())[axis]) && wanted <= most(layout, axis);
      });

    /** @param {string} sign @param {string} name @param {number} step */
    function stepper(sign, name, step) {
      const key = keyButton(sign, `${name}: ${label}`, () => {
        if (!allows(step)) return;
        const size = sizeOf(current());
        for (const axis of axes) size[axis] += step;
        change(resized(current(), size));
      });
      updates.push(() => key.setAttribute("aria-disabled", String(!allows(step))));
      return key;
    }

    const [title, one] = wordsFor(layout, axes[0]);
    const pair = document.createElement("span");
    pair.append(title, stepper("−", `Remove the last empty ${one}`, -1), stepper("+", `Add one ${one}`, 1));
    holder.append(pair);
  }
  return () => {
    for (const update of updates) update();
  };
}

/** @param {Layout} layout @param {Axis} axis */
function wordsFor(layout, axis) {
  if (layout.square) return ["Size", "row and column"];
  if (layout.grows.length === 1) return ["Entries", "entry"];
  return axis === "rows" ? ["Rows", "row"] : ["Columns", "column"];
}
