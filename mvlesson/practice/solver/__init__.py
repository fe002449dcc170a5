"""Homework from any textbook: from whatever the question gives, all that follows.

solution = solve("line-data", {"x": "1 2 3 4", "y": "2 3 5 6", "x_at": "3"})
solution.working["prediction_interval"], solution.mark("h0", "0.3").verdict
"""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property

from mvlesson.common.numerals import MARKS
from mvlesson.errors import LessonError
from mvlesson.exact import Value, Working, rational
from mvlesson.exact.intervals import TARGETS
from mvlesson.practice import Marked, Problem, Verdict
from mvlesson.practice.marking.script import Script
from mvlesson.practice.solver import calculation, impossible, missing, points, shapes
from mvlesson.practice.solver.boxes import KINDS, LINE, Refusal
from mvlesson.practice.solver.givens import Givens, TooLarge, read_box
from mvlesson.practice.solver.parts import parts
from mvlesson.practice.solver.reconciling import Others, note_fragile_results, reconcile

__all__ = ["KINDS", "Refused", "Solution", "TooLarge", "solve"]


class Refused(LessonError):
    """Every box that could not be read, or else the first fault among the givens."""

    def __init__(self, refusals: list[Refusal], read: Mapping[str, Value]) -> None:
        super().__init__(" ".join(map(str, refusals)))
        self.refusals, self.read = refusals, read


@dataclass(frozen=True, eq=False)
class Solution:
    givens: Givens
    read: Mapping[str, Value]  # each box's value, once made to fit
    working: Working
    needs: list[missing.Need]
    others: Others  # values that differ from the working's only by rounding

    @property
    def notes(self) -> list[str]:
        """What was assumed, in plain text that gives no answer away."""
        return self.givens.notes

    @cached_property
    def problem(self) -> Problem:
        givens, working = self.givens, self.working
        singly = [{name: value} for name, values in self.others.items() for value in values]
        together = {name: values[0] for name, values in self.others.items()}
        problem = Problem(
            "homework",
            "",
            "",
            working.givens,
            working.steps,
            parts(working, self.read),
            slack={name: givens.slack(name, cut=False) for name in givens.in_use},
            variants=(*singly, *[together] * (len(together) > 1)),
        )
        return problem.with_working(working)

    def inside(self) -> dict[str, bool]:
        """For each target, whether y₀ lies in its region, or for one outcome in its interval."""
        values, verdicts = self.working.values, {}
        for target in TARGETS if "y0" in values else ():
            if values.keys() >= {f"{target}_distance2", "radius2"}:
                verdicts[target] = bool(values[f"{target}_distance2"] <= values["radius2"])
            elif values.get("q", 1) == 1 and f"{target}_interval" in values:
                (low, high), y0 = values[f"{target}_interval"], values["y0"]
                verdicts[target] = bool(low <= (y0[0] if y0.is_Matrix else y0) <= high)
        return verdicts

    def mark(self, part: str, typed: str, earlier: Mapping[str, str] | None = None) -> Marked:
        return self._marked(Script(self.problem, {**(earlier or {}), part: typed}), part)

    def mark_all(self, typed: Mapping[str, str], cited: tuple[str, ...] = ()) -> dict[str, Marked]:
        """Its feedback cites only those lessons, if any are given."""
        problem = self.problem
        if cited:
            problem = replace(problem, lessons=cited).with_working(self.working)
        script, names = Script(problem, typed), (part.name for part in problem.parts)
        return {name: self._marked(script, name) for name in names if name in typed}

    def _marked(self, script: Script, part: str) -> Marked:
        marked = script.mark(part)
        if marked.verdict == Verdict.CORRECT:
            remarks = (
                r for name, r in self.givens.remarks.items() if name in self.working.behind(part)
            )
            return replace(marked, feedback=" ".join([marked.feedback, *remarks]).strip())
        return marked


