// The projector's part of the room. The room holds the state, so a reload loses nothing.

import { element } from "../js/element.js";
import { Line } from "./line.js";
import { hearPresses } from "./presses.js";
import { bringHere, inView, isBlanked, isBroughtHere, onSlides, putAway } from "./where.js";
import { katex, opening, withKaTeX } from "./wording.js";

const STARTS = "[data-question], [data-class-sample]";
const LOOK = 200; // milliseconds between looks at an ordinary page, which scrolls and grows

/** @param {string} name */
const part = (name) => element("div", { className: `mv-${name}` });
const [main, keys, join, count, phones] = ["main", "keys", "join", "count", "phones"].map(part);
const [side, offer, notice] = ["side", "start", "alarm"].map(part);
const lectern = element("aside", { className: "mv-lectern mv-live", ariaLabel: "The room" });

const [ask, draw] = ["Open the vote", "Draw the samples"].map((words) => {
  const button = element("button", { type: "button" }, element("kbd", {}, "Q"), ` ${words}`);
  button.dataset.key = "Q";
  return button;
});
const dismiss = element("button", { type: "button" }, "Dismiss");

/** @type {Line} */
let line;
/** @type {import("./index.js").Room} */
let room;

/** @param {HTMLElement | null} holder */
const idOf = (holder) => holder?.dataset.question ?? holder?.dataset.classSample;

/** A press names the scene that it ends, which is the one on the screen. @param {HTMLButtonElement} button */
async function press(button) {
  const { move, address } = button.dataset;
  const { scene: ends, at } = line.state;
  const holder = inView(STARTS);
  if (move) {
    if (idOf(holder) !== at) bringHere(at);
    line.send({ do: "move", to: move, ends });
  } else if (address !== undefined) {
    line.send({ do: "choose", address });
  } else if (button === dismiss) {
    room.forget();
    place();
  } else if (holder) {
    line.send({ ...(await opening(holder)), ends });
  }
}

/** What is open fills the screen at its own slide. Elsewhere, an open vote keeps a corner. */
function view() {
  const { scene, at, step } = line.state;
  if (line.refusal || !scene) return "";
  if (isBroughtHere(at) || (at && idOf(inView(STARTS)) === at)) return "whole";
  if (step === "open") return "corner";
  return onSlides() && inView(".mv-title") ? "title" : "";
}

function place() {
  lectern.hidden = !room.key || isBlanked();
  const now = view();
  if (lectern.dataset.view !== now) {
    lectern.dataset.view = now;
    fit();
  }
  // Nothing else can be opened over an open vote.
  const holder = line.up && now !== "whole" && now !== "corner" ? inView(STARTS) : null;
  const wanted = holder?.dataset.givens ? draw : ask;
  if (!holder) offer.replaceChildren();
  else if (offer.firstChild !== wanted) offer.replaceChildren(wanted);
}

/** Shows the lecturer's own slides, and has choices.js keep the picture of an open vote covered. */
function tellPage() {
  const own = document.querySelectorAll("[data-class-sample][hidden]");
  for (const slide of own) slide.removeAttribute("hidden");
  const voting = line.state.step === "open" && !line.refusal ? line.state.at : "";
  if (!own.length && document.body.dataset.voting === voting) return;
  document.body.dataset.voting = voting;
  document.dispatchEvent(new Event("mv-room"));
}

/** To show a guess's answer on its own slide is to tell the room, at once or when the line is back. */
function tellAnswer() {
  const { scene: ends, at, step } = line.state;
  const verdict = isBlanked() ? null : inView("[data-verdict]");
  const shown = verdict && verdict.dataset.verdict === at && verdict.querySelector(":scope > [open]");
  if (shown && line.up && step !== "answer") line.send({ do: "move", to: "answer", ends });
}

/** A clicker may show a step without turning the slide. Results must not hide that. @param {KeyboardEvent} event */
function onclicker({ key }) {
  if (key !== "PageDown" && key !== "PageUp") return;
  if (!isBlanked()) putAway();
  place();
}

function fit() {
  if (lectern.dataset.view !== "whole") return;
  for (let scale = main.querySelector("svg.mv-plot") ? 1 : 1.2; scale > 0.3; scale -= 0.04) {
    main.style.setProperty("--fit", String(scale));
    if (main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth) break;
  }
}

/** @param {string} html */
async function show(html) {
  const set = await withKaTeX(html).catch(() => html); // without KaTeX, the browser sets the MathML
  if (html !== line.state.main) return;
  main.innerHTML = set;
  fit();
}

/** @param {import("./line.js").Message} changes */
function onchange(changes) {
  if ("keys" in changes) keys.innerHTML = changes.keys;
  if ("join" in changes) join.innerHTML = changes.join;
  if ("count" in changes) count.textContent = changes.count;
  if ("phones" in changes) phones.textContent = changes.phones;
  if ("main" in changes) show(changes.main);
  notice.textContent = line.refusal?.refused ?? (line.up ? "" : "No connection to the room. Trying again…");
  if (line.refusal && !line.refusal.wait) notice.append(dismiss);
  tellPage();
  tellAnswer();
  place();
}

/** @param {string} name */
function loadSheet(name) {
  const sheet = element("link", { rel: "stylesheet", href: new URL(name, import.meta.url).href });
  document.head.append(sheet);
  return new Promise((loaded) => Object.assign(sheet, { onload: loaded, onerror: loaded }));
}

/** Called again with each new key. @param {import("./index.js").Room} given */
export async function start(given) {
  if (room) return line?.connect();
  room = given;
  katex().catch(() => {});
  await Promise.all(["shared.css", "lectern.css"].map(loadSheet));
  notice.role = "alert";
  side.append(join, count, phones);
  lectern.append(main, side, keys, offer, notice);
  document.body.append(lectern);

  const check = () => ({ do: "check" });
  line = new Line(new URL("lectern", room.join), { greeting: () => [{ key: room.key }, check()], check, onchange });
  hearPresses(lectern, press);
  addEventListener("keydown", onclicker, { capture: true });
  addEventListener("toggle", tellAnswer, { capture: true });
  addEventListener("mv-turn", place);
  addEventListener("mv-turn", tellAnswer);
  addEventListener("mv-redrawn", look);
  addEventListener("scroll", place, { capture: true, passive: true });
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  if (!onSlides()) setInterval(look, LOOK);
}

function look() {
  if (line.state.scene) tellPage();
  place();
}
