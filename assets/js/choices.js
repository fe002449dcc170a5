// A lesson's multiple-choice answers last as long as the tab, through a reload or the Back button.

const KEY = `mvlesson-choices:${location.pathname}`;
const radiosOf = (question) => [...question.querySelectorAll(".mv-option input")];
const restored = new WeakSet();
let chosen = {};
try {
  chosen = JSON.parse(sessionStorage.getItem(KEY)) ?? {};
} catch {} // storage is switched off

function keep({ target }) {
  const question = target.closest?.(".mv-question:has(.mv-option :checked)");
  if (!question) return;
  const radios = radiosOf(question);
  chosen[radios[0].name] = [radios.findIndex((radio) => radio.checked), question.querySelector(".mv-check").open];
  try {
    sessionStorage.setItem(KEY, JSON.stringify(chosen));
  } catch {}
}

function restore() {
  for (const check of document.querySelectorAll(".mv-check")) {
    const radios = restored.has(check) ? [] : radiosOf(check.closest(".mv-question"));
    const [option, open] = chosen[radios[0]?.name] ?? [];
    if (radios[option]) [radios[option].checked, check.open] = [true, open];
    restored.add(check);
  }
}

for (const type of ["change", "toggle"]) document.addEventListener(type, keep, { capture: true });
if (Object.keys(chosen).length) new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
