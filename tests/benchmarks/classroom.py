"""A class on one laptop, beside an empty notebook. Bounded, and on loopback only.

python -m tests.benchmarks.classroom

The empty notebook is served twice: by marimo as it comes, and by the course's own server.
The course's server starts with macOS's limit of 256 open files.
"""

import asyncio
import re
import sys
import time

import psutil

from mvlesson.course import LESSONS
from mvlesson.serve import allow_open_files
from tests import harness
from tests.benchmarks import peers
from tests.visitors import leave, together

ARRIVING, STAYING, ROUNDS = 30, 100, 5
TIMED = [LESSONS[number - 1] for number in (1, 3, 6)]  # the heaviest two, and the course's heart


def first_output(browser, address, selector):
    """Seconds until it shows in a new browser profile, and the files that it fetched."""
    page, files = browser.new_page(), []
    page.on("request", lambda r: "/assets/" in r.url and files.append(r.url))
    start = time.perf_counter()
    page.goto(address, wait_until="commit")
    page.locator(selector).first.wait_for(state="attached")
    took = time.perf_counter() - start
    page.wait_for_timeout(1000)
    page.close()
    return took, files


async def move_x0(visitor, index):
    """Rest the worked example's thumb there, and return the dose that the working shows."""
    await (await visitor.tell(visitor.widgets("in the worked example")[0], index=index))
    said = await visitor.until("The exact working at")
    return float(re.search(r"working at x₀ = \(1, (\S+)\)", said)[1].replace("−", "-"))


async def opening(address, files):
    start = time.perf_counter()
    visitors = await together(address, ARRIVING, files)
    took = time.perf_counter() - start
    await leave(visitors, linger=2)
    return took


async def lecture(address, server):
    """Three classes in turn. Each visitor asks for doses of their own, and must get those."""
    memory = psutil.Process(server.pid).memory_info
    before = memory().rss
    for number in range(1, 4):
        visitors = await together(address, STAYING)
        for turn in range(ROUNDS):
            wanted = [(k + 7 * turn) % 40 for k in range(STAYING)]
            shown = await asyncio.gather(*map(move_x0, visitors, wanted))
            assert shown == [round(index / 10 - 3, 1) for index in wanted]
        grown = (memory().rss - before) / 1e6
        print(
            f"class {number}: no error or mix-up; {grown / STAYING:.1f} MB a visitor (target: 12)"
        )
        await leave(visitors, linger=5)


def report(title, times):
    print(f"\n{title}: seconds, and the ratios to the two empty notebooks (target: 1.5)")
    for name, took in times.items():
        ratios = (took / times[peer] for peer in ("empty, marimo", "empty, ours"))
        print("{:14}{:6.1f}{:7.2f}{:7.2f}".format(name, took, *ratios))


def main():
    allow_open_files()  # for the visitors' ends of the connections
    port = str(harness.free_port())
    stock = [sys.executable, "-u", "-m", "marimo", "run", peers.EMPTY, "--headless", "-p", port]
    course = peers.command(*(page.address for page in TIMED))
    with (
        harness.running(stock),
        harness.running(course, preexec_fn=harness.as_on_macos) as (server, base),
    ):
        harness.wait_until_idle(server)
        asyncio.run(lecture(base + "/mean-response/", server))

        pages = {"empty, marimo": f"http://127.0.0.1:{port}/", "empty, ours": base + "/empty/"}
        pages |= {f"lesson {page.number}": base + page.address for page in TIMED}
        firsts, files = {}, {}
        with harness.chromium() as browser:
            for name, address in pages.items():
                selector = "#value" if "empty" in name else ".mv-panels [role=img]"
                firsts[name], files[name] = first_output(browser, address, selector)
        report("First picture or output", firsts)
        crowds = {name: asyncio.run(opening(pages[name], files[name])) for name in pages}
        report(f"{ARRIVING} arriving together, all served", crowds)


if __name__ == "__main__":
    main()
