"""Visitors take turns to have their cells run.

Python runs one thread at a time. Thirty that run together all finish late, and so does the
lecturer. So a visitor at the server's own computer goes first. Behind a proxy none stands out, so
among equals most turns go to the newest, who then need not wait for a crowd that came before.
Every fourth goes to the oldest, so that nobody is passed over for long.
"""

import asyncio
import threading
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import count

LONGEST = 0.2  # seconds. A longer job, such as a large fit, carries on beside the next turns.

Line = deque[tuple[threading.Event, threading.Event]]  # each visitor's "called" and "done"


class Turns:
    def __init__(self) -> None:
        self._local: Line = deque()
        self._others: Line = deque()
        self._waiting = threading.Semaphore(0)

    def __len__(self) -> int:
        return len(self._local) + len(self._others)

    @contextmanager
    def take(self, *, local: bool) -> Iterator[None]:
        called, done = threading.Event(), threading.Event()
        (self._local if local else self._others).append((called, done))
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
        for turn in count():
            self._waiting.acquire()
            try:
                self._catch_up(server)
            except RuntimeError:  # the server has stopped
                return
            line = self._local or self._others
            called, done = line.pop() if turn % 4 else line.popleft()
            called.set()
            done.wait(LONGEST)

    def _catch_up(self, server: asyncio.AbstractEventLoop) -> None:
        """Lets the server send the last turn's results, and read every request that has come."""
        seen = 0
        while seen < len(self):
            seen, idle = len(self), threading.Event()
            server.call_soon_threadsafe(server.call_later, 0.001, idle.set)
            idle.wait()


TURNS = Turns()
