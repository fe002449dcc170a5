// What is entered stays in this browser: through a reload, a closed tab or a server's restart.

const WORK = "mvlesson-work:";
const MOST_KEPT = 40; // problems or papers of one page; the least recently touched goes first
const NO_STORAGE = "This browser has no room to keep your work, so it will last only while this page is open.";

// Storage may be switched off or full. The page then works on, and says so.
function guarded(use, trouble = () => {}) {
  try {
    return use();
  } catch {
    trouble(NO_STORAGE);
    return null;
  }
}

// One form's work, by address. Two tabs with one problem or paper share it, and so see the latest.
// Otherwise a tab's own copy comes first, so that each can hold a question of its own.
function kept(form, trouble, shared) {
  const prefix = WORK + form;
  const inMemory = new Map();
  const parsed = (storage, address) => guarded(() => JSON.parse(window[storage].getItem(prefix + address)));

  function latestFirst() {
    const keys = guarded(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
    const found = keys.map((key) => key.slice(prefix.length)).map((at) => [at, parsed("localStorage", at) ?? {}]);
    return found.sort(([, a], [, b]) => b.at - a.at);
  }

  return {
    read(address) {
      const copies = [inMemory.get(address), parsed("sessionStorage", address), parsed("localStorage", address)].filter(Boolean);
      return (shared ? copies.sort((a, b) => b.at - a.at) : copies)[0] ?? { typed: {}, notes: {} };
    },

    write(address, work) {
      const isNew = !work.at;
      inMemory.set(address, Object.assign(work, { at: Date.now() }));
      guarded(() => sessionStorage.setItem(prefix + address, JSON.stringify(work)));
      guarded(() => localStorage.setItem(prefix + address, JSON.stringify(work)), trouble);
      if (isNew) for (const [old] of latestFirst().slice(MOST_KEPT)) localStorage.removeItem(prefix + old);
    },

    // For this tab's next load of the page, and read once.
    leave: (name, value) => guarded(() => sessionStorage.setItem(prefix + name, JSON.stringify(value))),
    collect(name) {
      const value = parsed("sessionStorage", name);
      this.leave(name, null);
      return value;
    },

    unfinished: () =>
      latestFirst()
        .filter(([, { typed = {}, notes = {} }]) => Object.values(typed).some(Boolean) && !notes.finished)
        .map(([address]) => address),
  };
}

function download(content, name, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
}
