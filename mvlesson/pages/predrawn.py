"""Draws each experiment at every setting of its controls. assets/page/labs.js shows the results."""

import json
import re
from collections.abc import Callable, Mapping
from html import unescape
from itertools import product
from math import prod
from typing import Any

import marimo as mo

from mvlesson.insides.cells import calls_back, control_id
from mvlesson.markup import render
from mvlesson.pages.packs import Follower, Versions, add_json, packed
from mvlesson.pages.plain import control_ids, plain
from mvlesson.pages.rerun import Cells, Result
from mvlesson.pages.settings import Settings, settings_of
from mvlesson.ui.scrubber import PARTS, Scrubber, opening

MOST = 2000  # combinations of the controls that one cell follows

Setting = dict[str, int]  # each control's place in its list of settings, by the control's name
Results = dict[tuple[str, frozenset[tuple[str, int]]], Result]  # by cell, and the controls moved


class Predrawn:
    """A notebook, drawn at every setting. `say` is told of whatever has to be left out.

    A *follower* is something that changes with a control: a cell's output, or one part of a
    scrubber. `opening` has each cell's HTML as the page opens. `plan` tells the page which entry of
    which of the `files` each follower shows at each setting.
    """

    def __init__(self, cells: Cells, say: Callable[[str], None]) -> None:
        self._cells, self._say = cells, say
        self._names = {control_id(control): name for name, control in cells.controls.items()}

        # The opening state is noted first, because running the cells again overwrites it.
        first_html = {cell: cells.drawn[cell][cell, "html"] for cell in cells.order}
        shown_ids = {id for html in first_html.values() for id in control_ids(html)}
        shown = {name: cells.controls[name] for id, name in self._names.items() if id in shown_ids}
        self._tracks: dict[str, dict[str, Any]] = {}
        first_parts: dict[str, dict[str, Any]] = {}
        for name, control in shown.items():
            if isinstance(control, Scrubber):
                self._tracks[name] = dict(control.widget.track)
                first_parts[name] = {part: getattr(control.widget, part) for part in PARTS}

        self._follows = cells.follows()
        self._makers = {name: cells.notebook.maker(name) for name in shown}
        self._settings = self._settings_of(shown)
        self._now: Setting = {name: each.start for name, each in self._settings.items()}
        self._leave_out_unusable()
        self._last_run_at = {cell: self._setting_of(cell) for cell in cells.order}
        self._first: Results = {(cell, frozenset()): cells.result(cell) for cell in cells.order}
        followers = self._draw_until_settled()

        self.files: dict[str, str] = {}
        for settings in self._settings.values():
            self.files |= settings.files
        self.opening = {
            cell: self._with_runs_in_files(self._plain(html, first_parts))
            for cell, html in first_html.items()
        }
        self.changing = {cell for cell, part in followers if part == "html"}
        self.plan: dict[str, Any] = {
            "controls": {
                name: {"kind": each.kind, "names": each.names, "start": each.start} | each.more
                for name, each in self._settings.items()
            },
            # The page already has each track's HTML.
            "tracks": {name: t | {"html": "", "ruler": ""} for name, t in self._tracks.items()},
            "followers": self._pack(followers, first_parts),
        }

    def _settings_of(self, controls: Mapping[str, Any]) -> dict[str, Settings]:
        listed = {}
        for name, control in controls.items():
            if calls_back(control) and not isinstance(control, mo.ui.anywidget):
                self._say(f"{name} is left out: what its on_change does cannot be drawn ahead.")
            elif settings := settings_of(control):
                listed[name] = settings
            else:
                self._say(f"{name} is left out: it has no list of settings to draw.")
        return listed

    def _leave_out_unusable(self) -> None:
        """Leaves out a control that would remake another, or that makes too many combinations."""
        usable = self._settings

        def size(name: str) -> int:
            return len(usable[name].names)

        for name, maker in self._makers.items():
            for other in sorted(self._follows[maker] & usable.keys()):
                self._leave_out(other, f"the cell that makes {name} depends on it")
        for follows in self._follows.values():
            while prod(map(size, follows & usable.keys())) > MOST:
                largest = max(sorted(follows & usable.keys()), key=size)
                self._leave_out(largest, f"it makes more than {MOST:,} combinations")

    def _leave_out(self, name: str, why: str) -> None:
        settings = self._settings.pop(name)
        if self._now.pop(name) != settings.start:
            settings.choose(settings.start)
        self._say(f"{name} is left out: {why}.")

    def _setting_of(self, cell: str) -> Setting:
        """Returns the present setting of each control that this cell follows."""
        return {name: k for name, k in self._now.items() if name in self._follows[cell]}

    def _draw_until_settled(self) -> dict[Follower, Versions]:
        """A cell may read a scrubber only at some setting of another control.

        So drawing can show that a cell follows more than was known. Then all is drawn again.
        """
        followers = self._draw_every_setting()
        while self._follows != self._cells.follows():
            self._follows = self._cells.follows()
            fixed = [cell for cell in self._cells.order if not self._setting_of(cell)]
            self._leave_out_unusable()
            self._last_run_at = {cell: {} for cell in fixed}
            followers = self._draw_every_setting()
        return followers

    def _draw_every_setting(self) -> dict[Follower, Versions]:
        """Returns each thing that changes, with what it shows at each setting."""
        followers = {}
        results = dict(self._first)
        for cell in self._cells.order:
            # A scrubber comes last, so that the texts of one drag are side by side in a file.
            names = sorted(self._setting_of(cell), key=lambda name: name in self._tracks)
            drawings = []
            for places in product(*(range(len(self._settings[name].names)) for name in names)):
                self._move(dict(zip(names, places, strict=True)))
                self._bring_up_to_date(cell, results)
                drawn = self._cells.drawn[cell]
                drawings.append({what: self._text(what, drawn[what]) for what in drawn})
            for what in dict.fromkeys(what for drawing in drawings for what in drawing):
                texts = [drawing.get(what, "[]") for drawing in drawings]
                if len(set(texts)) > 1:
                    followers[what] = Versions(names, texts)
        return followers

    def _move(self, setting: Setting) -> None:
        for name, k in setting.items():
            if self._now[name] != k:
                self._settings[name].choose(k)
                self._now[name] = k

    def _bring_up_to_date(self, last: str, results: Results) -> None:
        """Runs that cell, and the cells that it needs, if their controls have moved.

        A cell runs only once at each setting, and is restored from `results` after that. So all the
        cells that use its random sample show the same one.
        """
        for cell in self._cells.needed_by(last):
            setting = self._setting_of(cell)
            if self._last_run_at.get(cell) == setting:
                continue
            moved = frozenset((n, k) for n, k in setting.items() if k != self._settings[n].start)
            if (cell, moved) in results:
                self._cells.restore(cell, results[cell, moved])
            else:
                self._cells.run(cell)
                if self._cells.notebook.defines(cell):
                    results[cell, moved] = self._cells.result(cell)
            self._last_run_at[cell] = setting

    def _text(self, follower: Follower, value: Any) -> str:
        _, part = follower
        if part == "html":
            value = self._plain(value, {})
        return _json(value)

    def _plain(self, html: str, parts: Mapping[str, Mapping[str, Any]]) -> str:
        """Puts our own controls in the place of marimo's. A scrubber shows its `parts`, if any."""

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
        """Moves each picture's run of samples into a file, so the text need not wait for it."""

        def filed(found: re.Match[str]) -> str:
            name = add_json(self.files, unescape(found["run"]))
            return f'<mv-run data-file="{name}">'

        return re.sub(r'<mv-run data-run="(?P<run>[^"]*)">', filed, html)

    def _pack(
        self, followers: Mapping[Follower, Versions], first_parts: Mapping[str, Mapping[str, Any]]
    ) -> list[dict[str, Any]]:
        """Fills `files`. A scrubber's parts are all fetched, even those that follow no control."""
        described = []
        for name, parts in first_parts.items():
            own = {}
            for part, value in parts.items():
                own[name, part] = followers.get((name, part)) or Versions([], [_json(value)])
            first = [each.texts[self._opening_place(each.controls)] for each in own.values()]
            described += packed(own, first, self.files)
        for (cell, part), versions in followers.items():
            if part == "html":
                described += packed({(cell, part): versions}, [], self.files)
        return described

    def _opening_place(self, names: list[str]) -> int:
        """Returns the opening setting's place among all the combinations of these controls."""
        place = 0
        for name in names:
            settings = self._settings[name]
            place = place * len(settings.names) + settings.start
        return place


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
