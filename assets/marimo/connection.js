// marimo drops whatever a control sends while the connection is down. Here it waits, in order,
// under a notice, and goes when the connection is back. This must run before marimo does.

(() => {
  const RETRY = 1000; // milliseconds
  const SILENT = 8000; // without an answer, after which the connection is taken to be down
  const PAUSE = 3000; // in the typing
  const [realFetch, root] = [window.fetch, document.documentElement];
  const pause = () => new Promise((done) => setTimeout(done, RETRY));
  const isOpen = () => !outdated && document.getElementById("App")?.dataset.connectionState === "OPEN";
  const held = new Set();
  let line = Promise.resolve();
  let attempt = null;
  let [wasOpen, failing, cut, outdated, lastKey] = [false, false, false, false, 0];

  async function deliver({ url, method, headers, body }) {
    for (; ; await pause()) {
      if (wasOpen && !isOpen()) continue;
      attempt = new AbortController();
      const silence = setTimeout(() => (failing = true), SILENT);
      const response = await realFetch(url, { method, headers, body: await body, signal: attempt.signal }).catch(() => null);
      clearTimeout(silence);
      failing = !response || [502, 503, 504].includes(response.status); // a proxy's words for a cut
      if (!failing) return response;
    }
  }

  window.fetch = (...details) => {
    if (!String(details[0].url ?? details[0]).includes("/api/kernel/")) return realFetch(...details);
    const asked = new Request(...details);
    const request = { url: asked.url, method: asked.method, headers: asked.headers, body: asked.text() };
    held.add(request);
    // The scrubber has its frames already, and a form's request changes no picture.
    request.body.then((body) => (request.redraws = !/"state":\{"index"|"method":"custom"/.test(body.slice(0, 200))));
    return (line = line.then(() => deliver(request)).finally(() => held.delete(request)));
  };

  // After a restart, or a long sleep, the server has a new kernel, whose widgets marimo cannot draw
  // into the old page. So keep that from marimo, and load the page again at a pause in the typing.
  window.WebSocket = class extends WebSocket {
    constructor(...details) {
      super(...details);
      if (!wasOpen) return;
      this.addEventListener("message", (message) => {
        outdated ||= /"event": ?"reset"|"op": ?"kernel-ready"/.test(message.data.slice(0, 80));
        if (outdated) message.stopImmediatePropagation();
      });
    }
  };
  for (const type of ["keydown", "input"]) addEventListener(type, () => (lastKey = Date.now()), { capture: true });

  function startAgain() {
    lastKey = Infinity; // once only
    dispatchEvent(new Event("mv-reloading"));
    location.reload();
  }

  function watch() {
    const notice = document.querySelector(".mv-cut-notice");
    wasOpen ||= isOpen();
    if (outdated && Date.now() - lastKey > PAUSE) startAgain();
    if (wasOpen && !isOpen()) attempt?.abort();
    const now = wasOpen && (failing || !isOpen() || (cut && held.size > 0));
    root.classList.toggle("mv-stale", now && held.size > 0);
    root.classList.toggle("mv-stale-pictures", now && [...held].some(({ redraws }) => redraws));
    if (now === cut) return;
    cut = now;
    notice.textContent = cut ? "No connection to the course. Carry on: the page will catch up when it is back." : "";
    if (!cut) dispatchEvent(new Event("mv-connected"));
  }

  // marimo stops retrying a lost connection after a minute or so, long before a phone wakes.
  function reconnect() {
    if (!document.hidden) document.querySelector('[aria-label="Reconnect to app"]')?.click();
  }

  addEventListener("DOMContentLoaded", () => {
    document.body.append(Object.assign(document.createElement("div"), { className: "mv-cut-notice", role: "status" }));
    new MutationObserver(watch).observe(document.body, { subtree: true, attributeFilter: ["data-connection-state"] });
    setInterval(watch, 250);
    setInterval(reconnect, 3000);
    document.addEventListener("visibilitychange", reconnect);
  });
})();
