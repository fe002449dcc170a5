// A grid's cells, and the one text that stands for them: tabs part the cells, and newlines the rows.
// Nothing here reads a number. Python does that.

/** @typedef {string[][]} Cells */

/**
 * A grid as the template describes it. One that grows starts at this size, which says nothing of the answer's.
 * @typedef {object} Layout
 * @property {number} rows
 * @property {number} columns
 * @property {Axis[]} grows
 * @property {Axis} [spare] the way in which an empty line is kept ready
 * @property {boolean} [square]
 * @property {boolean} [interval]
 */

/** @typedef {"rows" | "columns"} Axis */

/** @param {string} cell */
export const isBlank = (cell) => !cell.trim();

/** @param {Cells} cells */
export const sizeOf = (cells) => ({ rows: cells.length, columns: cells[0]?.length ?? 0 });

/** @param {Cells} cells @param {{rows: number, columns: number}} size @returns {Cells} */
export function resized(cells, { rows, columns }) {
  return Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => cells[i]?.[j] ?? ""));
}

/** The size without the empty rows and columns at the end. @param {Cells} cells */
export function filledSize(cells) {
  const widths = cells.map((row) => row.findLastIndex((cell) => !isBlank(cell)) + 1);
  return { rows: widths.findLastIndex((width) => width > 0) + 1, columns: Math.max(0, ...widths) };
}

/** The cells that count: a grid that grows ends where its numbers do. @param {Cells} cells @param {Layout} layout */
export const counted = (cells, layout) => (layout.grows.length ? resized(cells, filledSize(cells)) : cells);

/** @param {Cells} cells @param {Layout} layout */
export function textOf(cells, layout) {
  if (cells.flat().every(isBlank)) return "";
  const lines = counted(cells, layout).map((row) => (row.length === 1 ? `${row[0]}\t` : row.join("\t")));
  return lines.join("\n");
}

/** The text cut at its tabs and newlines, if its rows are of one length. @param {string} text */
export function blockOf(text) {
  const block = text.split(/\r?\n/).map((line) => line.split("\t"));
  return block.every((row) => row.length === block[0].length) ? block : null;
}

/** The inverse of `textOf`, or null for a text that this grid did not write. @param {string} text @param {Layout} layout */
export function cellsOf(text, layout) {
  if (isBlank(text)) return resized([], layout);
  const block = text.includes("\t") ? blockOf(text) : null;
  if (!block) return null;
  const mayBeColumn = layout.columns === 1 || layout.grows.includes("columns");
  const isColumn = mayBeColumn && block.every((row) => row.length === 2 && row[1] === "");
  return asWhole(isColumn ? block.map((row) => [row[0]]) : block, layout);
}

const LARGEST = { rows: 201, columns: 14 }; // a little more than the solver takes

/** @param {Layout} layout @param {Axis} axis */
export const most = (layout, axis) => (layout.grows.includes(axis) ? LARGEST[axis] : layout[axis]);

/** The block as all of a grid, or null if it has another size. @param {Cells} block @param {Layout} layout */
export function asWhole(block, layout) {
  const size = sizeOf(block);
  /** @param {Axis} axis */
  const fits = (axis) => (layout.grows.includes(axis) ? size[axis] <= LARGEST[axis] : size[axis] === layout[axis]);
  return fits("rows") && fits("columns") ? withSpare(block, layout) : null;
}

/** @param {Cells} cells @param {Layout} layout */
export function withSpare(cells, layout) {
  const [size, axis] = [sizeOf(cells), layout.spare];
  if (!axis || filledSize(cells)[axis] < size[axis] || size[axis] >= most(layout, axis)) return cells;
  return resized(cells, { ...size, [axis]: size[axis] + 1 });
}

/**
 * The cells with a block pasted at one of them, or null if there is no room.
 * A block that is too large to start there starts at the corner, and a column fills a row.
 * @param {Cells} cells @param {Cells} pasted @param {number[]} place @param {Layout} layout
 */
export function withBlock(cells, pasted, place, layout) {
  const turns = most(layout, "rows") === 1 && sizeOf(pasted).columns === 1;
  const block = turns ? [pasted.flat()] : pasted;
  const [has, needs] = [sizeOf(cells), sizeOf(block)];
  for (const [top, left] of [place, [0, 0]]) {
    const rows = Math.max(has.rows, top + needs.rows);
    const columns = Math.max(has.columns, left + needs.columns);
    if (rows > most(layout, "rows") || columns > most(layout, "columns")) continue;
    const larger = resized(cells, { rows, columns });
    return larger.map((row, i) => row.map((cell, j) => block[i - top]?.[j - left] ?? cell));
  }
  return null;
}
