// The controls of /your-data/. A visitor's names are only ever set as text, never as markup.

const labelled = (text, ...controls) =>
  element("label", { className: "mv-field" }, element("span", { title: text }, text), ...controls);

const group = (text, ...controls) =>
  element("div", { className: "mv-chips", role: "group", ariaLabel: text }, element("span", {}, text), ...controls);

// A box to paste into, and the examples.
function entry({ examples }, send) {
  const label = "Or paste cells from a spreadsheet, or regression output from R, Stata or statsmodels";
  const box = element("textarea", { placeholder: label, ariaLabel: label, spellcheck: false, rows: 4 });
  let timer;
  box.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => box.value.trim() && send({ pasted: box.value }), 500);
  };
  const buttons = examples.map((name) =>
    element("button", { type: "button", onclick: () => send({ example: name, when: Date.now() }) }, name),
  );
  return [box, group("Or try", ...buttons)];
}

// The formula's two sides, each as its summands, each as its tokens.
function summands(formula) {
  const sides = [[[]]];
  let depth = 0;
  const unbound = formula.replace(/^\s*cbind\((.*)\)\s*~/, "$1 ~");
  for (const [token] of unbound.matchAll(/`(?:[^`\\]|\\.)*`|[\p{L}\p{N}_.]+|./gu)) {
    depth += (token === "(") - (token === ")");
    if (token === "~") sides.push([[]]);
    else if (depth === 0 && "+,".includes(token)) sides.at(-1).push([]);
    else sides.at(-1).at(-1).push(token);
  }
  return [0, 1].map((side) => (sides[side] ?? []).filter((part) => !["", "1"].includes(part.join("").trim())));
}

// Buttons that add a column to the formula or take it out. The formula is the only state.
function chooser({ formula, columns }, send) {
  const box = element("input", { type: "text", value: formula, spellcheck: false, autocapitalize: "off" });
  const mentions = (part, column) => part.includes(column.spelling) || part.includes(`\`${column.name}\``);

  function toggle(column, side) {
    const before = summands(box.value);
    const after = before.map((parts) => parts.filter((part) => !mentions(part, column)));
    if (after[side].length === before[side].length) after[side].push([column.spelling]);
    const [left, right] = after.map((parts) => parts.map((part) => part.join("").trim()).join(" + "));
    box.value = `${left} ~ ${right || 1}`.trim();
    box.onchange();
  }
  const chips = [columns.filter((column) => column.numeric), columns].map((offered, side) =>
    offered.map((column) => {
      const button = element("button", { type: "button", onclick: () => toggle(column, side) }, column.name);
      return { column, button };
    }),
  );
  function mark() {
    summands(box.value).forEach((parts, side) => {
      for (const { column, button } of chips[side]) button.ariaPressed = parts.some((part) => mentions(part, column));
    });
  }
  box.onchange = () => (mark(), send({ formula: box.value }));
  mark();
  const [outcomes, predictors] = chips.map((side) => side.map(({ button }) => button));
  return [group("Outcomes", ...outcomes), group("Predictors", ...predictors), labelled("Formula", box)];
}

// A list, a box, or a box with a slider, for each field. Sends all their values, in order.
function fields({ fields }, send, before) {
  const values = [...(before.values ?? fields.map((field) => field.value))];
  return fields.map(({ label, options, stops, placeholder }, i) => {
    const control = options
      ? element("select", {}, ...options.map((option) => new Option(option, option)))
      : element("input", { type: "text", placeholder, spellcheck: false });
    Object.assign(control, { ariaLabel: label, value: placeholder ? "" : values[i] });
    function report() {
      values[i] = control.value;
      send({ values: [...values], changed: i, when: Date.now() });
      if (placeholder) control.value = "";
    }
    control.onchange = report;
    if (!stops) return labelled(label, control);

    const slider = element("input", { type: "range", max: stops.length - 1, ariaLabel: `${label} at x₀` });
    function follow() {
      const position = (text) => (isNaN(text) ? Date.parse(text) : Number(text));
      const next = stops.findIndex((stop) => position(stop) >= position(control.value));
      Object.assign(slider, { value: next < 0 ? slider.max : next, ariaValueText: control.value });
    }
    slider.oninput = () => (control.value = slider.ariaValueText = stops[slider.value]);
    slider.onchange = report;
    control.onchange = () => (follow(), report());
    follow();
    return labelled(label, control, slider);
  });
}

function render({ model, el }) {
  const spec = model.get("spec");
  const send = (entered) => (model.set("entered", entered), model.save_changes());
  const controls = { entry, chooser, fields }[spec.kind](spec, send, model.get("entered"));
  el.replaceChildren(element("div", { className: `mv-yours mv-yours-${spec.kind}` }, ...controls));
}

export default { render };
