// A listing that can be edited and run. The program comes only from the page and from what was
// typed in this browser, never from a link.

import { button, element, part } from "../js/element.js";
import { kept } from "../js/storage.js";

const LIMIT = 20; // seconds
const STOPPED = "It was stopped.";
const TOO_LONG = `It was stopped. A program may run for up to ${LIMIT} seconds.`;

/** @param {HTMLElement} holder an `<mv-runnable>` @param {import("./host.js").Programs} programs */
export function mountListing(holder, programs) {
  const [listing, id] = [/** @type {Element} */ (holder.closest(".mv-listing")), String(holder.dataset.id)];
  const original = part("code", listing).textContent.trimEnd();
  const said = element("pre", { className: "mv-fault", role: "alert" });
  const output = element("pre", { className: "mv-printed", role: "status" });
  const shelf = kept(`${location.pathname}:listing:`, (words) => said.replaceChildren(words), false);
  const work = shelf.read(id);
  const box = element("textarea", { value: work.typed.code ?? original, wrap: "off", spellcheck: false });
  for (const off of ["autocapitalize", "autocorrect", "autocomplete"]) box.setAttribute(off, "off");
  box.setAttribute("aria-label", "The program");
  let running = new AbortController();

  function edit() {
    listing.classList.add("mv-editing");
    box.rows = box.value.split("\n").length + 1;
  }

  function begin() {
    edit();
    box.setSelectionRange(0, 0); // with the caret at the end, a narrow box scrolls to the right
    box.focus();
  }

  function change() {
    work.typed.code = box.value;
    shelf.write(id, work);
    output.classList.add("mv-earlier");
    edit();
  }

  function startAgain() {
    if (box.value === original || !confirm("Discard your changes?")) return;
    box.value = original;
    change();
  }

  async function run() {
    [go.hidden, halt.hidden, said.textContent] = [true, false, ""];
    const code = box.value;
    running = new AbortController();
    const failed = () => ["", running.signal.aborted ? STOPPED : TOO_LONG];
    const [printed, fault] = await programs.run(code, LIMIT, running.signal).catch(failed);
    [output.textContent, said.textContent] = [printed || (fault ? "" : "It printed nothing."), fault];
    output.classList.toggle("mv-earlier", box.value !== code);
    [go.hidden, halt.hidden] = [false, true];
  }

  const [go, halt] = [button(run, "Run"), button(() => running.abort(), "Stop")];
  halt.hidden = true;
  box.oninput = change;
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !go.hidden) run();
  });
  const buttons = element("div", { className: "mv-buttons" }, go, halt, button(startAgain, "Start again"));
  holder.replaceChildren(
    element("div", { className: "mv-buttons mv-to-edit" }, button(begin, "Edit and run")),
    element("div", { className: "mv-editor" }, box, buttons, output, said),
  );
  if (box.value !== original) edit();
}
