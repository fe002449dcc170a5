"""What was typed for a value: the ways in which it can be read, and how each is shown."""

from collections import deque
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

_MOST_SHOWN = 144  # entries of an answer that is shown as it was read
_IN_KUTNER = {"scheffe": ("S",), "bonferroni": ("B", "t")}  # his letters for the multipliers


@dataclass(frozen=True)
class Answer:
    """One reading of what was typed, its value, and what the box expected."""

    expression: Expression
    amount: Amount
    wanted: Wanted

    @property
    def turned(self) -> bool:
        """Whether it is a column where a row is wanted, or the reverse."""
        return self.wanted.fits_turned(shape_of(self.amount))

    @property
    def has_shape(self) -> bool:
        return self.turned or self.wanted.fits(shape_of(self.amount))

    @cached_property
    def typed(self) -> Typed:
        per = self.expression.scale
        return Typed([entry / per for entry in as_table(self.amount).flat], per)

    def like(self, true: Value) -> Value:
        """The answer as a sympy value of the true one's shape, to stand in its place."""
        numbers = [exact(entry) for entry in self.typed.entries]
        return Matrix(*true.shape, numbers) if true.is_Matrix else numbers[0]

    def shown(self, fine: Sequence[bool] = ()) -> str:
        """TeX for the answer as it was read, and then for what that comes to.

        If `fine` says that some entries are right, each of the others is put in a box.
        """
        if as_table(self.amount).size > _MOST_SHOWN:
            return ""
        value, typed = exact(self.amount), self.expression.tex
        boxed = [k for k, is_fine in enumerate(fine) if not is_fine] if any(fine) else []
        is_interval = self.wanted.interval and self.has_shape
        if is_interval:
            worked = TO.join(_cells(value, decimals, boxed))
        elif boxed:
            worked = echo.tex(Table.filled(_cells(value, tex, boxed), value.cols))
        else:
            worked = tex(value)
        if self.expression.is_plain:
            return worked if is_interval or boxed else typed
        if typed == worked:
            return typed + self.expression.where
        relation = " = " if shown_exactly(value) else r" \approx "
        return typed + relation + worked + self.expression.where


def _cells(value: Value, write: Callable[[Value], str], boxed: list[int]) -> list[str]:
    """Each entry's TeX, in a box if its place is among those."""
    cells = [write(entry) for entry in value]
    for k in boxed:
        cells[k] = rf"\boxed{{{cells[k]}}}"
    return cells


def readings(problem: Problem, part: Part, typed: str, own: Mapping[str, Value]) -> list[Answer]:
    """Each way in which the text can be read. It raises `Unreadable` if there is none.

    Usually there is one. But 19,800 has two, and so has 5 m in a question whose units are unknown.
    An answer may name the givens and the steps before it, with `own` values in their place.
    """
    step, shape = problem.working.step(part.name), problem.shape(part)
    names, stands_for = _symbols(problem, step, own)
    usual = Wanted(shape, part.unit, problem.is_interval(part), asked=_names_for(step))
    waiting = deque([usual])
    if part.unit == ANY_UNIT:  # A letter after a number may be a symbol, so try that first.
        waiting.appendleft(replace(usual, unit=""))
    found, errors = [], []
    while waiting:
        wanted = waiting.popleft()
        try:
            expression, value = interpret(typed, names, wanted, problem.in_numbers)
        except Ambiguous:
            waiting += [replace(wanted, mark=mark) for mark in MARKS]
        except Unreadable as error:
            errors.append(error)
        else:
            if "I" in names and shape_of(value) == (1, 1) and value == 0:
                value = names["I"] * value  # 0 also stands for a square matrix of zeros.
            found.append(Answer(expression, value, wanted))
    if not found:
        raise errors[0]

    # In 7.5 s, s is a unit unless this result may be worked from the given s.
    inputs = {"I", *problem.working.behind(part.name)}

    def uses_only_inputs(answer: Answer) -> bool:
        used = answer.expression.names & names.keys()
        return all(name in inputs or stands_for.get(name) in inputs for name in used)

    likely = [answer for answer in found if uses_only_inputs(answer)]
    return likely or found


def _symbols(
    problem: Problem, step: Step, own: Mapping[str, Value]
) -> tuple[dict[str, Amount], dict[str, str]]:
    """The value of each name that an answer may use, and the results that short names stand for."""
    values = problem.working.values
    before = takewhile(lambda name: name != step.name, values)
    names = {name: amount(own.get(name, values[name])) for name in before}
    # With several x₀, a plain h0 means this case's own.
    stands_for = {kind: named_for(step.case, kind) for kind in OF_A_CASE}
    names |= {kind: names[name] for kind, name in stands_for.items() if name in names}
    for sd, variance in (("s", "s2"), ("sigma", "sigma2")):
        if sd not in names and variance in names:
            names[sd] = amount(root(exact(names[variance])))
            stands_for[sd] = variance
    rows, columns = problem.shape(step.name)
    if rows == columns > 1:
        names["I"] = Table.identity(rows)
    return names, stands_for


def _names_for(step: Step) -> tuple[str, ...]:
    """The names that a label may give this result, even those that something else has too."""
    names = [step.name, step.kind]
    if isinstance(step.formula, Name):  # The multiplier for the mean is h0 itself.
        names.append(step.formula.name)
    if step.kind == "fitted" or step.is_interval:
        names += ["y", "y0"]
    return (*names, *_IN_KUTNER.get(step.kind, ()))
