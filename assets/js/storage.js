// What is entered stays in this browser: through a reload, a closed tab or a server's restart.

/** @import { Work } from "./forms/types.js" */

const WORK = "mvlesson-work:";
const MOST_KEPT = 40; // problems or papers of one page; the least recently touched goes first
export const NO_STORAGE = "This browser has no room to keep your work, so it will last only while this page is open.";

/**
 * Storage may be switched off or full. The page then works on, and says so.
 * @template T
 * @param {() => T} use
 * @param {(words: string) => void} [trouble]
 */
export function guarded(use, trouble) {
  try {
    return use();
  } catch {
    trouble?.(NO_STORAGE);
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} storage @param {string} key */
export const stored = (storage, key) => guarded(() => JSON.parse(window[storage].getItem(key) ?? "null"));

/**
 * One form's work, by address. If it is `shared`, two tabs with one problem or paper see the latest.
 * Otherwise a tab's own copy comes first, so that each can hold a question of its own.
 * @param {string} form @param {(words: string) => void} trouble @param {boolean} shared
 */
export function kept(form, trouble, shared) {
  const prefix = WORK + form;
  /** @type {Map<string, Work>} */
  const inMemory = new Map();

  function latestFirst() {
    const keys = guarded(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
    const found = keys.map((key) => ({ address: key.slice(prefix.length), work: stored("localStorage", key) ?? {} }));
    return found.sort((a, b) => b.work.at - a.work.at);
  }

  /** For this tab's next load of the page. @param {string} name @param {unknown} value */
  const leave = (name, value) => guarded(() => sessionStorage.setItem(prefix + name, JSON.stringify(value)));

  return {
    /** @param {string} address @returns {Work} */
    read(address) {
      const key = prefix + address;
      const copies = [inMemory.get(address), stored("sessionStorage", key), stored("localStorage", key)].filter(
        Boolean,
      );
      if (shared) copies.sort((a, b) => b.at - a.at);
      return copies[0] ?? { typed: {}, notes: {} };
    },

    /** @param {string} address @param {Work} work */
    write(address, work) {
      const isNew = !work.at;
      inMemory.set(address, Object.assign(work, { at: Date.now() }));
      guarded(() => sessionStorage.setItem(prefix + address, JSON.stringify(work)));
      guarded(() => localStorage.setItem(prefix + address, JSON.stringify(work)), trouble);
      if (isNew) for (const old of latestFirst().slice(MOST_KEPT)) localStorage.removeItem(prefix + old.address);
    },

    leave,

    /** What was left, which is then gone. @param {string} name */
    collect(name) {
      const value = stored("sessionStorage", prefix + name);
      leave(name, null);
      return value;
    },

    /** The address and the work that were touched last, if there are any. */
    latest: () => latestFirst().at(0),

    unfinished: () =>
      latestFirst()
        .filter(({ work }) => Object.values(work.typed ?? {}).some(Boolean) && !work.notes?.finished)
        .map(({ address }) => address),
  };
}

/** @param {BlobPart} content @param {string} name @param {string} type */
export function download(content, name, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
