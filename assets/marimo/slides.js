// On a slide, a control keeps its own keys, and a clicker's Page keys always turn the slide.

const TURNS = { PageDown: ".navigate-right", PageUp: ".navigate-left" };

// marimo undoes a turn that comes before it has caught up with the last, so turns wait in line.
let turns = Promise.resolve();
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30)));

addEventListener(
  "keydown",
  (event) => {
    const deck = document.querySelector(".reveal");
    if (deck && event.key === "F5") {
      event.preventDefault(); // a clicker's start button, which would reload and lose the place
      document.documentElement.requestFullscreen();
    }
    if (!deck || !TURNS[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    turns = turns.then(() => deck.querySelector(TURNS[event.key]).click()).then(painted).then(painted);
    deck.focus({ preventScroll: true });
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

// Enter shows a derivation's next step. On the last slide, it opens the next lesson.
document.addEventListener("keydown", (event) => {
  const [control] = event.composedPath();
  if (event.key !== "Enter" || control.matches("a, button, summary, input, select, textarea")) return;
  const next = ".mv-derivation details:not([open]) > summary, .mv-onward a[data-lesson]:last-child";
  document.querySelector(".reveal:not(.overview) section.present")?.querySelector(next)?.click();
});

// The next lesson opens as slides too.
document.addEventListener("click", ({ target }) => {
  const link = target.closest(".reveal .mv-onward a[data-lesson]");
  if (link) link.search = "?view-as=slides";
});

// A solution that opens below the foot of a slide is brought into view.
document.addEventListener("click", ({ target }) => {
  const fold = target.closest(".reveal .mv-reveal:not([open]) > summary")?.parentElement;
  if (fold) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});
