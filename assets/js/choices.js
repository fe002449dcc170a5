// A lesson's answers, first guesses and folds last as long as the tab, through a reload or Back.

const KEY = `mvlesson-choices:${location.pathname}`;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// By id: the letter `chosen`, and whether its fold is `open`. A guess also has its `first` letter,
// and whether it was `skipped` and its verdict is `shown`.
let kept = {};
try {
  kept = JSON.parse(sessionStorage.getItem(KEY)) ?? {};
} catch {} // storage is switched off

const HOLDERS = "[data-question], [data-verdict], [data-fold]";
const idOf = ({ dataset }) => dataset.question ?? dataset.verdict ?? dataset.settles ?? dataset.fold;
const stateOf = (holder) => kept[idOf(holder)] ?? {};
const foldOf = (holder) => holder.querySelector(":scope > details");
const isPutToRoom = (holder) => document.body.dataset.voting === idOf(holder);
const openness = (holder) => (holder.dataset.verdict ? "shown" : "open");

function keep(holder, change) {
  kept[idOf(holder)] = { ...stateOf(holder), ...change };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(kept));
  } catch {}
  draw();
}

// marimo may bring a cell late, or use its elements again for another question.
const restored = new WeakMap();
function restore(holder) {
  if (restored.get(holder) === idOf(holder)) return;
  restored.set(holder, idOf(holder));
  const { chosen, [openness(holder)]: open } = stateOf(holder);
  for (const radio of all("input", holder)) radio.checked = radio.value === chosen;
  foldOf(holder).open = Boolean(open);
}

function draw() {
  all(HOLDERS).forEach(restore);
  for (const question of all("[data-question]")) {
    foldOf(question).firstElementChild.ariaDisabled = !question.querySelector(":checked");
  }
  const loaded = document.querySelector(".mv-onward");
  for (const guess of all(".mv-guess")) {
    guess.classList.toggle("mv-alone", Boolean(loaded) && !document.querySelector(`[data-verdict=${idOf(guess)}]`));
    guess.querySelector(".mv-label").dataset.first = stateOf(guess).first ?? "";
  }
  for (const verdict of all("[data-verdict]")) {
    for (const outcome of all(".mv-outcome", verdict)) {
      outcome.classList.toggle("mv-guessed", outcome.dataset.letter === stateOf(verdict).first);
    }
  }
  for (const lab of all("[data-settles]")) {
    const { first, skipped } = stateOf(lab);
    const covered = !first && !skipped;
    for (const words of all(".mv-cover p", lab)) words.hidden = words.matches(".mv-voting") !== isPutToRoom(lab);
    for (const part of lab.children) {
      if (part.matches(".mv-cover")) part.hidden = !covered;
      else part.inert = covered;
    }
  }
}

// Arrow keys pass over options on the way to one. That guess is made by the next key, or on leaving.
let passing = false;
function commit({ target }) {
  const guess = target.closest?.(".mv-guess:has(:checked)");
  if (guess && !passing) keep(guess, { first: stateOf(guess).first ?? guess.querySelector(":checked").value });
}

const on = (type, listener) => document.addEventListener(type, listener, { capture: true });
on("keydown", (event) => {
  passing = event.key.startsWith("Arrow");
  commit(event);
});
on("keyup", () => (passing = false));
on("focusout", commit);

on("click", (event) => {
  const { target } = event;
  if (target.matches("[data-question] input")) {
    keep(target.closest(HOLDERS), { chosen: target.value });
    commit(event);
  }
  if (target.matches(".mv-check > [aria-disabled=true]")) event.preventDefault();
  if (target.matches(".mv-skip")) {
    const lab = target.closest("[data-settles]");
    if (event.isTrusted || !isPutToRoom(lab)) keep(lab, { skipped: true }); // a turn of the slide presses it too
    if (event.isTrusted) Object.assign(lab, { tabIndex: -1 }).focus({ preventScroll: true });
  }
});

on("toggle", ({ target: { parentElement: holder, open } }) => {
  if (!holder?.matches(HOLDERS) || open === Boolean(stateOf(holder)[openness(holder)])) return;
  // Once the answer has been seen, it is too late for a first guess.
  const late = holder.dataset.verdict && { skipped: true, first: stateOf(holder).first ?? "" };
  keep(holder, { [openness(holder)]: open, ...late });
});

new MutationObserver(draw).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-question", "data-voting"] });
draw();
