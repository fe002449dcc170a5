// The user's files and pastes. They stay in this browser, and go to Python only when it asks.

import { NO_STORAGE } from "./storage.js";

/** @import { Extra, Piece } from "./forms/types.js" */
/** @typedef {{id: string, name: string, at: number, blob: Blob}} Kept */
/** @typedef {{id: string, text: string, unread?: boolean}} Draft what is in the box for pastes */

const MOST_FILES = 20; // beyond which the oldest goes
const PASTED = "Pasted"; // the name of every paste
const PAUSE = 500; // milliseconds without typing, after which a paste is read

/** One transaction on the store of files. @param {(store: IDBObjectStore) => IDBRequest} use */
async function withFiles(use) {
  /** @param {object} asked @param {string} done */
  const settled = (asked, done) =>
    new Promise((resolve, reject) => Object.assign(asked, { [done]: resolve, onerror: reject, onabort: reject }));
  const opening = indexedDB.open("mvlesson-files");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "id" });
  await settled(opening, "onsuccess");
  const transaction = opening.result.transaction("files", "readwrite");
  const asked = use(transaction.objectStore("files"));
  await settled(transaction, "oncomplete").finally(() => opening.result.close());
  return asked.result;
}

/** @param {Blob} blob @returns {Promise<string>} */
function base64(blob) {
  return new Promise((resolve, onerror) => {
    const reader = Object.assign(new FileReader(), { onerror });
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.readAsDataURL(blob);
  });
}

/** @param {Blob} blob @param {Uint8Array} bytes */
async function holds(blob, bytes) {
  if (blob.size !== bytes.length) return false;
  const own = new Uint8Array(await blob.arrayBuffer().catch(() => new ArrayBuffer(0)));
  for (let i = 0; i < bytes.length; i++) if (own[i] !== bytes[i]) return false;
  return true;
}

