"""300 phones join, vote and draw, beside a bare Starlette broadcast. On loopback only.

    python -m tests.benchmarks.room

Exits with 1 if a target is missed.
"""

import asyncio
import random
import sys
import threading
import time
from collections import Counter
from statistics import median

import psutil

from mvlesson.serve import allow_open_files
from tests import harness
from tests.benchmarks.interaction import MOVES, WATCH, drag, presses
from tests.room.people import GROWER, Lecturer, Phone, leave, question, room

PHONES, ROUNDS, DRAGS = 300, 15, 3
BARE = (sys.executable, "-m", "tests.benchmarks.bare_room")
LETTERS = random.Random(1)


class Class:
    async def arrive(self, server, base, key):
        self.base, self.server, self.wrong = base, psutil.Process(server.pid), 0
        self.lecturer = await Lecturer().join(base, key)
        self.empty = self.server.memory_info().rss
        self.phones = await asyncio.gather(*(Phone().join(base) for _ in range(PHONES)))
        return self

    def megabytes_each(self):
        return (self.server.memory_info().rss - self.empty) / PHONES / 1e6

    async def tally(self):
        """Seconds from the lecturer's key until the projector says that all have voted."""

        async def answer(phone, old):
            await phone.until(lambda state: state["ballot"] not in ("", old))
            await vote(phone)

        answers = asyncio.gather(*(answer(phone, phone.state["ballot"]) for phone in self.phones))
        start = time.perf_counter()
        await self.lecturer.do(**question())
        await self.lecturer.until(lambda state: state["count"] == f"{PHONES} voted")
        took = time.perf_counter() - start
        await answers
        return took

    async def check_votes(self):
        """A tenth drop, return and vote again. The histogram must be the phones' own last taps."""

        async def drop_and_return(phone):
            phone.socket.transport.abort()
            await vote(await phone.join(self.base))

        await asyncio.gather(*map(drop_and_return, LETTERS.sample(self.phones, PHONES // 10)))
        await self.lecturer.move("results")
        await asyncio.gather(*(phone.sees("closed") for phone in self.phones))
        meant = Counter(phone.meant for phone in self.phones)
        shown = zip("ABCD", self.lecturer.counts(), strict=True)
        self.wrong += sum(abs(meant[letter] - int(count)) for letter, count in shown)

    async def draw(self):
        """Seconds until every phone has its sample. The projector must count what they are told."""

        async def all_see(words):
            return await asyncio.gather(*(phone.sees(words) for phone in self.phones))

        start = time.perf_counter()
        await self.lecturer.do(do="draw", id="s", **GROWER)
        self.wrong += PHONES - len(set(await all_see("Your own sample")))
        took = time.perf_counter() - start
        for step, words in [("means", "Find it"), ("truth", "the true mean")]:
            await self.lecturer.move(step)
            told = await all_see(words)
        covered = sum("Yours covered" in each for each in told)
        self.wrong += self.lecturer.counts() != [f"{covered} of {PHONES}"]
        await self.lecturer.move("new")
        await all_see("Your one new case")
        return took


async def vote(phone):
    phone.said.clear()
    phone.meant = LETTERS.choice("ABCD")
    await phone.vote(phone.meant)


async def compare(ours, bare):
    times = []
    for _ in range(ROUNDS):
        times.append((await bare.tally(), await ours.tally()))
        await ours.check_votes()
        await asyncio.sleep(0.5)
    return *map(median, zip(*times, strict=True)), median([await ours.draw() for _ in range(3)])


async def keep_busy(ours, stop):
    while not stop.is_set():
        await ours.tally()
        await ours.check_votes()
        await ours.draw()


def lecture(page):
    """The pictures seen in a drag of x₀, and the wait for one that Python must draw."""
    thumb = page.get_by_role("slider", name="x₀").first
    seen = median(drag(page, thumb, thumb)[0] for _ in range(DRAGS))
    return seen, presses(page, page.get_by_role("button", name="Draw again").first, "Enter", DRAGS)


def main():
    allow_open_files()
    loop, stop = asyncio.new_event_loop(), threading.Event()
    threading.Thread(target=loop.run_forever, daemon=True).start()

    def start(work):
        return asyncio.run_coroutine_threadsafe(work, loop)

    with room() as course, harness.running(BARE) as peer, harness.chromium() as browser:
        server, base, key = course
        harness.wait_until_idle(server)
        page = browser.new_page()
        page.request.post(f"{base}/key", data=key)  # so that the first page is the live notebook
        harness.load(page, f"{base}/new-observation/#key={key}")
        page.evaluate(WATCH, ".mv-scrubber")
        seen_alone, wait_alone = lecture(page)

        ours, bare = (start(Class().arrive(*each)).result() for each in (course, (*peer, "")))
        bare_time, our_time, drawing = start(compare(ours, bare)).result()
        memory, bare_memory = ours.megabytes_each(), bare.megabytes_each()
        busy = start(keep_busy(ours, stop))
        seen, wait = lecture(page)
        stop.set()
        busy.result()
        start(leave()).result()

    ratio = our_time / bare_time
    print(f"{PHONES} phones. Votes or samples lost or counted twice: {ours.wrong} (target: 0)")
    print(f"tally: {our_time:.3f} s, against {bare_time:.3f}: {ratio:.2f} times (target: 2)")
    print(f"memory a phone: {memory:.3f} MB, against {bare_memory:.3f} (target: 0.1)")
    print(f"every phone has its sample in {drawing:.2f} s")
    print(f"pictures in a {MOVES}-move drag: {seen}, against {seen_alone} alone (target: 90%)")
    print(f"Draw again: {wait:.0f} ms, against {wait_alone:.0f} alone")
    return bool(ours.wrong or ratio > 2 or memory > 0.1 or seen < 0.9 * seen_alone)


if __name__ == "__main__":
    sys.exit(main())
