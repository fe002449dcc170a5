"""A calculation is a list of steps, and a step is one expression.

The worked example, the hint, the solution and the marking all come from that list.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.arithmetic import arithmetic
from mvlesson.exact.terms import Name, Term, Values
from mvlesson.exact.typeset import shown_exactly, tex, with_decimals
from mvlesson.exact.values import Matrix, NoValue, Value, anything, flat, is_finite, rational

_DATA = {"X", "Y", "x", "y"}  # A formula names these, but never writes them out.
_LARGEST_SHOWN = 36  # entries of any other matrix that is written out inside a formula

# For each mistake's id, the formula that is worked out in error, or several such formulas.
Slips = Mapping[str, Term | tuple[Term, ...]]


@dataclass(frozen=True, eq=False)
class Step:
    """One line of a calculation.

    Its name is only a key. The step `case2_mean_interval_1` has the kind "mean_interval", the case
    "case2" and the outcome 0. With one x₀ and no outcome picked out, the kind is the name.
    """

    name: str
    title: str
    formula: Term
    possible: Callable[[Value], bool] = anything  # whether any data could give a value
    slips: Slips = field(default_factory=dict)
    written: Callable[[Value], str] = with_decimals  # gives the result's TeX
    _: KW_ONLY
    kind: str = ""
    case: str = ""
    outcome: int | None = None
    is_interval: bool = False  # Each row of its value is then a lower end and an upper end.
    least: Term | None = None  # the smallest value that any data could give
    # What an error in each entry is measured against, where that is not the entry's own size.
    scale: Term | None = None
    # Slips that are made when this result is the answer, but not on the way to a later one.
    last_slips: Slips = field(default_factory=dict)
    # A hand calculation by another usual route may add up these terms, or multiply these factors.
    terms: tuple[Term, ...] = ()
    factors: tuple[Term, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", self.kind or self.name)

    @property
    def hint(self) -> str:
        """TeX for the result's symbol and its formula."""
        return " = ".join(_distinct([Name(self.name).tex(), self.formula.tex()]))

    def solution(self, values: Values) -> str:
        """TeX for the formula in symbols, then in numbers, and then its value."""
        inputs, result = [values[name] for name in self.formula.names], values[self.name]
        in_numbers = []
        if self.takes_numbers and all(len(flat(value)) <= _LARGEST_SHOWN for value in inputs):
            # Leave out any piece that only repeats the formula or the result.
            _, *pieces = _distinct([self.formula.tex(), *arithmetic(self.formula, values)])
            in_numbers = [piece for piece in pieces if piece != tex(result)]
        shows_rounded_inputs = bool(in_numbers) and not all(map(shown_exactly, inputs))
        relation = r" \approx " if shows_rounded_inputs else " = "
        last = relation if shown_exactly(result) else r" \approx "
        return relation.join([self.hint, *in_numbers]) + last + self.written(result)

    @property
    def takes_numbers(self) -> bool:
        """Whether numbers are put into its formula. They are not if it names the raw data."""
        return _DATA.isdisjoint(self.formula.names)

    def also(self, formula: Term) -> "Step":
        """Another route to the same result, without the first route's slips and bound."""
        return replace(self, formula=formula, slips={}, least=None)

    def renamed(self, **names: str) -> "Step":
        """The same step with other names, as in `step.renamed(s2="sigma2")`."""
        terms = {old: Name(new) for old, new in names.items()}
        step = self.rewritten(lambda term: term.where(**terms))
        return replace(
            step, name=names.get(self.name, self.name), kind=names.get(self.kind, self.kind)
        )

    def rewritten(self, change: Callable[[Term], Term]) -> "Step":
        """The same step, with that change made to every formula that it holds."""

        def changed(slips: Slips) -> Slips:
            return {id: tuple(map(change, forms_of(wrong))) for id, wrong in slips.items()}

        return replace(
            self,
            formula=change(self.formula),
            slips=changed(self.slips),
            last_slips=changed(self.last_slips),
            least=None if self.least is None else change(self.least),
            scale=None if self.scale is None else change(self.scale),
            terms=tuple(map(change, self.terms)),
            factors=tuple(map(change, self.factors)),
        )


def forms_of(slip: Term | tuple[Term, ...]) -> tuple[Term, ...]:
    """A slip's formulas, whether it has one or several."""
    return slip if isinstance(slip, tuple) else (slip,)


