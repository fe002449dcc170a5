// Which of a grid's boxes a verdict points at. A box keeps its mark until it is changed.

import { cellsOf, counted } from "./cells.js";

/** @import { Cells, Layout } from "./cells.js" */

/**
 * @param {HTMLElement | null} verdict with `data-wrong`, entries counted along the rows, or `data-stopped`, a row and column
 * @param {string} checked the text that it is about
 * @param {{text: string, cells: Cells}} now
 * @param {Layout} layout
 * @returns {(i: number, j: number) => boolean}
 */
export function pointedAt(verdict, checked, now, layout) {
  const cells = checked === now.text ? now.cells : cellsOf(checked, layout);
  if (!verdict || !cells || !checked) return () => false;
  const [then, wrong] = [counted(cells, layout), verdict.dataset.wrong?.split(" ") ?? []];
  return (i, j) => {
    if (then[i]?.[j] !== now.cells[i][j]) return false;
    return verdict.dataset.stopped === `${i} ${j}` || wrong.includes(String(i * then[0].length + j));
  };
}
