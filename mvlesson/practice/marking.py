"""Marks one typed answer: correct, carried, incorrect or unreadable."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations

import numpy as np

from mvlesson.exact import Value, tex
from mvlesson.exact.typeset import shown_exactly
from mvlesson.exact.values import Matrix, is_count
from mvlesson.practice import feedback
from mvlesson.practice.formulas import mark_formula
from mvlesson.practice.hunches import hunch
from mvlesson.practice.problem import Marked, Part, Problem, Verdict
from mvlesson.practice.reading import LONGEST, Expression, Wanted, echo, interpret
from mvlesson.practice.reading.arithmetic import Amount, amount, exact, shape_of
from mvlesson.practice.reading.names import symbol
from mvlesson.practice.reading.text import Mismatch, Unreadable
from mvlesson.practice.rounding import FIGURES, Entries, agree, agreeing, cut_off
from mvlesson.practice.routes import Route, entries, has_roots

_MOST_CARRIED = 5  # earlier wrong answers, the latest ones, whose every combination is tried
_WRONG_TARGET = ("forgot-new-error", "added-new-error")  # named first, if two slips would fit
_FROM_MEAN = {"prediction_cov": "mean_cov", "prediction_var": "mean_var"}  # by adding the noise


@dataclass(frozen=True)
class _Answer:
    """What was typed for a value, and how it compares."""

    expression: Expression
    value: Amount
    wanted: Wanted
    figures: int | None  # a count is never rounded

    @property
    def turned(self) -> bool:
        return self.wanted.fits_turned(shape_of(self.value))

    @property
    def fits(self) -> bool:
        return self.turned or self.wanted.fits(shape_of(self.value))

    @cached_property
    def entries(self) -> Entries:
        return [entry / self.expression.scale for entry in np.ravel(self.value)]

    def agreeing(self, true: Entries) -> list[bool]:
        return agreeing(list(np.ravel(self.value)), self._in_its_unit(true), self.figures)

    def agrees(self, true: Entries) -> bool:
        return agree(list(np.ravel(self.value)), self._in_its_unit(true), self.figures)

    def _in_its_unit(self, true: Entries) -> Entries:
        scale = self.expression.scale
        return true if scale == 1 else [entry * scale for entry in true]

    def shown(self, fine: list[bool] | None = None) -> str:
        """As it was read, then what that comes to, with a box round each wrong entry."""
        value, typed = exact(self.value), self.expression.tex
        if np.size(self.value) > 144:
            return ""
        worked = tex(value)
        if fine and any(fine) and not all(fine):
            cells = [
                tex(v) if ok else rf"\boxed{{{tex(v)}}}" for v, ok in zip(value, fine, strict=True)
            ]
            worked = echo.tex(np.array(cells, object).reshape(value.shape))
        if self.expression.is_plain:
            return worked if "boxed" in worked else typed
        relation = " = " if shown_exactly(value) else r" \approx "
        return (typed if typed == worked else typed + relation + worked) + self.expression.where


@dataclass(frozen=True)
class _Way:
    """A way in which the student may have come to an answer."""

    route: Route
    slip: str | None = None
    own: tuple[str, ...] = ()  # the parts whose earlier answers were used


def mark(problem: Problem, part: Part, typed: str, earlier: Mapping[str, str]) -> Marked:
    if part.options:
        return _mark_choice(part, typed)
    if part.formula:
        return mark_formula(part.formula, typed)
    route = Route.to(part.name, problem)
    try:
        answer = _in_own_terms(problem, part, route, typed, earlier)
    except Mismatch as error:
        return Marked(Verdict.INCORRECT, error.why, read_as=error.tex)
    except Unreadable as error:
        matrices = [name for name in ("Sigma", "S", "E") if name in route.inputs]
        return Marked(Verdict.UNREADABLE, feedback.unreadable(error, typed, matrices), at=error.at)
    if not answer.fits:
        if any(answer.entries == entries(other) for other in part.also):
            return Marked(Verdict.CORRECT, "", read_as=answer.shown())
        shapes = shape_of(answer.value), problem.shape(part)
        said = feedback.wrong_shape(*shapes, route.is_interval, problem.example(part))
        return Marked(Verdict.INCORRECT, said, read_as=answer.shown())
    dots = re.sub(r"…|\\[lc]?dots", "...", typed)
    for true in (route.result, *map(entries, part.also)):
        if len(true) != len(answer.entries):
            continue
        if answer.agrees(true) or ("..." in dots and cut_off(answer.entries, true)):
            return _correct(answer, problem.working[part.name], route)
    sides = re.split(r"=|≈|\\approx", typed)
    if len(sides) > 1 and agree(answer.entries, route.result, figures=1):  # 64.58 ≈ 65
        fuller = mark(problem, part, sides[-2], {})
        if fuller.verdict == Verdict.CORRECT:
            return fuller
    return _diagnose(problem, route, answer, earlier)


def _mark_choice(part: Part, typed: str) -> Marked:
    said = typed[:LONGEST].strip().removesuffix(".").casefold()
    for option in sorted(part.options, key=lambda option: option.id != typed):
        if said in (option.id.casefold(), option.text.removesuffix(".").casefold()):
            if option.right:
                return Marked(Verdict.CORRECT, option.reason)
            why = [option.reason, feedback.named(option.mistake) if option.mistake else ""]
            return Marked(Verdict.INCORRECT, _joined(*why), option.mistake)
    return Marked(Verdict.UNREADABLE, "Choose one of the options.")


def _in_own_terms(
    problem: Problem, part: Part, route: Route, typed: str, earlier: Mapping[str, str]
) -> _Answer:
    """In 0.45S, S is the student's own if they have given a wrong one that was possible."""
    answer = _read(problem, part, route, typed)
    own = {
        name: amount(value)
        for name in answer.expression.names & route.inputs.keys()
        if (value := _own(problem, name, earlier)) is not None
        and not agree(entries(value), entries(problem.working[name]))
    }
    return _read(problem, part, route, typed, **own) if own else answer


