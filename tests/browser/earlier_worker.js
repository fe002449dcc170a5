// The site's service worker: what was opened once opens with no network.
// The site's copy begins with FILES, the names of all its files, and a digest of their contents.
// So a republished site has a new copy, which the browser installs, and that renews what is kept.

const ROOT = self.registration.scope;
const SHELF = `mvlesson:${ROOT}`;
const PATIENCE = 4000; // milliseconds for the network, when there is a kept copy to show
const NAMED_BY_CONTENT = /(^|\/)drawn\/|^marimo\/assets\/|\.bin$/;
const FONTS = /KaTeX_(Main|Math|Size\d|AMS)-.*woff2$/; // a later formula may need any of them

const addressOf = (name) => new URL(name.replace(/(^|\/)index\.html$/, "$1"), ROOT).href;
const NAMES = new Map(FILES.map((name) => [addressOf(name), name]));
const nameOf = (address) => NAMES.get(address.replace(/[?#].*/, "").replace(/\/index\.html$/, "/"));

const kept = (name) => caches.match(addressOf(name), { cacheName: SHELF });
const fetched = (name, cache = NAMED_BY_CONTENT.test(name) ? "force-cache" : "no-cache") => fetch(addressOf(name), { cache });

const NOT_KEPT = `<!doctype html><html lang="en"><title>No connection</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font: 1.1rem/1.5 system-ui; max-width: 32rem; margin: 3rem auto; padding: 0 1rem">
<h1>No connection</h1>
<p>This page needs a connection the first time. The pages that you have opened before still work, and your answers are kept.</p>
<p><a href="" style="margin-right: 2rem">Try again</a> <a href="javascript:history.back()">Go back</a></p>`;
const notKept = () => new Response(NOT_KEPT, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });

async function keep(name, response) {
  if (!response.ok || response.redirected) return; // such as a login page
  const copy = response.clone();
  await (await caches.open(SHELF)).put(addressOf(name), copy);
}

async function answer(name, event) {
  const damaged = event.request.cache === "reload" && name.endsWith(".bin"); // so python.js asks again
  const old = !damaged && (await kept(name));
  if (old && NAMED_BY_CONTENT.test(name)) return old;
  const fresh = fetched(name, damaged ? "reload" : undefined);
  event.waitUntil(fresh.then((response) => keep(name, response)).catch(() => {})); // storage may be full
  if (!old) return event.request.mode === "navigate" ? fresh.catch(notKept) : fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, old));
  return Promise.race([late, fresh.then((response) => (response.status < 500 ? response : old), () => old)]);
}

// Each file that is kept gives way to the one that has its place now.
async function renew() {
  const shelf = await caches.open(SHELF);
  const place = (address) => address.replace(/-\w+\.bin$/, "");
  for (const { url } of await shelf.keys()) {
    const name = FILES.find((file) => place(addressOf(file)) === place(url));
    if (name && !(NAMED_BY_CONTENT.test(name) && (await kept(name)))) await keep(name, await fetched(name));
    if (!nameOf(url)) await shelf.delete(url);
  }
}

addEventListener("install", (event) => event.waitUntil(renew().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const name = event.request.method === "GET" && nameOf(event.request.url);
  if (name) event.respondWith(answer(name, event));
});

// A first visit's files came before this worker did, so the page names them. One batch at a time.
let keeping = Promise.resolve();
addEventListener("message", (event) => {
  const names = new Set([...event.data.map(nameOf).filter(Boolean), ...FILES.filter((name) => FONTS.test(name))]);
  const once = async (name) => (await kept(name)) ?? keep(name, await fetched(name));
  event.waitUntil((keeping = keeping.then(() => Promise.allSettled([...names].map(once)))));
});
