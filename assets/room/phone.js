// A phone shows what the room sends. A vote is marked only once the room has it.

import { Line } from "./line.js";

const [main, status] = /** @type {HTMLElement[]} */ (["main", "#status"].map((part) => document.querySelector(part)));

/** Storage is what makes two tabs, or a reload, one phone. Without it, a page is one. @type {Record<string, any>} */
const unstored = {};

/** @param {string} name */
function stored(name) {
  try {
    return name in unstored ? unstored[name] : JSON.parse(localStorage.getItem(`mvlesson-room-${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @template T
 * @param {string} name
 * @param {T} value
 */
function store(name, value) {
  try {
    localStorage.setItem(`mvlesson-room-${name}`, JSON.stringify(value));
    delete unstored[name];
  } catch {
    unstored[name] = value;
  }
  return value;
}

function newToken() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

const token = () => stored("token") ?? store("token", newToken());
const randomNumber = () => 1 + Math.floor(Math.random() * 2 ** 40);

/** The scene in which a vote was found to have come too late. @type {string | null} */
let late = null;

const line = new Line(new URL("phone", location.href), {
  greeting: () => [{ token: token() }, stored("unsent")].filter(Boolean),
  check: () => stored("unsent") ?? { n: randomNumber() },
  onchange(changes) {
    if ("html" in changes) main.innerHTML = changes.html;
    const { heard, ballot, mine, scene } = line.state;
    const unsent = stored("unsent");
    if (unsent && unsent.n === heard) {
      late = unsent.ballot === ballot && unsent.letter === mine ? null : scene;
      store("unsent", null);
    }
    draw();
  },
});

function words() {
  const unsent = stored("unsent");
  if (line.refusal) return line.refusal.refused;
  if (!line.up && unsent)
    return `No connection. ${unsent.letter} is not counted yet: it will be sent when you are back.`;
  if (!line.up) return "No connection. Trying again…";
  if (unsent) return `Sending ${unsent.letter}…`;

  const { mine, scene } = line.state;
  const open = main.querySelector("button:enabled");
  const said = [];
  if (late === scene) said.push("The vote closed before your last tap was confirmed.");
  if (mine) said.push(`Your vote is ${mine}.`);
  if (open) said.push(mine ? "You can change it until the vote closes." : "Tap your answer.");
  return said.join(" ");
}

function draw() {
  for (const button of main.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === line.state.mine));
  }
  status.textContent = words();
  status.classList.toggle("mv-down", !line.up);
}

main.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button:enabled");
  if (!(button instanceof HTMLButtonElement)) return;
  line.send(store("unsent", { n: randomNumber(), ballot: line.state.ballot, letter: button.value }));
  draw();
});
addEventListener("storage", draw);
