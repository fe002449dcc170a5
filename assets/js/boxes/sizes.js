// The buttons that add a row or a column to a grid, or take an empty one away.

import { isBlank, most, resized, sizeOf } from "./cells.js";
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
    /** @param {string} sign @param {string} name @param {(cells: Cells) => Cells | null} changed */
    function stepper(sign, name, changed) {
      const key = keyButton(sign, `${name}: ${label}`, () => {
        const cells = changed(current());
        if (cells) change(cells);
      });
      updates.push(() => key.setAttribute("aria-disabled", String(!changed(current()))));
      return key;
    }

    const [title, one] = wordsFor(layout, axes[0]);
    const pair = document.createElement("span");
    pair.append(
      title,
      stepper("−", `Remove an empty ${one}`, (cells) => withoutEmpty(cells, axes)),
      stepper("+", `Add one ${one}`, (cells) => withAnother(cells, axes, layout)),
    );
    holder.append(pair);
  }
  return () => {
    for (const update of updates) update();
  };
}

/** The cells with one more line, or null if there is no room. @param {Cells} cells @param {Axis[]} axes @param {Layout} layout */
function withAnother(cells, axes, layout) {
  const size = sizeOf(cells);
  for (const axis of axes) size[axis] += 1;
  return axes.every((axis) => size[axis] <= most(layout, axis)) ? resized(cells, size) : null;
}

/**
 * The cells without their first empty line, or null if there is none to spare. So a row in the middle is dropped
 * by emptying it. In a square, a row and its column go together.
 * @param {Cells} cells @param {Axis[]} axes
 */
function withoutEmpty(cells, axes) {
  const [dropsRow, dropsColumn] = [axes.includes("rows"), axes.includes("columns")];
  const count = Math.min(...axes.map((axis) => sizeOf(cells)[axis]));
  /** @param {number} k */
  const isEmpty = (k) =>
    (!dropsRow || cells[k].every(isBlank)) && (!dropsColumn || cells.every((row) => isBlank(row[k])));
  const empty = Array.from({ length: count }, (_, k) => k).find(isEmpty);
  if (count < 2 || empty === undefined) return null;
  const rows = cells.filter((_, i) => !dropsRow || i !== empty);
  return rows.map((row) => row.filter((_, j) => !dropsColumn || j !== empty));
}

/** @param {Layout} layout @param {Axis} axis */
function wordsFor(layout, axis) {
  if (layout.square) return ["Size", "row and column"];
  if (layout.grows.length === 1) return ["Entries", "entry"];
  return axis === "rows" ? ["Rows", "row"] : ["Columns", "column"];
}