@dataclass(frozen=True, eq=False)
class Working:
    """The steps that applied, and the value of every given and step: `working["h0"]`."""

    steps: tuple[Step, ...]
    values: Mapping[str, Value]
    reasons: Mapping[str, str] = field(default_factory=dict)  # why a step had no value

    def __getitem__(self, name: str) -> Value:
        return self.values[name]

    def step(self, name: str) -> Step:
        return {step.name: step for step in self.steps}[name]

    @property
    def givens(self) -> dict[str, Value]:
        worked = {step.name for step in self.steps}
        return {name: value for name, value in self.values.items() if name not in worked}

    def behind(self, *names: str) -> set[str]:
        """These names, and all that their values were worked from."""
        found = set(names)
        for step in reversed(self.steps):
            if step.name in found:
                found |= set(step.formula.names)
        return found

    def to(self, *names: str) -> "Working":
        """The same working, with only the steps that lead to these. It keeps every value."""
        wanted = self.behind(*names)
        return replace(self, steps=tuple(step for step in self.steps if step.name in wanted))

    def given(self, values: Mapping[str, Value]) -> "Working":
        """A working with these values as givens, and all that follows from them worked again."""
        steps = [step for step in self.steps if step.name not in values]
        return self._again(steps, {**self.values, **values}, set(values))

    def by(self, name: str, formula: Term) -> "Working":
        """A working with one value worked by another formula, and all that follows worked again.

        The formula may name the value itself, as `s.df + 1` does, and then has its old value.
        """
        if name in self.givens or name in formula.names:
            return self.given({name: formula.value(self.values)})
        steps = [
            replace(step, formula=formula) if step.name == name else step for step in self.steps
        ]
        values = dict(self.values)
        values.pop(name, None)
        return self._again(steps, values, {name})

    @staticmethod
    def _again(steps: list[Step], values: dict[str, Value], changed: set[str]) -> "Working":
        """Forget each value that depends on the `changed` ones, and work it out afresh."""
        for step in steps:
            if changed & set(step.formula.names):
                changed.add(step.name)
                values.pop(step.name, None)
        redone = work(steps, values).values
        return Working(tuple(step for step in steps if step.name in redone), redone)

    def _repr_markdown_(self) -> str:
        return "\n\n".join(f"$${step.solution(self.values)}$$" for step in self.steps)


def work(steps: Iterable[Step], givens: Mapping[str, Value]) -> Working:
    """Work out all that follows from the givens.

    Each time, the first step is taken whose inputs are known and whose result is not. So steps
    that share a name are alternative routes, the preferred one first.
    """
    values = {name: exactly(value) for name, value in givens.items()}
    waiting, done, reasons = list(steps), [], {}

    def first_ready() -> Step | None:
        for step in waiting:
            if step.name not in values and all(name in values for name in step.formula.names):
                return step
        return None

    while step := first_ready():
        waiting.remove(step)
        try:
            value = step.formula.value(values)
        except NoValue as reason:
            reasons[step.name] = str(reason)
            continue
        if is_finite(value):
            values[step.name] = value
            done.append(step)
    return Working(tuple(done), values, reasons)


def with_slips(steps: Iterable[Step], **more: Slips) -> tuple[Step, ...]:
    """The steps, with further slips added to those that are named."""
    return tuple(replace(step, slips={**step.slips, **more.get(step.name, {})}) for step in steps)


def exactly(given: Value) -> Value:
    """A number or sympy matrix, with each decimal as it is written: 0.1 is 1/10."""
    if isinstance(given, list):
        raise LessonError(f"A matrix among the givens is a list. Write sp.Matrix({given}).")
    if isinstance(given, sp.Basic) and not isinstance(given, sp.Float):
        return given
    if not isinstance(given, sp.MatrixBase):
        return rational(given)
    return Matrix(given).xreplace({decimal: rational(decimal) for decimal in given.atoms(sp.Float)})


def _distinct(pieces: list[str]) -> list[str]:
    """The pieces of TeX, with only one of any that differ just in spacing, or as ^2 from ^{2}."""
    by_content = {re.sub(r"\\,|\s", "", piece).replace("^{2}", "^2"): piece for piece in pieces}
    return list(by_content.values())