def _read(problem: Problem, part: Part, route: Route, typed: str, **own: Amount) -> _Answer:
    shape, names = problem.shape(part), {**route.names, **own}
    if shape[0] == shape[1] > 1:
        names["I"] = np.eye(shape[0], dtype=object) * Fraction(1)
    wanted = Wanted(shape, part.unit, route.is_interval)
    counted = bool(route.steps) and route.steps[-1].possible is is_count
    expression, value = interpret(typed, names, wanted)
    if "I" in names and shape_of(value) == (1, 1) and np.ravel(value)[0] == 0:
        value = 0 * names["I"]  # 0 stands for a matrix of zeros too
    return _Answer(expression, value, wanted, None if counted else FIGURES)


def _correct(answer: _Answer, true: Value, route: Route, remark: str = "") -> Marked:
    remarks = [remark]
    if not agree(answer.entries, route.result, None) and len(route.result) <= 9:
        shown = f"{feedback.in_full(true, route.is_interval)} {answer.wanted.unit}".strip()
        if tex(true) != answer.shown():
            remarks.append(
                f"With no early rounding it is {shown}." if remark else f"In full it is {shown}."
            )
    if answer.turned and not route.is_interval:
        wrote, usual = ("column", "row") if answer.wanted.shape[0] == 1 else ("row", "column")
        remarks.append(f"You wrote a {wrote}; in this course it is a {usual}.")
    return Marked(Verdict.CORRECT, " ".join(filter(None, remarks)), read_as=answer.shown())


