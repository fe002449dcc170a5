"""Homework from any textbook: from whatever the question gives, all that follows.

solution = solve("line-data", {"x": "1 2 3 4", "y": "2 3 5 6", "x_at": "3"})
solution.working["prediction_interval"], solution.mark("h0", "0.3").verdict
"""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy

from mvlesson.common.numerals import MARKS
from mvlesson.common.words import joined, shortened
from mvlesson.errors import LessonError
from mvlesson.exact import Value, Working, rational
from mvlesson.practice.solver import calculation, further, impossible, missing, points
from mvlesson.practice.solver.boxes import KINDS, LINE, USUAL_LEVEL, Refusal, nearest
from mvlesson.practice.solver.centre import check_xbar, tighter_route_first
from mvlesson.practice.solver.entering import TooLarge, read_boxes
from mvlesson.practice.solver.fragile import note_fragile_results
from mvlesson.practice.solver.givens import Givens
from mvlesson.practice.solver.line import count_coefficients, fit_line, is_line
from mvlesson.practice.solver.matrices import fit_matrices
from mvlesson.practice.solver.printed import read_output
from mvlesson.practice.solver.reconciling import reconcile
from mvlesson.practice.solver.scale import transform_outcome
from mvlesson.practice.solver.solution import Solution
from mvlesson.reading.level import read_level

__all__ = ["KINDS", "Refused", "Solution", "TooLarge", "solve"]


class Refused(LessonError):
    """Every box that could not be read, or else the first fault among the givens."""

    def __init__(self, refusals: list[Refusal], read: Mapping[str, Value]) -> None:
        super().__init__(" ".join(map(str, refusals)))
        self.refusals, self.read = refusals, read


def solve(kind: str, typed: Mapping[str, str]) -> Solution:
    """`typed` holds each box's text, by name. Raises `Refused` for givens that cannot be used."""
    _refuse_unknown_names(kind, typed)
    try:
        return _attempt(kind, typed, None)
    except Refused:
        # The comma in 41,355 is also settled if only one of its two meanings can be solved.
        possible = []
        if any("," in text for text in typed.values()):
            for mark in MARKS:
                with suppress(Refused):
                    possible.append(_attempt(kind, typed, mark))
        if len(possible) != 1:
            raise
        return possible[0]


def _refuse_unknown_names(kind: str, typed: Mapping[str, str]) -> None:
    if kind not in KINDS:
        why = f"There is no kind “{kind}”.{nearest(kind, KINDS)} The kinds are {joined([*KINDS])}."
        raise Refused([Refusal(why)], {})
    boxes = KINDS[kind].boxes
    refusals = []
    for name in typed:
        if name not in boxes:
            advice = nearest(name, boxes) or f" Its givens are {joined([*boxes])}."
            why = f"The kind {kind} has no given “{shortened(str(name), 60)}”.{advice}"
            refusals.append(Refusal(why, name))
    if refusals:
        raise Refused(refusals, {})


def _attempt(kind: str, typed: Mapping[str, str], mark: str | None) -> Solution:
    """`mark` is the decimal mark to assume where the givens do not settle it."""
    boxes = KINDS[kind].boxes
    line = boxes is LINE
    texts, notes = _with_output_read(typed, line)
    in_order = {name: texts[name] for name in boxes if name in texts}
    givens = Givens(boxes, in_order, notes=notes, assumed_mark=mark)
    refusals = read_boxes(givens)
    read = dict(givens.values)
    if refusals:
        raise Refused(refusals, read)
    is_model_stated = "no_intercept" in read or "intercept_se" in read
    try:
        if read.get("intercept") == 0 and not is_model_stated:
            return _with_zero_intercept(givens)
        return _solved(givens, line)
    except Refusal as refusal:
        latest = givens.values | givens.measured
        shown = {name: latest.get(name, value) for name, value in read.items()}
        raise Refused([refusal], shown) from None


