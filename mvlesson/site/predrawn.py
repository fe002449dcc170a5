"""Draws each experiment at every setting of its controls. assets/site/labs.js shows the results."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from math import prod
from typing import Any

from mvlesson.serve.rerun import Cells
from mvlesson.serve.settings import Settings, settings_of

MOST = 2000  # combinations of the controls that one cell follows
PACK = 200_000  # characters in a file, unless one picture has more


class Predrawn:
    """`shown` has the labs' controls by their keys in the page. `say` hears of any left out.

    `plan` tells the page which part of which of the `files` to show at each setting.
    """

    def __init__(self, cells: Cells, shown: Mapping[str, Any], say: Callable[[str], None]) -> None:
        self._cells, self._say = cells, say
        self.files: dict[str, str] = {}
        named = cells.controls().items()
        keys = {key: name for key, each in shown.items() for name, c in named if c is each}
        self._settings = self._usable({name: cells.names[name] for name in keys.values()})
        self._at = {name: each.start for name, each in self._settings.items()}
        self._ran = {cell: self._state(cell) for cell in cells.order}
        followers = [follower for cell in cells.order for follower in self._followers(cell)]
        self.plan = {
            "keys": keys,
            "controls": {
                name: {"kind": s.kind, "label": s.label, "names": s.names, "start": s.start}
                | s.more
                for name, s in self._settings.items()
            },
            "followers": followers,
        }
        self.changing_cells = [each["of"] for each in followers if each["part"] == "html"]

    def _usable(self, controls: Mapping[str, Any]) -> dict[str, Settings]:
        usable = {}
        for name, control in controls.items():
            if settings := settings_of(control):
                usable[name] = settings
            else:
                self._say(f"{name} is left out: it has no list of settings to draw.")
        for name in controls:
            for other in sorted(self._cells.follows[self._cells.maker(name)] & usable.keys()):
                del usable[other]
                self._say(f"{other} is left out: the cell that makes {name} depends on it.")
        for follows in self._cells.follows.values():
            while prod(len(usable[name].names) for name in follows & usable.keys()) > MOST:
                largest = max(sorted(follows & usable.keys()), key=lambda n: len(usable[n].names))
                del usable[largest]
                self._say(f"{largest} is left out: it makes more than {MOST:,} combinations.")
        return usable

    def _state(self, cell: str) -> dict[str, int]:
        return {name: k for name, k in self._at.items() if name in self._cells.follows[cell]}

    def _followers(self, cell: str) -> Iterator[dict[str, Any]]:
        """Each thing of this cell's that changes. The last control, any scrubber, runs fastest."""
        names = sorted(self._state(cell), key=lambda name: self._settings[name].kind == "scrubber")
        drawn = []
        for setting in product(*(range(len(self._settings[name].names)) for name in names)):
            self._move(cell, dict(zip(names, setting, strict=True)))
            drawn.append({what: json.dumps(v) for what, v in self._cells.drawn[cell].items()})
        for what in dict.fromkeys(what for each in drawn for what in each):
            texts = [each.get(what, "[]") for each in drawn]
            if len(set(texts)) > 1:
                yield {"of": what[0], "part": what[1], "controls": names} | self._packed(texts)

    def _move(self, cell: str, setting: Mapping[str, int]) -> None:
        for name, k in setting.items():
            if self._at[name] != k:
                self._settings[name].choose(k)
                self._at[name] = k
        for each in self._cells.needed_by(cell):
            if self._ran[each] != (state := self._state(each)):
                self._cells.run(each)
                self._ran[each] = state

    def _packed(self, texts: list[str]) -> dict[str, Any]:
        """Each text once, in files that are named by their contents."""
        packs: list[list[str]] = [[]]
        places = {}
        for text in dict.fromkeys(texts):
            if packs[-1] and sum(map(len, packs[-1])) + len(text) > PACK:
                packs.append([])
            places[text] = (len(packs) - 1, len(packs[-1]))
            packs[-1].append(text)
        contents = [f"[{','.join(pack)}]" for pack in packs]
        files = [f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.json" for text in contents]
        self.files |= zip(files, contents, strict=True)
        return {"files": files, "places": [places[text] for text in texts]}