/** @type {Extra} */
export const files = ({ ask, find, failure, trouble, wipe, signal }) => {
  const unsaved = new Map(); // what the browser refused to store
  /** @type {Kept[]} the latest first */
  let files = [];
  /** @type {Piece | null} */
  let wanted = null;
  /** @type {Promise<string | null | undefined> | null} the id of the paste that typing corrects */
  let editing = null;
  /** @type {Kept | undefined} a file that Python has refused, which is held only while it is on the screen */
  let refused;
  let settling = Promise.resolve(); // until the store agrees with the last reply
  let timer = 0;
  let isRestored = false;

  async function list() {
    const all = [...(await withFiles((store) => store.getAll()).catch(() => [])), ...unsaved.values()];
    if (refused) all.push(refused);
    files = all.filter(({ id }) => id !== "draft").sort((a, b) => b.at - a.at);
    return all;
  }

  /** @param {Kept | Draft} file */
  async function put(file) {
    try {
      await withFiles((store) => store.put(file));
    } catch {
      unsaved.set(file.id, file);
      trouble(NO_STORAGE);
    }
  }

  /** @param {string} id */
  async function remove(id) {
    unsaved.delete(id);
    await withFiles((store) => store.delete(id)).catch(() => {});
  }

  /**
   * Takes a refused file out of the store, and puts it back if a correction has made it readable.
   * @param {Record<string, any>} notes
   */
  async function settle(notes) {
    const last = refused;
    if (last?.id === notes.refused) return;
    refused = files.find(({ id }) => id === notes.refused);
    if (last && last.id === notes.source) await put(last);
    if (refused) await remove(refused.id);
  }

  /**
   * Gives the id of the stored file that has these bytes, since its corrections go by that id.
   * A paste is matched only with pastes, because typing will replace it.
   * @param {string} name @param {Uint8Array} bytes
   */
  async function storedAs(name, bytes) {
    await settling;
    await list();
    const alike = files.filter((file) => file.id !== refused?.id && (file.name === PASTED) === (name === PASTED));
    for (const file of alike) if (await holds(file.blob, bytes)) return file.id;
  }

  /**
   * Gives the id of the file, unless it is refused. The bytes are copied, since a chosen file may later change.
   * @param {string} name @param {Blob} content @param {string | null} [corrected] the id of one that it replaces
   */
  async function keep(name, content, corrected) {
    if (content.size > find("file").dataset.largest) {
      ask("too-large", name);
      return;
    }
    let id = `f${Math.random().toString(36).slice(2)}`;
    try {
      const bytes = new Uint8Array(await content.arrayBuffer());
      if (!corrected) id = (await storedAs(name, bytes)) ?? id;
      await put({ id, name, at: Date.now(), blob: new Blob([bytes]) });
    } catch {
      failure(`“${name}” cannot be opened. Nothing has changed.`);
      return;
    }
    await ask("use", id);
    await settling;
    if (refused?.id === id) return;
    const tooOld = files.filter((file) => file.id !== corrected).slice(MOST_FILES);
    if (corrected) await remove(corrected);
    for (const file of tooOld) await remove(file.id);
    if (tooOld.length) ask("dropped", tooOld[0].name);
    else if (corrected) ask("fit");
    return id;
  }

  /** @param {File[]} chosen */
  function take(chosen) {
    if (chosen.length > 1) ask("several");
    else if (chosen.length) keep(chosen[0].name, chosen[0]);
  }

  /** Typing corrects the last paste. Pasting, or replacing whole lines, starts another. @param {InputEvent} event */
  function replacing({ inputType }) {
    const { value, selectionStart, selectionEnd } = find("paste");
    if (inputType === "insertFromPaste" || value.slice(selectionStart, selectionEnd).includes("\n")) editing = null;
  }

  function pasted() {
    const { value } = find("paste");
    put({ id: "draft", text: value, unread: true });
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE, value);
  }

  /** @param {string} text */
  function read(text) {
    put({ id: "draft", text });
    if (!text.trim()) return;
    editing = Promise.resolve(editing).then(async (last) => (await keep(PASTED, new Blob([text]), last)) ?? last);
  }

  async function restore() {
    isRestored = true;
    find("paste").addEventListener("beforeinput", replacing);
    find("paste").addEventListener("input", pasted);
    const draft = (await list()).find(({ id }) => id === "draft");
    if (!draft || find("paste").value) return;
    find("paste").value = draft.text;
    if (draft.unread) read(draft.text);
  }

  /** A file that is dropped anywhere is taken, or the browser would leave to show it. @param {DragEvent} event */
  function dropped(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop" && find("file")) take([...event.dataTransfer.files]);
  }
  addEventListener("dragover", dropped, { signal });
  addEventListener("drop", dropped, { signal });

  return {
    async prepare(request) {
      await settling;
      const file = files.find(({ id }) => id === wanted?.id);
      if (wanted && file) {
        const bytes = await base64(file.blob.slice(wanted.start, wanted.end)).catch(() => remove(file.id));
        if (bytes) request.piece = { ...wanted, base64: bytes };
        const share = Math.round((100 * wanted.end) / file.blob.size);
        const notice = find("sending") ?? Object.assign(find("page").firstElementChild, { id: "sending" });
        if (wanted.start)
          notice.textContent = share < 100 ? `Sending ${file.name}: ${share}%` : `Reading ${file.name}…`;
      }
      if (!request.piece) await list();
      /** @param {number} at */
      const when = (at) => new Date(at).toLocaleString([], { dateStyle: "short", timeStyle: "medium" });
      request.files = files.map(({ id, name, at, blob }) => ({ id, name, when: when(at), size: blob.size }));
    },
    accept(_, reply) {
      wanted = reply.wanted;
      if (!wanted) find("sending")?.replaceChildren();
      const { notes } = reply;
      if (notes) settling = settling.then(() => settle(notes));
      return !wanted;
    },
    drawn() {
      if (!isRestored && find("paste")) restore();
    },
    actions: {
      upload(input) {
        take([...input.files]);
        input.value = ""; // so that the same file can be chosen again
      },
      async forget() {
        clearTimeout(timer);
        unsaved.clear();
        refused = undefined;
        await withFiles((store) => store.clear()).catch(() => {});
        find("paste").value = "";
        wipe();
        ask("forget");
      },
    },
  };
};
