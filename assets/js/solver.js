// The solver's form. Each kind of question has a sheet of its own, which lasts as long as the tab.

const KEY = "mvlesson.solver.1";
const ONE_ROW = ["x0", "fitted", "y0"];

function restored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null; // storage is switched off
  }
}

function render({ model, el }) {
  const { kinds, longest } = model.get("spec");
  const state = restored() ?? { kind: kinds[0].id, sheets: {} };
  const kind = () => kinds.find(({ id }) => id === state.kind);
  const blank = (typed = {}) => ({
    id: Date.now(),
    typed: { ...Object.fromEntries(kind().shown.map((name) => [name, ""])), ...typed },
  });
  const sheet = () => (state.sheets[state.kind] ??= blank());

  el.innerHTML = `
    <form class="mv-solver" novalidate>
      <fieldset class="mv-solver-kinds"><legend class="mv-label">What kind of question is it?</legend><div></div></fieldset>
      <div class="mv-label">What does it give? Leave the rest empty.</div>
      <div class="mv-solver-boxes"></div>
      <details class="mv-solver-more"><summary>It gives something else</summary><div></div></details>
      <div class="mv-solver-actions">
        <button class="mv-solver-go">Work it out</button>
        <button type="button" name="example">Load an example</button>
        <button type="button" name="clear">Clear</button>
        <button type="button" name="undo">Bring mine back</button>
      </div>
    </form>`;
  const form = el.querySelector("form");
  const [choices, boxes, more] = [".mv-solver-kinds div", ".mv-solver-boxes", ".mv-solver-more div"].map((part) =>
    form.querySelector(part),
  );

  function save(edited) {
    document.body.classList.toggle("mv-solver-edited", edited);
    try {
      sessionStorage.setItem(KEY, JSON.stringify(state));
    } catch {} // then the text lasts until the page is left
  }

  function ask() {
    // One character past the limit is enough for Python to refuse it.
    const texts = Object.entries(sheet().typed).map(([name, text]) => [name, text.slice(0, longest + 1)]);
    model.set("asked", { kind: state.kind, sheet: sheet().id, typed: Object.fromEntries(texts) });
    model.save_changes();
    save(false);
  }

  const named = (box) => [element("b", {}, box.symbol), " ", element("span", {}, box.words)];

  function field(box, text) {
    const tick = box.sort === "tick";
    const single = tick || ["number", "count", "level"].includes(box.sort);
    const input = element(single ? "input" : "textarea", { name: box.name, spellcheck: false });
    Object.assign(input, { autocapitalize: "off", autocomplete: "off", placeholder: box.like });
    Object.assign(input, tick ? { type: "checkbox", checked: !!text } : { value: text });
    if (!single) input.rows = box.sort === "list" ? 1 : box.like.split("\n").length;
    if (!single && !ONE_ROW.includes(box.name)) input.dataset.shape = "any";
    input.oninput = () => {
      sheet().typed[box.name] = tick ? (input.checked ? "yes" : "") : input.value;
      sheet().own = true;
      save(true);
    };
    input.onkeydown = (event) => {
      event.stopPropagation(); // marimo has short cuts of its own
      if (!sends(event)) return; // see enter.js
      event.preventDefault();
      form.requestSubmit();
    };
    const size = tick ? "mv-solver-tick" : single ? "" : "mv-solver-large";
    return element("label", { className: size }, element("span", {}, ...named(box)), input);
  }

  function add(names) {
    for (const name of names) sheet().typed[name] ??= "";
    more.parentElement.open = false;
    draw();
    form.elements[names[0]].focus();
    save(document.body.classList.contains("mv-solver-edited"));
  }

  function draw() {
    const { typed } = sheet();
    boxes.replaceChildren(...Object.entries(typed).map(([name, text]) => field(kind().boxes[name], text)));
    const others = Object.values(kind().boxes).filter(({ name }) => !(name in typed));
    more.replaceChildren(
      ...others.map((box) => element("button", { type: "button", onclick: () => add([box.name]) }, ...named(box))),
    );
    form.elements.undo.hidden = !sheet().replaced;
    flag();
  }

  function flag() {
    for (const input of boxes.querySelectorAll("[name]")) {
      input.ariaInvalid = model.get("faulty").includes(input.name);
    }
  }

  function turnTo(next) {
    state.sheets[state.kind] = next;
    draw();
    ask();
  }

  // The student's own text is kept behind whatever replaces it.
  function replace(typed) {
    const { replaced, ...current } = sheet();
    turnTo({ ...blank(typed), replaced: current.own ? current : replaced });
  }

  for (const { id, title, summary } of kinds) {
    const radio = element("input", { type: "radio", name: "kind", checked: id === state.kind });
    radio.onchange = () => {
      state.kind = id;
      turnTo(sheet());
    };
    choices.append(element("label", {}, radio, element("span", {}, ...named({ symbol: title, words: summary }))));
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    ask();
    form.querySelector(".mv-solver-go").scrollIntoView({ block: "center" }); // the result comes just below
  };
  form.elements.example.onclick = () => replace(kind().example);
  form.elements.clear.onclick = () => replace();
  form.elements.undo.onclick = () => {
    const { replaced, ...current } = sheet();
    turnTo({ ...replaced, replaced: current.own ? current : undefined });
    form.querySelector(".mv-solver-go").focus();
  };

  // The list of what is missing, further down the page, has buttons that add boxes.
  const offer = ({ target }) => target.matches(".mv-solver-offer") && add(target.value.split(" "));
  document.addEventListener("click", offer);
  model.on("change:faulty", flag);
  turnTo(sheet());
  return () => document.removeEventListener("click", offer);
}

export default { render };
