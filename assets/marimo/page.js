// What every page needs beyond marimo: Reset, "Show all steps", handouts and links to sections.

document.documentElement.classList.add("mv-scripted");

function reset(lab) {
  for (const control of lab.querySelectorAll("marimo-ui-element:not(marimo-ui-element *)")) {
    const inside = control.firstElementChild.shadowRoot;
    const [thumb, buttons, own] = [".mv-track input", ".mv-buttons", "[data-do=reset]"].map((part) => inside.querySelector(part));
    if (thumb) {
      thumb.value = thumb.defaultValue;
      thumb.dispatchEvent(new Event("input"));
    } else if (buttons) {
      buttons.dispatchEvent(new Event("reset"));
    } else if (own) {
      own.click();
    } else {
      control.reset();
    }
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".mv-reset")) reset(target.closest(".mv-lab"));
  if (target.matches(".mv-all-steps")) {
    for (const step of target.closest(".mv-derivation").querySelectorAll("details")) step.open = true;
  }
});

// A handout has every step. Not by ::details-content, which Firefox 140 lacks.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll(".mv-derivation details:not([open])");
  closed.forEach((step) => (step.open = true));
  addEventListener("afterprint", () => closed.forEach((step) => (step.open = false)), { once: true });
});

// Scrolls to the section in the address, and opens "Going further" if it is in there. Not on slides.
function showLinked() {
  const [section, fold] = [document.getElementById(location.hash.slice(1)), document.querySelector(".mv-further > details")];
  if (!section || section.closest(".reveal")) return;
  if (fold?.compareDocumentPosition(section) & Node.DOCUMENT_POSITION_FOLLOWING) fold.open = true;
  section.scrollIntoView();
}
addEventListener("hashchange", showLinked);
document.addEventListener("click", ({ target }) => location.hash && target.closest("a")?.href === location.href && showLinked());

// Sections arrive, and grow, after the page loads. Follow the linked one until the reader moves.
if (/^#\w/.test(location.hash)) {
  const follow = setInterval(() => {
    showLinked();
    if (document.querySelector(".mv-onward")) setTimeout(stop, 10000);
  }, 200);
  const stop = () => clearInterval(follow);
  for (const move of ["wheel", "pointerdown", "keydown"]) addEventListener(move, stop, { once: true });
}
