// Swaps the pictures and numbers that Python has drawn, and reports where the thumb rests.

const REST = 120; // milliseconds without a move
const PARTS = ["film", "clouds", "numbers"];

const integers = (text) => (text.match(/-?\d+/g) ?? []).map(Number);

// The marks of a `Cloud` from stage.py, in frame i.
function marks(cloud, i) {
  const [first, last, misses] = [cloud.first, cloud.last, cloud.misses[i]].map(integers);
  const [missed, along] = [new Set(misses), i / (cloud.misses.length - 1 || 1)];
  const [left, top, right, bottom] = cloud.area;
  const paths = { hit: "", miss: "" };
  for (let k = 0; k < first.length / 2; k++) {
    const [x, y] = [2 * k, 2 * k + 1].map((j) => Math.round(first[j] + along * (last[j] - first[j])));
    const kind = missed.has(k) ? "miss" : "hit";
    if (left <= x && x <= right && top <= y && y <= bottom) paths[kind] += `M${x / 10} ${y / 10}${cloud[kind][0]}`;
  }
  return Object.entries(paths)
    .map(([kind, path]) => `<path class="mv-${kind}-marks" d="${path}" style="${cloud[kind][1]}"/>`)
    .join("");
}

function scrubber({ model, el }) {
  const track = model.get("track");
  el.innerHTML = `
    <div class="mv-view mv-scrubber">
      <div class="mv-panels">${'<svg viewBox="0 0 280 250" aria-hidden="true"></svg>'.repeat(track.panels)}</div>
      <div class="mv-slider">
        <div class="mv-value" aria-hidden="true"><span></span><em>extrapolation</em></div>
        <div class="mv-track"><input type="range" min="0"><div class="mv-ruler">${track.ruler}</div></div>
      </div>
      <dl class="mv-numbers"></dl>
    </div>`;
  const [panels, value, input, numbers] = [".mv-panels", ".mv-value", "input", "dl"].map((part) =>
    el.querySelector(part),
  );
  input.max = track.values.length - 1;
  input.defaultValue = track.start;
  input.value = model.get("index");
  input.setAttribute("aria-label", track.label);

  const state = () => PARTS.map((part) => model.get(part));

  function build() {
    const [film, , counts] = state();
    if (!film.length) return show();
    panels.innerHTML = film
      .map((p) => `<svg viewBox="0 0 ${p.size.join(" ")}" role="img">${p.background}<g class="mv-frame"></g></svg>`)
      .join("");
    numbers.replaceChildren(
      ...counts.map(({ name, kind, values }) => {
        const number = element("dd");
        number.style.minWidth = `${Math.max(...values.map((text) => text.length)) * 0.9}ch`;
        return element("div", { className: kind }, element("dt", {}, name), number);
      }),
    );
    show();
  }

  function show() {
    const [i, [film, clouds, counts]] = [input.valueAsNumber, state()];
    value.firstChild.textContent = `${track.symbol} = ${track.values[i]}`;
    value.classList.toggle("mv-outside", track.outside[i]);
    input.setAttribute("aria-valuetext", track.values[i] + (track.outside[i] ? ", extrapolation" : ""));
    film.forEach((panel, k) => {
      const [picture, cloud] = [panels.children[k], clouds[k]];
      picture.lastChild.innerHTML = (cloud ? marks(cloud, i) : "") + panel.frames[i];
      picture.setAttribute("aria-label", panel.alts[i] + (cloud ? ` ${cloud.alts[i]}` : ""));
    });
    numbers.querySelectorAll("dd").forEach((number, k) => (number.textContent = counts[k].values[i]));
  }

  let timer;
  function report() {
    clearTimeout(timer);
    model.set("index", input.valueAsNumber);
    model.save_changes();
  }
  input.addEventListener("input", () => {
    show();
    clearTimeout(timer);
    timer = setTimeout(report, REST);
  });
  input.addEventListener("pointerup", report);

  for (const part of PARTS) model.on(`change:${part}`, build);
  build();
  return () => {
    clearTimeout(timer);
    for (const part of PARTS) model.off(`change:${part}`, build);
  };
}
