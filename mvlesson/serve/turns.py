"""Visitors take turns to have their cells run.

Python runs one thread at a time. Thirty that run together all finish late, and so does a lecturer
who comes just after them. So most turns go to the newest in the line, who need not wait for the
crowd. Every fourth goes to the oldest, so that nobody is passed over for long.
"""

import asyncio
import threading
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import cycle

LONGEST = 0.2  # seconds. A longer job, such as a large fit, carries on beside the next turns.


class Turns:
    def __init__(self, longest: float = LONGEST) -> None:
        self._line: deque[tuple[threading.Event, threading.Event]] = deque()
        self._waiting = threading.Semaphore(0)
        self._longest = longest

    @contextmanager
    def take(self) -> Iterator[None]:
        called, done = threading.Event(), threading.Event()
        self._line.append((called, done))
        self._waiting.release()
        try:
            called.wait()
            yield
        finally:
            done.set()

    @asynccontextmanager
    async def lifespan(self, app: object) -> AsyncIterator[None]:
        """Turns are called from when the server starts."""
        threading.Thread(target=self._call, args=[asyncio.get_running_loop()], daemon=True).start()
        yield

    def _call(self, server: asyncio.AbstractEventLoop) -> None:
        for next_in_line in cycle([self._line.popleft] + 3 * [self._line.pop]):
            self._waiting.acquire()
            seen = 0
            while seen < len(self._line):  # the server first sends results and reads requests
                seen = len(self._line)
                asyncio.run_coroutine_threadsafe(asyncio.sleep(0.001), server).result()
            called, done = next_in_line()
            called.set()
            done.wait(self._longest)


TURNS = Turns()
