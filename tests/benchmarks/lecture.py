"""The lecturer's wait while a class presses +1,000, and what a press sends. On loopback only.

    python -m tests.benchmarks.lecture

Every student has samples of their own, so no result can be shared. Exits with 1 if a target is
missed.
"""

import asyncio
import sys
import time
from itertools import count, islice
from statistics import median

from tests import harness
from tests.visitors import Visitor, leave

STUDENTS, ROUNDS, TIMES_AS_LONG = 30, 7, 5
SEEDS = count(1)
LABS = [
    ("straight-line", 0),
    ("straight-line", 1),
    ("mean-response", 0),
    ("mean-response", 1),
    ("new-observation", 0),
]


async def arrive(address, lab, seed):
    visitor = await Visitor().arrive(address)
    visitor.buttons, visitor.count, visitor.seed = visitor.widgets('"most":')[lab], 25, seed
    return visitor


async def press(visitor, more):
    visitor.count += more
    return await visitor.tell(visitor.buttons, count=visitor.count, seed=visitor.seed)


async def waits(lecturer, more, students=()):
    """Seconds to the lecturer's picture, asked for just after the students', and to their last."""
    start = time.perf_counter()
    sent = await asyncio.gather(*(press(student, 1000) for student in students))
    served = asyncio.gather(*(student.picture() for student in students))
    asked = time.perf_counter()
    sent.append(await press(lecturer, more))
    await lecturer.picture()
    waited = time.perf_counter() - asked
    await served
    last = time.perf_counter() - start
    await asyncio.gather(*sent, *(visitor.settle(0.5) for visitor in (lecturer, *students)))
    return waited, last


async def measure(address, lab):
    seeds = islice(SEEDS, STUDENTS + 1)
    lecturer, *students = await asyncio.gather(*(arrive(address, lab, seed) for seed in seeds))
    await waits(lecturer, 1000)
    before = lecturer.socket.received
    await waits(lecturer, 1)
    size = lecturer.socket.received - before
    rounds = [
        ((await waits(lecturer, 25))[0], *await waits(lecturer, 25, students))
        for _ in range(ROUNDS)
    ]
    await leave([lecturer, *students])
    return size, *map(median, zip(*rounds, strict=True))


def main():
    ratios = []
    print(f"Medians of {ROUNDS}. The target for the ratio is {TIMES_AS_LONG}.")
    print("lab                 +1 sends   alone  in class  ratio  last student")
    with harness.running() as (server, base):
        harness.wait_until_idle(server)
        for slug, lab in LABS:
            size, alone, busy, last = asyncio.run(measure(f"{base}/{slug}/", lab))
            ratios.append(busy / alone)
            print(
                f"{slug:16}{lab + 1:2}{size / 1e3:7.1f} kB{alone * 1e3:5.0f} ms{busy * 1e3:7.0f} ms"
                f"{ratios[-1]:7.1f}{last:12.2f} s",
                flush=True,
            )
    return max(ratios) > TIMES_AS_LONG


if __name__ == "__main__":
    sys.exit(main())
