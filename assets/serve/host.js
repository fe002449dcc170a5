// What a light page has on the running course: its forms' requests go by POST to the page's address.
// A request may be repeated safely, so one that fails or meets silence is sent again until it is answered.
// The server adds `room`.

/** @import { Carry, Reply } from "../js/forms/types.js" */

const RETRY = 1000; // milliseconds
const SILENT = 8000; // with nothing heard, after which the connection is taken to be cut. The server speaks every 2 s.
const SLOWEST = 10; // bytes a millisecond, at which a long request is given time to go
const CONNECTIONS = 6; // that a browser keeps open to one server
const BUSY = 503;
const CUT = "No connection to the course. Carry on: the page will catch up when it is back.";

export const startsSlowly = false;
export const programs = null;

/** @type {Set<object>} the requests that have failed, and are not answered yet */
const failing = new Set();
const notice = Object.assign(document.createElement("div"), { className: "mv-cut-notice", role: "status" });

/** @param {object} request @param {boolean} isFailing */
function note(request, isFailing) {
  if (isFailing) failing.add(request);
  else failing.delete(request);
  if (!notice.isConnected) document.body.append(notice);
  const words = failing.size ? CUT : "";
  if (notice.textContent !== words) notice.textContent = words;
}

/** @param {string} trouble @returns {Reply} */
const refusal = (trouble) => /** @type {any} */ ({ trouble, attempts: [] });

/** A cut leaves the browser's other connections dead too. Using them all at once saves waiting for each in turn. */
function dropDeadConnections() {
  const asking = new AbortController();
  setTimeout(() => asking.abort(), RETRY);
  for (let k = 0; k < CONNECTIONS; k++) fetch(`state?${k}`, { signal: asking.signal }).catch(() => {});
}

/** Gives null if the course is busy, and throws if it cannot be reached. @param {string} body */
async function post(body) {
  const attempt = new AbortController();
  function giveUp() {
    attempt.abort();
    dropDeadConnections();
  }
  let silence = setTimeout(giveUp, SILENT + body.length / SLOWEST);
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(location.pathname, { method: "POST", headers, body, signal: attempt.signal });
    if (response.status === BUSY) return null;
    if ([408, 502, 504].includes(response.status)) throw new Error("A proxy's words for a cut");
    if (response.status === 413) return refusal("That is too large to send. What you entered is kept.");
    if (!response.ok || !response.body) return refusal("The course refused that. What you entered is kept.");
    const reader = response.body.getReader();
    const pieces = [];
    for (;;) {
      clearTimeout(silence);
      silence = setTimeout(giveUp, SILENT);
      const { value } = await reader.read();
      if (!value) return /** @type {Reply} */ (await new Response(new Blob(pieces)).json());
      pieces.push(value);
    }
  } finally {
    clearTimeout(silence);
  }
}

/** @param {string} factory @param {unknown[]} args @returns {Carry} */
export function carrier(factory, args = []) {
  const visit = crypto.getRandomValues(new Uint32Array(4)).join("-");
  // The server then lets go of this visitor's file and working at once.
  const leave = () => navigator.sendBeacon(location.pathname, JSON.stringify({ visit, factory }));
  return async (request) => {
    addEventListener("pagehide", leave);
    const body = JSON.stringify({ visit, factory, args, request });
    for (;;) {
      const reply = await post(body).catch(() => undefined);
      note(request, reply === undefined);
      if (reply) return reply;
      await new Promise((done) => setTimeout(done, RETRY));
    }
  };
}
