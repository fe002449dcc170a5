// Starts a homework's form, for the learning system's learner or for the id that is typed.

const QUIET = 1500; // milliseconds without typing, after which a learning system is sent the drafts
const PAGES = "mvlesson.homework.page:";

const holder = document.querySelector("[data-homework]");
const { plan, identity, packaged, asking } = JSON.parse(holder.dataset.homework);
const system = packaged ? learningSystem() : null;
let stopForm = () => {};
let unsaved = ""; // the id of the notice that says so

// A form's work is kept by its address, so every way here must have the same one.
const path = packaged ? location.pathname : location.pathname.replace(/index\.html$/, "");
history.replaceState(null, "", path + (location.search.match(THEME)?.[0].replace("&", "?") ?? ""));
const WHO = `mvlesson-student:${path}`; // for this tab alone, so that the next person is asked

function show(settings, carry, report) {
  stopForm();
  stopForm = startForm(holder, settings, carry, report);
}

function askForId(before) {
  guarded(() => sessionStorage.removeItem(WHO));
  show({ id: "who", html: asking, eager: true }, carrier(`${PAGES}IdPage`), (student) => {
    guarded(() => sessionStorage.setItem(WHO, JSON.stringify(student)));
    queueMicrotask(() => work(student));
  });
  holder.querySelector("#alone").hidden = !packaged;
  holder.querySelector("#left").hidden = !before;
  holder.querySelector("#left b").textContent = before ?? "";
  holder.querySelector("#id").focus();
}

function work({ id, key }, launch = null) {
  const html = '<p class="mv-quiet mv-waiting">Loading your homework.</p>';
  show({ id: `${identity}-${key}`, html, routed: true, eager: true }, carrier(`${PAGES}HomeworkPage`, [plan, id, launch]), ({ settings, fits }) => {
    unsaved = !system.save(settings) ? "refused" : fits ? "" : "too-long";
    tellUnsaved();
  });
}

function tellUnsaved() {
  for (const notice of holder.querySelectorAll(".mv-unsaved")) notice.hidden = notice.id !== unsaved;
}

extras.push(({ ask, find, signal }) => {
  let timer;
  if (system) holder.addEventListener("input", () => (clearTimeout(timer), (timer = setTimeout(ask, QUIET, "keep"))), { signal });
  return { drawn: tellUnsaved, actions: { leave: () => askForId(find("student").textContent) } };
});

const remembered = guarded(() => JSON.parse(sessionStorage.getItem(WHO)));
if (system) {
  // A preview has other numbers, or it would give free tries. Each preview starts blank.
  const previewing = system.launch.mode === "browse";
  const id = previewing ? "(preview)" : system.student;
  work({ id, key: previewing ? `preview-${Date.now()}` : `learner-${encodeURIComponent(id)}` }, system.launch);
} else if (remembered) work(remembered);
else askForId();
