// Keeps pictures and workings in step with their controls. A choice is never undone: what is out of
// date is dimmed until its file has come.

import { all, onPress, part } from "../js/element.js";
import { scrubber } from "../js/scrubber.js";
import { CONTROLS } from "./controls.js";
import { json, waitingFor } from "./network.js";
import { patch } from "./patch.js";
import { contentOf, groups, placeOf, plan, STARTS } from "./plan.js";
import { fetchKaTeX, typeset } from "./typeset.js";

/** @import { Follower } from "./plan.js" */

const wanted = { ...STARTS };
/** @type {Map<Follower, string>} the place that each shows. The page came with the opening one. */
const shown = new Map(plan.followers.map((each) => [each, String(placeOf(each, STARTS))]));
/** @type {Map<Follower, any>} all the frames of a scrubber's part, once they have come */
const held = new Map();
/** @type {Set<Follower>} those that the reader has come near */
const needed = new Set();
/** @type {Map<HTMLElement, {show: (k: number) => void, build?: () => void}>} by `<mv-setting>` */
const mounted = new Map();
const GROUPS = groups();
/** @type {Map<Follower[], Promise<void>>} each group's latest attempt to catch up */
const settling = new Map();

/** @param {HTMLElement} holder */
const nameOf = (holder) => String(holder.dataset.name);
/** @param {string} name */
const holdersOf = (name) => [...mounted.keys()].filter((holder) => nameOf(holder) === name);
/** @param {Follower} follower */
const elementsOf = ({ of, part }) => (part === "html" ? all(`[data-cell="${of}"]`) : holdersOf(of));
/** @param {Follower} follower */
const isBehind = (follower) => shown.get(follower) !== String(placeOf(follower, wanted));
/** @param {Follower} follower */
const lacksFrames = (follower) => follower.part !== "html" && !held.has(follower);
/** @param {HTMLElement} holder */
const isMoved = (holder) => part("input", holder).value !== part("input", holder).defaultValue;

/** Whether a scrubber's cell stopped before `show`, at this setting. @param {HTMLElement} holder */
function showsNothing(holder) {
  const parts = plan.followers.filter((each) => each.part !== "html" && each.of === nameOf(holder));
  return parts.length > 0 && parts.every((each) => held.get(each)?.length === 0);
}

/** Dims all that does not match its controls. @param {Follower[]} group */
function flag(group) {
  const stale = group.filter((each) => isBehind(each) || (lacksFrames(each) && elementsOf(each).some(isMoved)));
  const dimmed = new Set(stale.flatMap(elementsOf));
  for (const each of group.flatMap(elementsOf)) {
    if (dimmed.has(each)) each.setAttribute("aria-busy", "true");
    else each.removeAttribute("aria-busy");
  }
  waitingFor(group, stale.length > 0);
}

/** @param {Follower[]} followers @param {any[]} contents */
function draw(followers, contents) {
  followers.forEach((follower, k) => {
    shown.set(follower, String(placeOf(follower, wanted)));
    if (follower.part === "html") patch(elementsOf(follower)[0], contents[k]);
    else held.set(follower, contents[k]);
  });
  mountControls();
  for (const changed of new Set(followers.flatMap(elementsOf))) {
    mounted.get(changed)?.build?.();
    changed.classList.toggle("mv-nothing-shown", showsNothing(changed));
    changed.dispatchEvent(new Event("mv-redrawn", { bubbles: true }));
  }
}

/** All that is near the reader changes at once, and then the rest. A later call takes over. @param {Follower[]} group */
async function settle(group) {
  const at = { ...wanted };
  const behind = new Set(group.filter(isBehind).map((each) => each.of));
  const due = group.filter(
    (each) => isBehind(each) || (lacksFrames(each) && (needed.has(each) || behind.has(each.of))),
  );
  flag(group);

  async function catchUp() {
    for (const turn of [due.filter((each) => needed.has(each)), due.filter((each) => !needed.has(each))]) {
      const contents = await Promise.all(turn.map((each) => contentOf(each, at)));
      if (settling.get(group) !== attempt) return;
      const ready = await Promise.all(
        turn.map((each, k) => (each.part === "html" ? typeset(contents[k]) : contents[k])),
      );
      if (settling.get(group) !== attempt) return;
      draw(turn, ready);
      flag(group);
    }
  }
  /** @type {Promise<void>} */
  const attempt = catchUp();
  settling.set(group, attempt);
  for (let latest; latest !== settling.get(group); ) {
    latest = settling.get(group);
    await latest;
  }
}

/** @param {import("./plan.js").Settings} settings */
function choose(settings) {
  const changed = Object.keys(settings).filter((name) => name in wanted && wanted[name] !== settings[name]);
  for (const name of changed) wanted[name] = settings[name];
  for (const name of changed) for (const holder of holdersOf(name)) mounted.get(holder)?.show(wanted[name]);
  for (const group of GROUPS) {
    if (group.some((each) => each.controls.some((name) => changed.includes(name)))) settle(group);
  }
}

