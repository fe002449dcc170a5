// Fetches a page's files. Each is asked for until it comes, so a drop only delays what needs it.

import { element } from "../js/element.js";

const QUIET = 8000; // milliseconds without a byte, after which a connection is taken to be cut
const PAUSES = [500, 1000, 2000, 4000]; // before each new try; the last is repeated
const DROPPED = "No connection. The page will catch up when it returns.";
const CHANGED = "This lesson has changed. Reload the page: your answers are kept.";

/** @type {Map<string, Promise<any>>} */
const asked = new Map();
/** @type {Map<string, string>} why each file has not come */
const troubles = new Map();
/** @type {Set<object>} */
const waiters = new Set();
const bar = element("div", { className: "mv-unfetched", role: "alert" });
document.body.append(bar);

/** A file that is only fetched ahead may fail in silence. */
function tell() {
  const words = waiters.size ? ([...troubles.values()].sort().at(-1) ?? "") : "";
  if (bar.textContent !== words) bar.textContent = words;
}

/** Says whether the reader is waiting for something. @param {object} what @param {boolean} isWaiting */
export function waitingFor(what, isWaiting) {
  if (isWaiting) waiters.add(what);
  else waiters.delete(what);
  tell();
}

/** @param {number} wait in milliseconds, unless the network returns first */
function pause(wait) {
  return new Promise((resolve) => {
    setTimeout(resolve, wait);
    addEventListener("online", resolve, { once: true });
  });
}

/** @template T @param {string} address @param {(tries: number) => Promise<T>} attempt @returns {Promise<T>} */
function persist(address, attempt) {
  async function untilItComes() {
    for (let tries = 0; ; tries++) {
      try {
        const found = await attempt(tries);
        troubles.delete(address);
        return found;
      } catch (error) {
        const isGone = error instanceof Error && error.cause === 404;
        troubles.set(address, isGone ? CHANGED : DROPPED);
        tell();
        await pause(PAUSES[Math.min(tries, PAUSES.length - 1)] * (isGone ? 10 : 1));
      }
    }
  }
  const coming = asked.get(address) ?? untilItComes().finally(tell);
  asked.set(address, coming);
  return coming;
}

/** A slow file may take any time, so long as it keeps coming. @param {string} address @param {number} tries */
async function text(address, tries) {
  const cut = new AbortController();
  let quiet = 0;
  function heard() {
    clearTimeout(quiet);
    quiet = setTimeout(() => cut.abort(), QUIET * Math.min(1 + tries / 2, 4));
  }
  try {
    heard();
    const response = await fetch(address, { signal: cut.signal, cache: tries ? "reload" : "default" });
    if (!response.ok || !response.body) throw new Error(response.statusText, { cause: response.status });
    const reader = response.body.getReader();
    const pieces = [];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      pieces.push(piece.value);
      heard();
    }
    return await new Blob(pieces).text();
  } finally {
    clearTimeout(quiet);
  }
}

/** @param {string} address @returns {Promise<any>} */
export const json = (address) => persist(address, async (tries) => JSON.parse(await text(address, tries)));

/**
 * One of the shared modules, and the address from which it came. A browser remembers that an import
 * failed, so each new try has a new address. A slow try goes on beside the next, and may still win.
 * @param {string} name
 * @returns {Promise<{module: any, address: string}>}
 */
export function imported(name) {
  /** @type {(found: {module: any, address: string}) => void} */
  let arrive;
  /** @type {Promise<{module: any, address: string}>} */
  const arrived = new Promise((resolve) => {
    arrive = resolve;
  });
  return persist(name, (tries) => {
    const address = new URL(`../${name}${tries ? `?try=${tries}` : ""}`, import.meta.url).href;
    const failed = new Promise((_, reject) => {
      import(address).then((module) => arrive({ module, address }), reject);
      setTimeout(reject, 2 * QUIET);
    });
    return Promise.race([arrived, failed]);
  });
}
