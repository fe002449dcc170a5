// Two boxes of numbers. Python reads them, and sends back its reason if it refuses them.

function render({ model, el }) {
  const columns = model.get("columns");
  const boxes = columns.map(({ label }) => `<label>${label}<input spellcheck="false" autocomplete="off"></label>`);
  el.innerHTML = `<form class="mv-points">${boxes.join("")}<button>Refit</button><p role="alert"></p></form>`;
  const form = el.firstChild;
  const inputs = [...form.querySelectorAll("input")];
  inputs.forEach((input, k) => {
    input.defaultValue = columns[k].start;
    input.value = model.get("typed")[k];
  });

  function send() {
    model.set("typed", inputs.map((input) => input.value.slice(0, model.get("longest") + 1)));
    model.save_changes();
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  // An arrow key moves the caret, and must not turn the slide.
  form.addEventListener("keydown", (event) => event.key.startsWith("Page") || event.stopPropagation());

  function reset({ target }) {
    if (!target.matches(".mv-reset") || !target.closest(".mv-lab").contains(el.getRootNode().host)) return;
    form.reset();
    send();
  }
  const showRefusal = () => (form.lastChild.textContent = model.get("refusal"));
  document.addEventListener("click", reset);
  model.on("change:refusal", showRefusal);
  showRefusal();
  return () => {
    document.removeEventListener("click", reset);
    model.off("change:refusal", showRefusal);
  };
}

export default { render };
