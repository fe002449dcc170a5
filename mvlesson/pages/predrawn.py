"""Draws each experiment at every setting of its controls. assets/page/labs.js shows the results."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from html import unescape
from itertools import product
from math import prod
from typing import Any

import marimo as mo

from mvlesson.insides.cells import calls_back, control_id
from mvlesson.markup import render
from mvlesson.pages.cache import digest
from mvlesson.pages.plain import control_ids, plain
from mvlesson.pages.rerun import Cells, Result
from mvlesson.pages.settings import Settings, settings_of
from mvlesson.ui.scrubber import PARTS, Scrubber, opening

MOST = 2000  # combinations of the controls that one cell follows
PACK = 200_000  # characters in a file, unless one picture has more

Texts = dict[tuple[str, str], tuple[list[str], list[str]]]  # controls, and JSON at each setting
Results = dict[tuple[str, tuple[tuple[str, int], ...]], Result]  # by cell, and the controls moved


class Predrawn:
    """`opening` has each cell's HTML. `say` hears of whatever is left out.

    A *follower* is a cell's output, or one part of a scrubber. `plan` tells the page which entry of
    which of the `files` each follower shows at each setting.
    """

    def __init__(self, cells: Cells, say: Callable[[str], None]) -> None:
        self._cells, self._say = cells, say
        self._names = {control_id(control): name for name, control in cells.controls.items()}
        first = {cell: cells.drawn[cell][cell, "html"] for cell in cells.order}
        ids = {id for html in first.values() for id in control_ids(html)}
        shown = {name: cells.controls[name] for id, name in self._names.items() if id in ids}
        scrubbers = {name: each for name, each in shown.items() if isinstance(each, Scrubber)}
        parts = {n: {p: getattr(s.widget, p) for p in PARTS} for n, s in scrubbers.items()}
        self._tracks = {name: dict(each.widget.track) for name, each in scrubbers.items()}

        self._follows = cells.follows()
        self._makers = {name: cells.notebook.maker(name) for name in shown}
        self._settings = self._listed(shown)
        self._at = {name: each.start for name, each in self._settings.items()}
        self._keep_usable()
        self._ran = {cell: self._state(cell) for cell in cells.order}
        self._first: Results = {(cell, ()): cells.result(cell) for cell in cells.order}
        texts = self._every_setting()
        # A cell may read a scrubber only at some setting of another control.
        while self._follows != (found := cells.follows()):
            self._follows = found
            moved = {cell for cell in cells.order if self._state(cell)}
            self._keep_usable()
            self._ran = {cell: {} for cell in cells.order if cell not in moved}
            texts = self._every_setting()

        self.files = {name: text for s in self._settings.values() for name, text in s.files.items()}
        self.opening = {
            cell: self._with_runs_in_files(self._plain(html, parts)) for cell, html in first.items()
        }
        followers: list[dict[str, Any]] = []
        for name in scrubbers:
            fixed: Texts = {(name, p): ([], [_json(parts[name][p])]) for p in PARTS}
            followers += self._packed({what: texts.get(what, fixed[what]) for what in fixed})
        for what in texts:
            if what[1] == "html":
                followers += self._packed({what: texts[what]})
        self.changing = {each["of"] for each in followers if each["part"] == "html"}
        self.plan: dict[str, Any] = {
            "controls": {
                name: {"kind": s.kind, "names": s.names, "start": s.start} | s.more
                for name, s in self._settings.items()
            },
            "tracks": {name: t | {"html": "", "ruler": ""} for name, t in self._tracks.items()},
            "followers": followers,
        }

    def _listed(self, controls: Mapping[str, Any]) -> dict[str, Settings]:
        listed = {}
        for name, control in controls.items():
            if calls_back(control) and not isinstance(control, mo.ui.anywidget):
                self._say(f"{name} is left out: what its on_change does cannot be drawn ahead.")
            elif settings := settings_of(control):
                listed[name] = settings
            else:
                self._say(f"{name} is left out: it has no list of settings to draw.")
        return listed

    def _keep_usable(self) -> None:
        usable = self._settings

        def leave_out(name: str, why: str) -> None:
            settings = usable.pop(name)
            if self._at.pop(name) != settings.start:
                settings.choose(settings.start)
            self._say(f"{name} is left out: {why}.")

        for name, maker in self._makers.items():
            for other in sorted(self._follows[maker] & usable.keys()):
                leave_out(other, f"the cell that makes {name} depends on it")
        for follows in self._follows.values():
            while prod(len(usable[name].names) for name in follows & usable.keys()) > MOST:
                largest = max(sorted(follows & usable.keys()), key=lambda n: len(usable[n].names))
                leave_out(largest, f"it makes more than {MOST:,} combinations")

    def _state(self, cell: str) -> dict[str, int]:
        return {name: k for name, k in self._at.items() if name in self._follows[cell]}

    def _every_setting(self) -> Texts:
        """Each thing that changes. The last control, any scrubber, runs fastest."""
        found: Texts = {}
        results = dict(self._first)
        for cell in self._cells.order:
            names = sorted(self._state(cell), key=lambda n: self._settings[n].kind == "scrubber")
            drawn = []
            for setting in product(*(range(len(self._settings[name].names)) for name in names)):
                self._move(cell, dict(zip(names, setting, strict=True)), results)
                drawn.append({w: self._text(w, v) for w, v in self._cells.drawn[cell].items()})
            for what in dict.fromkeys(what for each in drawn for what in each):
                texts = [each.get(what, "[]") for each in drawn]
                if len(set(texts)) > 1:
                    found[what] = (names, texts)
        return found

    def _move(self, cell: str, setting: Mapping[str, int], results: Results) -> None:
        """A cell runs once at each setting, so all that follow it show the same random sample."""
        for name, k in setting.items():
            if self._at[name] != k:
                self._settings[name].choose(k)
                self._at[name] = k
        for each in self._cells.needed_by(cell):
            if self._ran.get(each) != (state := self._state(each)):
                moved = tuple(
                    sorted((n, k) for n, k in state.items() if k != self._settings[n].start)
                )
                if (each, moved) in results:
                    self._cells.restore(each, results[each, moved])
                else:
                    self._cells.run(each)
                    if self._cells.notebook.defines(each):
                        results[each, moved] = self._cells.result(each)
                self._ran[each] = state

    def _text(self, what: tuple[str, str], value: Any) -> str:
        return _json(self._plain(value, {}) if what[1] == "html" else value)

    def _plain(self, html: str, parts: Mapping[str, Mapping[str, Any]]) -> str:
        """With our own controls in the place of marimo's. A scrubber shows its `parts`, if any."""

        def control(id: str) -> str:
            name = self._names.get(id, "")
            if name in self._tracks:
                shown = opening(self._tracks[name], **parts.get(name, dict.fromkeys(PARTS, [])))
                fixed = name not in self._settings
                return render("setting.html", name=name, scrubber=shown, fixed=fixed)
            if name in self._settings:
                return render("setting.html", name=name, settings=self._settings[name])
            if name not in self._makers:
                self._say("a control with no name of its own is left out.")
            return render("live_only.html", what="use the control that belongs here")

        return plain(html, control, self._say)

    def _with_runs_in_files(self, html: str) -> str:
        """Moves each picture's run of samples into a file, so that the text need not wait for it."""

        def filed(found: re.Match[str]) -> str:
            run = unescape(found["run"])
            name = f"{digest([run.encode()])}.json"
            self.files[name] = run
            return f'<mv-run data-file="{name}">'

        return re.sub(r'<mv-run data-run="(?P<run>[^"]*)">', filed, html)

    def _packed(self, texts: Texts) -> Iterable[dict[str, Any]]:
        """Each text once, in files that are named by their contents.

        A scrubber's opening parts have the first file to themselves, since every visit needs them.
        """
        is_cell = any(part == "html" for _, part in texts)
        first = [] if is_cell else [each[self._start(names)] for names, each in texts.values()]
        packs = [list(dict.fromkeys(first))] if first else []
        places = {text: (0, k) for pack in packs for k, text in enumerate(pack)}
        for _, each in texts.values():
            size = PACK  # so each part starts a file
            for text in each:
                if text in places:
                    continue
                if size + len(text) > PACK:
                    packs.append([])
                    size = 0
                places[text] = (len(packs) - 1, len(packs[-1]))
                packs[-1].append(text)
                size += len(text)
        contents = [f"[{','.join(pack)}]" for pack in packs]
        files = [f"{digest([text.encode()])}.json" for text in contents]
        self.files |= zip(files, contents, strict=True)
        for (of, part), (names, each) in texts.items():
            used = list(dict.fromkeys(places[text][0] for text in each))
            where = [(used.index(places[text][0]), places[text][1]) for text in each]
            own = [files[k] for k in used]
            yield {"of": of, "part": part, "controls": names, "files": own, "places": where}

    def _start(self, names: list[str]) -> int:
        """The opening setting's place among all the combinations of these controls."""
        place = 0
        for settings in (self._settings[name] for name in names):
            place = place * len(settings.names) + settings.start
        return place


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
