// Typesets a reply with marimo's copy of KaTeX. marimo would do it some time after each formula
// is drawn, too late for a printer.

const KATEX = "katex-DbGk8-SC.js";
const FACES = ["1em KaTeX_Main", "italic 1em KaTeX_Math", ...[1, 2, 3, 4].map((size) => `1em KaTeX_Size${size}`)];
let katex;

// KaTeX is beside marimo's own script or, on a plain page, beside the style sheet.
async function loadKaTeX() {
  const beside = document.querySelector('script[src*="assets/index-"]')?.src ?? document.querySelector("link[rel=stylesheet]").href;
  const [module] = await Promise.all([import(new URL(KATEX, beside)), ...FACES.map((face) => document.fonts.load(face))]);
  return module.t;
}

async function typeset(html) {
  const holder = element("template", { innerHTML: html });
  for (const formula of holder.content.querySelectorAll("marimo-tex")) {
    katex ??= await loadKaTeX().catch(() => undefined);
    if (!katex) break; // with no connection, marimo's own typesetting may still be loaded
    const source = formula.textContent;
    const options = { displayMode: source.startsWith("||["), throwOnError: false };
    formula.outerHTML = katex.renderToString(source.slice(3, -3), options);
  }
  return holder.innerHTML;
}