def _diagnose(
    problem: Problem, route: Route, answer: _Answer, earlier: Mapping[str, str]
) -> Marked:
    honest = [_Way(route), *_carried(problem, route, earlier)]
    ways = honest + [
        _Way(slipped, slip, way.own) for way in honest[:2] for slip, slipped in way.route.slips
    ]
    way = _likeliest(ways, answer)
    if way and not way.slip:
        alike = (each for each in honest if each.route.result == way.route.result)
        way = min(alike, key=lambda each: len(each.own))  # one answer may override another
        before = [mark(problem, problem.part(name), earlier[name], {}) for name in way.own]
        only_rounded = all(marked.verdict == Verdict.CORRECT for marked in before)
        if only_rounded and has_roots(problem.working.values):
            remark = "It is a little off only because earlier steps were rounded."
            return _correct(answer, problem.working[route.name], route, remark)
        if way.own:
            mistake = next((marked.mistake for marked in before if marked.mistake), None)
            symbols = " and ".join(f"${symbol(name)}$" for name in way.own)
            advice = "Carry more figures" if only_rounded else "Put that right"
            said = (
                f"This follows rightly from your own {symbols}. {advice}, and this will be exact."
            )
            return Marked(Verdict.CARRIED, said, mistake, answer.shown())

    fine, shape = answer.agreeing(route.result), problem.shape(route.name)
    why, mistake = _cause(route, answer, way)
    if not why and answer.figures:
        why = feedback.pattern(answer.entries, route, shape)
    said = _joined(why, feedback.wrong_entries(fine, shape, route.is_interval))
    said = said or "No common mistake gives this. Check each step again."
    return Marked(Verdict.INCORRECT, said, mistake, answer.shown(fine))


def _cause(route: Route, answer: _Answer, way: _Way | None) -> tuple[str, str | None]:
    """What to say of a wrong answer, and the mistake's id. If two causes fit, both are offered."""
    typed = answer.entries
    shortcut, guess = hunch(route, typed) or (None, "")
    if way is None:
        return guess, None
    if way.slip is None:
        return "An earlier step was rounded, so this is off. Keep fractions until the end.", None
    why = feedback.named(way.slip)
    if has_roots(route.values) and route.explains(typed):
        advice = "Rounding along the way could give this, so carry more figures and try again."
        return _joined(f"{advice} If it stays the same, the cause is this.", why), way.slip
    if shortcut is None or not route.is_interval or agree(typed, way.route.result, figures=5):
        return why, way.slip
    if not answer.agrees(way.route.result) and shortcut.distance(typed) < way.route.distance(typed):
        return guess, None
    return _joined("Either of two mistakes gives about this answer.", guess, why), way.slip


def _likeliest(ways: list[_Way], answer: _Answer) -> _Way | None:
    """The first way that gives the answer, or else the nearest that early rounding would explain.

    So no slip can pass as rounding.
    """
    typed = answer.entries
    found = next((way for way in ways if answer.agrees(way.route.result)), None)
    if found is None and answer.figures:
        nearest = sorted(ways, key=lambda way: way.route.distance(typed))
        found = next((way for way in nearest[:3] if way.route.explains(typed)), None)
    if found and found.slip and not agree(typed, found.route.result, figures=5):
        commonest = (way for way in ways if way.slip in _WRONG_TARGET and way.own == found.own)
        return next((way for way in commonest if way.route.explains(typed)), found)
    return found


def _carried(problem: Problem, route: Route, earlier: Mapping[str, str]) -> Iterator[_Way]:
    """The route from each combination of the student's own earlier answers, fullest first."""
    leading = [step.name for step in route.steps[:-1]]
    own = {n: v for n in leading if (v := _own(problem, n, earlier)) is not None}
    names = list(own)[-_MOST_CARRIED:]
    for size in range(len(names), 0, -1):
        for used in combinations(names, size):
            if carried := route.given({name: own[name] for name in used}):
                yield _Way(carried, own=used)
    mean = _FROM_MEAN.get(route.name, "")
    if (value := _own(problem, mean, earlier)) is not None:
        total = problem.working[route.name] + value - problem.working[mean]
        yield _Way(replace(route, steps=(), values={route.name: total}), own=(mean,))


def _own(problem: Problem, name: str, earlier: Mapping[str, str]) -> Value | None:
    """The student's answer to an earlier part, if it is a possible value but not the true one."""
    parts = {part.name: part for part in problem.parts if not (part.options or part.formula)}
    if not earlier.get(name) or name not in parts or name in problem.givens:
        return None
    try:
        answer = _read(problem, parts[name], Route.to(name, problem), earlier[name])
    except Unreadable:
        return None
    true = problem.working[name]
    if not answer.fits or answer.entries == entries(true):
        return None
    numbers = [exact(entry) for entry in answer.entries]
    value = Matrix(*true.shape, numbers) if true.is_Matrix else numbers[0]
    return value if problem.working.step(name).possible(value) else None


def _joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))
