"""The lecturer's wait while a class presses +1,000, and what a press sends. On loopback only.

    python -m tests.benchmarks.lecture

Every student has samples of their own, so no result can be shared. A lecturer at the server's own
computer presses in the middle of the class's half second of presses. One at another computer, as
behind a proxy, presses just after the whole class has pressed at once. Exits with 1 if a target is
missed.
"""

import asyncio
import sys
import time
from itertools import count
from statistics import median

from tests import harness
from tests.benchmarks import peers
from tests.visitors import Visitor, leave

STUDENTS, ROUNDS, TIMES_AS_LONG = 30, 3, 5
SEEDS = count(1)
LABS = [
    ("straight-line", 0),
    ("straight-line", 1),
    ("mean-response", 0),
    ("mean-response", 1),
    ("new-observation", 0),
]


async def arrive(address, lab, local):
    visitor = await Visitor().arrive(address, local=local)
    visitor.buttons, visitor.count, visitor.seed = visitor.widgets('"most":')[lab], 25, next(SEEDS)
    return visitor


async def press(visitor, more, after=0):
    """Seconds from the press to the picture."""
    await asyncio.sleep(after)
    start = time.perf_counter()
    visitor.count += more
    receipt = await visitor.tell(visitor.buttons, count=visitor.count, seed=visitor.seed)
    await visitor.picture()
    waited = time.perf_counter() - start
    await receipt
    await visitor.settle(0.3)
    return waited


async def in_class(lecturer, students, spread, after):
    """The lecturer's wait, and the longest of the students'."""
    theirs = (press(student, 1000, spread * k / STUDENTS) for k, student in enumerate(students))
    *waits, own = await asyncio.gather(*theirs, press(lecturer, 25, after))
    return own, max(waits)


async def measure(address, lab):
    visitors = await asyncio.gather(*(arrive(address, lab, k == 0) for k in range(STUDENTS + 2)))
    here, elsewhere, *students = visitors
    await asyncio.gather(press(here, 1000), press(elsewhere, 1000))
    before = here.socket.received
    await press(here, 1)
    size, rounds = here.socket.received - before, []
    for _ in range(ROUNDS):
        alone = await press(here, 25)
        amid, _ = await in_class(here, students, spread=0.5, after=0.25)
        rounds.append((alone, amid, *await in_class(elsewhere, students, spread=0, after=0)))
    await leave(visitors)
    return size, *map(median, zip(*rounds, strict=True))


def main():
    ratios = []
    print(f"Medians of {ROUNDS}. The target for each ratio to alone is {TIMES_AS_LONG}.")
    print("lab                 +1 sends   alone  at the server  elsewhere  slowest student")
    with harness.running(peers.command(*{f"/{slug}/" for slug, _ in LABS})) as (server, base):
        harness.wait_until_idle(server)
        for slug, lab in LABS:
            size, alone, *waits, slowest = asyncio.run(measure(f"{base}/{slug}/", lab))
            ratios += [wait / alone for wait in waits]
            print(
                f"{slug:16}{lab + 1:2}{size / 1e3:7.1f} kB{alone * 1e3:5.0f} ms"
                f"{ratios[-2]:15.1f}{ratios[-1]:11.1f}{slowest:15.2f} s",
                flush=True,
            )
    return max(ratios) > TIMES_AS_LONG


if __name__ == "__main__":
    sys.exit(main())
