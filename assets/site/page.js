// Starts a plain page's forms. Until Python answers, each shows what it last drew at this address,
// or else a preview that came with the site. mvlesson/site/tools.py describes a form's settings.

const LAST = "mvlesson-last:";
const LONGEST_KEPT = 300_000; // characters of one page, so that progress always has room
const WAITING = '<p class="mv-quiet mv-waiting">Loading. This will open as soon as Python has started.</p>';

async function startPlainForm(el) {
  const { id, factory, routed, previews, starts } = JSON.parse(el.dataset.form);
  const key = `${LAST}${location.pathname}:${id}`;
  const lasts = ["sessionStorage", "localStorage"].map((storage) => guarded(() => JSON.parse(window[storage].getItem(key)))).filter(Boolean);
  const start = lasts[0]?.address ?? starts[Math.floor(Math.random() * starts.length)];
  if (routed && !ownAddress() && start) history.replaceState(null, "", withTheme(start));

  const address = routed ? ownAddress() : "";
  let preview = lasts.find((last) => last.address === address)?.regions ?? previews[address];
  if (typeof preview === "string") preview = await fetch(preview).then((file) => file.json()).catch(() => null);

  // A region comes after those that hold it, so the latest goes last.
  let regions = {};
  function remember(request, reply) {
    if (reply.trouble || (reply.address ?? request.address) !== request.address) return;
    const kept = Object.entries(request.action === "open" ? {} : regions).filter(([name, html]) => (reply.regions[name] ?? html) === html);
    regions = { ...Object.fromEntries(kept), ...reply.regions };
    const text = JSON.stringify({ address: request.address, regions });
    for (const storage of ["sessionStorage", "localStorage"]) {
      guarded(() => window[storage].removeItem(key));
      if (text.length < LONGEST_KEPT) guarded(() => window[storage].setItem(key, text));
    }
  }

  const ask = carrier(factory);
  const carry = (request) => ask(request).then((reply) => (remember(request, reply), reply));
  const html = preview ? '<p class="mv-waiting"></p>' : WAITING;
  startForm(el, { id, html, routed, eager: true, preview }, carry);
}

document.querySelectorAll("[data-form]").forEach(startPlainForm);
for (const prose of document.querySelectorAll(".output")) {
  typeset(prose.innerHTML).then((html) => html === prose.innerHTML || (prose.innerHTML = html));
}
