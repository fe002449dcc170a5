"""Fills the page for regression output: how it was read, its equation, and a prediction."""

from mvlesson.data import Printout, read_printouts, read_text
from mvlesson.data.fitting import results
from mvlesson.data.output.printout import BASE
from mvlesson.data.page import equation, grid, kinds
from mvlesson.data.page.screen import Control, Screen, control
from mvlesson.data.page.view import Field, choice
from mvlesson.data.page.work import Work, box_for
from mvlesson.errors import LessonError
from mvlesson.markup import macros
from mvlesson.output.guess import Guess, guess

_ASKED_FOR = "These are the coefficients as they were read."


def show(work: Work, screen: Screen, data: bytes) -> None:
    text, own = read_text(data), work.own
    if work.action == "reset":
        own["corrections"] = {}
        grid.discard(work)
    if work.action in ("reset", "set"):
        own.pop("remark", None)
    own["corrections"] = own.get("corrections", {}) | work.change
    grid.follow_text(work, text)

    tables = []
    try:
        if "grid" not in own:
            tables = _read(work, text)
        work.opens()
    except LessonError as refusal:
        screen.refuse_source(str(refusal))
    if "grid" in own:
        _show_grid(work, screen)
    else:
        _show_tables(work, screen, tables)


def _read(work: Work, text: str) -> list[Printout]:
    """Returns the output's tables, or starts a grid and returns none."""
    corrections = work.own["corrections"]
    try:
        tables = read_printouts(text, **corrections)
    except LessonError as refusal:
        if corrections:
            raise  # The corrections may be the cause, and they can be undone.
        why = f"This output was not recognised. {refusal} Or correct this guess by hand."
        grid.start(work, text, guess(text), why)
        return []
    if work.action != "grid":
        return tables
    terms = tables[0].coefficients
    intercept = next((term.estimate for term in terms if term.is_intercept), "")
    slopes = [(term.name, term.estimate) for term in terms if not term.is_intercept]
    grid.start(work, text, Guess(intercept, slopes), _ASKED_FOR)
    return []


def _show_tables(work: Work, screen: Screen, tables: list[Printout]) -> None:
    page, own = macros("data_output.html"), work.own
    controls = kinds.controls(work)
    if tables:
        controls += _controls(tables[0])
    screen.regions["reading"] = page.reading(
        work.name, tables, controls, bool(own["corrections"]), own.get("remark")
    )
    doubts = dict.fromkeys(doubt for table in tables for doubt in table.reading.doubts)
    if doubts:
        read = tables[0].reading
        as_read = {"column": read.column, "intercept": read.intercept}
        screen.regions["fitted"] = page.doubts(doubts, as_read)
    elif tables:
        _predict(work, screen, tables, [])


def _show_grid(work: Work, screen: Screen) -> None:
    """Nothing is predicted from a guess until the visitor has said that it is right."""
    page, state = macros("data_output.html"), work.own["grid"]
    grid.act(work)
    controls, remark = kinds.controls(work), work.own.get("remark")
    screen.regions["reading"] = page.coefficients(work.name, controls, state, remark)
    if not state["is_checked"]:
        screen.regions["fitted"] = page.unchecked()
        return
    with screen.refusing("fitted"):
        _predict(work, screen, [grid.printout(work)], grid.boxes(work))


def _controls(table: Printout) -> list[Control]:
    read, controls = table.reading, []
    width = max(len(figures) for figures in read.rows.values())
    if width > 1:
        places = {place: f"column {place + 1}" for place in range(width)}
        controls.append(control("Coefficients", "column", places, read.column))
    names = {"": "none"} | {row: row for row in read.rows}
    controls.append(control("Intercept", "intercept", names, read.intercept))
    if read.can_infer:
        ways = {True: "predictor", False: "row"}
        controls.append(control("A box for each", "infer", ways, read.infer))
    return controls


def _predict(work: Work, screen: Screen, tables: list[Printout], sources: list[str]) -> None:
    """Shows the equations and the boxes for a case. `sources` names other boxes that they use."""
    frame, page = macros("data_page.html"), macros("data_output.html")
    sums = [(table, equation.summands(table)) for table in tables]
    screen.regions["fitted"] = page.equations(sums, _notes(tables), sources)
    fields = _fields(work, tables)
    screen.regions["case"] = frame.case(fields, "")
    empty = [field.label for field in fields if not work.typed[field.name].strip()]
    with screen.refusing("answers"):
        predictions = []
        if not empty:
            for table in tables:
                case = {name: work.typed[box_for(name, "given")] for name in table.predictors}
                predictions.append(equation.prediction(table, case, work.level()))
        html = page.predictions(predictions, empty, results.ASSUMED)
        screen.regions["answers"] = frame.result([*sources, *(box.name for box in fields)], html)


def _notes(tables: list[Printout]) -> list[str]:
    notes = [note for table in tables for note in table.notes]
    if any(BASE in levels for table in tables for levels in table.predictors.values()):
        notes.append("A factor’s base level is the one category that has no row in the table.")
    return list(dict.fromkeys(notes))


def _fields(work: Work, tables: list[Printout]) -> list[Field]:
    """Returns a box for each number and a list for each factor, and then the level's box."""
    predictors: dict[str, tuple[str, ...]] = {}
    for table in tables:
        predictors |= table.predictors
    # New output starts with the case that was last typed for other output.
    last_case = {}
    if work.own.pop("seeks_formula", False) and work.others():
        last_case = work.sources[work.others()[0]].get("typed", {})

    fields = []
    for name, levels in predictors.items():
        box = box_for(name, "given")
        work.typed[box] = work.typed.get(box) or last_case.get(box, "")
        if levels:
            work.typed[box] = work.typed[box] or levels[0]
            fields.append(choice(work, name, box, list(levels)))
        else:
            fields.append(Field(name, box))
    return [*fields, Field("Level", "level")]
