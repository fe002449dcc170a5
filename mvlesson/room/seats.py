"""Who is in the room: a random token for each phone, and nothing else about it."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

MOST_PHONES = 500
MOST_TABS = 4  # of one phone
KEPT = 10 * 60  # seconds for which a full room keeps the seat of a sleeping phone that took part
BURST, RATE = 30, 3  # a phone's messages: at once, and each second after that


class Refusal(Exception):
    """Its words are shown. The page tries again after `wait` seconds or, with none, when asked."""

    def __init__(self, why: str, wait: int | None = None) -> None:
        super().__init__(why)
        self.wait = wait


class Activity(Protocol):
    def holds(self, token: str) -> bool: ...
    def forget(self, token: str) -> None: ...


@dataclass(eq=False)
class Line:
    """One open page. Once `changed` is set, it is sent whatever differs from what it has."""

    changed: asyncio.Event = field(default_factory=asyncio.Event)
    heard: int = 0
    refusal: Refusal | None = None


@dataclass(eq=False)
class Seat:
    token: str
    lines: list[Line] = field(default_factory=list)
    seen: float = field(default_factory=time.monotonic)
    allowance: float = BURST

    def count_message(self) -> None:
        now = time.monotonic()
        self.allowance, self.seen = min(BURST, self.allowance + (now - self.seen) * RATE), now
        if self.allowance < 1:
            raise Refusal("That is too many taps at once. Wait a few seconds.", wait=3)
        self.allowance -= 1


class Seats:
    def __init__(self) -> None:
        self.awake = 0
        self._seats: dict[str, Seat] = {}

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._seats.values())

    @contextmanager
    def take(self, token: str, line: Line, activity: Activity | None) -> Iterator[Seat]:
        if token not in self._seats and len(self._seats) >= MOST_PHONES:
            self._free_one(activity)
        seat = self._seats.setdefault(token, Seat(token))
        seat.count_message()
        self.awake += not seat.lines
        seat.lines.append(line)
        for oldest in seat.lines[:-MOST_TABS]:  # most likely one that was cut without a word
            oldest.refusal = Refusal("The room is open in too many other tabs. Use one of those.")
            oldest.changed.set()
        try:
            yield seat
        finally:
            seat.lines.remove(line)
            self.awake -= not seat.lines

    def _free_one(self, activity: Activity | None) -> None:
        """A phone that loses its seat loses its vote too, so that it is never counted twice."""
        long_ago = time.monotonic() - KEPT
        away = [seat for seat in self if not seat.lines]
        free = [seat for seat in away if not (activity and activity.holds(seat.token))]
        if not (free := free or [seat for seat in away if seat.seen < long_ago]):
            why = f"The room is full: it takes {MOST_PHONES} phones. This page will keep trying."
            raise Refusal(why, wait=15)
        token = min(free, key=lambda seat: seat.seen).token
        del self._seats[token]
        if activity:
            activity.forget(token)
