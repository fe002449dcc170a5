// The site's host.js: forms and listings go to the browser's own Python. That is fetched when first used,
// or before, once a student has answered something or has read for a while.

/** @import { Host } from "../page/host.js" */

const A_WHILE = 30; // seconds with the page in view
const QUESTIONS = "[data-question]"; // a typed question starts Python by itself, at the first key

let tries = 0;
/** @type {Promise<typeof import("./python.js")> | undefined} */
let client;

/**
 * A browser remembers that an import failed, so each new try has a new address.
 * @returns {Promise<typeof import("./python.js")>}
 */
function python() {
  client ??= import(`./python/python.js${tries++ ? `?try=${tries}` : ""}`).catch(async () => {
    await new Promise((resolve) => {
      setTimeout(resolve, 3000);
      addEventListener("online", resolve, { once: true });
    });
    client = undefined;
    return python();
  });
  return client;
}

/** @type {Host["carrier"]} */
export const carrier = (factory, args) => async (request) => (await python()).carrier(factory, args)(request);

/** @type {Host["programs"]} */
export const programs = {
  run(code, seconds, signal) {
    const options = { everything: true, limit: seconds * 1000, again: false, signal };
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", reject); // even if python.js has not come
      python()
        .then(({ call }) => call("mvlesson.common.listings:tried", [code], options))
        .then(resolve, reject);
    });
  },
};

export const startsSlowly = true;
export const room = false;

async function fetchAhead() {
  if (Object(navigator).connection?.saveData) return;
  try {
    await (await python()).fetchAhead();
  } catch {
    addEventListener("online", fetchAhead, { once: true });
  }
}

let secondsRead = 0;
const clock = setInterval(() => {
  if (!document.hidden && document.readyState === "complete") secondsRead++;
  if (secondsRead < A_WHILE) return;
  clearInterval(clock);
  fetchAhead();
}, 1000);

addEventListener("input", ({ target }) => target instanceof Element && target.closest(QUESTIONS) && fetchAhead(), true);
