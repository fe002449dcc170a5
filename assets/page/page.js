// Starts a light page. It came with its words, formulas and opening pictures. Frames and forms are
// fetched when the reader comes near them.

import { all } from "../js/element.js";
import "../js/everywhere.js";
import { showLinked } from "../js/reading.js";
import { mountControls, prepareLabs } from "./labs.js";
import { mountListing } from "./listings.js";
import { imported, waitingFor } from "./network.js";
import "./revise.js";
import { typeset } from "./typeset.js";

/** @import { Host, Page } from "./host.js" */

const NEAR = "100% 0px"; // a screen above and below

/** @type {Map<HTMLElement, Promise<() => void>>} each form's holder, and what stops it */
const forms = new Map();

/** @param {HTMLElement} holder @param {Host} host */
async function mountForm(holder, host) {
  const isTool = JSON.parse(String(holder.dataset.form)).eager;
  if (isTool) waitingFor(holder, true);
  const { module } = await imported(`js/forms/${isTool ? "tool" : "question"}.js`);
  waitingFor(holder, false);
  return module.mountForm(holder, host, typeset);
}

/** @param {Element} within @param {Host} host */
async function prepareForms(within, host) {
  // A site's style sheet hides any form that its Python cannot answer.
  const holders = all("[data-form]", within).filter((holder) => getComputedStyle(holder).display !== "none");
  for (const holder of holders) if (!forms.has(holder)) forms.set(holder, mountForm(holder, host));
  await Promise.all(holders.map((holder) => forms.get(holder)));
}

/** @param {Element} within @param {Host} host */
function mountListings(within, { programs }) {
  if (programs) for (const holder of all("mv-runnable:empty", within)) mountListing(holder, programs);
}

/** A redrawn cell may have another question or listing. @param {Element} cell @param {Host} host */
function renew(cell, host) {
  for (const [holder, stopping] of forms) {
    if (holder.isConnected) continue;
    forms.delete(holder);
    stopping.then((stop) => stop());
  }
  mountListings(cell, host);
  prepareForms(cell, host);
}

/** Only a page that was drawn with no JavaScript engine has any such formula. */
async function typesetTheRest() {
  for (const formula of all("marimo-tex")) {
    const html = await typeset(formula.outerHTML);
    if (formula.isConnected) formula.outerHTML = html;
  }
}

/** One cell at a time, so that a drag stays smooth. @param {HTMLElement[]} cells */
async function layOut(cells) {
  for (const cell of cells) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 30)));
    cell.classList.add("mv-laid-out");
  }
}

/** The deck hides the page, so the reader is told if it does not come. @param {Page} page */
async function startDeck(page) {
  waitingFor(page, true);
  const { module } = await imported("deck/index.js");
  waitingFor(page, false);
  await module.start(page);
}

/** @param {Host} host */
export async function start(host) {
  const [html, cells] = [document.documentElement, all(".mv-cell")];

  /** @param {Element} [within] */
  async function prepare(within = document.body) {
    for (const cell of cells) if (within.contains(cell)) cell.classList.add("mv-laid-out");
    await Promise.all([prepareLabs(within), prepareForms(within, host)]);
  }

  html.classList.add("mv-started");
  mountControls();
  mountListings(document.body, host);
  document.addEventListener("mv-redrawn", ({ target }) => renew(/** @type {Element} */ (target), host));
  const watch = new IntersectionObserver(
    (seen) => {
      for (const { target, isIntersecting } of seen) {
        target.classList.toggle("mv-far", !isIntersecting);
        if (isIntersecting) prepare(target);
      }
    },
    { rootMargin: NEAR },
  );
  for (const cell of cells) {
    watch.observe(cell);
    cell.addEventListener("focusin", () => prepare(cell), { once: true });
  }
  await typesetTheRest();

  // After a reload or Back, the browser returns to where the reader was.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.type === "navigate") showLinked();

  /** @type {Page} */
  const page = { host, root: new URL("../../", import.meta.url), cells, prepare, typeset };
  Object.assign(window, { mvlesson: page });
  if (html.matches(".mv-as-slides")) await startDeck(page);
  if (host.room) (await imported("room/index.js")).module.start(page);
  html.dataset.mounted = "";
  if (html.matches(".mv-from-top:not(.mv-as-slides)")) layOut(cells);
}
