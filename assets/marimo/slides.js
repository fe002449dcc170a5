// On a slide, a control keeps its own keys, and a clicker's Page keys always turn the slide.

const TURNS = { PageDown: 1, PageUp: -1 };

// marimo undoes a turn if it redraws before it has caught up, as when a cell's output arrives.
// So the clicker's slide is remembered, and steered for until some other input comes.
let wanted = null;
const slides = () => [...document.querySelectorAll(".reveal .slides > section")];
const place = () => slides().findIndex((slide) => slide.matches(".present"));

function steer() {
  if (wanted === null || wanted === place()) return;
  document.querySelector(wanted > place() ? ".reveal .navigate-right" : ".reveal .navigate-left").click();
}

addEventListener("slidechanged", () => requestAnimationFrame(() => setTimeout(steer, 30)), { capture: true });
for (const input of ["keydown", "pointerdown", "wheel", "popstate"]) {
  addEventListener(input, ({ key }) => TURNS[key] || (wanted = null), { capture: true });
}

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
    wanted = Math.min(Math.max((wanted ?? place()) + TURNS[event.key], 0), slides().length - 1);
    steer();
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
