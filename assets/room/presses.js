// The lectern's buttons are pressed by a click, or by the key that each shows.

const TYPED = "textarea, select, [contenteditable], input:not([type=radio], [type=checkbox], [type=range])";

/**
 * @param {HTMLElement} lectern
 * @param {(button: HTMLButtonElement) => void} press
 */
export function hearPresses(lectern, press) {
  /** @param {KeyboardEvent} event */
  function onkey(event) {
    const [target] = event.composedPath();
    const typing = target instanceof Element && target.matches(TYPED);
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const shown = [...lectern.querySelectorAll("button")].filter((button) => button.offsetWidth);
    const button = shown.find(({ dataset }) => dataset.key && dataset.key === event.key?.toUpperCase());
    if (!button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    press(button);
  }

  // The room can answer between the two halves of a double click. The second half would then fall on the
  // next step's button, or on the slide.
  let pressed = false;
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (pressed && event.detail > 1) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    if (!(event.target instanceof Element)) return;
    const button = lectern.contains(event.target) ? event.target.closest("button") : null;
    if (event.isTrusted) pressed = Boolean(button);
    if (button) press(button);
  }

  /** The slides keep the focus, and a double click selects none of their words. @param {MouseEvent} event */
  function onmousedown(event) {
    const inside = event.target instanceof Node && lectern.contains(event.target);
    if (inside || (pressed && event.detail > 1)) event.preventDefault();
  }

  addEventListener("keydown", onkey, { capture: true });
  addEventListener("click", onclick, { capture: true });
  addEventListener("mousedown", onmousedown, { capture: true });
}