def _with_output_read(typed: Mapping[str, str], line: bool) -> tuple[dict[str, str], list[str]]:
    """The boxes that have text, and notes on them. A program's output fills those left empty."""
    texts = {name: text for name, text in typed.items() if text.strip()}
    if "output" not in texts:
        return texts, []
    try:
        printed = read_output(texts.pop("output"), as_matrices=not line)
        if line and not printed.is_line:
            raise LessonError("This output is not for one predictor. Choose a kind with matrices.")
    except LessonError as why:
        raise Refused([Refusal(str(why), "output")], {}) from None
    return printed.texts | texts, printed.notes


def _with_zero_intercept(givens: Givens) -> Solution:
    """An intercept of 0 was estimated if the other givens bear that out, or else it was fixed."""
    with suppress(Refusal):
        estimated = _solved(deepcopy(givens), line=True)
        if "h0" in estimated.working.values:
            said = "The intercept is taken as estimated, and not as fixed at 0."
            estimated.givens.note(said, "no_intercept")
            return estimated
    givens.values["no_intercept"] = rational(1)
    givens.note("With the intercept fixed at 0, this is a line through the origin: ν = n − 1.")
    return _solved(givens, line=True)


def _solved(givens: Givens, line: bool) -> Solution:
    values = givens.values
    if line:
        fit_line(givens)
        points.split_cases(givens, "x_at")
        count_coefficients(givens)
    else:
        fit_matrices(givens)
        points.split_cases(givens, "x0")
    transform_outcome(givens)
    impossible.refuse_each(givens)
    impossible.refuse_together(givens, calculation.is_known(values), line)
    has_line = line and is_line(values)
    if line:
        steps = calculation.for_one_outcome(values, has_line)
        resorts = tighter_route_first(steps, calculation.last_resorts(values, has_line), givens)
    else:
        steps = calculation.for_matrices(values, impossible.singular(givens))
        resorts = ()

    is_level_assumed = not values.keys() & {"level", "t", "z"}
    if is_level_assumed:
        values["level"] = read_level(USUAL_LEVEL)
    read = _as_read(givens, line)
    prediction, others = reconcile(steps, resorts, givens)
    if has_line:
        impossible.refuse_low_leverage(givens, prediction)
    others |= check_xbar(givens, prediction)
    note_fragile_results(givens, prediction)
    working, sections = further.extended(prediction, givens, line)

    reached = {*prediction.givens, *(step.kind for step in prediction.steps)}
    if is_level_assumed and reached & {"t", "z"}:
        givens.note(f"No level was given, so {USUAL_LEVEL} is used.")
    elif is_level_assumed:
        del read["level"]
    _note_assumptions(givens, working, reached, is_z_given="z" in read)
    needs = missing.needs(values, reached, "df" in working.reasons, line)
    return Solution(givens, read, working, needs, others, sections)


def _as_read(givens: Givens, line: bool) -> dict[str, Value]:
    """Each box's value, with y as it was measured. A line's p is shown only if it was typed."""
    values = givens.values | givens.measured
    if line and "p" not in givens.typed:
        values.pop("p", None)
    return {name: values[name] for name in givens.boxes if name in values}


def _note_assumptions(
    givens: Givens, working: Working, reached: set[str], is_z_given: bool
) -> None:
    """`reached` holds the givens' names, and the kind of each step that was worked."""
    known = calculation.is_known(givens.values)
    if reached & {"t", "z"}:
        givens.note("Intervals and regions assume independent normal errors with one variance.")
    for remark in givens.remarks.values():
        givens.note(remark)
    if is_z_given and not known and "t" not in givens.remarks:
        givens.note("z stands in for t, which suits only a large sample.")
    if known and reached & {"S", "s2"}:
        givens.note("The noise is known, so it is used in place of its estimate.")
    for name, reason in working.reasons.items():
        if not (known and name == "df"):  # A known noise needs no degrees of freedom.
            givens.note(reason)
