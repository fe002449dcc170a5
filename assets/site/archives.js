// Downloads Python's archives, each once, however many wait for it. mvlesson/site/runtime.py describes them.

import { ARCHIVES } from "./built.js";

const QUIET = 30_000; // milliseconds without a byte, after which a download has failed

/** @typedef {{blob: Promise<Blob>, loaded: number, waiters: Set<() => void>, ending: AbortController}} Transfer */

/** @type {Map<string, Transfer>} those under way, and those done, so that starting again needs no network */
const transfers = new Map();
/** @type {Set<string>} those that have had an answer. If one is asked for again, that was wrong or cut short. */
const suspect = new Set();

/** @param {string} name @param {AbortController} ending @param {(bytes: number) => void} arrived */
async function fetched(name, ending, arrived) {
  const { file, size } = ARCHIVES[name];
  const watch = () => setTimeout(() => ending.abort(), QUIET);
  let quiet = watch();
  try {
    const cache = suspect.has(name) ? "reload" : "force-cache";
    const response = await fetch(new URL(file, import.meta.url), { signal: ending.signal, cache });
    suspect.add(name);
    if (!response.ok || !response.body) throw new Error(response.statusText, { cause: response.status });
    const reader = response.body.getReader();
    const pieces = [];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      pieces.push(piece.value);
      arrived(piece.value.length);
      clearTimeout(quiet);
      quiet = watch();
    }
    const blob = new Blob(pieces);
    if (blob.size !== size) throw new Error("Not the file"); // such as a hotel's login page
    return blob;
  } finally {
    clearTimeout(quiet);
  }
}

/** @param {string} name */
function transferOf(name) {
  const known = transfers.get(name);
  if (known) return known;
  const ending = new AbortController();
  const blob = fetched(name, ending, (bytes) => {
    transfer.loaded += bytes;
    for (const waiter of transfer.waiters) waiter();
  });
  /** @type {Transfer} */
  const transfer = { blob, loaded: 0, waiters: new Set(), ending };
  transfers.set(name, transfer);
  blob.catch(() => transfers.get(name) === transfer && transfers.delete(name));
  return transfer;
}

/** Rejects when the signal comes. @param {AbortSignal} [signal] @returns {Promise<never>} */
export function stopped(signal) {
  return new Promise((_, reject) => {
    if (signal?.aborted) reject(signal.reason);
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
}

/**
 * Throws if any fails, with the host's status as its `cause`. What nobody waits for any more is given up.
 * @param {string[]} names
 * @param {(loaded: number, total: number) => void} report is told the bytes of those that were still to come
 * @param {AbortSignal} [signal]
 * @returns {Promise<Record<string, Blob>>}
 */
export async function download(names, report, signal) {
  const all = names.map((name) => ({ name, size: ARCHIVES[name].size, transfer: transferOf(name) }));
  const coming = all.filter(({ transfer, size }) => transfer.loaded < size);
  const total = coming.reduce((sum, { size }) => sum + size, 0);
  function waiter() {
    const loaded = coming.reduce((sum, { transfer }) => sum + transfer.loaded, 0);
    report(loaded, total);
  }
  for (const { transfer } of coming) transfer.waiters.add(waiter);
  if (total) waiter();
  try {
    const blobs = Promise.all(all.map(async ({ name, transfer }) => [name, await transfer.blob]));
    return Object.fromEntries(await Promise.race([blobs, stopped(signal)]));
  } finally {
    for (const { name, transfer, size } of coming) {
      transfer.waiters.delete(waiter);
      if (transfer.waiters.size || transfer.loaded === size || transfers.get(name) !== transfer) continue;
      transfers.delete(name);
      transfer.ending.abort();
    }
  }
}
