// Moves the lecturer's key from the address into this browser's storage, before marimo starts.

(() => {
  const { join } = document.currentScript.dataset;
  const NAME = `mvlesson-key:${join}`;
  const room = { join, key: "" };

  function remember(key) {
    room.key = key;
    try {
      key ? localStorage.setItem(NAME, key) : localStorage.removeItem(NAME);
    } catch {} // storage is switched off, so the key lasts as long as the page
    // This asks the lessons for the lecturer's slides. It is not the key, and opens nothing.
    document.cookie = `mvlesson-lecturer=1; path=/; samesite=strict; max-age=${key ? 86400 : 0}`;
    if (key) import(`${join}lectern.js`).then(({ start }) => start(room));
  }
  room.forget = () => remember("");

  function take() {
    const [, key] = location.hash.match(/^#key=(.*)/) ?? [];
    if (key !== undefined) history.replaceState(history.state, "", location.pathname + location.search);
    return key;
  }

  let key = take();
  try {
    key ||= localStorage.getItem(NAME);
  } catch {}
  remember(key ?? "");
  addEventListener("hashchange", () => (key = take()) && remember(key), { capture: true });
  addEventListener("storage", (change) => change.key === NAME && change.newValue && remember(change.newValue));
})();
