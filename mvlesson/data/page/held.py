"""One visitor's file in the server's memory, and the bound on all visitors' files together.

The browser keeps the file, so the server may drop it at any time and ask for it again.
"""

import io
import json
import threading
import time
import weakref
import zipfile
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from mvlesson.data import Choices, Model, Table, fit_table, limits, read_table
from mvlesson.data.page.corrections import that_fit
from mvlesson.errors import LessonError

PIECE = limits.MEGABYTE  # A file is sent in pieces, so that no request is large.
ROOM = 800 * limits.MEGABYTE  # All visitors' files, tables and fits must fit into this.
COPIES = 4  # A file, its table and its fit take about this many times the file's size.
LARGE = limits.MEGABYTE  # Larger files leave a quarter of the room to others, and take turns.
LONG = 5000  # Tables with more rows take turns too, because their X may be large.
IDLE = 30  # After this many seconds unused, a file gives way to one that needs its room.


class NoRoom(LessonError):
    """The server has no memory for this file now, though it may have later."""


class Held:
    """A file's bytes, with its last table and fit. `claim` is the memory that is set aside."""

    def __init__(self) -> None:
        self.working, self.used = False, 0.0
        self.drop()

    def drop(self) -> None:
        self.id, self.data, self.claim = "", b"", 0
        self._pieces: list[bytes] = []
        self._table: tuple[str, Table] | None = None
        self._model: tuple[str, Model] | None = None

    def wanted(self, id: str, size: int, piece: dict[str, Any] | None) -> dict[str, Any] | None:
        """Takes in a piece of a file. Returns which piece is next, or None if the file is whole."""
        if id != self.id:
            self.drop()
            limits.check_file(size)
            self._reserve(COPIES * size)
            self.id = id
        start = len(self.data) + sum(map(len, self._pieces))
        if piece and (piece["id"], piece["start"]) == (id, start):  # A piece may come twice.
            room_left = self.claim // COPIES - start
            self._pieces.append(b64decode(piece["base64"])[:room_left])
            start += len(self._pieces[-1])
        if start < size:
            return {"id": id, "start": start, "end": min(size, start + PIECE)}
        if self._pieces:
            self.data, self._pieces = b"".join(self._pieces), []
            self._reserve(COPIES * min(_unpacked(self.data), limits.FILE_BYTES))
        return None

    def take(self, id: str, data: bytes) -> None:
        """Holds one of the course's own files, which are too small to count."""
        if id != self.id:
            self.drop()
            self.id, self.data = id, data

    def table(self, choices: Choices, formula: str) -> Table:
        """Returns the table, read with those of the choices that fit it."""
        key = json.dumps(choices, sort_keys=True)
        if self._table is None or self._table[0] != key or not self._table[1].serves(formula):
            self._table = self._model = None  # They go first, so that two are never held.
            self._table = key, self._read(choices, formula)
        return self._table[1]

    def _read(self, choices: Choices, formula: str) -> Table:
        if not (choices.get("rows") or choices.get("columns")):
            return read_table(self.data, choices, formula)
        with suppress(LessonError):
            return read_table(self.data, choices, formula)
        # A choice may name a row or a column that the table lacks. A plain reading shows which.
        plain: Choices = choices | {"rows": {}, "columns": {}}
        fitting = that_fit(choices, read_table(self.data, plain, formula))
        return read_table(self.data, fitting, formula)

    def model(self, table: Table, formula: str) -> Model:
        if self._model is None or self._model[0] != formula:
            self._model = None
            self._model = formula, fit_table(table, formula)
        return self._model[1]

    @contextmanager
    def in_use(self) -> Iterator[None]:
        with _counting:
            self.working = True
        try:
            yield
        finally:
            self.used, self.working = time.monotonic(), False

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Reading or fitting briefly takes many times a file's size. Large ones go one by one."""
        rows = len(self._table[1].rows) if self._table else 0
        is_large = self.claim > COPIES * LARGE or rows > LONG
        with _large if is_large else nullcontext():
            yield

    def _is_idle(self) -> bool:
        return not self.working and time.monotonic() - self.used >= IDLE

    def _reserve(self, claim: int) -> None:
        """Sets memory aside, and for that drops the files that have been idle longest."""
        room = ROOM * 3 // 4 if claim > COPIES * LARGE else ROOM
        with _counting:
            _all.add(self)
            others = sorted(set(_all) - {self}, key=lambda other: other.used)
            idle = [other for other in others if other._is_idle()]
            while sum(other.claim for other in others) + claim > room:
                if not idle:
                    self.drop()
                    raise NoRoom(
                        "The course is busy with other people’s files. Yours is kept in this "
                        "browser: try again in a minute."
                    )
                idle.pop(0).drop()
            self.claim = claim


def _unpacked(data: bytes) -> int:
    """Returns a file's size once it is unzipped, which for a workbook may be far larger."""
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):
        parts = zipfile.ZipFile(io.BytesIO(data)).filelist
        return max(len(data), sum(part.file_size for part in parts))
    return len(data)


_all: weakref.WeakSet[Held] = weakref.WeakSet()
_counting, _large = threading.Lock(), threading.RLock()
