// What a paste into one of a grid's boxes becomes.

import { blockOf, isBlank } from "./cells.js";

/** @import { Cells } from "./cells.js" */

const PATIENCE = 1500; // milliseconds to wait for Python, which may still be loading
const PARTED = /[\s,;[\]&]/; // without one of these, a text cannot hold two entries

/** @param {string} text */
export const isOneEntry = (text) => !PARTED.test(text.trim());

/**
 * A spreadsheet's cells need no reading. Anything else, such as R's output, is for Python to cut up.
 * @param {string} text
 * @param {(block: Cells) => Cells | null} place gives the grid with a block in it, if there is room
 * @param {(text: string) => Promise<Cells | null>} cut
 */
export async function pasteInto(text, place, cut) {
  const block = blockOf(text.replace(/[\r\n]+$/, ""));
  const isSheet = block && (text.includes("\t") || block.flat().every(isOneEntry));
  const hasLabels = block?.flat().some((cell) => !isBlank(cell) && !/^[^\p{L}]*\d/u.test(cell));
  const placed = isSheet && !hasLabels && place(block);
  if (placed) return placed;
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, null));
  const read = await Promise.race([cut(text), late]);
  return read && place(read);
}
