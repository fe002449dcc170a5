"""/your-data/, as a function from a request to a reply. assets/js/files.js keeps the files."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from mvlesson.course import ASSETS
from mvlesson.data import (
    Model,
    Table,
    Unanswered,
    is_printout,
    limits,
    read_printouts,
    read_text,
)
from mvlesson.data.files import formats
from mvlesson.data.files.workbook import Workbook
from mvlesson.data.fitting import diagnostics, results
from mvlesson.data.formulas import roles
from mvlesson.data.page import answers, grid, output
from mvlesson.data.page.held import Held, NoRoom
from mvlesson.data.page.view import Pictures, View, fields, text_for, view_of
from mvlesson.data.page.work import EXAMPLES, Work, box_for
from mvlesson.errors import LessonError
from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request
from mvlesson.output.cleaning import LONGEST

REGIONS = "reading column chooser fitted picture case answers checks downloads"
_FAILED = "The course could not answer that. What you entered is kept."
_LOST = "That file is no longer in this browser. Choose it again: your formula and x₀ are kept."


class DataPage:
    def __init__(self, pictures: Pictures) -> None:
        self.pictures, self.held = pictures, Held()

    def respond(self, request: Request) -> Reply:
        with self.held.in_use():
            return _Response(self, request).reply()


class _Response:
    """Every region is emptied unless it is filled, or known to be right in the browser."""

    def __init__(self, page: DataPage, request: Request) -> None:
        self.held, self.pictures, self.request = page.held, page.pictures, request
        self.action, self.on, self.work = request.action, request.on, Work(request)
        self.regions: dict[str, str] = dict.fromkeys(REGIONS.split(), "")
        self.shown = self.work.notes.pop("shown", {})  # what the pictures in the browser are of
        if self.action in ("open", "forget"):
            self.shown = {}
        self.download: dict[str, str] | None = None
        self.page, self.results = macros("data_page.html"), macros("data_results.html")

    def reply(self) -> Reply:
        work = self.work
        with self._refusing("reading"):
            if work.id in EXAMPLES:
                self.held.take(work.id, (ASSETS / "data" / work.name).read_bytes())
            elif work.id not in work.files:
                self.held.drop()
                raise LessonError(_LOST)
            elif more := self.held.wanted(work.id, work.files[work.id]["size"], self.request.piece):
                return Reply(wanted=more)
            with self.held.turn():
                self._read()
        first = {"page": self.page.page(REGIONS.split(), limits.FILE_BYTES)}
        regions = (first if self.action == "open" else {}) | self.regions
        regions["sources"] = self.page.sources(EXAMPLES, work.files.values(), work.id)
        regions["said"] = self.page.said(self.action, self.on, limits.FILE_BYTES // limits.MEGABYTE)
        typed = {n: text for n, text in work.typed.items() if text != self.request.typed.get(n)}
        typed = work.typed if self.action == "forget" else typed
        notes = work.notes | {"checked": work.typed}
        return Reply(regions, typed=typed, notes=notes, download=self.download)

    @contextmanager
    def _refusing(self, region: str, *ways_out: tuple[str, str]) -> Iterator[None]:
        """A refusal ends the block, and is shown with buttons: their words and their actions."""
        try:
            yield
        except Unanswered as refusal:
            self.regions[region] = self.page.questions(refusal.questions)
        except LessonError as refusal:
            buttons = [(words, action, "") for words, action in ways_out]
            if isinstance(refusal, NoRoom):
                buttons.append(("Try again", "fit", ""))
            if back := self.work.files.get(self.work.notes.get("previous")):
                offered = region in ("reading", "column", "fitted") and back["id"] != self.work.id
                buttons += [(f"Back to {back['name']}", "use", back["id"])] * offered
            self.regions[region] = self.page.refusal(str(refusal), buttons)
        except Exception:  # the file comes back at each visit, so the page must outlive a fault
            logging.getLogger(__name__).exception("A user's data could not be answered")
            self.regions[region] = self.page.refusal(_FAILED, [])
            self.work.notes.pop("shown", None)

    def _read(self) -> None:
        own, data = self.work.own, self.held.data
        if "kind" not in own:
            short = len(data) <= 4 * LONGEST
            own["kind"] = "output" if short and is_printout(read_text(data)) else "data"
            own["text"], own["sheets"] = formats.kind_of(data) == "text", []
            if formats.kind_of(data) in formats.WORKBOOKS:
                with suppress(LessonError):
                    own["sheets"] = list(Workbook(data).sheets)
        change = json.loads(self.on) if self.action == "set" else {}
        own["kind"] = change.pop("kind", own["kind"])
        kinds = {"data": "a table of data", "output": "regression output"}
        switch = [grid.control("This is", "kind", kinds, own["kind"])] if own["text"] else []
        if own["kind"] == "output":
            self._output(change, switch)
        elif table := self._table(change, switch):
            with self.held.turn():  # only now is it known how long the table is
                self._fit(table)

    def _table(self, change: dict[str, Any], switch: list[grid.Control]) -> Table | None:
        work, own, table, page = self.work, self.work.own, None, macros("data_table.html")
        if self.action in ("missing", "present") and own.get("column"):
            missing = {self.on.strip(): self.action == "missing"}
            change = {"columns": {own["column"]: {"missing": missing}}}
        elif self.action == "reset":
            work.choose(dict.fromkeys(work.choices.keys() - {"sheet"}))
        elif self.action in ("column", "rows"):
            own[self.action] = self.on
        if change:
            work.choose(change)
        with self._refusing("column"):
            table = self.held.table(work.choices)
        if table and table.sheets:
            own["sheet"] = table.decided["sheet"]
        controls = grid.file_controls(table, work.choices, tuple(own["sheets"]), own["text"])
        chosen = any(value != {} for key, value in work.choices.items() if key != "sheet")
        first = int(own["rows"]) if own.get("rows", "").isdecimal() else 0
        rows = table and grid.stretch(table, first)
        self.regions["reading"] = page.reading(
            work.name, table, [*switch, *controls], chosen, rows, own.get("column")
        )
        if table and (column := table.columns.get(own.get("column", ""))):
            self.regions["column"] = page.column(
                column, grid.contents(column), grid.column_controls(column)
            )
        return table

    def _fit(self, table: Table) -> None:
        typed, model = self.work.typed, None
        formula = "" if self.action == "clear" else typed.get("formula", "")
        with self._refusing("fitted", *[("Clear the formula", "clear")] * bool(formula)):
            if self.action in ("press", "release"):
                side, name = self.on.split(" ", 1)
                used = getattr(roles.roles(formula, table.columns), side)
                if (name in used) == (self.action == "release"):
                    formula = roles.toggled(formula, table.columns, name, side)  # type: ignore[arg-type]
            if table.asked:
                raise Unanswered(table.asked)
            if formula.partition("~")[0].strip():
                model = self.held.model(table, formula)
            self.regions["fitted"] = self.results.fitted(model)
        typed["formula"] = formula
        self.regions["chooser"] = self.page.chooser(table, roles.roles(formula, table.columns))
        if model:
            self._checks(model)
            self._predict(model)

    def _is_shown(self, region: str, *about: object) -> bool:
        """Whether the browser has this picture already. If so it is not drawn or sent again."""
        key = json.dumps([self.work.id, self.work.choices, self.work.typed["formula"], *about])
        self.work.notes.setdefault("shown", {})[region] = key
        if same := self.shown.get(region) == key:
            del self.regions[region]
        return same

    def _checks(self, model: Model) -> None:
        if not self._is_shown("checks"):
            named = answers.dominant(model)
            plots = self.pictures.residuals(model, [row.number for row in named])
            chosen = self.work.choices.get("rows", {})
            out = [row for row in chosen if chosen[row] == "leave-out"]
            self.regions["checks"] = self.results.checks(
                plots, named, len(model.diagnostics.dominant), out, diagnostics.RULE
            )

    def _predict(self, model: Model) -> None:
        work = self.work
        if self.action == "typical":
            work.typed |= dict.fromkeys(map(box_for, model.predictors), "")
        controls = fields(work, model)
        self.regions["case"] = self.page.case(controls, box_for(work.typed["along"]))
        with self._refusing("answers", *[("Take a typical case", "typical")] * (len(controls) > 1)):
            view, about = view_of(work, model), ["formula", *(field.name for field in controls)]
            if model.fit.rank == model.fit.p:  # else the slider helps to find an x₀ with an answer
                model.at_coded(view.case)
            self._picture(view, about)
            point = model.at_coded(view.case)
            self.regions["answers"] = self.page.result(about, answers.answers(point, view.level))
            self.regions["downloads"] = self.results.downloads(
                answers.DOWNLOADS, answers.listings(point, view), about
            )
            if self.action == "download":
                self.download = answers.download(self.on, point, view, self.pictures)

    def _picture(self, view: View, about: list[str]) -> None:
        """It holds every stop of the slider, so moving to one of those does not redraw it."""
        box, shown = box_for(view.along), self.shown.get("stops", [])
        others = {name: value for name, value in view.case.items() if name != view.along}
        if view.along and self.work.typed[box] not in shown:
            self.shown.pop("picture", None)
        if not self._is_shown(
            "picture", others, view.along, view.drawn, view.level, view.whole_line
        ):
            stops = view.stops()
            shown = [text_for(view.model.predictors[view.along], stop) for stop in stops]
            self.regions["picture"] = self.results.picture(
                self.pictures.at_each(view, stops), box, shown, [n for n in about if n != box]
            )
        self.work.notes["shown"]["stops"] = shown

    def _output(self, change: dict[str, Any], switch: list[grid.Control]) -> None:
        work, page, tables = self.work, macros("data_output.html"), []
        before = {} if self.action == "reset" else work.own.get("corrections", {})
        corrections = work.own["corrections"] = before | change
        with self._refusing("column"):
            tables = read_printouts(read_text(self.held.data), **corrections)
        controls = [*switch, *(output.controls(tables[0]) if tables else [])]
        self.regions["reading"] = page.reading(work.name, tables, controls, bool(corrections))
        if doubts := dict.fromkeys(doubt for table in tables for doubt in table.reading.doubts):
            read = tables[0].reading
            agreed = {"column": read.column, "intercept": read.intercept}
            self.regions["fitted"] = page.doubts(doubts, agreed)
        elif tables:
            sums = [(table, output.terms(table)) for table in tables]
            self.regions["fitted"] = page.equations(sums, output.notes(tables))
            boxes = output.fields(work, tables)
            self.regions["case"] = self.page.case(boxes, "")
            empty = [field.label for field in boxes if not work.typed[field.name].strip()]
            with self._refusing("answers"):
                found = [] if empty else [output.prediction(work, table) for table in tables]
                shown = page.predictions(found, empty, results.ASSUMED)
                self.regions["answers"] = self.page.result([box.name for box in boxes], shown)
