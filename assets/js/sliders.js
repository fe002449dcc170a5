// Sliders in a form. Each stands for a box, which holds its value: `data-box` names the box, and
// `data-stops` has its text at each stop. One with a film is a `scrubber`, from scrubber.js.

extras.push(({ ask, find }) => {
  const started = new WeakMap();
  const position = (text) => (isNaN(text) ? Date.parse(text) : Number(text));

  function start(holder) {
    const stops = JSON.parse(holder.dataset.stops);
    const film = holder.querySelector(".mv-film");
    const box = () => find(`box-${holder.dataset.box}`);
    let moved = false;
    if (film) {
      const state = JSON.parse(film.textContent);
      const rest = () => moved && ((moved = false), ask("fit"));
      const model = { get: (part) => state[part] ?? state.track.start, set() {}, on() {}, save_changes: rest };
      scrubber({ model, el: film });
    }
    const thumb = film?.querySelector("input") ?? holder;
    thumb.id ||= "scrubber";
    thumb.addEventListener("input", ({ bubbles }) => {
      if (!film) thumb.ariaValueText = stops[thumb.value];
      if (!bubbles) return; // it only followed its box
      moved = true;
      box().value = stops[thumb.value];
      box().dispatchEvent(new Event("input", { bubbles: true }));
    });

    return function follow() {
      const text = box().value;
      const next = film ? stops.indexOf(text) : stops.findIndex((stop) => position(stop) >= position(text));
      if (film && (next < 0 || next === thumb.valueAsNumber)) return;
      thumb.value = next < 0 ? thumb.max : next;
      if (film) thumb.dispatchEvent(new Event("input"));
      else thumb.ariaValueText = text;
    };
  }

  return {
    drawn() {
      for (const holder of find("page").querySelectorAll("[data-stops]")) {
        if (!started.has(holder)) started.set(holder, start(holder));
        started.get(holder)();
      }
    },
  };
});
