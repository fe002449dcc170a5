"""300 visitors open a lesson together, and then check answers while they vote. On loopback only.

    python -m tests.benchmarks.classroom

The peers are Starlette's own static files, which hold the very bytes that the course sends, and a
bare Starlette broadcast. Exits with 1 if a target is missed.
"""

import asyncio
import itertools
import json
import multiprocessing
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import psutil
from bs4 import BeautifulSoup

from mvlesson.serve.network import allow_open_files
from tests import harness, visitors
from tests.benchmarks.room import BARE, PHONES, Class
from tests.room.people import leave, room

LESSON, ROUNDS, TALLIES = "/new-observation/", 5, 15
FILES = (sys.executable, "-m", "tests.benchmarks.bare_files")


def opening_paths(base):
    """The page, and all that a phone's browser fetches to open it."""
    with harness.chromium() as browser:
        page, asked = browser.new_page(viewport={"width": 390, "height": 800}), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(base + LESSON, wait_until="networkidle")
    return [urlsplit(address).path for address in asked if address.startswith(base)]


async def copy(base, paths, folder):
    connection = await visitors.Connection().open(base)
    for path in paths:
        file = Path(folder, path[1:], "index.html" if path.endswith("/") else "")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(await connection.ask(path))
    connection.writer.close()


async def opening(server, base, paths):
    """Seconds until all have everything, and the server's size in MB with all still connected."""
    start = time.perf_counter()
    arrived = await asyncio.gather(*(visitors.arrive(base, paths) for _ in range(PHONES)))
    took, size = time.perf_counter() - start, size_of(server)
    for connection in itertools.chain(*arrived):
        connection.writer.close()
    await asyncio.sleep(1)
    return took, size


def size_of(server):
    return psutil.Process(server.pid).memory_info().rss / 1e6


def keep_checking(base, stop, marked, wrong):
    """Every visitor checks answers of their own without a pause: the lesson's, and in practice."""
    html = BeautifulSoup(visitors.light_page(base + LESSON), "html.parser")
    form = json.loads(html.select_one("[data-form]")["data-form"])
    asked = [
        (LESSON, form["factory"], form["args"], form["args"][0], ""),
        ("/practice/", visitors.PRACTICE, [], "h0", "?problem=plug-in"),
    ]

    async def student(k):
        path, factory, args, part, address = asked[k % 2]
        connection = await visitors.Connection().open(base)
        for turn in itertools.takewhile(lambda _: not stop.is_set(), itertools.count()):
            typed = {part: f"{turn}.{k:03}"}
            request = {"action": "check", "on": part, "address": address, "typed": typed}
            reply = await connection.post(path, visitors.message(factory, args, str(k), **request))
            marked.value += 1
            wrong.value += bool(reply["trouble"]) or reply["notes"]["checked"] != typed
        connection.writer.close()

    async def everyone():
        await asyncio.gather(*map(student, range(PHONES)))

    asyncio.run(everyone())


async def voting(course, peer):
    """The checks come from another process, so that reading their replies delays no tally."""
    ours, bare = await Class().arrive(*course), await Class().arrive(*peer, "")
    apart = multiprocessing.get_context("spawn")
    stop, marked, wrong = apart.Event(), apart.Value("i"), apart.Value("i")
    checking = apart.Process(target=keep_checking, args=(course[1], stop, marked, wrong))
    checking.start()
    while checking.is_alive() and marked.value < PHONES:
        await asyncio.sleep(0.1)
    times, before, start = [], marked.value, time.perf_counter()
    for _ in range(TALLIES):
        times.append((await bare.tally(), await ours.tally()))
        await ours.check_votes()
        await asyncio.sleep(0.5)
    rate = (marked.value - before) / (time.perf_counter() - start)
    stop.set()
    await asyncio.to_thread(checking.join)
    await leave()
    assert checking.exitcode == 0
    return *map(median, zip(*times, strict=True)), ours.wrong, wrong.value, rate


def main():
    allow_open_files()  # for the visitors' ends of the connections
    with (
        room(course=harness.LAZY_COURSE, preexec_fn=harness.as_on_macos) as course,
        tempfile.TemporaryDirectory() as folder,
    ):
        server, base, _ = course
        for path in (LESSON, "/practice/"):
            visitors.light_page(base + path)
        visitors.post(base + "/practice/", visitors.CHECK)  # so that all has started
        paths = opening_paths(base)
        asyncio.run(copy(base, paths, folder))
        with harness.running([*FILES, folder]) as peer:
            empty, ours, theirs = size_of(server), [], []
            for _ in range(ROUNDS):
                theirs.append(asyncio.run(opening(*peer, paths)))
                ours.append(asyncio.run(opening(server, base, paths)))
        with harness.running(BARE) as peer:
            bare_tally, tally, lost, wrong, rate = asyncio.run(voting(course, peer))

    took, bare_took = (median(seconds for seconds, _ in each) for each in (ours, theirs))
    memory = (max(size for _, size in ours) - empty) / PHONES
    opens, counts = took / bare_took, tally / bare_tally
    print(f"{PHONES} visitors open {LESSON}, in {len(paths)} requests each")
    print(f"all served: {took:.2f} s, against {bare_took:.2f}: {opens:.2f} times (target: 2)")
    print(f"memory a visitor: {memory:.3f} MB (target: 0.1)")
    print(f"While they all check answers, {rate:.0f} a second, of which {wrong} failed (target: 0)")
    print(f"votes lost or counted twice: {lost} (target: 0)")
    print(f"tally: {tally:.3f} s, against {bare_tally:.3f}: {counts:.2f} times (target: 2)")
    return bool(opens > 2 or memory > 0.1 or lost or wrong or counts > 2)


if __name__ == "__main__":
    sys.exit(main())
