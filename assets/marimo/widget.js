// Carries the form's requests through a marimo widget, and typesets with marimo's copy of KaTeX.

const KATEX = "katex-DbGk8-SC.js";
const FACES = ["1em KaTeX_Main", "italic 1em KaTeX_Math", ...[1, 2, 3, 4].map((size) => `1em KaTeX_Size${size}`)];
const GRACE = 1500; // milliseconds for a reply to arrive by itself once the connection is back

async function loadKatex() {
  const main = document.querySelector('script[src*="assets/index-"]').src;
  const [module] = await Promise.all([import(new URL(KATEX, main)), ...FACES.map((face) => document.fonts.load(face))]);
  return module.t;
}

// marimo would typeset each formula some time after it is drawn, too late for a printer.
let katex;
async function typeset(regions) {
  const holder = document.createElement("template");
  const done = {};
  for (const [id, html] of Object.entries(regions)) {
    holder.innerHTML = html;
    for (const element of holder.content.querySelectorAll("marimo-tex")) {
      katex ??= await loadKatex().catch(() => undefined);
      if (!katex) break; // with no connection, marimo's own typesetting may still be loaded
      const source = element.textContent;
      const options = { displayMode: source.startsWith("||["), throwOnError: false };
      element.outerHTML = katex.renderToString(source.slice(3, -3), options);
    }
    done[id] = holder.innerHTML;
  }
  return done;
}

function render({ model, el }) {
  let waiting = null;
  const send = (asked) => asked && asked === waiting && model.send({ id: asked.id, request: asked.request });
  const carry = (request) => new Promise((resolve) => send((waiting = { id: Math.random(), request, resolve })));

  function receive({ id, reply }) {
    if (id !== waiting?.id) return;
    waiting.resolve(reply);
    waiting = null;
  }

  let reported = JSON.stringify(model.get("value")); // a reconnection winds the model back
  function report(value) {
    if (reported === (reported = JSON.stringify(value))) return;
    model.set("value", value);
    model.save_changes();
  }

  // A reply that was sent during a cut is gone, so ask again. A request may be repeated safely.
  const askAgain = () => setTimeout(send, GRACE, waiting);
  addEventListener("mv-connected", askAgain);
  model.on("msg:custom", receive);
  const stop = startForm(el, model.get("settings"), { carry, typeset, report });
  return () => (stop(), removeEventListener("mv-connected", askAgain), model.off("msg:custom", receive));
}

export default { render };
