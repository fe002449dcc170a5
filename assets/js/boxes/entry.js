// One answer or given. Its named box holds the text, which is all that is kept and sent.
// A grid is a view of that text, and writes to it only when one of its boxes is changed.

import { asWhole, cellsOf, isBlank, textOf, withBlock, withSpare } from "./cells.js";
import { focused, keepingStill, keyButton, partOf } from "./dom.js";
import { Grid } from "./grid.js";
import { pointedAt } from "./marks.js";
import { isOneEntry, pasteInto } from "./paste.js";
import { prefer, prefersBoxes } from "./preference.js";
import { sizeButtons } from "./sizes.js";

/** @import { Form } from "../forms/types.js" */
/** @import { Cells, Layout } from "./cells.js" */
/** @import { Keys } from "./keys.js" */
/** @import { Subject } from "./preference.js" */

/**
 * What outlasts a redrawing of the entry.
 * @typedef {object} State
 * @property {string} [text]
 * @property {Cells | null} [cells] of that text, if it has been cut up
 * @property {Promise<void>} [cutting] Python's attempt at that
 * @property {boolean} [isHeld] the student is typing in the single box, so it stays
 * @property {{text: string, html: string}} [reading]
 * @property {HTMLElement | null} [verdict] the last that was shown
 */

const PLAIN = /^ *[-−]?\d*\.?\d* *$/; // a box that holds this is read as it looks
const EMPTY = "Fill in the empty box first.";
const UNCUT = "This text does not fit the boxes. Leave one number for each box, and press again.";

export class Entry {
  note = "";
  shownReading = "";
  isUnsent = false;

  /** @param {HTMLElement} element @param {State} state @param {Form} form @param {Keys} keys @param {() => void} refresh */
  constructor(element, state, form, keys, refresh) {
    this.element = element;
    this.state = state;
    this.form = form;
    this.keys = keys;
    this.refresh = refresh;
    this.box = /** @type {HTMLTextAreaElement} */ (partOf(element, "textarea"));
    this.subject = /** @type {Subject | undefined} */ (element.dataset.subject);
    this.grid = element.dataset.layout ? this.makeGrid(JSON.parse(element.dataset.layout)) : null;
    this.lastKey = this.grid
      ? keyButton("Next", "Next", () => this.grid?.moveOn(keys.box))
      : keyButton("abc", "Use letters", () => this.switchKeyboard());
    if (!this.box.value) state.isHeld = false;
    this.box.addEventListener("input", () => this.typedInBox());
    element.addEventListener("focusin", ({ target }) => this.offerKeys(target));
  }

  /** @param {Layout} layout */
  makeGrid(layout) {
    const [holder, label] = [partOf(this.element, ".mv-grid"), this.element.dataset.label ?? ""];
    const grid = new Grid(holder, layout, { name: this.box.name, label }, () => this.send());
    const sizes = partOf(this.element, ".mv-sizes");
    this.showSizes = sizeButtons(sizes, layout, label, () => grid.cells, this.write.bind(this));
    holder.addEventListener("input", () => this.write(withSpare(grid.cells, layout)));
    holder.addEventListener("paste", (event) => this.paste(event, grid));
    holder.addEventListener("focusout", ({ relatedTarget }) => this.leave(relatedTarget, grid));
    partOf(this.element, ".mv-switch").addEventListener("click", () => this.switchBoxes());
    this.element.querySelector("button[data-do=check]")?.addEventListener("click", (event) => {
      if (this.pointAtGap()) event.stopPropagation();
    });
    return grid;
  }

  /** The grid, if that is what the student sees. */
  get shownGrid() {
    return this.box.hidden ? this.grid : null;
  }

  /** @returns {HTMLElement | null} */
  get verdict() {
    return this.form.root.querySelector(`#said-${CSS.escape(this.box.name)} > .mv-feedback`);
  }

  get hasReading() {
    const text = this.box.value;
    if (!("reads" in this.element.dataset) || (this.verdict && this.form.checked(this.box.name) === text)) return false;
    const cells = this.shownGrid?.cells.flat() ?? [text];
    return !cells.every((cell) => PLAIN.test(cell));
  }

  get needsReading() {
    return this.hasReading && this.state.reading?.text !== this.box.value;
  }

  /** Brings all that is shown into line with the text. */
  show() {
    const { box, grid, state, subject } = this;
    if (state.text !== box.value) this.follow(false);
    const prefers = subject !== undefined && prefersBoxes(subject);
    if (grid) {
      if (prefers && !state.isHeld && !state.cells) state.cutting ??= this.cut(grid.layout);
      this.showGrid(grid, prefers && !state.isHeld ? state.cells : null);
    } else if (subject) {
      box.inputMode = prefers ? "decimal" : "text";
      this.lastKey.textContent = prefers ? "abc" : "123";
      this.lastKey.ariaLabel = prefers ? "Use letters" : "Use the number pad";
    }
    this.showReading();
    this.showVerdict();
  }

