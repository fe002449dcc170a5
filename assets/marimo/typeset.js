// Typesets a reply with marimo's copy of KaTeX. marimo would do it some time after each formula
// is drawn, too late for a printer.

const KATEX = "katex-DbGk8-SC.js";
const FACES = ["1em KaTeX_Main", "italic 1em KaTeX_Math", ...[1, 2, 3, 4].map((size) => `1em KaTeX_Size${size}`)];

// `beside` gives an address in the folder that holds KaTeX.
function typesetter(beside) {
  let katex;
  async function load() {
    const [module] = await Promise.all([import(new URL(KATEX, beside())), ...FACES.map((face) => document.fonts.load(face))]);
    return module.t;
  }

  return async (regions) => {
    const holder = document.createElement("template");
    const done = {};
    for (const [id, html] of Object.entries(regions)) {
      holder.innerHTML = html;
      for (const element of holder.content.querySelectorAll("marimo-tex")) {
        katex ??= await load().catch(() => undefined);
        if (!katex) break; // with no connection, marimo's own typesetting may still be loaded
        const source = element.textContent;
        const options = { displayMode: source.startsWith("||["), throwOnError: false };
        element.outerHTML = katex.renderToString(source.slice(3, -3), options);
      }
      done[id] = holder.innerHTML;
    }
    return done;
  };
}
