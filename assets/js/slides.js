// On a slide, a control keeps its own keys, and a clicker's Page keys always turn the slide.

const TURNS = { PageDown: ".navigate-right", PageUp: ".navigate-left" };

addEventListener(
  "keydown",
  (event) => {
    const deck = document.querySelector(".reveal");
    if (!deck || !TURNS[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    deck.querySelector(TURNS[event.key]).click();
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

// The next lesson opens as slides too.
document.addEventListener("click", ({ target }) => {
  const link = target.closest(".reveal .mv-onward a[data-lesson]");
  if (link) link.search = "?view-as=slides";
});
