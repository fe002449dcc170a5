// The site's host.js: forms and listings go to the browser's own Python, which is fetched when first used.

/** @import { Host } from "../page/host.js" */

let meddled = false; // whether a student's own code has run there
let tries = 0;
/** @type {Promise<any> | undefined} */
let client;

/** A browser remembers that an import failed, so each new try has a new address. @returns {Promise<any>} */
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
export const carrier = (factory, args) => async (request) => {
  const { carrier, stop } = await python();
  if (meddled) stop(); // it may have changed what marking relies on
  meddled = false;
  return carrier(factory, args)(request);
};

/** @type {Host["programs"]} */
export const programs = {
  async run(code, seconds) {
    const { call } = await python();
    meddled = true;
    return call("mvlesson.programs:tried", [code], { everything: true, limit: seconds * 1000, again: false });
  },
  stop: () => python().then(({ stop }) => stop()),
};

export const startsSlowly = true;
export const room = false;
