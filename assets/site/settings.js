// The static site's own controls. Each takes a description from mvlesson/serve/settings.py and
// `choose(k)`, and gives its elements and a function that shows setting k.

const named = (label) => element("span", { innerHTML: label });

const CONTROLS = {
  menu({ label, names }, choose) {
    const menu = element("select", { onchange: () => choose(menu.selectedIndex) }, ...names.map((name) => new Option(name)));
    return [[element("label", {}, named(label), menu)], (k) => (menu.selectedIndex = k)];
  },

  tick({ label }, choose) {
    const box = element("input", { type: "checkbox", onchange: () => choose(Number(box.checked)) });
    return [[element("label", {}, box, named(label))], (k) => (box.checked = k === 1)];
  },

  slider({ label, names }, choose) {
    const thumb = element("input", { type: "range", max: names.length - 1, oninput: () => choose(thumb.valueAsNumber) });
    const value = element("b", { ariaHidden: true });
    value.style.minWidth = `${Math.max(...names.map((name) => name.length))}ch`;
    function show(k) {
      [thumb.value, value.textContent] = [k, names[k]];
      thumb.setAttribute("aria-valuetext", names[k]);
    }
    return [[element("label", {}, named(label), thumb), value], show];
  },

  again({ label, names }, choose) {
    let now;
    return [[button(() => choose((now + 1) % names.length), named(label))], (k) => (now = k)];
  },

  // Only some totals are drawn. A button leads to the next of its own, and says how many that adds.
  draws({ label, names, rungs, steps }, choose) {
    let count, seed;
    const place = (...setting) => names.findIndex((name) => String(name) === String(setting));
    const next = (totals) => totals.find((total) => total > count);
    const adders = rungs.map((totals) => button(() => choose(place(next(totals), seed))));
    const again = button(() => choose(Math.max(place(count, seed + 1), place(count, 0))), "Draw again");
    function show(k) {
      [count, seed] = names[k];
      adders.forEach((adder, j) => {
        const more = next(rungs[j]) - count;
        adder.disabled = !more;
        adder.textContent = `+${(more || steps[j]).toLocaleString("en")}`;
      });
    }
    return [[named(label), ...adders, again], show];
  },
};
