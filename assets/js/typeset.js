// Typesets a reply before it is drawn, so that nothing jumps and a printer gets all of it.

const FACES = ["1em KaTeX_Main", "italic 1em KaTeX_Math", ...[1, 2, 3, 4].map((size) => `1em KaTeX_Size${size}`)];

/** @typedef {{renderToString: (tex: string, options: object) => string}} KaTeX */

/**
 * `address` is that of marimo's copy of KaTeX, which is fetched at the first formula.
 * @param {string | URL} address
 * @returns {import("./forms/types.js").Typeset}
 */
export function typesetter(address) {
  /** @type {KaTeX | undefined} */
  let katex;

  async function load() {
    const [module] = await Promise.all([
      import(String(address)),
      ...FACES.map((face) => document.fonts.load(face).catch(() => {})),
    ]);
    return Object.values(module).find((exported) => exported?.renderToString); // its name is minified
  }

  return async (html) => {
    const holder = Object.assign(document.createElement("template"), { innerHTML: html });
    for (const formula of holder.content.querySelectorAll("marimo-tex")) {
      katex ??= await load().catch(() => undefined);
      if (!katex) break;
      const source = formula.textContent ?? "";
      const options = { displayMode: source.startsWith("||["), throwOnError: false };
      formula.outerHTML = katex.renderToString(source.slice(3, -3), options);
    }
    return holder.innerHTML;
  };
}
