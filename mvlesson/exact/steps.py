"""A calculation is a list of steps, declared once.

The worked example, the hint, the solution and the marking all come from that list.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from mvlesson.exact.notation import SYMBOLS
from mvlesson.exact.typeset import factor, shown_exactly, tex, with_decimals
from mvlesson.exact.values import NoValue, Value, anything, is_finite

Formula = Callable[..., Value]  # its parameters are named after givens and earlier steps

_SLOT = re.compile(r"<(\w+)>(\^?)")
_LARGEST_SHOWN = 36  # entries of a matrix that is written out inside a formula


@lru_cache(maxsize=2048)  # bounded, because a lesson may make a step afresh for each visitor
def needs(formula: Formula) -> tuple[str, ...]:
    return tuple(inspect.signature(formula).parameters)


def apply(formula: Formula, values: Mapping[str, Value]) -> Value:
    return formula(*(values[name] for name in needs(formula)))


@dataclass(frozen=True, eq=False)
class Step:
    """In the TeX `template`, `<name>` is a symbol or its value, and ` * ` is a product."""

    name: str
    title: str
    template: str
    compute: Formula
    possible: Callable[[Value], bool] = anything
    slips: Mapping[str, Formula] = field(default_factory=dict)  # by mistake id
    detail: Callable[..., str] | None = None  # one more line of arithmetic, as TeX
    written: Callable[[Value], str] = with_decimals  # the result, as TeX

    @property
    def has_inputs(self) -> bool:
        """Whether the formula names values, and does not only describe the result."""
        return bool(_SLOT.search(self.template))

    @property
    def hint(self) -> str:
        """The formula in symbols."""
        symbols = _SLOT.sub(lambda slot: SYMBOLS[slot[1]] + slot[2], self.template)
        return " = ".join(_distinct([SYMBOLS[self.name], symbols.replace(" * ", r"\,")]))

    def solution(self, values: Mapping[str, Value]) -> str:
        """The formula in symbols, then in numbers, then its value."""
        inputs = [values[name] for name, _ in _SLOT.findall(self.template)]
        result = values[self.name]
        middle = []
        if inputs and all(not v.is_Matrix or len(v) <= _LARGEST_SHOWN for v in inputs):
            numbers = _SLOT.sub(
                lambda slot: factor(values[slot[1]], powered=bool(slot[2])) + slot[2], self.template
            )
            middle.append(_times(numbers))
        if self.detail and (detail := apply(self.detail, values)):
            middle.append(detail)
        middle = [piece for piece in _distinct(middle) if piece != tex(result)]
        exact_inputs = all(map(shown_exactly, inputs)) or not middle
        relation = " = " if exact_inputs else r" \approx "
        last = " = " if exact_inputs and shown_exactly(result) else r" \approx "
        return relation.join([self.hint, *middle]) + last + self.written(result)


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
                found |= set(needs(step.compute))
        return found

    def to(self, *names: str) -> "Working":
        """With only the steps that lead to these."""
        wanted = self.behind(*names)
        return replace(self, steps=tuple(step for step in self.steps if step.name in wanted))

    def given(self, values: Mapping[str, Value]) -> "Working":
        """With these values taken as given, and all that follows from them worked again."""
        steps = [step for step in self.steps if step.name not in values]
        return self._again(steps, {**self.values, **values}, set(values))

    def by(self, name: str, formula: Formula) -> "Working":
        """With one value worked another way. A formula that names that value alters it."""
        if name in self.givens or name in needs(formula):
            return self.given({name: apply(formula, self.values)})
        steps = [replace(s, compute=formula) if s.name == name else s for s in self.steps]
        return self._again(steps, {k: v for k, v in self.values.items() if k != name}, {name})

    @staticmethod
    def _again(steps: list[Step], values: dict[str, Value], changed: set[str]) -> "Working":
        for step in steps:
            if changed & set(needs(step.compute)):
                changed.add(step.name)
                values.pop(step.name, None)
        redone = work(steps, values).values
        return Working(tuple(step for step in steps if step.name in redone), redone)

    def _repr_markdown_(self) -> str:
        return "\n\n".join(f"$${step.solution(self.values)}$$" for step in self.steps)


def work(steps: Iterable[Step], givens: Mapping[str, Value], slip: str | None = None) -> Working:
    """Work out all that follows from the givens, making the named mistake wherever it can occur.

    Each time, the first step is taken whose inputs are known and whose result is not. So steps
    that share a name are alternative routes, the preferred one first.
    """
    values, waiting, done, reasons = dict(givens), list(steps), [], {}

    def known(formula: Formula) -> bool:
        return all(name in values for name in needs(formula))

    while step := next((s for s in waiting if s.name not in values and known(s.compute)), None):
        waiting.remove(step)
        wrong = step.slips.get(slip or "")
        try:
            value = apply(wrong if wrong and known(wrong) else step.compute, values)
        except NoValue as reason:
            reasons[step.name] = str(reason)
            continue
        if is_finite(value):
            values[step.name] = value
            done.append(step)
    return Working(tuple(done), values, reasons)


def renamed(step: Step, **names: str) -> Step:
    """The same step with other inputs, as in `renamed(step, s2="sigma2")`."""

    def reading(formula: Formula) -> Formula:
        def same(*values: Value) -> Value:
            return formula(*values)

        kind = inspect.Parameter.POSITIONAL_ONLY
        inputs = [inspect.Parameter(names.get(name, name), kind) for name in needs(formula)]
        vars(same)["__signature__"] = inspect.Signature(inputs)
        return same

    return replace(
        step,
        name=names.get(step.name, step.name),
        template=re.sub(r"<(\w+)>", lambda slot: f"<{names.get(slot[1], slot[1])}>", step.template),
        compute=reading(step.compute),
        slips={mistake: reading(wrong) for mistake, wrong in step.slips.items()},
        detail=step.detail and reading(step.detail),
    )


def with_slips(steps: Iterable[Step], **more: Mapping[str, Formula]) -> tuple[Step, ...]:
    """The steps, with further slips added to those that are named."""
    return tuple(replace(step, slips={**step.slips, **more.get(step.name, {})}) for step in steps)


def _distinct(pieces: list[str]) -> list[str]:
    """Without the pieces that only repeat an earlier one."""
    return list({re.sub(r"\\,|\s", "", piece): piece for piece in pieces}.values())


def _times(numbers: str) -> str:
    """A matrix needs no multiplication sign before it, only a place to break; a number does."""
    return re.sub(r" \* (?=\\begin)", r" \\allowbreak ", numbers).replace(" * ", r" \times ")
