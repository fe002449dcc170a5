// The user's files and pastes. They stay in this browser, and go to Python only when it asks.

const MOST_FILES = 20; // beyond which the oldest goes
const PAUSE = 500; // milliseconds without typing, after which a paste is read

// One transaction on the store of files.
async function withFiles(use) {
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

function base64(blob) {
  return new Promise((resolve, onerror) => {
    const reader = Object.assign(new FileReader(), { onerror, onload: () => resolve(reader.result.split(",")[1]) });
    reader.readAsDataURL(blob);
  });
}

extras.push(({ ask, find, failure, trouble, wipe, signal }) => {
  const unsaved = new Map(); // what the browser refused to store
  let files = []; // the latest first
  let wanted = null;
  let timer, editing, restored;

  async function list() {
    const all = [...(await withFiles((store) => store.getAll()).catch(() => [])), ...unsaved.values()];
    files = all.filter(({ id }) => id !== "draft").sort((a, b) => b.at - a.at);
    return all;
  }
  const put = (file) =>
    withFiles((store) => store.put(file)).catch(() => (unsaved.set(file.id, file), trouble(NO_STORAGE)));
  const remove = (id) => (unsaved.delete(id), withFiles((store) => store.delete(id)).catch(() => {}));

  // The bytes are copied, since a chosen file may later be changed or moved.
  async function keep(name, content, corrected) {
    if (content.size > find("file").dataset.largest) return void ask("too-large", name);
    const file = { id: `f${Math.random().toString(36).slice(2)}`, name, at: Date.now() };
    try {
      await put({ ...file, blob: new Blob([await content.arrayBuffer()]) });
    } catch {
      return failure(`“${name}” cannot be opened. Nothing has changed.`);
    }
    await ask("use", file.id);
    const old = files.filter(({ id }, i) => id === corrected || i >= MOST_FILES + !!corrected);
    for (const { id } of old) await remove(id);
    if (old.length) ask("fit");
    return file.id;
  }

  const take = (chosen) => (chosen.length > 1 ? ask("several") : chosen.length && keep(chosen[0].name, chosen[0]));

  // Typing in the box corrects the last paste. Pasting, or replacing whole lines, starts another.
  function replacing({ inputType, target: { value, selectionStart, selectionEnd } }) {
    if (inputType === "insertFromPaste" || value.slice(selectionStart, selectionEnd).includes("\n")) editing = null;
  }

  function pasted({ target: { value } }) {
    put({ id: "draft", text: value, unread: true });
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE, value);
  }

  function read(text) {
    put({ id: "draft", text });
    if (text.trim()) editing = Promise.resolve(editing).then((last) => keep("Pasted", new Blob([text]), last));
  }

  async function restore() {
    find("paste").addEventListener("beforeinput", replacing);
    find("paste").addEventListener("input", pasted);
    const draft = (await list()).find(({ id }) => id === "draft");
    if (!draft || find("paste").value) return;
    find("paste").value = draft.text;
    if (draft.unread) read(draft.text);
  }

  // A file that is dropped anywhere on the page is taken, or the browser would leave to show it.
  for (const type of ["dragover", "drop"]) {
    const dropped = (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop" && find("file")) take([...event.dataTransfer.files]);
    };
    addEventListener(type, dropped, { signal });
  }

  return {
    async prepare(request) {
      const file = wanted && files.find(({ id }) => id === wanted.id);
      if (file) {
        const bytes = await base64(file.blob.slice(wanted.start, wanted.end)).catch(() => remove(file.id));
        if (bytes) request.piece = { ...wanted, base64: bytes };
        const share = Math.round((100 * wanted.end) / file.blob.size);
        const notice = find("sending") ?? Object.assign(find("page").firstElementChild, { id: "sending" });
        if (wanted.start) notice.textContent = share < 100 ? `Sending ${file.name}: ${share}%` : `Reading ${file.name}…`;
      }
      if (!request.piece) await list();
      const when = (at) => new Date(at).toLocaleString([], { dateStyle: "short", timeStyle: "medium" });
      request.files = files.map(({ id, name, at, blob }) => ({ id, name, when: when(at), size: blob.size }));
    },
    accept(request, reply) {
      if ((wanted = reply.wanted)) return false;
      find("sending")?.replaceChildren();
    },
    drawn: () => (restored ??= find("paste") && restore()),
    actions: {
      upload(input) {
        take([...input.files]);
        input.value = ""; // so that the same file can be chosen again
      },
      async forget() {
        clearTimeout(timer);
        unsaved.clear();
        await withFiles((store) => store.clear()).catch(() => {});
        find("paste").value = "";
        wipe();
        ask("forget");
      },
    },
  };
});
