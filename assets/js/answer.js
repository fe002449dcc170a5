// A box for one answer. `sends` comes from enter.js.

const drafts = new WeakMap(); // what is in each box, for when marimo draws it again

function render({ model, el }) {
  const { label, example, rows, shape, options, button, longest } = model.get("form");
  const form = Object.assign(document.createElement("form"), { className: "mv-entry" });
  el.replaceChildren(form);
  if (options.length) {
    const choices = options.map(([, html]) => `<label><input type="radio" name="answer">${html}</label>`);
    form.innerHTML = `<div role="radiogroup">${choices.join("")}</div>`;
    form.querySelectorAll("input").forEach((radio, i) => (radio.value = options[i][0]));
  } else {
    form.innerHTML = `<textarea name="answer" spellcheck="false" autocapitalize="off" autocorrect="off"
      autocomplete="off"></textarea>`;
    Object.assign(form.firstChild, { placeholder: `like ${example}`, rows });
    form.firstChild.style.setProperty("--rows", rows);
    form.firstChild.dataset.shape = shape;
  }
  form.firstChild.setAttribute("aria-label", label);
  if (button) form.insertAdjacentHTML("beforeend", "<button>Check</button>");

  const field = form.elements.answer;
  const sendable = () => field.value.slice(0, longest + 1); // enough for Python to refuse it
  const showEdited = () =>
    el.getRootNode().host?.toggleAttribute("data-edited", sendable() !== (model.get("typed") ?? ""));
  field.value = drafts.get(model) ?? model.get("typed") ?? "";

  function send() {
    model.set("typed", sendable());
    model.save_changes();
    showEdited();
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  form.addEventListener("input", () => {
    drafts.set(model, field.value);
    showEdited();
  });
  if (!button) form.addEventListener("change", send);
  form.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Page")) event.stopPropagation(); // or arrows would turn the slide
    if (sends(event)) {
      event.preventDefault();
      send();
    }
  });
}

export default { render };
