// A finger on a slider may be starting a scroll. So the slider waits until it goes sideways, or lifts.

const SIDEWAYS = 8; // pixels
let waiting = null;
const on = (type, listener) => addEventListener(type, listener, { capture: true, passive: true });

on("pointerdown", (event) => {
  if (!event.isTrusted) return;
  const path = event.composedPath();
  waiting = null;
  if (event.pointerType !== "touch") return;
  if (path[0].matches("input[type=range]")) {
    waiting = { down: event, target: path[0], value: path[0].value };
  } else if (path.some((box) => box.matches?.("[data-orientation]:has([role=slider])"))) {
    waiting = { down: event, target: path[0], marimo: true };
    event.stopPropagation();
  }
});

// The browser's own slider cannot be kept from moving, so it is put back before anyone hears of it.
on("input", (event) => {
  if (event.composedPath()[0] !== waiting?.target) return;
  event.stopPropagation();
  [waiting.wanted, waiting.target.value] = [waiting.target.value, waiting.value];
});

function release() {
  const { down, target, marimo, wanted } = waiting;
  waiting = null;
  if (marimo) target.dispatchEvent(new PointerEvent("pointerdown", down));
  if (wanted === undefined) return;
  target.value = wanted;
  for (const type of ["input", "change"]) target.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

on("pointermove", (event) => {
  if (!waiting) return;
  const [across, along] = ["clientX", "clientY"].map((axis) => Math.abs(event[axis] - waiting.down[axis]));
  if (across > Math.max(SIDEWAYS, along)) release();
  else event.stopPropagation();
});
on("pointerup", () => waiting && release()); // a scroll ends in pointercancel instead
for (const end of ["touchend", "touchcancel"]) on(end, () => (waiting = null));