  /** @param {Grid} grid @param {Cells | null | undefined} cells */
  showGrid(grid, cells) {
    const { box, element } = this;
    const losesFocus = (cells ? box : grid.element).contains(focused(box));
    if (cells) {
      grid.show(cells);
      grid.mark(pointedAt(this.verdict, this.form.checked(box.name), { text: box.value, cells }, grid.layout));
      this.showSizes?.();
      this.nameLastKey(grid);
    }
    box.hidden = Boolean(cells);
    grid.element.hidden = !cells;
    partOf(element, ".mv-sizes").hidden = !cells || !grid.layout.grows.length;
    const toBoxes = grid.layout.interval ? "Two boxes" : "Grid";
    partOf(element, ".mv-switch").textContent = cells ? "One box" : toBoxes;
    if (losesFocus) (cells ? grid.first : box).focus();
  }

  /** A key that will spend a try must say so. @param {Grid} grid */
  nameLastKey(grid) {
    const sending = this.element.querySelector("button[data-do=check]") ? "Send" : "Done";
    this.lastKey.textContent = grid.boxAfter(focused(this.element)) ? "Next" : sending;
    this.lastKey.ariaLabel = this.lastKey.textContent;
  }

  /** On a phone the keys can push a verdict off the screen. */
  showVerdict() {
    const { verdict, state } = this;
    if (verdict && verdict !== state.verdict && this.element.contains(focused(this.element))) {
      verdict.scrollIntoView({ block: "nearest" });
    }
    state.verdict = verdict;
  }

  /** An earlier reading stays, dimmed, until the next arrives, so that nothing below it jumps. */
  showReading() {
    const [holder, { reading }] = [partOf(this.element, ".mv-reading"), this.state];
    if (!this.hasReading) this.state.reading = undefined;
    const html = this.note ? `<p class="mv-quiet">${this.note}</p>` : (this.state.reading?.html ?? "");
    if (html !== this.shownReading) holder.innerHTML = html;
    this.shownReading = html;
    holder.classList.toggle("mv-earlier", !this.note && reading?.text !== this.box.value);
  }

  /** Takes up a text that did not come from the grid. @param {boolean} isHeld */
  follow(isHeld) {
    const text = this.box.value;
    const cells = this.grid && cellsOf(text, this.grid.layout);
    Object.assign(this.state, { text, cells, cutting: undefined, isHeld });
    this.note = "";
  }

  typedInBox() {
    if (this.state.text !== this.box.value) this.follow(!this.box.hidden);
    this.refresh();
  }

  /** @param {Layout} layout */
  async cut(layout) {
    const text = this.box.value;
    const { cells } = await this.form.aside("cut", this.box.name, text);
    if (!cells || this.state.text !== text) return;
    this.state.cells = asWhole(cells, layout);
    this.refresh();
  }

  /** @param {Cells} cells */
  write(cells) {
    if (!this.grid) return;
    const text = textOf(cells, this.grid.layout);
    Object.assign(this.state, { text, cells });
    this.isUnsent ||= text !== this.box.value;
    this.note = "";
    this.setText(text);
  }

  /** @param {string} text */
  setText(text) {
    this.box.value = text;
    this.box.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  }

  /** What cannot fill the grid goes into the single box, under anything that was typed. @param {ClipboardEvent} event @param {Grid} grid */
  async paste(event, grid) {
    const [text, place] = [event.clipboardData?.getData("text/plain") ?? "", grid.placeOf(event.target)];
    if (isOneEntry(text)) return;
    event.preventDefault();
    const cells = await pasteInto(
      text,
      (block) => withBlock(grid.cells, block, place, grid.layout),
      async (whole) => (await this.form.aside("cut", this.box.name, whole)).cells ?? null,
    );
    if (cells) this.write(withSpare(cells, grid.layout));
    else this.setText(isBlank(this.box.value) ? text : `${this.box.value}\n${text}`);
  }

  /** A grid with a gap is not sent, since what is left might pass for an answer of another size. */
  pointAtGap() {
    const gap = this.shownGrid?.gaps[0];
    if (!gap) return false;
    gap.focus();
    this.say(EMPTY);
    return true;
  }

  send() {
    if (this.pointAtGap()) return;
    this.isUnsent = false;
    this.form.submit(this.box);
  }

  /** The solver checks a box when it is left, and the grid is one box. @param {EventTarget | null} next @param {Grid} grid */
  leave(next, grid) {
    if (!this.isUnsent || grid.gaps.length || (next instanceof Node && grid.element.contains(next))) return;
    this.isUnsent = false;
    this.box.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {string} note */
  say(note) {
    this.note = note;
    this.showReading();
  }

  async switchBoxes() {
    const [{ subject }, wantsBoxes] = [this, !this.shownGrid];
    if (!subject) return;
    this.note = "";
    keepingStill(this.element, () => prefer(subject, wantsBoxes));
    (this.shownGrid?.first ?? this.box).focus();
    await this.state.cutting;
    if (wantsBoxes && !this.state.cells && !this.state.isHeld) this.say(UNCUT);
  }

  /** A phone changes its keyboard only when a box takes the focus. */
  switchKeyboard() {
    prefer("numbers", !prefersBoxes("numbers"));
    this.box.blur();
    this.box.focus();
  }

  /** @param {EventTarget | null} target */
  offerKeys(target) {
    const above = partOf(this.element, ".mv-reply");
    if (this.shownGrid) this.nameLastKey(this.shownGrid);
    if (target instanceof HTMLInputElement) this.keys.offer(target, above, this.lastKey);
    else if (target === this.box && this.subject === "numbers") this.keys.offer(this.box, above, this.lastKey);
  }
}
