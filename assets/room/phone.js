// A phone shows what the room sends. A vote is marked only once the room has it.

const [main, status] = ["main", "#status"].map((part) => document.querySelector(part));

// Storage is what makes two tabs, or a reload, one phone. Without it, a page is one.
const unstored = {};
function stored(name, ...value) {
  if (value.length) unstored[name] = value[0];
  try {
    if (value.length) localStorage.setItem(`mvlesson-room-${name}`, JSON.stringify(value[0]));
    return JSON.parse(localStorage.getItem(`mvlesson-room-${name}`));
  } catch {
    return unstored[name];
  }
}

const newToken = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const token = () => stored("token") ?? stored("token", newToken());
let late = null; // the scene in which a vote was found to have come too late

const line = openLine("phone", {
  greeting: () => [{ token: token() }, stored("unsent")].filter(Boolean),
  check: (n) => stored("unsent") ?? { n },
  onchange(changes) {
    if ("html" in changes) main.innerHTML = changes.html;
    const [unsent, { heard, ballot, mine, scene }] = [stored("unsent"), line.state];
    if (unsent && unsent.n === heard) {
      late = unsent.ballot === ballot && unsent.letter === mine ? null : scene;
      stored("unsent", null);
    }
    draw();
  },
});

function words() {
  const [unsent, { mine, scene }, open] = [stored("unsent"), line.state, main.querySelector("button:enabled")];
  if (line.refusal) return line.refusal.refused;
  if (!line.up) return unsent ? `No connection. ${unsent.letter} is not counted yet: it will be sent when you are back.` : "No connection. Trying again…";
  if (unsent) return `Sending ${unsent.letter}…`;
  const counted = mine ? `Your vote is ${mine}.${open ? " You can change it until the vote closes." : ""}` : open ? "Tap your answer." : "";
  return `${late === scene ? "The vote closed before your last tap was confirmed. " : ""}${counted}`;
}

function draw() {
  for (const button of main.querySelectorAll("button")) button.setAttribute("aria-pressed", button.value === line.state.mine);
  status.textContent = words();
  status.classList.toggle("mv-down", !line.up);
}

main.addEventListener("click", ({ target }) => {
  const button = target.closest("button:enabled");
  if (!button) return;
  line.send(stored("unsent", { n: randomNumber(), ballot: line.state.ballot, letter: button.value }));
  draw();
});
addEventListener("storage", draw);
