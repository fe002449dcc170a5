// What a live notebook needs beyond marimo: Reset, which reaches inside marimo's controls.

document.documentElement.classList.add("mv-scripted");

/** @param {any} control one of marimo's, or a widget of ours */
function reset(control) {
  const inside = control.firstElementChild.shadowRoot;
  const thumb = inside.querySelector(".mv-track input");
  const buttons = inside.querySelector(".mv-buttons");
  const own = inside.querySelector("[data-do=reset]");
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

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.matches(".mv-reset"))) return;
  target.closest(".mv-lab")?.querySelectorAll("marimo-ui-element:not(marimo-ui-element *)").forEach(reset);
});
