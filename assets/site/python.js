// The page's one Python: downloaded when first called, and started again if it fails or hangs.
// The site's copy begins with FILES, each archive's name and size, and WORKER, the text of worker.js.

const FIRST = ["pyodide", "library", "course"];
const PATIENCE = 30_000; // milliseconds for a call, and for a download that has gone quiet
const TO_HEAR = 5000;
const SLOW_PHONE = 4; // times that, for starting and for a second try
const FAILED = "Python stopped while answering that, and will start again. What you entered is kept.";
const CANNOT_START = "Python could not start in this browser. Close other tabs and try again, or use a newer browser.";

const blobs = {}; // kept, so that starting again needs no network
let worker = null;
let settle; // gives the running call its answer
let whole = false; // whether it is to have every module
let queue = Promise.resolve();

// Calls "module:function" with JSON arguments, after any earlier calls, and gives its JSON result.
// `everything` first loads all of numpy, sympy and the standard library. A call that fails, or
// passes `limit` milliseconds, is repeated in a new worker if `again`, and otherwise throws.
export function call(name, args = [], { everything = false, limit = PATIENCE, again = true } = {}) {
  async function attempt() {
    if (everything && !whole) stop();
    whole ||= everything;
    if (!worker) await start();
    const { result, lacking, fault } = await send(JSON.stringify([name, args]), limit, TO_HEAR);
    if (result) return JSON.parse(result);
    stop();
    if (lacking) whole = true;
    else if (again) [again, limit] = [false, limit * SLOW_PHONE];
    else throw new Error(fault);
    return attempt();
  }
  const done = queue.then(attempt);
  queue = done.catch(() => {});
  return done;
}

// A form's `carry`, for the page that Python's `factory(*args)` makes.
export const carrier = (factory, args = []) => (request) =>
  call("entry:respond", [factory, args, request]).catch((error) => {
    console.warn(error);
    return { trouble: FAILED, regions: {}, attempts: [] };
  });

// Ends the worker, and with it any call that is running. The next call has a new one.
export function stop() {
  worker?.terminate();
  worker = null;
  settle?.({ fault: "Python was stopped.", stopped: true });
}

// A worker that has been ended gives no sign of it, so a live one says at once that it has heard.
function send(message, limit, toHear = limit) {
  const after = (wait, fault) => setTimeout(settle, wait, { fault });
  const answered = new Promise((resolve) => (settle = resolve));
  const [late, deaf] = [after(limit, `Python took more than ${limit / 1000} seconds.`), after(toHear, "Python has stopped.")];
  worker.onmessage = ({ data }) => (data.heard ? clearTimeout(deaf) : settle(data));
  worker.onerror = (event) => (event.preventDefault(), settle({ fault: event.message || "Python has failed." }));
  worker.postMessage(message);
  return answered.finally(() => [late, deaf].forEach(clearTimeout));
}

// Calls wait for as long as this takes, so none is lost to a bad connection.
async function start() {
  await window.mayLoadPython; // see browser.js
  while (!worker) {
    try {
      await download(whole ? [...FIRST, "rest"] : FIRST);
    } catch ({ cause }) {
      await retry(cause === 404 ? "This site has changed. Reload the page: what you entered is kept." : "Python could not be downloaded. Check your connection.");
      continue;
    }
    show("Starting Python…");
    const script = new Blob([WORKER], { type: "text/javascript" });
    worker = new Worker(URL.createObjectURL(script), { type: "module" });
    const { result, lacking, fault, stopped } = await send(blobs, PATIENCE * SLOW_PHONE);
    if (!result) stop();
    if (lacking) whole = true;
    if (fault && !stopped) {
      console.warn(fault);
      await retry(CANNOT_START);
    }
  }
  bar.remove();
}

async function download(names) {
  const wanted = names.filter((name) => !blobs[name]);
  const total = wanted.reduce((sum, name) => sum + FILES[name].size, 0);
  const ending = new AbortController();
  let [loaded, quiet] = [0];
  function heard(bytes) {
    loaded += bytes;
    clearTimeout(quiet);
    quiet = setTimeout(() => ending.abort(), PATIENCE);
    show(`Loading Python: ${(loaded / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB.`, loaded / (total || 1));
  }
  async function one(name) {
    const response = await fetch(new URL(FILES[name].file, import.meta.url), { signal: ending.signal, cache: freshness });
    if (!response.ok) throw new Error(response.statusText, { cause: response.status });
    const [reader, pieces] = [response.body.getReader(), []];
    for (let piece; (piece = (await reader.read()).value); heard(piece.length)) pieces.push(piece);
    const blob = new Blob(pieces);
    if (blob.size !== FILES[name].size) throw new Error("Not the file"); // such as a hotel's login page
    blobs[name] = blob;
  }
  heard(0);
  const all = wanted.map(one);
  try {
    await Promise.all(all);
  } finally {
    ending.abort();
    await Promise.allSettled(all);
    clearTimeout(quiet);
  }
}

// The bar at the foot of the window. Its style is in css/form.css.

const bar = Object.assign(document.createElement("div"), {
  className: "mv-python",
  innerHTML: '<progress aria-label="Loading Python"></progress><span></span> <button>Try again</button>',
});
const [progress, words, button] = bar.children;
let freshness = "force-cache"; // a name stands for one content, unless a download went wrong

function show(text, share) {
  [words.textContent, words.role, progress.hidden, button.hidden] = [text, null, false, true];
  if (share === undefined) progress.removeAttribute("value");
  else progress.value = share;
  if (!bar.isConnected) document.body.append(bar);
}

function retry(why) {
  [words.role, words.textContent, progress.hidden, button.hidden] = ["alert", why, true, false];
  freshness = "reload";
  return new Promise((resolve) => {
    button.onclick = resolve;
    addEventListener("online", resolve, { once: true });
  });
}
