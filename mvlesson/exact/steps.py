"""A calculation is a list of steps, declared once.

The worked example, the hint, the solution and the marking all come from that list.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from mvlesson.exact.notation import SYMBOLS
from mvlesson.exact.typeset import factor, shown_exactly, tex
from mvlesson.exact.values import Value, anything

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
        return relation.join([self.hint, *middle]) + last + tex(result)


@dataclass(frozen=True, eq=False)
class Working:
    """The steps that applied, and the value of every given and step: `working["h0"]`."""

    steps: tuple[Step, ...]
    values: Mapping[str, Value]

    def __getitem__(self, name: str) -> Value:
        return self.values[name]

    def step(self, name: str) -> Step:
        return {step.name: step for step in self.steps}[name]

    def _repr_markdown_(self) -> str:
        return "\n\n".join(f"$${step.solution(self.values)}$$" for step in self.steps)


def work(steps: Iterable[Step], givens: Mapping[str, Value], slip: str | None = None) -> Working:
    """Work out all that follows from the givens, making the named mistake wherever it can occur.

    A step is passed over if its result is already known or one of its inputs is not. So steps
    that share a name are alternative routes, and the first that applies is taken.
    """
    values, done = dict(givens), []
    for step in steps:
        if step.name in values or not values.keys() >= set(needs(step.compute)):
            continue
        wrong = step.slips.get(slip) if slip else None
        slipped = wrong is not None and values.keys() >= set(needs(wrong))
        values[step.name] = apply(wrong if wrong and slipped else step.compute, values)
        done.append(step)
    return Working(tuple(done), values)


def with_slips(steps: Iterable[Step], **more: Mapping[str, Formula]) -> tuple[Step, ...]:
    """The steps, with further slips added to those that are named."""
    return tuple(replace(step, slips={**step.slips, **more.get(step.name, {})}) for step in steps)


def _distinct(pieces: list[str]) -> list[str]:
    """Without the pieces that only repeat an earlier one."""
    return list({re.sub(r"\\,|\s", "", piece): piece for piece in pieces}.values())


def _times(numbers: str) -> str:
    """A matrix needs no multiplication sign before it, only a place to break; a number does."""
    return re.sub(r" \* (?=\\begin)", r" \\allowbreak ", numbers).replace(" * ", r" \times ")
