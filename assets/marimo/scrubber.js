// The scrubber as a widget of its own. On the static site, site/labs.js takes Python's place.

function render({ model, el }) {
  const stop = scrubber({ model, el });
  const detail = { model, thumb: el.querySelector("input") };
  el.dispatchEvent(new CustomEvent("mv-scrubber", { detail, bubbles: true, composed: true }));
  return stop;
}

export default { render };
