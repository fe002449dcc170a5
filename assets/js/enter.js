// What Enter does, in every box for an answer or a given.
//
// It sends, unless a matrix is being typed row by row and has rows to come. A matrix's box says
// so in `data-shape`: "2 3", or "any", which an empty line ends. Shift+Enter always starts a row,
// and Ctrl+Enter always sends.

const BARE_ROW = /^[[(\s]*[-−+\d.,/ \t]+;?\s*$/;
const WHOLE_MATRIX = /;.*[\])]'?\s*$|\]\]\s*$/;

/** @param {KeyboardEvent} event */
export function sends(event) {
  const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
  const target = /** @type {HTMLTextAreaElement} */ (event.target);
  if (key !== "Enter" || shiftKey || isComposing) return false;
  const { shape } = target.dataset;
  if (!shape || ctrlKey || metaKey) return true;
  const lines = target.value.split("\n");
  if (shape === "any") {
    const atEnd = target.selectionStart === target.value.length;
    return atEnd && (!lines.at(-1)?.trim() || WHOLE_MATRIX.test(target.value));
  }
  const [rows, columns] = shape.split(" ").map(Number);
  /** @param {string} line */
  const isRow = (line) => BARE_ROW.test(line) && line.match(/[\d./]+/g)?.length === columns;
  return lines.length >= rows || !lines.every(isRow);
}
