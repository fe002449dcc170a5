"""How soon a slide turns, beside a page that only changes a word at each key.

    python -m tests.benchmarks.lecture

Every slide of three lessons is turned to once, with a pause on each. A turn lasts from the key
until the browser has drawn the next frame. Exits with 1 if the target is missed.
"""

import sys
from statistics import median, quantiles

from tests import harness

LESSONS = ("straight-line", "new-observation", "assumptions")
PAUSE = 500  # milliseconds on each slide
FRAME, FRAMES = 1000 / 60, 2
BARE = "<h1>0</h1><script>onkeydown = () => document.querySelector('h1').textContent++</script>"

# A message that is posted in a frame's callback arrives once that frame has been drawn.
WATCH = """() => {
    window.waits = [];
    addEventListener('keydown', ({timeStamp}) => requestAnimationFrame(() => {
        const {port1, port2} = new MessageChannel();
        port1.onmessage = () => waits.push(performance.now() - timeStamp);
        port2.postMessage(0);
    }), true);
}"""


def turns(page, count):
    """The milliseconds that each turn took."""
    page.evaluate(WATCH)
    for _ in range(count):
        page.wait_for_timeout(PAUSE)
        page.keyboard.press("ArrowRight")
    page.wait_for_function("count => waits.length === count", arg=count)
    return page.evaluate("waits")


def report(name, waits):
    """Gives the time within which 19 turns in 20 were drawn."""
    most = quantiles(waits, n=20, method="inclusive")[-1]
    print(f"{name:18}{len(waits):6}{median(waits):8.1f}{most:10.1f}{max(waits):9.1f}", flush=True)
    return most


def main():
    with (
        harness.running(harness.LAZY_COURSE) as (_, base),
        harness.chromium(harness.NO_GPU) as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        print("milliseconds       turns  median  19 in 20  slowest")
        page.set_content(BARE)
        bare, slowest = report("one word", turns(page, 40)), 0
        for lesson in LESSONS:
            page.goto(f"{base}/{lesson}/?view-as=slides")
            label = page.locator(".mv-shown").get_attribute("aria-label", timeout=harness.LOADING)
            slowest = max(slowest, report(lesson, turns(page, int(label.split()[-1]) - 1)))
    print(f"A turn takes {slowest / FRAME:.1f} frames (target: {FRAMES}), ", end="")
    print(f"and {slowest / bare:.1f} times as long as changing one word.")
    return slowest > FRAMES * FRAME


if __name__ == "__main__":
    sys.exit(main())
