// The one form. The browser holds what is entered; Python answers each request with HTML.
// mvlesson/markup/exchange.py describes requests, replies and the attributes that are read here.
// `sends` comes from enter.js, `kept` from storage.js, `answerBoxes` from boxes/, and `typeset` from marimo/typeset.js.

const LONGEST = 60_001; // characters of a box that are sent: one more than Python will read
const SLOW = 400; // milliseconds before what waits for a reply is dimmed
const LATE = 10_000; // and before that is said in words
const THEME = /[?&]theme=(\w+)/; // the part of the address that is not the form's

const ownAddress = () => location.search.replace(THEME, "").replace(/^&/, "?");
const withTheme = (address, theme = location.search.match(THEME)) => address + (theme ? `&theme=${theme[1]}` : "");

const extras = [answerBoxes]; // a later script may add: form => ({ actions, prepare, accept, drawn, standIn })

async function withMathematics(regions) {
  return Object.fromEntries(await Promise.all(Object.entries(regions).map(async ([id, html]) => [id, await typeset(html)])));
}

// `carry` takes a request to Python and brings back the reply. `report` is given a reply's value.
// `preview` has regions to show until the first reply, which then redraws only those that differ.
function startForm(el, { id, html, routed, eager, preview }, carry, report) {
  el.innerHTML = `<div class="mv-form"><div class="mv-notice" id="trouble" role="alert"></div>
    <div id="page">${html}</div></div>`;
  const root = el.firstElementChild;
  const find = (id) => root.querySelector(`#${CSS.escape(id)}`);
  const boxes = () => [...root.querySelectorAll("[name]")];
  const here = () => (routed ? ownAddress() : "");
  const bar = { failure: "", trouble: "" }; // a failure lasts until the next reply; trouble, as with storage, stays
  const tell = (news) => (find("trouble").textContent = Object.values(Object.assign(bar, news)).join(" ").trim());
  const [failure, trouble] = [(words) => tell({ failure: words }), (words) => tell({ trouble: words })];
  const shelf = kept(`${location.pathname}:${id}:`, trouble, routed);
  const leaving = new AbortController();
  const drawn = new WeakMap();
  const unanswered = new Set();
  let address = here();
  let work = shelf.read(address);
  let queue = Promise.resolve();

  const valueOf = (box) => (box.type === "checkbox" ? (box.checked ? "yes" : "") : box.value);

  function typed() {
    const shown = boxes().filter((box) => box.type !== "radio" || box.checked);
    const all = { ...Object.fromEntries(shown.map((box) => [box.name, valueOf(box)])), ...work.typed };
    return Object.fromEntries(Object.entries(all).map(([name, text]) => [name, text.slice(0, LONGEST)]));
  }

  async function exchange(action, on, pressed = {}) {
    if (action === "open") work = shelf.read((address = here()));
    const now = Date.now();
    let request, reply;
    do {
      const [seed, unfinished] = [Math.floor(Math.random() * 1e6), action === "open" ? shelf.unfinished() : []];
      request = { action, on, address, typed: { ...typed(), ...pressed }, notes: work.notes, now, seed, unfinished };
      for (const extra of added) await extra.prepare?.(request);
      reply = await carry(request);
    } while (added.some((extra) => extra.accept?.(request, reply) === false));
    if (reply.trouble || bar.failure) failure(reply.trouble ?? "");
    if (reply.trouble) return;
    const file = reply.download;
    if (file) download(Uint8Array.from(atob(file.base64), (byte) => byte.charCodeAt(0)), file.name, file.type);
    if (reply.address !== null && reply.address !== address) {
      history[action === "open" ? "replaceState" : "pushState"](null, "", withTheme(reply.address));
      return exchange("open", reply.focus);
    }
    const regions = await withMathematics(reply.regions);
    const before = JSON.stringify(work);
    Object.assign(work.typed, reply.typed);
    work.notes = reply.notes ?? work.notes;
    if (action !== "open" && JSON.stringify(work) !== before) shelf.write(address, work);
    draw(regions, action === "open" && !preview);
    preview = null;
    if (reply.value !== null) report(reply.value);
    moveTo(reply.focus && find(reply.focus));
  }

  // What was in a box when its button was pressed is what gets checked, however long that takes.
  function ask(action, on = "") {
    const pressed = on in work.typed ? { [on]: typed()[on] } : {};
    const note = [address, action, on];
    if (action !== "open" && on.length < LONGEST) shelf.leave("unanswered", [...unanswered.add(note)]);
    root.classList.toggle("mv-asked", unanswered.size > 0);
    const run = async () => {
      const timers = [SLOW, LATE].map((wait, i) => setTimeout(() => root.classList.add(["mv-slow", "mv-late"][i]), wait));
      root.ariaBusy = true;
      try {
        await exchange(action, on, pressed);
      } finally {
        timers.forEach(clearTimeout);
        root.classList.remove("mv-slow", "mv-late");
        root.ariaBusy = false;
        if (unanswered.delete(note)) shelf.leave("unanswered", [...unanswered]);
        root.classList.toggle("mv-asked", unanswered.size > 0);
      }
    };
    return (queue = queue.then(run).catch(reportError));
  }

  async function idle() {
    for (let seen; seen !== queue; ) await (seen = queue);
  }

  // Asks about one box's text, outside the queue. Nothing is drawn, dimmed or kept.
  async function aside(action, on, text) {
    await idle();
    const reply = await carry({ action, on, address, typed: { ...typed(), [on]: text.slice(0, LONGEST) }, notes: work.notes });
    return { ...reply.aside, html: await typeset(reply.aside?.html ?? "") };
  }

  function draw(regions, afresh) {
    const active = root.getRootNode().activeElement;
    const caret = [active?.selectionStart, active?.selectionEnd];
    const open = afresh ? [] : [...root.querySelectorAll("details[id]")].map((each) => [each.id, each.open]);
    const scrolled = [...root.querySelectorAll("[data-scrolls]")].map((each) => [each.id, each.scrollLeft, each.scrollTop]);
    for (const [id, html] of Object.entries(regions)) {
      const region = find(id);
      if (region && (afresh || drawn.get(region) !== html)) {
        region.innerHTML = html;
        drawn.set(region, html);
      }
    }
    for (const [id, wasOpen] of open) if (find(id)) find(id).open = wasOpen;
    for (const [id, left, top] of scrolled) find(id)?.scrollTo(left, top);
    for (const box of boxes().filter(({ name }) => name in work.typed)) {
      const text = work.typed[box.name];
      if (box.type === "radio" || box.type === "checkbox") box.checked = text === (box.type === "radio" ? box.value : "yes");
      else if (box.value !== text) box.value = text;
    }
    for (const extra of added) extra.drawn?.();
    const again = active?.id && !active.isConnected && find(active.id);
    if (again) again.focus({ preventScroll: true });
    if (again && caret[0] != null) again.setSelectionRange(...caret);
    flagEdits();
  }

  const shownFor = (target) => target && (added.map((extra) => extra.standIn?.(target)).find(Boolean) ?? target);

  function moveTo(wanted) {
    const target = shownFor(wanted);
    if (!target) return;
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: target.dataset.scroll ?? "nearest" });
  }

  // A result is about the text that was checked. Once that is edited, it must not look current.
  function flagEdits() {
    const [now, checked] = [typed(), work.notes.checked ?? {}];
    const starting = (name) => root.querySelector(`[type=text][name="${name}"]`)?.defaultValue ?? "";
    for (const result of root.querySelectorAll("[data-about]")) {
      const names = result.dataset.about.split(" ");
      result.classList.toggle("mv-edited", names.some((name) => (now[name] ?? "") !== (checked[name] ?? starting(name))));
    }
  }

  const actions = {
    async print() {
      await queue;
      await document.fonts.ready;
      window.print();
    },
    async copy(button) {
      const link = new URL(button.dataset.on, location.href).href;
      try {
        await navigator.clipboard.writeText(link);
        button.textContent = "✓ Link copied";
      } catch {
        prompt("Copy this link:", link); // the clipboard is closed to pages served over plain HTTP
      }
    },
    choose: (button) => find(button.dataset.on).click(),
    untick: (button) => find(button.dataset.on).querySelectorAll(":checked").forEach((box) => (box.checked = false)),
  };
  const wipe = () => shelf.write(address, (work = { typed: {}, notes: {} }));
  const checked = (name) => work.notes.checked?.[name] ?? "";
  const added = extras.map((extra) => extra({ root, ask, aside, idle, checked, submit, find, failure, trouble, wipe, signal: leaving.signal }));
  Object.assign(actions, ...added.map((extra) => extra.actions));

  function act(control, on) {
    const { do: action, confirm: question } = control.dataset;
    if (question && !confirm(question)) return;
    if (action in actions) actions[action](control);
    else ask(action, on);
  }

  root.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button[data-do]");
    if (button && !(detail > 1 && "once" in button.dataset)) act(button, button.dataset.on);
  });

  root.addEventListener("input", ({ target }) => {
    if (!target.name || target.closest("[data-passing]")) return;
    work.typed[target.name] = valueOf(target);
    shelf.write(address, work);
    flagEdits();
  });

  root.addEventListener("change", ({ target }) => target.dataset.do && act(target, target.dataset.on ?? target.value));

  // Enter presses the button of its group, or with none moves on to the next box.
  function submit(target) {
    const button = target.closest("[data-enter]")?.dataset.enter;
    const later = boxes().slice(boxes().findLastIndex((box) => box.name === target.name) + 1);
    if (button) find(button).click();
    else if (target.dataset.do) act(target, target.dataset.on ?? target.value);
    else shownFor(later[0] ?? root.querySelector("[data-once]"))?.focus();
  }

  root.addEventListener("keydown", (event) => {
    const { target } = event;
    if (!target.name) return;
    if (!event.key.startsWith("Page")) event.stopPropagation(); // or arrows would turn a slide
    if (!sends(event)) return;
    event.preventDefault();
    submit(target);
  });

  function followOtherTab() {
    const notes = JSON.stringify(work.notes);
    work = shelf.read(address);
    if (JSON.stringify(work.notes) === notes) draw({}, false);
    else ask("open");
  }

  if (routed) {
    addEventListener("popstate", () => here() !== address && ask("open"), leaving);
    addEventListener("storage", ({ key }) => key?.endsWith(`:${id}:${address}`) && followOtherTab(), leaving);
  }
  const leavePlace = () => shelf.leave("place", root.getRootNode().activeElement?.id ?? null);
  addEventListener("mv-reloading", leavePlace, leaving);
  const [pending, place] = [shelf.collect("unanswered") ?? [], shelf.collect("place")];
  draw({}, true);
  if (preview) queue = withMathematics(preview).then((regions) => draw(regions, true));
  if (eager || Object.keys(work.typed).length) ask("open");
  for (const [at, action, on] of pending) if (at === address) ask(action, on);
  if (place) queue.then(() => moveTo(find(place)));
  return () => leaving.abort();
}
