"""The room: its key, its address, its phones, and what the lecturer has open."""

import asyncio
import secrets
from collections.abc import Callable
from typing import Any

import segno
from markupsafe import Markup

from mvlesson.common.words import counted
from mvlesson.markup import macros
from mvlesson.room.messages import Ask, Check, Choose, Command, Draw, Move, Press, Tap
from mvlesson.room.samples import Samples
from mvlesson.room.seats import Line, Seat, Seats
from mvlesson.room.vote import Vote

REHEARSAL = 30  # the number of simulated voters in a rehearsal
BREATH = 0.002  # seconds between phones' pictures, in which other requests are served
REDRAW = 0.2  # seconds between the projector's pictures, while a class's samples arrive


class Room:
    """The room shows one *scene* at a time: a step of its activity, or none. Each is named.

    A *lectern* is an open page of the lecturer's. `addresses` gives the course's home page on each
    network that the phones might be on.
    """

    def __init__(self, addresses: Callable[[], list[str]], *, rehearsal: bool = False) -> None:
        self.key = secrets.token_urlsafe(18)
        self.seats = Seats()
        self.lecterns: list[Line] = []
        self.activity: Vote | Samples | None = None
        self._addresses = addresses
        self._rehearsal = rehearsal
        self._drawing = asyncio.Lock()
        self._pages = macros("room.html")
        self._offered: list[str] = []  # the addresses, when they were last looked at
        self._chosen = ""  # the one of those that the lecturer has chosen
        self._invite()
        self._show()

    def opens_with(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.key.encode())

    def obey(self, command: Command, line: Line) -> None:
        """Does what the lecturer asks."""
        line.heard += 1  # So even a command that changes nothing gets an answer.
        match command:
            case Check() if self._addresses() != self._offered:
                self._invite()
            case Choose(address):
                self._chosen = address
                self._invite()
            case Press(ends) if ends != self._scene:
                pass  # It was pressed in a scene that has already ended.
            case Ask():
                self._show(Vote(command, REHEARSAL if self._rehearsal else 0))
            case Draw():
                self._show(Samples(command))
            case Move(to="end"):
                self._show()
            case Move(to=to) if self.activity and to in self.activity.moves:
                self.activity.move(to)
                self._show(self.activity)
        self.tell_lecturer()

    def hear(self, tap: Tap, seat: Seat, line: Line) -> None:
        """Takes a phone's vote, if the tap has one, and answers all of that phone's tabs."""
        line.heard = tap.n
        if tap.letter and isinstance(self.activity, Vote):
            self.activity.cast(seat.token, tap.ballot, tap.letter)
            self.tell_lecturer()
        for tab in seat.lines:
            tab.changed.set()

    def tell_lecturer(self) -> None:
        for line in self.lecterns:
            line.changed.set()

    async def phone(self, seat: Seat, shown: dict[str, Any]) -> dict[str, Any]:
        """What a phone should show now. `shown` is what it was last sent."""
        if isinstance(self.activity, Samples):
            if shown.get("scene") == self._scene:
                return shown
            # One phone's pictures at a time, so that nothing waits for a whole class's.
            async with self._drawing:
                await asyncio.sleep(BREATH)
                own = await self._view(seat.token)
                self.tell_lecturer()
        else:
            own = await self._view(seat.token)
        while_idle = {"html": self._pages.waiting(), "ballot": "", "mine": ""}
        return {"scene": self._scene, **while_idle, **own}

    async def _view(self, token: str | None = None) -> dict[str, Any]:
        """The present activity as that phone shows it or, with no token, as the projector does.

        Pictures are drawn in another thread, since matplotlib may be busy with a lecturer's. If the
        scene changes meanwhile, they are drawn again.
        """

        def view_of(activity: Vote | Samples) -> dict[str, Any]:
            return activity.phone(token) if token else activity.projector()

        while isinstance(self.activity, Samples):
            scene = self._scene
            if token:
                self.activity.deal(token)
            drawn = await asyncio.to_thread(view_of, self.activity.snapshot())
            if scene == self._scene:
                return drawn
        return view_of(self.activity) if self.activity else {}

    async def projector(self, shown: dict[str, Any]) -> dict[str, Any]:
        """What the lecturer's page should show now. `shown` is what it was last sent."""
        if isinstance(self.activity, Samples) and shown.get("scene") == self._scene:
            await asyncio.sleep(REDRAW)
        view = await self._view()
        activity = self.activity
        return {
            "scene": self._scene,
            "at": activity.id if activity else "",
            "step": activity.step if activity else "",
            "keys": self._keys,
            "join": self._invitation,
            "phones": f"{counted(self.seats.awake, 'phone')} connected",
            **(view or {"main": "", "count": ""}),
        }

    def _show(self, activity: Vote | Samples | None = None) -> None:
        """Starts a new scene, and wakes every phone to show it."""
        self.activity = activity
        self._scene = secrets.token_hex(4)
        self._keys = self._pages.keys([*activity.moves, "end"] if activity else [])
        for seat in self.seats:
            for line in seat.lines:
                line.changed.set()

    def _invite(self) -> None:
        """Draws the QR code. If there are several networks, the lecturer must choose one first."""
        self._offered = self._addresses()
        home = ""
        if len(self._offered) == 1:
            home = self._offered[0]
        elif self._chosen in self._offered:
            home = self._chosen
        address = ""
        code = ""
        if home:
            address = f"{home}join/"
            code = segno.make_qr(address, error="m").svg_inline(omitsize=True, light="#fff")
        self._invitation = self._pages.invitation(
            address, Markup(code), self._offered, self._rehearsal
        )
