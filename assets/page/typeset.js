// A page arrives typeset. KaTeX is fetched only for what is drawn later.

import { typesetter } from "../js/typeset.js";
import { imported } from "./network.js";

/** @type {Promise<(html: string) => Promise<string>> | undefined} */
let ready;

export function fetchKaTeX() {
  ready ??= imported("katex.js").then(({ address }) => typesetter(address));
  return ready;
}

/** @param {string} html */
export async function typeset(html) {
  return html.includes("<marimo-tex") ? (await fetchKaTeX())(html) : html;
}
