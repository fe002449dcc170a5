// A lesson's typed questions and listings, on the browser's Python. It is fetched when first used.

const RUN_LIMIT = 20; // seconds
let meddled = false; // whether a student's own code has run there

async function mark(recipe, request) {
  if (meddled) python.stop(); // it may have changed what marking relies on
  meddled = false;
  return python.carrier("mvlesson.practice.pages.question:from_recipe", recipe)(request);
}

customElements.define("mv-question-box", class extends HTMLElement {
  connectedCallback() {
    const { recipe, ...settings } = JSON.parse(this.dataset.form);
    this.end = startForm(this, settings, (request) => mark(recipe, request));
    this.addEventListener("input", () => mark(recipe, { action: "open" }), { once: true }); // a head start
  }

  disconnectedCallback() {
    this.end();
  }
});

// The program comes only from the page and from what was typed in this browser, never from a link.
customElements.define("mv-runnable", class extends HTMLElement {
  connectedCallback() {
    const [listing, { id }] = [this.closest(".mv-listing"), this.dataset];
    const original = listing.querySelector("code").textContent.trimEnd();
    const [said, output] = [element("pre", { className: "mv-fault", role: "alert" }), element("pre", { className: "mv-printed", role: "status" })];
    const shelf = kept(`${location.pathname}:listing:`, (words) => (said.textContent = words), false);
    const work = shelf.read(id);
    const box = element("textarea", { value: work.typed.code ?? original, wrap: "off", spellcheck: false });
    for (const off of ["autocapitalize", "autocorrect", "autocomplete"]) box.setAttribute(off, "off");
    box.setAttribute("aria-label", "The program");

    function edit() {
      listing.classList.add("mv-editing");
      box.rows = box.value.split("\n").length + 1;
    }

    function change() {
      work.typed.code = box.value;
      shelf.write(id, work);
      output.classList.add("mv-earlier");
      edit();
    }

    async function run() {
      [go.hidden, halt.hidden, said.textContent, meddled] = [true, false, "", true];
      const code = box.value;
      const stopped = () => ["", `It was stopped. A program may run for up to ${RUN_LIMIT} seconds.`];
      const options = { everything: true, limit: RUN_LIMIT * 1000, again: false };
      const [printed, fault] = await python.call("mvlesson.programs:tried", [code], options).catch(stopped);
      [output.textContent, said.textContent] = [printed || (fault ? "" : "It printed nothing."), fault];
      output.classList.toggle("mv-earlier", box.value !== code);
      [go.hidden, halt.hidden] = [false, true];
    }

    const [go, halt] = [button(run, "Run"), Object.assign(button(python.stop, "Stop"), { hidden: true })];
    const again = button(() => box.value !== original && confirm("Discard your changes?") && change((box.value = original)), "Start again");
    box.oninput = change;
    box.onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && !go.hidden && run();
    this.replaceChildren(
      element("div", { className: "mv-buttons mv-to-edit" }, button(() => (edit(), box.focus()), "Edit and run")),
      element("div", { className: "mv-editor" }, box, element("div", { className: "mv-buttons" }, go, halt, again), output, said),
    );
    if (box.value !== original) edit();
  }
});
