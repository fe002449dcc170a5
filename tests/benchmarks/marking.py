"""Marking one answer, against marimo's own round trip in the same run.

    python -m tests.benchmarks.marking

The round trip is from a key press on a slider to the new text, in a notebook that does nothing
else. Exits with 1 if any answer takes longer than that.
"""

import json
import statistics
import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from sympy.core.cache import clear_cache

from mvlesson.exact import rational
from mvlesson.exact.line import LINE
from mvlesson.practice import WORKED, Part, Problem, check
from tests import harness
from tests.benchmarks import peers

HERE = Path(__file__).parent
ROUNDS = 7

GIVENS = {"n": 12, "xbar": 5, "Sxx": 42, "SSE": 71, "fitted": 26.175, "x_at": 7.5, "t": 2.228}
PARTS = (Part("h0", ""), Part("prediction_interval", ""))
INTERVAL = Problem("line", "", "", {k: rational(v) for k, v in GIVENS.items()}, LINE, PARTS)

TIMER = """() => new Promise((done) => {
    const shown = () => document.querySelector("#value")?.textContent;
    const [before, start] = [shown(), performance.now()];
    const watch = new MutationObserver(() => {
        if (shown() === before) return;
        watch.disconnect();
        done(performance.now() - start);
    });
    watch.observe(document.body, { subtree: true, childList: true, characterData: true });
    window.thumb.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
})"""


def round_trip():
    """The median, in milliseconds, timed inside the page."""
    with peers.serving(peers.EMPTY) as address, harness.chromium() as browser:
        page = browser.new_page()
        page.goto(address)
        page.locator("#value").wait_for(timeout=90_000)
        page.get_by_role("slider").evaluate("thumb => { window.thumb = thumb }")
        times = []
        for _ in range(40):
            page.wait_for_timeout(150)
            times.append(page.evaluate(TIMER))
        return statistics.median(times[10:])


def answers():
    samples = HERE.parent / "practice" / "typed_answers.jsonl"
    for row in map(json.loads, samples.read_text(encoding="utf-8").splitlines()):
        kind = "formulas" if row["problem"] == "formulas" else f"values, {row['verdict']}"
        yield kind, (row["problem"], row["part"], row["typed"])
    yield "carried", ("plug-in", "prediction_cov", "1.5E/5", {"df": "5", "h0": "0.5"})
    yield "an interval from rounded steps", (INTERVAL, "prediction_interval", "26.2 ± 2.23*2.96")
    yield "an interval with a mistake", (INTERVAL, "prediction_interval", "26.2 ± 2.23*1.28")
    yield "an interval with no known cause", (INTERVAL, "prediction_interval", "26.2 ± 6.1")


def milliseconds(arguments):
    times = []
    for _ in range(ROUNDS):
        problem = replace(WORKED.get(arguments[0], arguments[0]))  # with no slips worked out yet
        problem.working  # noqa: B018 (the page has this before it shows the question)
        clear_cache()
        start = time.perf_counter()
        check(problem, *arguments[1:])
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


if __name__ == "__main__":
    times = defaultdict(list)
    for kind, arguments in answers():
        times[kind].append(milliseconds(arguments))
    trip = round_trip()
    print(f"marimo's round trip: {trip:.1f} ms")
    print(f"{'answers':32}{'median ms':>10}{'slowest ms':>12}{'slowest / trip':>16}")
    for kind, each in times.items():
        print(f"{kind:32}{statistics.median(each):10.2f}{max(each):12.2f}{max(each) / trip:16.2f}")
    sys.exit(max(map(max, times.values())) > trip)
