// The projector's part of the room. The room holds the state, so a reload loses nothing.

const part = (name, tag = "div") => element(tag, { className: `mv-${name}` });
const [main, keys, join, count, phones, notice] = ["main", "keys", "join", "count", "phones", "alarm"].map((name) => part(name));
const [offer, aside, lectern] = [part("start"), part("side"), part("lectern", "aside")];
let line, room;

const idOf = (holder) => holder?.dataset.question ?? holder?.dataset.classSample;
const STARTS = "[data-question], [data-class-sample]";

async function begin() {
  const holder = inView(STARTS);
  if (holder.dataset.givens) return line.send({ do: "draw", id: idOf(holder), ...JSON.parse(holder.dataset.givens) });
  const wording = (within, selector) => withMathML(within.querySelector(selector)?.innerHTML ?? "");
  const options = [...holder.querySelectorAll(".mv-option")].map(async (option) => ({
    letter: option.dataset.letter,
    text: await wording(option, "label .mv-text"),
    why: await wording(option, ".mv-why .mv-text"),
    right: option.matches(".mv-right"),
  }));
  line.send({ do: "ask", id: idOf(holder), prompt: await wording(holder, ".mv-prompt"), options: await Promise.all(options) });
}
const [ask, draw] = ["Open the vote", "Draw the samples"].map((words) => button(begin, element("kbd", {}, "Q"), ` ${words}`));
ask.dataset.key = draw.dataset.key = "Q";
const forget = button(() => (room.forget(), place()), "Dismiss");

// A reload starts the slides again, so go back to what is open, unless the lecturer moves first.
let returning = performance.getEntriesByType("navigation")[0]?.type === "reload";
for (const input of ["keydown", "pointerdown"]) addEventListener(input, () => (returning = false), { capture: true });
function goBack() {
  const holder = [...document.querySelectorAll(STARTS)].find((each) => idOf(each) === line.state.at);
  if (holder) turnTo(holder.querySelector("[id]").id);
  returning = !holder && line.state.at !== "";
}

// What is open fills the screen at its own slide. Elsewhere an open vote keeps a corner.
function place() {
  if (returning) goBack();
  const [holder, { at, step }] = [inView(STARTS), line.state];
  const here = Boolean(at) && idOf(holder) === at;
  const title = onSlides() && inView(".mv-title");
  const view = line.refusal || !line.state.scene ? "" : here ? "whole" : step === "open" ? "corner" : title ? "title" : "";
  const voting = step === "open" && !line.refusal ? at : ""; // choices.js keeps that guess's picture covered
  if (document.body.dataset.voting !== voting) document.body.dataset.voting = voting;
  lectern.hidden = !room.key || isBlanked();
  if (lectern.dataset.view !== view) (lectern.dataset.view = view), fit();
  const wanted = holder && !here && line.up ? (holder.dataset.givens ? draw : ask) : null;
  if (offer.firstChild !== wanted) offer.replaceChildren(...(wanted ? [wanted] : []));
  const parent = document.fullscreenElement?.closest("body *") ?? document.body;
  if (lectern.parentElement !== parent) parent.append(lectern);
}

function fit() {
  for (let scale = main.querySelector("svg.mv-plot") ? 1 : 1.2; scale > 0.3; scale -= 0.04) {
    main.style.setProperty("--fit", scale);
    if (main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth) break;
  }
}

let drawn = Promise.resolve();
function onchange(changes) {
  for (const [name, region] of Object.entries({ keys, join })) if (name in changes) region.innerHTML = changes[name];
  for (const [name, region] of Object.entries({ count, phones })) if (name in changes) region.textContent = changes[name];
  if ("main" in changes) drawn = drawn.then(async () => ((main.innerHTML = await withKaTeX(changes.main)), fit()));
  const why = line.refusal?.refused ?? (line.up ? "" : "No connection to the room. Trying again…");
  notice.replaceChildren(...(why ? [why] : []), ...(line.refusal && !line.refusal.wait ? [forget] : []));
  place();
}

function onkey(event) {
  const typing = event.composedPath()[0].matches?.("textarea, select, [contenteditable], input:not([type=radio], [type=checkbox], [type=range])");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  place();
  const pressed = [...lectern.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key?.toUpperCase() && each.offsetWidth);
  if (!pressed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  pressed.click();
}

function onclick({ target }) {
  const { move, address } = target.closest("button")?.dataset ?? {};
  if (move) line.send({ do: "move", to: move });
  if (address !== undefined) line.send({ do: "choose", address });
}

// To show a guess's answer on its own slide is to tell the room.
function ontoggle({ target }) {
  const verdict = target.parentElement;
  if (target.open && verdict?.dataset.verdict === line.state.at && verdict === inView("[data-verdict]")) {
    line.send({ do: "move", to: "answer" });
  }
}

export async function start(given) {
  if (room) return line?.connect(); // with a new key
  room = given;
  const sheet = element("link", { rel: "stylesheet", href: `${room.join}lectern.css` });
  await new Promise((onload) => document.head.append(Object.assign(sheet, { onload })));
  if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
  lectern.classList.add("mv-live");
  [lectern.ariaLabel, notice.role] = ["The room", "alert"];
  aside.append(join, count, phones);
  lectern.append(main, aside, keys, offer, notice);
  lectern.addEventListener("click", onclick);
  lectern.addEventListener("mousedown", (event) => event.preventDefault()); // the slides keep the focus
  const check = () => ({ do: "check" });
  line = openLine(`${room.join}lectern`, { greeting: () => [{ key: room.key }, check()], check, onchange });
  addEventListener("keydown", onkey, { capture: true });
  addEventListener("toggle", ontoggle, { capture: true });
  addEventListener("slidechanged", place, { capture: true });
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  setInterval(place, 200);
}
