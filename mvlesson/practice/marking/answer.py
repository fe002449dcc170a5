"""What was typed for a value: the ways in which it can be read, and how each is shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from mvlesson.common.numerals import MARKS
from mvlesson.exact import Step, Value, tex
from mvlesson.exact.intervals import TO
from mvlesson.exact.notation import OF_A_CASE, named_for
from mvlesson.exact.terms import Name
from mvlesson.exact.typeset import decimals, shown_exactly
from mvlesson.exact.values import Matrix, root
from mvlesson.practice.marking.result import Typed
from mvlesson.practice.problem import Part, Problem
from mvlesson.reading import Ambiguous, Expression, Unreadable, Wanted, echo, interpret
from mvlesson.reading.arithmetic import Amount, amount, exact, shape_of
from mvlesson.reading.tables import Table, as_table
from mvlesson.reading.wanted import ANY_UNIT

_MOST_SHOWN = 144  # entries
_IN_KUTNER = {"scheffe": ("S",), "bonferroni": ("B", "t")}  # his letters for the multipliers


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
        return Typed([entry / per for entry in as_table(self.amount).flat], per)

    def like(self, true: Value) -> Value:
        """As a value that can stand in the true one's place."""
        numbers = [exact(entry) for entry in self.typed.entries]
        return Matrix(*true.shape, numbers) if true.is_Matrix else numbers[0]

    def shown(self, fine: Sequence[bool] = ()) -> str:
        """As it was read, then what that comes to, with a box round each wrong entry."""
        if as_table(self.amount).size > _MOST_SHOWN:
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
            worked = echo.tex(Table.filled(cells(tex), value.cols))
        if self.expression.is_plain:
            return worked if is_interval or wrong else typed
        relation = " = " if shown_exactly(value) else r" \approx "
        return (typed if typed == worked else typed + relation + worked) + self.expression.where


def readings(problem: Problem, part: Part, typed: str, own: Mapping[str, Value]) -> list[Answer]:
    """Usually one. But 19,800 has two, and so has 5 m in a question whose units are unknown.

    An answer may name the givens and the steps before it, with `own` values in their place.
    """
    step, shape = problem.working.step(part.name), problem.shape(part)
    names, stands_for = _symbols(problem, step, own)
    usual = Wanted(shape, part.unit, problem.is_interval(part), asked=_names_for(step))
    waiting = [replace(usual, unit=""), usual] if part.unit == ANY_UNIT else [usual]
    found, errors = [], []
    for wanted in waiting:
        try:
            expression, value = interpret(typed, names, wanted, problem.in_numbers)
        except Ambiguous:
            waiting += [replace(wanted, mark=mark) for mark in MARKS]
        except Unreadable as error:
            errors.append(error)
        else:
            if "I" in names and shape_of(value) == (1, 1) and value == 0:
                value = names["I"] * value  # 0 stands for a matrix of zeros too
            found.append(Answer(expression, value, wanted))
    if not found:
        raise errors[0]
    # In 7.5 s, s is a unit unless this result may be worked from the given s.
    inputs = {"I", *problem.working.behind(part.name)}

    def uses_only_inputs(answer: Answer) -> bool:
        used = answer.expression.names & names.keys()
        return all(name in inputs or stands_for.get(name) in inputs for name in used)

    return list(filter(uses_only_inputs, found)) or found


def _symbols(
    problem: Problem, step: Step, own: Mapping[str, Value]
) -> tuple[dict[str, Amount], dict[str, str]]:
    """The value of each name that an answer may use, and the results that short names stand for."""
    values, (rows, columns) = problem.working.values, problem.shape(step.name)
    before = takewhile(lambda name: name != step.name, values)
    names = {name: amount(own.get(name, values[name])) for name in before}
    stands_for = {kind: named_for(step.case, kind) for kind in OF_A_CASE}  # this case's own h0
    names |= {kind: names[name] for kind, name in stands_for.items() if name in names}
    for sd, variance in (("s", "s2"), ("sigma", "sigma2")):
        if sd not in names and variance in names:
            names[sd], stands_for[sd] = amount(root(exact(names[variance]))), variance
    if rows == columns > 1:
        names["I"] = Table.identity(rows)
    return names, stands_for


def _names_for(step: Step) -> tuple[str, ...]:
    """What a label may call the step's result, though the name is also that of something else."""
    names = [step.name, step.kind]
    if isinstance(step.formula, Name):  # the multiplier for the mean is h0 itself
        names.append(step.formula.name)
    if step.kind == "fitted" or step.is_interval:
        names += ["y", "y0"]
    return (*names, *_IN_KUTNER.get(step.kind, ()))