/** @param {HTMLElement} holder */
function mountScrubber(holder) {
  const name = nameOf(holder);
  const parts = plan.followers.filter((each) => each.part !== "html" && each.of === name);
  const group = GROUPS.find((followers) => followers.includes(parts[0])) ?? [];
  /** @type {HTMLInputElement} */
  const thumb = part(".mv-track input", holder);
  const mount = {
    build() {},
    /** @param {number} k */
    show(k) {
      if (thumb.valueAsNumber === k) return;
      thumb.valueAsNumber = k;
      thumb.dispatchEvent(new Event("input"));
    },
  };
  const model = {
    /** @param {string} key */
    get: (key) =>
      key === "track" ? plan.tracks[name] : (held.get(parts.find((each) => each.part === key) ?? parts[0]) ?? []),
    set() {},
    save_changes: () => choose({ [name]: thumb.valueAsNumber }),
    /** @param {string} _ @param {() => void} build */
    on: (_, build) => Object.assign(mount, { build }),
  };
  scrubber({ model, el: holder });
  thumb.addEventListener("input", () => {
    if (!parts.some(lacksFrames)) return;
    for (const each of parts) needed.add(each);
    settle(group);
  });
  if (isMoved(holder)) queueMicrotask(() => thumb.dispatchEvent(new Event("input")));
  return mount;
}

/** What holds a control does not fade. To ask that with :has() would restyle the page at every frame. @param {Element} inner */
function markHolders({ parentElement: outer }) {
  if (!outer || outer.matches(".mv-cell")) return;
  outer.toggleAttribute("data-holds", true);
  markHolders(outer);
}

/** Starts each control that has come, with the page or with a redrawn cell. */
export function mountControls() {
  /** @type {import("./plan.js").Settings} */
  const early = {};
  for (const holder of mounted.keys()) if (!holder.isConnected) mounted.delete(holder);
  const fresh = all("mv-setting").filter((holder) => !mounted.has(holder));
  for (const holder of fresh) {
    markHolders(holder);
    const [name, control] = [nameOf(holder), plan.controls[nameOf(holder)]];
    if (name in plan.tracks) {
      mounted.set(holder, mountScrubber(holder));
      if (isMoved(holder)) early[name] = part("input", holder).valueAsNumber;
    } else {
      const chosen = (/** @type {number} */ k) =>
        mounted.has(holder) ? choose({ [name]: k }) : Object.assign(early, { [name]: k });
      mounted.set(holder, { show: CONTROLS[control.kind](holder, control, chosen) });
    }
  }
  choose(early);
  for (const holder of fresh) if (nameOf(holder) in wanted) mounted.get(holder)?.show(wanted[nameOf(holder)]);
}

/** A picture with no slider opens without its run of samples. @param {HTMLElement} carrier an `<mv-run>` */
async function fetchRun(carrier) {
  const run = await json(`drawn/${carrier.dataset.file}`);
  if (!carrier.dataset.file) return; // It has a run by now, which may be for another setting.
  delete carrier.dataset.file;
  carrier.dataset.run = JSON.stringify(run);
}

/** Fetches the frames inside an element, and what follows its controls. @param {Element} within */
export async function prepareLabs(within) {
  const near = plan.followers.filter((each) => elementsOf(each).some((element) => within.contains(element)));
  for (const each of near) needed.add(each);
  const nearGroups = GROUPS.filter((group) => group.some((each) => near.includes(each)));
  await Promise.all([...nearGroups.map(settle), ...all("mv-run[data-file]", within).map(fetchRun)]);

  // The workings that follow a scrubber come next, so that a drag needs no network.
  const names = all("mv-setting", within).map(nameOf);
  const cells = plan.followers.filter(
    (each) => each.part === "html" && each.controls.some((name) => names.includes(name)),
  );
  const ahead = cells.flatMap((each) => {
    const name = each.controls[each.controls.length - 1];
    const stops = name in plan.tracks ? [...plan.controls[name].names.keys()] : [];
    return stops.map((k) => contentOf(each, { ...wanted, [name]: k }));
  });
  await Promise.all(ahead);
  if (cells.some((each) => elementsOf(each)[0].querySelector(".katex"))) await fetchKaTeX();
}

// Someone who asks for samples is told if they cannot come.
onPress(".mv-draws button", async (pressed) => {
  const lab = pressed.closest(".mv-lab") ?? pressed;
  waitingFor(lab, true);
  await prepareLabs(lab);
  waitingFor(lab, false);
});

onPress(".mv-reset", (pressed) => {
  const holders = all("mv-setting", pressed.closest(".mv-lab") ?? pressed);
  for (const holder of holders) mounted.get(holder)?.show(STARTS[nameOf(holder)] ?? plan.tracks[nameOf(holder)].start);
  choose(Object.fromEntries(holders.map((holder) => [nameOf(holder), STARTS[nameOf(holder)]])));
});