def solve(kind: str, typed: Mapping[str, str]) -> Solution:
    """`typed` holds each box's text, by name. Raises `Refused` for givens that cannot be used."""
    try:
        return _attempt(kind, typed, None)
    except Refused:
        possible = []  # 41,355 is settled too if only one of its readings is possible
        if any("," in text for text in typed.values()):
            for mark in MARKS:
                with suppress(Refused):
                    possible.append(_attempt(kind, typed, mark))
        if len(possible) != 1:
            raise
        return possible[0]


def _attempt(kind: str, typed: Mapping[str, str], mark: str | None) -> Solution:
    boxes = KINDS[kind].boxes
    texts = {name: typed[name] for name in boxes if typed.get(name, "").strip()}
    givens = Givens(boxes, texts, assumed_mark=mark)
    refusals = []
    for name in list(givens.typed):
        try:
            givens.values[name] = read_box(boxes[name], givens)
        except Refusal as refusal:
            refusals.append(refusal)
    read = dict(givens.values)
    if refusals:
        raise Refused(refusals, read)
    try:
        if boxes is LINE and read.get("intercept") == 0 and "no_intercept" not in read:
            return _with_zero_intercept(givens)
        return _solved(givens, line=boxes is LINE)
    except Refusal as refusal:
        shown = {name: givens.values.get(name, value) for name, value in read.items()}
        raise Refused([refusal], shown) from None


def _with_zero_intercept(givens: Givens) -> Solution:
    """It was estimated as 0 if the other givens bear that out, and otherwise it was set to 0."""
    with suppress(Refusal):
        if "h0" in (estimated := _solved(deepcopy(givens), line=True)).working.values:
            said = "The intercept is taken as estimated, and not as fixed at 0."
            estimated.givens.note(said, "no_intercept")
            return estimated
    givens.values["no_intercept"] = rational(1)
    givens.note("With the intercept fixed at 0, this is a line through the origin: ν = n − 1.")
    return _solved(givens, line=True)


def _solved(givens: Givens, line: bool) -> Solution:
    values = givens.values
    (shapes.fit_line if line else shapes.fit_matrices)(givens)
    points.split_cases(givens, "x_at" if line else "x0")
    known, has_line = calculation.is_known(values), line and shapes.count_coefficients(givens)
    impossible.refuse_each(givens)
    impossible.refuse_together(givens, known, line)
    if line:
        steps = calculation.for_one_outcome(values, has_line)
    else:
        steps = calculation.for_matrices(values, impossible.singular(givens))
    assumed = not values.keys() & {"level", "t", "z"}
    if assumed:
        values["level"] = rational(0.95)
    implied = {"p"} - givens.typed.keys() if line else set()
    read = {name: values[name] for name in givens.boxes if name in values.keys() - implied}
    done, others = reconcile(steps, calculation.last_resorts(values, has_line) * line, givens)

    note_fragile_results(givens, done)
    reached = {*done.givens, *(step.kind for step in done.steps)}
    if assumed and reached & {"t", "z"}:
        givens.note("No level was given, so 95% is used.")
    elif assumed:
        del read["level"]
    if reached & {"t", "z"}:
        givens.note("Intervals and regions assume independent normal errors with one variance.")
    for remark in filter(None, givens.remarks.values()):
        givens.note(remark)
    if "z" in read and not known and not givens.remarks.get("t"):
        givens.note("z stands in for t, which suits only a large sample.")
    if known and reached & {"S", "s2"}:
        givens.note("The noise is known, so it is used in place of its estimate.")
    for name, reason in done.reasons.items():
        if not (known and name == "df"):
            givens.note(reason)
    wanted = missing.missing(reached, "df" in done.reasons, line)
    if values.get("q", 1) > 1 and "level" not in values:
        wanted.append(missing.Need("the regions", (("level",),)))
    if "g" in values and "level" not in values:
        wanted.append(missing.Need("the simultaneous intervals", (("level",),)))
    elif "g" in values and reached & {"t", "z"} and "bonferroni" not in reached:
        wanted.append(missing.Need("the simultaneous intervals", (("n",), ("df",))))
    return Solution(givens, read, done, wanted, others)
