// Swaps the pictures and numbers that Python has drawn, and reports where the thumb rests.

const REST = 120; // milliseconds without a move

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function render({ model, el }) {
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

  function build() {
    const film = model.get("film");
    if (!film.panels) return show();
    panels.innerHTML = film.panels
      .map((p) => `<svg viewBox="0 0 ${p.size.join(" ")}" role="img">${p.background}<g class="mv-frame"></g></svg>`)
      .join("");
    numbers.replaceChildren(
      ...film.numbers.map(({ name, kind, values }) => {
        const [item, number] = [element("div", kind), element("dd", "")];
        number.style.minWidth = `${Math.max(...values.map((text) => text.length)) * 0.9}ch`;
        item.append(element("dt", "", name), number);
        return item;
      }),
    );
    show();
  }

  function show() {
    const [i, film] = [input.valueAsNumber, model.get("film")];
    value.firstChild.textContent = `${track.symbol} = ${track.values[i]}`;
    value.classList.toggle("mv-outside", track.outside[i]);
    input.setAttribute("aria-valuetext", track.values[i] + (track.outside[i] ? ", extrapolation" : ""));
    film.panels?.forEach((panel, k) => {
      panels.children[k].lastChild.innerHTML = panel.frames[i];
      panels.children[k].setAttribute("aria-label", panel.alts[i]);
    });
    film.numbers?.forEach(({ values }, k) => (numbers.children[k].lastChild.textContent = values[i]));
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

  model.on("change:film", build);
  build();
  return () => {
    clearTimeout(timer);
    model.off("change:film", build);
  };
}

export default { render };
