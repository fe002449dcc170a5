// The site's service worker: after one visit, every page opens with no network. keeping.js is the page's side.
// A republished site has a new EDITION, so the browser installs this again, and that renews what is kept.
// Its bundle has no import or export, since Firefox has long run only classic service workers.

import { EDITION, FILES } from "./built.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const OURS = `mvlesson:${ROOT}`; // how the name of each edition's shelf starts; an older release has no edition
const SHELF = `${OURS} ${EDITION}`;
const PATIENCE = 4000; // milliseconds for the network, when there is a kept copy to show
const NAMED_BY_CONTENT = /(^|\/)drawn\/|\.bin$/;

// Frames and Python are large, so they are kept only once a page has fetched them.
const ALWAYS = FILES.filter((name) => !NAMED_BY_CONTENT.test(name) && !/(^|\/)\.|^licences\.txt$/.test(name));
/** @param {string} name */
const isPage = (name) => /(^|\/)index\.html$/.test(name);
/** Styles and scripts come before the pages that need them, and fonts last. @param {string} name */
const turnOf = (name) => (name.endsWith(".woff2") ? 2 : Number(isPage(name)));
ALWAYS.sort((a, b) => turnOf(a) - turnOf(b));

/** @param {string} name */
const addressOf = (name) => new URL(`./${name}`.replace(/\/index\.html$/, "/"), ROOT).href;
const NAMES = new Map(FILES.map((name) => [addressOf(name), name]));
/** @param {string} address */
const nameOf = (address) => NAMES.get(address.replace(/[?#].*/, "").replace(/\/index\.html$/, "/"));

/** @param {string} name */
const kept = (name) => caches.match(addressOf(name), { cacheName: SHELF });
/** @param {string} name @param {RequestInit} [how] */
const fetched = (name, how) =>
  fetch(addressOf(name), { cache: NAMED_BY_CONTENT.test(name) ? "force-cache" : "no-cache", ...how });

const NOT_KEPT = `<!doctype html><html lang="en"><title>No connection</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font: 1.1rem/1.5 system-ui; max-width: 32rem; margin: 3rem auto; padding: 0 1rem">
<h1>No connection</h1>
<p>This page is not saved on this device yet, so it needs a connection. Your answers are kept.</p>
<p><a href="" style="margin-right: 2rem">Try again</a> <a href="javascript:history.back()">Go back</a></p>`;
const notKept = () => new Response(NOT_KEPT, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });

/** Says whether it was fit to keep, as a login page is not. @param {string} name @param {Response} response */
async function keep(name, response) {
  if (!response.ok || response.redirected) return false;
  const copy = response.clone();
  await (await caches.open(SHELF)).put(addressOf(name), copy);
  return true;
}

/** Throws if the host may do better later. @param {string} name */
async function keepOnce(name) {
  if (await kept(name)) return;
  const response = await fetched(name, { priority: "low" });
  if (!(await keep(name, response)) && response.status !== 404) throw new Error(`${name} did not come.`);
}

/** @type {Set<string>} Pages that came from the shelf. Their files do too, so they match and need not wait. */
const shelved = new Set();

/** @param {string} name @param {FetchEvent} event */
async function answer(name, event) {
  const isSuspect = event.request.cache === "reload" && NAMED_BY_CONTENT.test(name); // so the page asks again
  const old = await kept(name);
  const isOpening = event.request.mode === "navigate";
  if (old && !isSuspect && !isOpening && (NAMED_BY_CONTENT.test(name) || shelved.has(event.clientId))) return old;
  const fresh = fetched(name, isSuspect ? { cache: "reload" } : {});
  event.waitUntil(fresh.then((response) => keep(name, response)).catch(() => {})); // storage may be full
  if (!old) return isOpening ? fresh.catch(notKept) : fresh;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => isSuspect || setTimeout(resolve, PATIENCE, old));
  const sound = fresh.then((response) => (response.status < 500 ? response : old)).catch(() => old);
  const response = await Promise.race([late, sound]);
  if (isOpening && response === old) shelved.add(event.resultingClientId);
  return response;
}

/** The shelves of other editions of this site. */
async function earlier() {
  return (await caches.keys()).filter((name) => name !== SHELF && name.split(" ")[0] === OURS);
}

/** Fills this edition's shelf with all that an earlier one had. That one is used until this has succeeded. */
async function renew() {
  /** An archive's place is its name without the digest. @param {string} address */
  const placeOf = (address) => address.replace(/-\w+\.bin$/, "");
  const places = new Map(FILES.map((name) => [placeOf(addressOf(name)), name]));
  for (const shelf of await earlier()) {
    for (const name of ALWAYS) await keepOnce(name);
    for (const { url } of await (await caches.open(shelf)).keys()) {
      const name = places.get(placeOf(url));
      if (!name) continue;
      const same = NAMED_BY_CONTENT.test(name) && (await caches.match(addressOf(name), { cacheName: shelf }));
      await (same ? keep(name, same) : keepOnce(name));
    }
  }
}

async function takeOver() {
  await Promise.all((await earlier()).map((shelf) => caches.delete(shelf)));
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(renew().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const name = event.request.method === "GET" && nameOf(event.request.url);
  if (name) event.respondWith(answer(name, event));
});

/** One file at a time, which leaves the connection to the reader. @param {string[]} addresses */
async function keepAll(addresses) {
  const named = addresses.flatMap((address) => nameOf(address) ?? []);
  for (const name of new Set([...named, ...ALWAYS])) await keepOnce(name).catch(() => {});
}

// A first visit's files came before this worker did, so the page names them.
let keeping = Promise.resolve();
worker.addEventListener("message", (event) => {
  keeping = keeping.then(() => keepAll(event.data));
  event.waitUntil(keeping);
});
