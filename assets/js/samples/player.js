// Makes the buttons of templates/draws.html answer. They only say how many samples the view shows.

import { all, part } from "../element.js";
import { grouped, write } from "./counts.js";
import { meeting, prefersStillness } from "./meeting.js";

// Play adds SLOWEST samples a second at first, and later each second GROWTH times what it has added.
const [SLOWEST, GROWTH] = [1.4, 0.45];
const SINGLY = 5; // samples a second, up to which each is seen to fall
// The least milliseconds between pictures: every third frame, or longer if less motion is asked for.
const [BRISK, STILL] = [45, 1000];

/** How many samples Play has added after so many seconds. @param {number} seconds */
function added(seconds) {
  const steady = 1 / GROWTH;
  return SLOWEST * (seconds < steady ? seconds : steady * Math.exp(GROWTH * (seconds - steady)));
}

/**
 * `again` asks for the next run. Returns a function that stops Play.
 * @param {HTMLElement} buttons
 * @param {{start: number, run: number, again: () => void}} setup
 */
export function player(buttons, { start, run, again }) {
  const shared = meeting(buttons);
  const [play, number, spoken] = [".mv-play", "b", "output"].map((selector) => part(selector, buttons));
  const total = () => shared.total || run;
  const count = () => Math.min(shared.count ?? start, total());
  let request = 0;

  function label() {
    buttons.classList.toggle("mv-whole-run", shared.total === 0);
    write(number, grouped(shared.total === 0 ? run : count()));
  }

  /** @param {number | undefined} to @param {boolean} single whether to show the latest land */
  function show(to, single) {
    shared.count = to && Math.min(to, total());
    label();
    return shared.reveal?.(single) ?? "";
  }

  function stop() {
    cancelAnimationFrame(request);
    request = 0;
    document.documentElement.classList.remove("mv-playing");
    write(play, "Play");
  }

  /** Stops there, and tells a screen reader. @param {number | undefined} to */
  function rest(to, single = false) {
    stop();
    const counts = show(to, single);
    write(spoken, `${part("span", buttons).textContent}. ${counts}`);
  }

  /** The samples so far. A run that is over gives way to the next. */
  function sofar() {
    if (count() < total()) return count();
    again();
    return 0;
  }

  function begin() {
    const from = shared.count === undefined ? 1 : sofar() + 1;
    let [seconds, last] = [0, performance.now()];
    /** @param {number} time */
    function tick(time) {
      request = requestAnimationFrame(tick);
      if (!buttons.offsetParent) return stop(); // as when its slide is turned
      if (time - last < (prefersStillness() ? STILL : BRISK)) return;
      seconds += Math.min(Math.max(time - last, 0), STILL) / 1000; // no time passes in a hidden tab
      last = time;
      const due = from + Math.floor(added(seconds));
      if (due >= total()) rest(due);
      else if (due > count()) show(due, due === count() + 1 && GROWTH * added(seconds) < SINGLY);
    }
    show(from, true);
    write(play, "Pause");
    document.documentElement.classList.add("mv-playing");
    request = requestAnimationFrame(tick);
  }

  play.onclick = () => (request ? rest(count()) : begin());
  for (const button of all("[data-more]", buttons)) {
    const more = Number(button.dataset.more);
    button.onclick = () => rest(sofar() + more, more === 1);
  }
  part(".mv-again", buttons).onclick = again;
  buttons.addEventListener("reset", () => rest(undefined));
  shared.loaded = label;
  label();
  return stop;
}
