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
BURST = 30  # messages that a phone may send at once
RATE = 3  # messages that it may send each second after those


class Refusal(Exception):
    """The page shows why, and tries again after `wait` seconds or, with none, when it is asked."""

    def __init__(self, why: str, wait: int | None = None) -> None:
        super().__init__(why)
        self.wait = wait


class Activity(Protocol):
    """A vote or the class's samples. It `holds` a phone that has taken part in it."""

    def holds(self, token: str) -> bool: ...
    def forget(self, token: str) -> None: ...


@dataclass(eq=False)
class Line:
    """One open page. Once `changed` is set, it is sent whatever differs from what it has."""

    changed: asyncio.Event = field(default_factory=asyncio.Event)
    heard: int = 0  # the number of the page's last message, which is sent back as a receipt
    refusal: Refusal | None = None


@dataclass(eq=False)
class Seat:
    """One phone, with a line for each of its open tabs."""

    token: str
    lines: list[Line] = field(default_factory=list)
    seen: float = field(default_factory=time.monotonic)
    allowance: float = BURST

    def count_message(self) -> None:
        """Spends one of the phone's allowance, which refills at RATE a second, up to BURST."""
        now = time.monotonic()
        self.allowance = min(BURST, self.allowance + (now - self.seen) * RATE)
        self.seen = now
        if self.allowance < 1:
            raise Refusal("That is too many taps at once. Wait a few seconds.", wait=3)
        self.allowance -= 1


class Seats:
    def __init__(self) -> None:
        self.awake = 0  # how many phones have a page open
        self._seats: dict[str, Seat] = {}

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._seats.values())

    @contextmanager
    def take(self, token: str, line: Line, activity: Activity | None) -> Iterator[Seat]:
        """Gives the phone's seat, with this line in it until the block ends."""
        if token not in self._seats and len(self._seats) >= MOST_PHONES:
            self._free_one(activity)
        seat = self._seats.setdefault(token, Seat(token))
        seat.count_message()
        if not seat.lines:
            self.awake += 1
        seat.lines.append(line)
        # The oldest lines go, since they have most likely been cut without our hearing of it.
        for oldest in seat.lines[:-MOST_TABS]:
            oldest.refusal = Refusal("The room is open in too many other tabs. Use one of those.")
            oldest.changed.set()
        try:
            yield seat
        finally:
            seat.lines.remove(line)
            if not seat.lines:
                self.awake -= 1

    def _free_one(self, activity: Activity | None) -> None:
        """Takes the seat of a phone that has left: if possible, one that has not taken part.

        A phone that loses its seat loses its vote too, so that it is never counted twice.
        """
        long_ago = time.monotonic() - KEPT
        away = [seat for seat in self if not seat.lines]
        free = [seat for seat in away if not (activity and activity.holds(seat.token))]
        if not free:
            free = [seat for seat in away if seat.seen < long_ago]
        if not free:
            why = f"The room is full: it takes {MOST_PHONES} phones. This page will keep trying."
            raise Refusal(why, wait=15)
        token = min(free, key=lambda seat: seat.seen).token
        del self._seats[token]
        if activity:
            activity.forget(token)
