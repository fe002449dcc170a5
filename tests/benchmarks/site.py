"""The static site's first and later marks, against bare Pyodide's boot in the same run.

    python -m tests.benchmarks.site

Each visit is a new browser profile, timed inside the page from the start of navigation.
Exits with 1 if a target is missed.
"""

import json
import sys
import tempfile
from pathlib import Path
from statistics import median

from mvlesson.course import ROOT, TOOLS
from mvlesson.site import cache, fetch, runtime, write_pages
from tests import harness

ROUNDS = 3

BARE_PAGE = """<script>
window.booted = new Promise((done) => {
  new Worker("worker.js", { type: "module" }).onmessage = () => done(performance.now());
});
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));"""

# A newcomer who answers the moment that the first problem is there.
NEWCOMER = """
const seen = (selector) => new Promise((done) => {
  const look = () => document.querySelector(selector) && done(performance.now());
  new MutationObserver(look).observe(document, { subtree: true, childList: true });
});
window.readable = seen("[data-do=check]").then(async () => {
  const check = document.querySelector("[data-do=check]");
  const box = document.getElementById(`box-${check.dataset.on}`);
  box.value = "7";
  box.dispatchEvent(new Event("input", { bubbles: true }));
  check.click();
  await document.fonts.ready;
  return performance.now();
});
window.marked = seen(".mv-feedback");
"""

MARK = """async ({ problem, part, typed }) => {
  const form = document.querySelector(".mv-form");
  const idle = () => new Promise((done) => {
    const watch = new MutationObserver(() => {
      if (form.ariaBusy === "false") done(watch.disconnect());
    });
    watch.observe(form, { attributeFilter: ["aria-busy"] });
  });
  if (location.search !== `?problem=${problem}`) {
    history.pushState(null, "", `?problem=${problem}`);
    dispatchEvent(new PopStateEvent("popstate"));
    await idle();
  }
  const box = document.getElementById(`box-${part}`);
  box.value = typed;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  const start = performance.now();
  document.querySelector(`[data-do=check][data-on=${part}]`).click();
  await idle();
  return performance.now() - start;
}"""


def write(folder):
    runtime.write_python(folder)
    write_pages(folder, TOOLS)
    with cache.opened() as kept:
        runtime._write(folder / "bare", fetch.pyodide(kept.downloads))
    (folder / "bare/index.html").write_text(BARE_PAGE)
    (folder / "bare/worker.js").write_text(BARE_WORKER)


def bare(browser, address):
    with browser.new_page() as page:
        page.goto(address + "/bare/")
        return page.evaluate("booted")


def visit(browser, address, answers):
    with browser.new_page() as page:
        sizes = []
        page.on("response", lambda r: r.url.startswith("http") and sizes.append(r.headers))
        page.add_init_script(NEWCOMER)
        page.goto(address + "/practice/")
        readable, marked = page.evaluate("Promise.all([readable, marked])")
        megabytes = sum(int(headers["content-length"]) for headers in sizes) / 1e6
        return megabytes, readable, marked, [page.evaluate(MARK, row) for row in answers]


if __name__ == "__main__":
    samples = (ROOT / "tests/practice/typed_answers.jsonl").read_text(encoding="utf-8")
    answers = [json.loads(line) for line in samples.splitlines()]
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch))
        with harness.files(scratch) as address, harness.chromium() as browser:
            rounds = [
                (bare(browser, address), *visit(browser, address, answers)) for _ in range(ROUNDS)
            ]
    *firsts, laters = zip(*rounds, strict=True)
    boot, megabytes, readable, marked = map(median, firsts)
    later = [median(times) for times in zip(*laters, strict=True)]
    print(f"Bare Pyodide boots in {boot:.0f} ms")
    figures = [
        ("MB up to the first mark", megabytes, 8.5),
        (f"First problem, {readable:.0f} ms, over the boot", readable / boot, 0.5),
        (f"First mark, {marked:.0f} ms, over the boot", marked / boot, 1.6),
        ("Later marks, median ms", median(later), 100),
        ("Later marks, slowest ms", max(later), 100),
    ]
    for name, figure, target in figures:
        print(f"{name:44}{figure:8.2f}   at most {target}")
    sys.exit(any(figure > target for _, figure, target in figures))
