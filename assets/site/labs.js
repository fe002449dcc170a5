// On the static site, shows what mvlesson/site/predrawn.py drew for the controls' settings.
// A "follower" is a cell's output, or one part of a scrubber, with a place in a file for each setting.

const plan = JSON.parse(document.getElementById("mv-plan").textContent);
const starts = () => Object.fromEntries(Object.entries(plan.controls).map(([name, { start }]) => [name, start]));
const [wanted, shown] = [starts(), starts()]; // each control's setting: as chosen, and as drawn
const contents = new Map(); // of each follower that has changed
const scrubbers = {}; // each one's model and thumb
const fetched = {};
const NO_FILE = "That setting needs a connection the first time. Try again when you have one.";

function load(file) {
  const ask = async () => (await fetch(`drawn/${file}`)).json();
  return (fetched[file] ??= ask().catch((error) => (delete fetched[file], Promise.reject(error))));
}

const placeOf = ({ controls, places }, at) => places[controls.reduce((k, name) => k * plan.controls[name].names.length + at[name], 0)];

// All that follows a control changes at once, or nothing does: a picture never belies its controls.
async function settle(lab) {
  const asked = { ...wanted };
  const stale = plan.followers.filter((each) => String(placeOf(each, asked)) !== String(placeOf(each, shown)));
  const content = async (each, [file, k] = placeOf(each, asked)) => (await load(each.files[file]))[k];
  const slow = setTimeout(() => lab.classList.add("mv-fetching"), 300);
  const found = await Promise.all(stale.map((each) => content(each))).catch(() => null);
  clearTimeout(slow);
  lab.classList.remove("mv-fetching");
  if (Object.keys(asked).some((name) => asked[name] !== wanted[name])) return;
  lab.querySelector(".mv-unfetched").textContent = found ? "" : NO_FILE;
  if (found) {
    Object.assign(shown, asked);
    stale.forEach((each, k) => (contents.set(each, found[k]), draw(each)));
  } else {
    Object.assign(wanted, shown);
    for (const [name, { thumb }] of Object.entries(scrubbers)) if (name in wanted) slide(thumb, wanted[name]);
  }
  showControls();
}

function choose(lab, settings) {
  Object.assign(wanted, settings);
  showControls();
  settle(lab);
}

const slide = (thumb, value) => Object.assign(thumb, { value }).dispatchEvent(new Event("input"));
const showControls = () => document.querySelectorAll("mv-setting").forEach((control) => control.show?.(wanted[control.name]));

function draw(follower) {
  if (!contents.has(follower)) return;
  if (follower.part !== "html") return scrubbers[follower.of]?.model.set(follower.part, contents.get(follower));
  const fresh = element("div", { innerHTML: contents.get(follower) });
  for (const old of document.querySelectorAll(`mv-follower[data-cell="${follower.of}"]`)) {
    // A lab keeps its controls, which may be in use, and a working keeps the fold with its code.
    if (old.querySelector(".mv-lab")) {
      for (const part of [".mv-view", ".mv-hint"]) old.querySelector(part)?.replaceChildren(...fresh.querySelector(part).cloneNode(true).childNodes);
    } else {
      old.querySelectorAll(":scope > :not(.mv-source)").forEach((child) => child.remove());
      old.prepend(...fresh.cloneNode(true).childNodes);
    }
  }
}

// The slides make their elements afresh, so each asks what to show when it arrives.
customElements.define("mv-follower", class extends HTMLElement {
  connectedCallback() {
    plan.followers.filter(({ of, part }) => part === "html" && of === this.dataset.cell).forEach(draw);
  }
});

customElements.define("mv-setting", class extends HTMLElement {
  connectedCallback() {
    this.name = plan.keys[this.dataset.key];
    const control = plan.controls[this.name];
    if (!(control?.kind in CONTROLS)) return;
    const [children, show] = CONTROLS[control.kind](control, (k) => choose(this.closest(".mv-lab"), { [this.name]: k }));
    this.replaceChildren(element("div", { className: "mv-buttons" }, ...children));
    (this.show = show)(wanted[this.name]);
  }
});

// marimo/scrubber.js announces each scrubber.
document.addEventListener("mv-scrubber", ({ target, detail: { model, thumb } }) => {
  const holder = target.closest("mv-setting");
  const name = plan.keys[holder?.dataset.key];
  if (!name) return;
  scrubbers[name] = { model, thumb };
  plan.followers.filter(({ of, part }) => part !== "html" && of === name).forEach(draw);
  if (!(name in wanted)) return;
  model.on("change:index", () => {
    const k = model.get("index");
    if (holder.isConnected && k !== wanted[name]) choose(holder.closest(".mv-lab"), { [name]: k });
  });
});

document.addEventListener("click", ({ target }) => {
  const lab = target.matches(".mv-reset") && target.closest(".mv-lab");
  if (!lab) return;
  const names = [...lab.querySelectorAll("mv-setting")].map(({ name }) => name).filter((name) => name in wanted);
  choose(lab, Object.fromEntries(names.map((name) => [name, plan.controls[name].start])));
});

// The workings that follow x₀ are fetched ahead, so that a drag needs no network.
addEventListener("load", () => {
  for (const follower of plan.followers) {
    const name = follower.controls.at(-1);
    if (plan.controls[name].kind !== "scrubber") continue;
    for (const k of plan.controls[name].names.keys()) load(follower.files[placeOf(follower, { ...shown, [name]: k })[0]]).catch(() => {});
  }
});
