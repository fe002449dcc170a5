// A box for each number: drawing the boxes, and moving among them.

import { counted, filledSize, isBlank, most, sizeOf } from "./cells.js";
import { focused } from "./dom.js";

/** @import { Cells, Layout } from "./cells.js" */

const [NARROWEST, WIDEST] = [6, 18]; // characters in a box

export class Grid {
  /** @type {HTMLInputElement[][]} */
  inputs = [];

  /**
   * @param {HTMLElement} element
   * @param {Layout} layout
   * @param {{name: string, label: string}} names the text's name, and what a screen reader calls it
   * @param {() => void} send what Enter does in the last box
   */
  constructor(element, layout, names, send) {
    this.element = element;
    this.layout = layout;
    this.names = names;
    this.send = send;
    element.addEventListener("keydown", (event) => this.press(event));
  }

  /** A tab that is dropped into a box must not pass for the edge of another. */
  get cells() {
    return this.inputs.map((row) => row.map((input) => input.value.replaceAll("\t", " ")));
  }

  /** The empty boxes that an answer needs, once it has been begun. */
  get gaps() {
    if (this.cells.flat().every(isBlank)) return [];
    const needed = counted(this.cells, this.layout).flatMap((row, i) => this.inputs[i].slice(0, row.length));
    return needed.filter((input) => isBlank(input.value));
  }

  /** Where to start typing. */
  get first() {
    const all = this.inputs.flat();
    return all.find((input) => input.hasAttribute("aria-invalid")) ?? this.gaps[0] ?? all[0];
  }

  /** @param {EventTarget | null} target */
  placeOf(target) {
    const input = /** @type {HTMLInputElement} */ (target);
    const i = this.inputs.findIndex((row) => row.includes(input));
    return i < 0 ? [0, 0] : [i, this.inputs[i].indexOf(input)];
  }

  /** A box that stays is never made again, so it keeps the focus and the caret. @param {Cells} cells */
  show(cells) {
    const [before, { rows, columns }, filled] = [this.inputs, sizeOf(cells), filledSize(cells)];
    const [active, [top, left]] = [focused(this.element), this.placeOf(focused(this.element))];
    const hadFocus = this.element.contains(active);
    this.inputs = cells.map((row, i) => row.map((_, j) => before[i]?.[j] ?? this.make(i, j)));
    const all = this.inputs.flat();
    const staying = new Set(all);
    if (hadFocus && !all.some((input) => input === active)) {
      this.inputs[Math.min(top, rows - 1)][Math.min(left, columns - 1)].focus();
    }
    for (const input of before.flat()) if (!staying.has(input)) input.remove();

    for (const [k, input] of all.entries()) {
      const [i, j] = [Math.floor(k / columns), k % columns];
      if (!input.parentNode && k === 0) this.element.prepend(input);
      else if (!input.parentNode) all[k - 1].after(input);
      if (input.value !== cells[i][j]) input.value = cells[i][j];
      const isSpare = this.layout.grows.length > 0 && filled.rows > 0 && (i >= filled.rows || j >= filled.columns);
      input.classList.toggle("mv-spare", isSpare);
      input.style.setProperty("--own", String(input.value.length + 1));
      input.enterKeyHint = k === all.length - 1 ? "go" : "next";
    }
    const longest = Math.max(NARROWEST, ...all.map((input) => input.value.length + 1));
    this.element.style.setProperty("--columns", String(columns));
    this.element.style.setProperty("--characters", String(Math.min(longest, WIDEST)));
  }

  /** @param {number} i @param {number} j */
  make(i, j) {
    const input = document.createElement("input");
    Object.assign(input, { type: "text", id: `cell-${this.names.name}-${i + 1}-${j + 1}`, inputMode: "decimal" });
    for (const help of ["autocomplete", "autocapitalize", "autocorrect"]) input.setAttribute(help, "off");
    input.spellcheck = false;
    input.setAttribute("aria-label", `${this.names.label}, ${this.spoken(i, j)}`);
    if (this.layout.interval) input.placeholder = ["lower", "upper"][j];
    return input;
  }

  /** @param {number} i @param {number} j */
  spoken(i, j) {
    if (this.layout.interval) return ["lower end", "upper end"][j];
    const isVector = most(this.layout, "rows") === 1 || most(this.layout, "columns") === 1;
    return isVector ? `entry ${i + j + 1}` : `row ${i + 1}, column ${j + 1}`;
  }

  /** @param {(i: number, j: number) => boolean} isWrong */
  mark(isWrong) {
    for (const [i, row] of this.inputs.entries()) {
      for (const [j, input] of row.entries()) input.ariaInvalid = isWrong(i, j) ? "true" : null;
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (!event.key.startsWith("Page")) event.stopPropagation(); // or arrows would turn a slide
    if (event.isComposing || !["Enter", "ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    const [i, j] = this.placeOf(event.target);
    if (event.key !== "Enter") enter(this.inputs[event.key === "ArrowUp" ? i - 1 : i + 1]?.[j]);
    else if (event.ctrlKey || event.metaKey) this.send();
    else if (event.shiftKey) enter(this.inputs[i][j - 1] ?? this.inputs[i - 1]?.at(-1));
    else this.moveOn(event.target);
  }

  /** There is none after the last box, or after a spare one that is left empty. @param {EventTarget | null} from */
  boxAfter(from) {
    const [[i, j], axis, filled] = [this.placeOf(from), this.layout.spare, filledSize(this.cells)];
    const isPastTheEnd = axis && filled[axis] > 0 && { rows: i, columns: j }[axis] >= filled[axis];
    return isPastTheEnd ? undefined : (this.inputs[i][j + 1] ?? this.inputs[i + 1]?.[0]);
  }

  /** To the next box, or from the last it sends. @param {EventTarget | null} from */
  moveOn(from) {
    const next = this.boxAfter(from);
    if (next) enter(next);
    else this.send();
  }
}

/** As Tab does, so that typing replaces what is there. @param {HTMLInputElement | undefined} input */
function enter(input) {
  input?.focus();
  input?.select();
}
