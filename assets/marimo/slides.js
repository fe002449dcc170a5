// On a slide, a control keeps its own keys, and a clicker's keys always work.

const TURNS = { PageDown: 1, PageUp: -1 };
const DECKS_OWN = ["b", "B", ".", "Escape"];
const STEPS = ":is(.mv-derivation, .mv-verdict) details";

// marimo undoes a turn if it redraws before it has caught up, as when a cell's output arrives.
// So the slide of a clicker or a link is remembered, and no other is allowed until some other input comes.
// It is a function, because a linked slide moves along as the cells before it arrive.
let wanted = null;
const slides = () => [...document.querySelectorAll(".reveal .slides > section")];
const place = () => slides().findIndex((slide) => slide.matches(".present"));
const linked = (id) => () => slides().findIndex((slide) => slide.contains(document.getElementById(id)));
const aim = () => (wanted?.() >= 0 ? wanted() : place());

function steer() {
  if (aim() === place()) return;
  const address = location.href; // the deck takes a slide's number only from the address
  history.replaceState(history.state, "", `#/${aim()}`);
  dispatchEvent(new HashChangeEvent("hashchange"));
  history.replaceState(history.state, "", address);
}

function followLink() {
  if (/^#\w/.test(location.hash)) wanted = linked(location.hash.slice(1));
}

// "Going further" offers the footer's link onward.
function offerNextLesson() {
  const [offer, next] = [".reveal .mv-further .mv-cards:empty", ".mv-onward a:last-child"].map((part) => document.querySelector(part));
  if (offer && next) offer.append(next.cloneNode(true));
}

// To turn to a covered picture is to skip its guess.
const skip = () => document.querySelector(".reveal:not(.overview) section.present .mv-cover:not([hidden]) .mv-skip")?.click();

const soon = (act) => requestAnimationFrame(() => setTimeout(act, 30));
followLink();
addEventListener("hashchange", ({ isTrusted }) => isTrusted && followLink());
addEventListener("beforeslidechange", (turn) => wanted?.() >= 0 && turn.indexh !== wanted() && turn.preventDefault(), { capture: true });
for (const type of ["ready", "slidechanged", "overviewhidden"]) addEventListener(type, () => (skip(), soon(steer)), { capture: true });
new MutationObserver(() => {
  if (document.querySelector(".reveal")) soon(() => (steer(), skip(), offerNextLesson()));
}).observe(document.body, { subtree: true, childList: true });
for (const input of ["keydown", "pointerdown", "wheel", "popstate"]) {
  addEventListener(input, ({ key }) => TURNS[key] || (wanted = null), { capture: true });
}

// Shows the slide's next step or hides its last. With none left, turns the slide.
function advance(by, stepwise) {
  const from = aim();
  const steps = stepwise ? [...slides()[from].querySelectorAll(STEPS)] : [];
  const step = by > 0 ? steps.find(({ open }) => !open) : steps.findLast(({ open }) => open);
  if (step) step.open = !step.open;
  const to = Math.min(Math.max(from + (step ? 0 : by), 0), slides().length - 1);
  wanted = () => to;
  steer();
}

addEventListener(
  "keydown",
  (event) => {
    const [deck, [control], { key, keyCode }] = [document.querySelector(".reveal"), event.composedPath(), event];
    if (!deck || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "F5") {
      event.preventDefault(); // a clicker's start button, which would reload and lose the place
      document.documentElement.requestFullscreen();
    }
    const typed = key.length === 1 && control.matches("textarea, input:not([type=radio], [type=checkbox], [type=range])");
    if (!TURNS[key] && (!DECKS_OWN.includes(key) || typed || control === deck)) return;
    event.preventDefault();
    event.stopPropagation();
    deck.focus({ preventScroll: true });
    // The deck ignores any key that comes from a control, so it is pressed again.
    if (!TURNS[key]) deck.dispatchEvent(new KeyboardEvent("keydown", { key, keyCode, bubbles: true }));
    else if (!deck.matches(".paused")) advance(TURNS[key], !deck.matches(".overview"));
  },
  { capture: true },
);

// The slides listen on the document, so a key that stops at the body never reaches them.
document.body.addEventListener("keydown", (event) => {
  const [control] = event.composedPath();
  const pressable = event.key === " " && control.matches("button, summary");
  const steerable = control.matches("input, select, textarea, [role=slider]");
  if (event.target.closest(".reveal") && (pressable || steerable)) event.stopPropagation();
});

// Enter shows the next step, or opens the next lesson where a slide offers it.
document.addEventListener("keydown", (event) => {
  const [control] = event.composedPath();
  if (event.key !== "Enter" || control.matches("a, button, summary, input, select, textarea")) return;
  const next = `${STEPS}:not([open]) > summary, :is(.mv-onward, .mv-further) a[data-lesson]:last-child`;
  document.querySelector(".reveal:not(.overview) section.present")?.querySelector(next)?.click();
});
