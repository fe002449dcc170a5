// A question is read from the lecturer's page. Its formulas go to the phones as MathML, with their TeX as alt text.

import { element } from "../js/element.js";

/** @type {Promise<{renderToString(tex: string, options: object): string}> | undefined} */
let loading;

/** KaTeX. It is fetched as the lectern starts, so that a vote does not wait for it. */
export function katex() {
  loading ??= import(new URL("../katex.js", import.meta.url).href).then((module) => module.default);
  return loading;
}

/** A live notebook has `marimo-tex` where a light page has KaTeX's own output. @param {Element} formula */
function texOf(formula) {
  if (formula.matches(".katex")) {
    const displayMode = Boolean(formula.closest(".katex-display"));
    return { tex: formula.querySelector("annotation")?.textContent ?? "", displayMode };
  }
  const source = formula.textContent ?? "";
  return { tex: source.slice(3, -3), displayMode: source.startsWith("||[") };
}

/** @param {Element | null} words */
async function withMathML(words) {
  const holder = element("template", { innerHTML: words?.innerHTML ?? "" });
  for (const formula of holder.content.querySelectorAll(".katex, marimo-tex")) {
    const { tex, displayMode } = texOf(formula);
    formula.innerHTML = (await katex()).renderToString(tex, { displayMode, output: "mathml", throwOnError: false });
    formula.querySelector("math")?.setAttribute("alttext", tex);
  }
  for (const later of holder.content.querySelectorAll("* + .paragraph")) later.before(element("br"));
  return holder.innerHTML;
}

/** The projector sets that TeX as the slides do. @param {string} html */
export async function withKaTeX(html) {
  const holder = element("template", { innerHTML: html });
  for (const math of holder.content.querySelectorAll("math[alttext]")) {
    const options = { displayMode: math.getAttribute("display") === "block", throwOnError: false };
    const set = (await katex()).renderToString(math.getAttribute("alttext") ?? "", options);
    math.replaceWith(element("template", { innerHTML: set }).content);
  }
  return holder.innerHTML;
}

/** The command that puts this question, or this class sample, to the room. @param {HTMLElement} holder */
export async function opening(holder) {
  const { question, classSample, givens } = holder.dataset;
  if (givens) return { do: "draw", id: classSample, ...JSON.parse(givens) };
  const options = [...holder.querySelectorAll(".mv-option")].map(async (option) => ({
    letter: option.getAttribute("data-letter"),
    text: await withMathML(option.querySelector("label .mv-text")),
    why: await withMathML(option.querySelector(".mv-why .mv-text")),
    right: option.matches(".mv-right"),
  }));
  const prompt = await withMathML(holder.querySelector(".mv-prompt"));
  return { do: "ask", id: question, prompt, options: await Promise.all(options) };
}
