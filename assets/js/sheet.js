// Sends what the student does to Python, draws the reply, and keeps their work in this browser.

const PROGRESS = "mvlesson-progress";
const LONGEST = 2001; // characters of an answer that are sent: one more than Python will read
const LARGEST_FILE = 5_000_001;
const PATIENCE = 10_000; // milliseconds
const THEME = /[?&]theme=(\w+)/; // marimo's own part of the address

const here = () => location.search.replace(THEME, "").replace(/^&/, "?");

function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

function render({ model, el }) {
  el.innerHTML = `
    <div class="mv-sheet">
      <div class="mv-notice" id="trouble" role="alert"></div>
      <div id="damage" role="alert"></div>
      <div id="page"><p class="mv-quiet mv-waiting">Setting the questions…</p></div>
    </div>`;
  const find = (id) => el.querySelector(`#${CSS.escape(id)}`);
  const boxes = () => [...el.querySelectorAll(".mv-part [name]")];
  const drawn = new WeakMap();
  let work = { typed: {}, notes: {} }; // for the address now shown
  let shown;
  let unsaved = null; // progress that the browser refused to store
  let queue = Promise.resolve();
  let answered;

  // Storage may be switched off or full. The page then works on, and says so.
  function guarded(use) {
    try {
      return use();
    } catch {
      find("trouble").textContent =
        "This browser will not store your work. Save your progress to a file before you leave.";
      return null;
    }
  }
  const stored = () => unsaved ?? guarded(() => localStorage.getItem(PROGRESS));
  const workKey = () => `mvlesson-work-1:${location.pathname}${shown}`;
  const keep = () => guarded(() => sessionStorage.setItem(workKey(), JSON.stringify(work)));
  const typed = () => Object.fromEntries(Object.entries(work.typed).map(([k, v]) => [k, v.slice(0, LONGEST)]));

  function store(text) {
    unsaved = text;
    guarded(() => (localStorage.setItem(PROGRESS, text), (unsaved = null)));
  }

  function recall() {
    shown = here();
    work = guarded(() => JSON.parse(sessionStorage.getItem(workKey()))) ?? { typed: {}, notes: {} };
  }

  async function exchange(action, on) {
    if (action === "open") recall();
    const seed = Math.floor(Math.random() * 1e6);
    const request = { action, on, address: shown, typed: typed(), notes: work.notes, seed, now: Date.now() };
    const late = setTimeout(() => el.firstElementChild.classList.add("mv-late"), PATIENCE);
    let reply;
    do {
      request.stored = stored();
      reply = await new Promise((resolve) => ((answered = resolve), model.send(request)));
    } while (reply.stored !== null && stored() !== request.stored); // another tab wrote meanwhile
    clearTimeout(late);
    el.firstElementChild.classList.remove("mv-late");
    if (reply.stored !== null) store(reply.stored);
    if (reply.address !== null && reply.address !== shown) {
      const theme = location.search.match(THEME);
      const address = reply.address + (theme ? `&theme=${theme[1]}` : "");
      history[action === "open" ? "replaceState" : "pushState"](null, "", address);
      return exchange("open", reply.focus);
    }
    work.notes = reply.notes ?? work.notes;
    keep();
    draw(reply, action);
  }

  function ask(action, on = "") {
    queue = queue.then(() => exchange(action, on)).catch(reportError);
    return queue;
  }

  function draw(reply, action) {
    for (const [id, html] of Object.entries(reply.regions)) {
      const region = find(id);
      if (region && (action === "open" || drawn.get(region) !== html)) {
        region.innerHTML = html;
        drawn.set(region, html);
      }
    }
    for (const box of boxes()) {
      const text = work.typed[box.name] ?? "";
      if (box.type === "radio") box.checked = box.value === text;
      else if (box.value !== text) box.value = text;
    }
    flagEdits();
    const target = reply.focus && find(reply.focus);
    if (!target) return;
    target.focus({ preventScroll: true });
    const block = target.hasAttribute("data-top") ? "start" : "nearest";
    setTimeout(() => target.scrollIntoView({ block }), 80); // once the mathematics has its height
  }

  // Feedback is about the text that was checked. Once that is edited, it must not look current.
  function flagEdits() {
    const now = typed();
    for (const part of el.querySelectorAll(".mv-part")) {
      const { box } = part.dataset;
      part.classList.toggle("mv-edited", (now[box] ?? "") !== (work.notes.checked?.[box] ?? ""));
    }
  }

  const local = {
    save: () => download(stored() ?? "", "mvlesson-progress.json"),
    choose: () => find("file").click(),
    untick: () => el.querySelectorAll("[name=kinds]").forEach((box) => (box.checked = false)),
    async print() {
      await queue;
      const typeset = (tex) => (tex.shadowRoot ?? tex).querySelector(".katex, .katex-error");
      while (![...el.querySelectorAll("#printed marimo-tex")].every(typeset)) {
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      await document.fonts.ready;
      window.print();
    },
    erase() {
      if (!confirm("Erase all the progress saved in this browser? This cannot be undone.")) return;
      unsaved = null;
      guarded(() => localStorage.removeItem(PROGRESS));
      ask("refresh");
    },
    async copy(button) {
      const link = new URL(button.dataset.on, location.href).href;
      try {
        await navigator.clipboard.writeText(link);
        button.textContent = "Link copied";
      } catch {
        prompt("Copy this link", link);
      }
    },
    again() {
      work.typed = {};
      ask("again");
    },
  };

  el.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button[data-do]");
    if (!button || (button.id === "mark" && detail > 1)) return; // a double click is not a second thought
    const { do: action, on } = button.dataset;
    if (action in local) local[action](button);
    else ask(action, on);
  });

  el.addEventListener("input", ({ target }) => {
    if (!target.closest(".mv-part")) return;
    work.typed[target.name] = target.value;
    keep();
    flagEdits();
  });

  el.addEventListener("change", async ({ target }) => {
    if (target.id === "file" && target.files.length) {
      ask("load", await target.files[0].slice(0, LARGEST_FILE).text());
      target.value = "";
    } else if (target.dataset.do) ask(target.dataset.do, target.value);
  });

  el.addEventListener("submit", (event) => {
    event.preventDefault();
    ask(event.target.dataset.submit, new URLSearchParams(new FormData(event.target)).toString());
  });

  // Enter checks, or with nothing to check moves on. `sends` comes from enter.js.
  el.addEventListener("keydown", (event) => {
    const { target } = event;
    if (!boxes().includes(target) || !sends(event)) return;
    event.preventDefault();
    const check = target.closest(".mv-part").querySelector("[data-do=check]");
    if (check) check.click();
    else (boxes()[boxes().findLastIndex((box) => box.name === target.name) + 1] ?? find("mark"))?.focus();
  });

  const leaving = new AbortController();
  addEventListener("popstate", () => here() !== shown && ask("open"), leaving);
  addEventListener("storage", ({ key }) => [PROGRESS, null].includes(key) && ask("refresh"), leaving);
  const receive = (reply) => answered(reply);
  model.on("msg:custom", receive);
  ask("open");
  return () => (leaving.abort(), model.off("msg:custom", receive));
}

export default { render };
