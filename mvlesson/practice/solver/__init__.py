"""Homework from any textbook: from whatever the question gives, all that follows.

solution = solve("line-data", {"x": "1 2 3 4", "y": "2 3 5 6", "x_at": "3"})
solution.working["prediction_interval"], solution.mark("h0", "0.3").verdict
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from mvlesson.errors import LessonError
from mvlesson.exact import Value, Working, rational
from mvlesson.exact.steps import needs
from mvlesson.practice import LONGEST, Marked, Part, Problem, Verdict, check
from mvlesson.practice.solver import calculation, impossible, missing, shapes
from mvlesson.practice.solver.boxes import KINDS, LINE, Refusal
from mvlesson.practice.solver.givens import SHARES, Givens, TooLarge, read_box
from mvlesson.practice.solver.parts import parts
from mvlesson.practice.solver.routes import Others, follow, note_fragile_h0, reconcile

__all__ = ["KINDS", "Refusal", "Refused", "Solution", "TooLarge", "solve"]

_UNIT = re.compile(r"[\d)\]] ?(%|°[CF]?|(?!sigma)[a-z]{2,}(?:[ /][a-z]+){0,2}|[gml])[²)\].\s]*\Z")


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
        return _problem(self.working, parts(self.working, self.read))

    def inside(self) -> dict[str, bool]:
        """For each target, whether y₀ lies in its region, or for one outcome in its interval."""
        values, verdicts = self.working.values, {}
        for target in calculation.TARGETS if "y0" in values else ():
            if values.keys() >= {f"{target}_distance2", "radius2"}:
                verdicts[target] = bool(values[f"{target}_distance2"] <= values["radius2"])
            elif values.get("q", 1) == 1 and f"{target}_interval" in values:
                (low, high), y0 = values[f"{target}_interval"], values["y0"]
                verdicts[target] = bool(low <= (y0[0] if y0.is_Matrix else y0) <= high)
        return verdicts

    def mark(self, part: str, typed: str, earlier: Mapping[str, str] | None = None) -> Marked:
        """The question's units are unknown, so a word or a % after a number may be one."""
        marked = self._marked(self.problem.parts, part, typed, earlier)
        unit = _UNIT.search(typed[:LONGEST])
        if not unit or marked.verdict == Verdict.CORRECT or part in SHARES:
            return marked
        asked = tuple(replace(each, unit=unit[1]) for each in self.problem.parts)
        again = self._marked(asked, part, typed, earlier)
        per_cent = re.match("%|per", unit[1]) and (again.earns_marks or again.mistake)
        return again if marked.verdict == Verdict.UNREADABLE or per_cent else marked

    def _marked(
        self, asked: tuple[Part, ...], part: str, typed: str, earlier: Mapping[str, str] | None
    ) -> Marked:
        """An answer worked from a rounded given is right, even if the solver set that aside."""
        marked = check(_problem(_to_mark(self.working, part), asked), part, typed, earlier)
        if marked.verdict in (Verdict.CORRECT, Verdict.UNREADABLE):
            return marked
        for working in self._variants:
            if part in working.values:
                again = check(_problem(_to_mark(working, part), asked), part, typed, earlier)
                if again.verdict == Verdict.CORRECT:
                    remark = "It follows from the question's rounded givens, by another route."
                    return replace(again, feedback=remark)
        return marked

    @cached_property
    def _variants(self) -> list[Working]:
        singly = [{name: value} for name, values in self.others.items() for value in values]
        together = {name: values[0] for name, values in self.others.items()}
        changed = (
            replace(self.givens, values=self.givens.values | used)
            for used in singly + [together] * (len(together) > 1)
        )
        return [follow(self.working.steps, givens).working for givens in changed]


def _problem(working: Working, asked: tuple[Part, ...]) -> Problem:
    worked = {step.name for step in working.steps}
    givens = {name: value for name, value in working.values.items() if name not in worked}
    reached = tuple(part for part in asked if part.name in working.values)
    problem = Problem("homework", "", "", givens, working.steps, reached)
    vars(problem)["working"] = working  # so that it is not worked out again
    return problem


def _to_mark(working: Working, part: str) -> Working:
    """A wrong ν that only moves the quantile cannot be told, in an interval, from rounding."""
    divides = any(
        step.name in ("s2", "S") and "df" in needs(step.compute) for step in working.steps
    )
    if divides or part in ("df", "t", "F", "radius2"):
        return working
    steps = (replace(step, slips={}) if step.name == "df" else step for step in working.steps)
    return Working(tuple(steps), working.values)


def solve(kind: str, typed: Mapping[str, str]) -> Solution:
    """`typed` holds each box's text, by name. Raises `Refused` for givens that cannot be used."""
    boxes = KINDS[kind].boxes
    givens = Givens(boxes, {name: typed[name] for name in boxes if typed.get(name, "").strip()})
    refusals = []
    for name in givens.typed:
        try:
            givens.values[name] = read_box(boxes[name], givens)
        except Refusal as refusal:
            refusals.append(refusal)
    read = dict(givens.values)
    if refusals:
        raise Refused(refusals, read)
    try:
        return _solved(givens, line=boxes is LINE)
    except Refusal as refusal:
        shown = {name: givens.values.get(name, value) for name, value in read.items()}
        raise Refused([refusal], shown) from None


def _solved(givens: Givens, line: bool) -> Solution:
    values = givens.values
    (shapes.fit_line if line else shapes.fit_matrices)(givens)
    known = calculation.is_known(values)
    impossible.refuse_each(givens)
    impossible.refuse_together(givens, known, line)
    if line:
        steps = calculation.for_line(values)
    else:
        steps = calculation.for_matrices(values, impossible.singular(givens))
    assumed = not values.keys() & {"level", "t", "z"}
    if assumed:
        values["level"] = rational(0.95)
    read = {name: values[name] for name in givens.boxes if name in values}
    done, others = reconcile(steps, givens)

    note_fragile_h0(givens, done)
    reached = done.values.keys()
    if assumed and reached & {"t", "z"}:
        givens.note("No level was given, so 95% is used.")
    elif assumed:
        del read["level"]
    if reached & {"t", "z"}:
        givens.note("Intervals and regions assume independent normal errors with one variance.")
    if known and reached & {"S", "s2"}:
        givens.note("The noise is known, so it is used in place of its estimate.")
    for name, reason in done.reasons.items():
        if not (known and name == "df"):
            givens.note(reason)
    wanted = missing.missing(reached, "df" in done.reasons, line)
    if values.get("q", 1) > 1 and "level" not in values:
        wanted.append(missing.Need("the regions", (("level",),)))
    return Solution(givens, read, done.working, wanted, others)
