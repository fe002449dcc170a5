// Every page of a course that has a room runs this. It moves the lecturer's key from the address into this
// browser's storage, and fetches the rest of the room only if there is one.

/** @typedef {{join: URL, key: string, forget: () => void}} Room */

/** The key in the address, which is then put back as it was `before`. @param {string} before */
function takeKey(before) {
  const key = location.hash.match(/^#key=(.*)/)?.[1];
  if (key !== undefined) history.replaceState(history.state, "", before);
  return key;
}

/** A lesson's ordinary page is a live notebook for the key's holder. The tools and slides are the same for all. */
const hasLiveNotebook = () => !document.querySelector(".mv-as-slides, .mv-tools [aria-current]");

/** A browser remembers that an import failed, so only a reload can try again. The slides still work. */
function goOnWithoutLectern() {
  const words = "The room's controls did not load. Reload the page to open a vote.";
  const bar = Object.assign(document.createElement("div"), { className: "mv-unfetched", role: "alert" });
  document.body.append(bar);
  bar.textContent = words;
  document.dispatchEvent(new Event("mv-room"));
}

/**
 * @param {{root: URL}} page `root` is the course's home.
 * @param {boolean} live whether this page is a live notebook already
 */
export function start({ root }, live = false) {
  const join = new URL("join/", root);
  const name = `mvlesson-key:${join.pathname}`;
  /** @type {Room} */
  const room = { join, key: "", forget: () => keep("") };

  /** @param {string} key */
  function keep(key) {
    room.key = key;
    try {
      if (key) localStorage.setItem(name, key);
      else localStorage.removeItem(name);
    } catch {} // storage is switched off, so the key lasts as long as the page
  }

  /**
   * The course answers the key with a cookie, which opens the live notebooks.
   * @param {string} key
   * @param {boolean} given whether it came in this page's address
   */
  async function use(key, given) {
    keep(key);
    const shown = fetch(new URL("key", root), { method: "POST", body: key, keepalive: true }).catch(() => null);
    if (given && !live && hasLiveNotebook() && (await shown)?.ok) location.reload();
    else import("./lectern.js").then((lectern) => lectern.start(room), goOnWithoutLectern);
  }

  const given = takeKey(location.pathname + location.search);
  let key = given;
  try {
    key ||= localStorage.getItem(name) ?? "";
  } catch {}
  if (key) use(key, Boolean(given));
  else document.dispatchEvent(new Event("mv-room")); // the deck waits to hear whether a vote is open

  /** @param {HashChangeEvent} event */
  function onhashchange({ oldURL }) {
    const key = takeKey(oldURL);
    if (key) use(key, true);
  }
  addEventListener("hashchange", onhashchange, { capture: true });
  addEventListener("storage", (change) => change.key === name && change.newValue && use(change.newValue, false));
}
