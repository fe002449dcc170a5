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
from mvlesson.errors import LessonError

PIECE = limits.MEGABYTE  # so that no request is large, and a refusal comes before the sending
ROOM = 800 * limits.MEGABYTE  # for all files, with their tables and fits
COPIES = 4  # a file, its table and its fit take about this many times the file
LARGE = limits.MEGABYTE  # larger files leave a quarter of the room to others, and work in turn
LONG = 5000  # rows: so do the fits of longer tables, whose X may be large
IDLE = 30  # seconds, after which a file gives way to one that needs its room


class NoRoom(LessonError):
    pass


class Held:
    def __init__(self) -> None:
        self.working, self.used = False, 0.0
        self.drop()

    def drop(self) -> None:
        self.id, self.data, self.claim = "", b"", 0
        self._pieces: list[bytes] = []
        self._table: tuple[str, Table] | None = None
        self._model: tuple[str, Model] | None = None

    def wanted(self, id: str, size: int, piece: dict[str, Any] | None) -> dict[str, Any] | None:
        """Takes in a piece of a file, and names the next. None once the file is whole."""
        if id != self.id:
            self.drop()
            limits.check_file(size)
            self._reserve(COPIES * size)
            self.id = id
        start = len(self.data) + sum(map(len, self._pieces))
        if piece and (piece["id"], piece["start"]) == (id, start):  # it may come twice
            self._pieces.append(b64decode(piece["base64"])[: self.claim // COPIES - start])
            start += len(self._pieces[-1])
        if start < size:
            return {"id": id, "start": start, "end": min(size, start + PIECE)}
        if self._pieces:
            self.data, self._pieces = b"".join(self._pieces), []
            self._reserve(COPIES * min(_unpacked(self.data), limits.FILE_BYTES))
        return None

    def take(self, id: str, data: bytes) -> None:
        """One of the course's own small files."""
        if id != self.id:
            self.drop()
            self.id, self.data = id, data

    def table(self, choices: Choices) -> Table:
        key = json.dumps(choices, sort_keys=True)
        if self._table is None or self._table[0] != key:
            self._table = self._model = None  # first, so that two are never held
            self._table = key, read_table(self.data, choices)
        return self._table[1]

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
        with _large if self.claim > COPIES * LARGE or rows > LONG else nullcontext():
            yield

    def _reserve(self, claim: int) -> None:
        room = ROOM * 3 // 4 if claim > COPIES * LARGE else ROOM
        with _counting:
            _all.add(self)
            others = sorted(set(_all) - {self}, key=lambda other: other.used)
            idle = [o for o in others if not o.working and time.monotonic() - o.used >= IDLE]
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
    """A workbook's table may be far larger than its file."""
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):
        return max(len(data), sum(p.file_size for p in zipfile.ZipFile(io.BytesIO(data)).filelist))
    return len(data)


_all: weakref.WeakSet[Held] = weakref.WeakSet()
_counting, _large = threading.Lock(), threading.RLock()
