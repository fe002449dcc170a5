"""What was typed for a value: the ways in which it can be read, and how each is shown."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import takewhile

import numpy as np

from mvlesson.exact import Value, tex
from mvlesson.exact.intervals import TO
from mvlesson.exact.notation import OF_A_CASE, named_for
from mvlesson.exact.typeset import decimals, shown_exactly
from mvlesson.exact.values import Matrix, root
from mvlesson.practice.marking.result import Typed
from mvlesson.practice.problem import ANY_UNIT, Part, Problem
from mvlesson.reading import Expression, Unreadable, Wanted, echo, interpret
from mvlesson.reading.arithmetic import Amount, amount, exact, shape_of
from mvlesson.reading.sentences import SEVERAL, last_unit
from mvlesson.reading.tokens import Ambiguous

_MOST_SHOWN = 144  # entries


@dataclass(frozen=True)
class Answer:
    expression: Expression
    amount: Amount
    wanted: Wanted

    @property
    def turned(self) -> bool:
        return self.wanted.fits_turned(shape_of(self.amount))

    @property
    def has_shape(self) -> bool:
        return self.turned or self.wanted.fits(shape_of(self.amount))

    @cached_property
    def typed(self) -> Typed:
        per = self.expression.scale
        return Typed([entry / per for entry in np.ravel(self.amount)], per)

    def like(self, true: Value) -> Value:
        """As a value that can stand in the true one's place."""
        numbers = [exact(entry) for entry in self.typed.entries]
        return Matrix(*true.shape, numbers) if true.is_Matrix else numbers[0]

    def shown(self, fine: Sequence[bool] = ()) -> str:
        """As it was read, then what that comes to, with a box round each wrong entry."""
        if np.size(self.amount) > _MOST_SHOWN:
            return ""
        value, typed = exact(self.amount), self.expression.tex
        worked = tex(value)
        wrong = [k for k, ok in enumerate(fine) if not ok] if any(fine) else []

        def cells(write: Callable[[Value], str]) -> list[str]:
            return [
                rf"\boxed{{{write(v)}}}" if k in wrong else write(v) for k, v in enumerate(value)
            ]

        if is_interval := self.wanted.interval and self.has_shape:
            worked = TO.join(cells(decimals))
        elif wrong:
            worked = echo.tex(np.array(cells(tex), object).reshape(value.shape))
        if self.expression.is_plain:
            return worked if is_interval or wrong else typed
        relation = " = " if shown_exactly(value) else r" \approx "
        return (typed if typed == worked else typed + relation + worked) + self.expression.where


def readings(problem: Problem, part: Part, typed: str, own: Mapping[str, Value]) -> list[Answer]:
    """Usually one. But 19,800 has two, and so has 5 m in a question whose units are unknown.

    An answer may name the givens and the steps before it, with `own` values in their place.
    """
    values, shape = problem.working.values, problem.shape(part)
    before = takewhile(lambda name: name != part.name, values)
    names = {name: amount(own.get(name, values[name])) for name in before}
    case = problem.working.step(part.name).case
    in_full = {kind: named_for(case, kind) for kind in OF_A_CASE}  # h0 means this case's own h0
    names |= {kind: names[name] for kind, name in in_full.items() if name in names}
    roots = {sd: f"{sd}2" for sd in ("s", "sigma") if sd not in names and f"{sd}2" in names}
    names |= {sd: amount(root(exact(names[square]))) for sd, square in roots.items()}
    if shape[0] == shape[1] > 1:
        names["I"] = np.eye(shape[0], dtype=object) * Fraction(1)
    units = ["", last_unit(typed)] if part.unit == ANY_UNIT else [part.unit]
    waiting = [Wanted(shape, unit, problem.is_interval(part)) for unit in dict.fromkeys(units)]
    found, errors = [], []
    for wanted in waiting:
        try:
            expression, value = interpret(typed, names, wanted)
        except Ambiguous:
            waiting += [replace(wanted, comma=meaning) for meaning in ("thousands", "decimal")]
        except Unreadable as error:
            errors.append(error)
        else:
            if "I" in names and shape_of(value) == (1, 1) and value == 0:
                value = 0 * names["I"]  # 0 stands for a matrix of zeros too
            found.append(Answer(expression, value, wanted))
    if (
        not found and part.unit != ANY_UNIT and (part.unit or shape[0] > 1)
    ):  # in another unit's words
        with suppress(Unreadable):
            found = [
                a
                for a in readings(problem, replace(part, unit=ANY_UNIT), typed, own)
                if a.has_shape
            ]
    if not found:
        raise errors[0]
    is_single = shape == (1, 1) or problem.is_interval(part)
    if is_single and all(a.expression.statements > 1 and not a.has_shape for a in found):
        raise Unreadable(SEVERAL)
    # In 7.5 s, s is a unit unless this result may be worked from the given s.
    inputs = set() if problem.in_numbers else problem.working.behind(part.name)
    usable = {"I", *inputs, *(short for short, name in (in_full | roots).items() if name in inputs)}
    found = [a for a in found if a.expression.names & names.keys() <= usable] or found
    if problem.in_numbers and any(a.expression.names & (names.keys() - {"I"}) for a in found):
        raise Unreadable("Put in the numbers: here an answer may not use the question's symbols.")
    return found
