// Buttons that add samples. Python is told the total, so a press that waits its turn is not lost.

function render({ model, el }) {
  const { what, start, steps, most } = model.get("setup");
  let [count, seed] = [model.get("count"), model.get("seed")]; // a reconnection winds the model back
  function tell(newCount, newSeed) {
    [count, seed] = [Math.min(newCount, most), newSeed];
    model.set("count", count);
    model.set("seed", seed);
    model.save_changes();
  }
  const button = (words, more, again) =>
    element("button", { type: "button", onclick: () => tell(count + more, seed + again) }, words);
  el.append(
    element(
      "div",
      { className: "mv-buttons", onreset: () => tell(start, 0) },
      element("span", {}, what),
      ...steps.map((more) => button(`+${more.toLocaleString("en")}`, more, 0)),
      button("Draw again", 0, 1),
    ),
  );
}

export default { render };
