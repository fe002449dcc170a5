"""A question as it is stored and sent: text, numbers, lists and tables, so that it is JSON."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NotRequired, TypedDict

from mvlesson.practice.kinds.draw import Draw

PLAIN = "own"  # This is the kind of a question that does not use the solver.

# Each alternative has the text of one given, or of several that go together.
Alternatives = list[dict[str, str]]


class Slip(TypedDict):
    """A named mistake, and the formula that makes it."""

    name: str
    formula: str
    why: NotRequired[str]


class Choice(TypedDict):
    text: str
    feedback: str
    right: NotRequired[bool]
    mistake: NotRequired[str]  # The name of the mistake that it shows.


@dataclass(frozen=True, eq=False)
class Question:
    """One of practice's kinds; or, with a kind of the solver's or `PLAIN`, the lecturer's own."""

    kind: str
    version: int = 1
    story: str = ""
    givens: list[Alternatives] = field(default_factory=list)
    # The next five are keyed by the name of what is asked for.
    marks: dict[str, int] = field(default_factory=dict)
    prompts: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    mistakes: dict[str, list[Slip]] = field(default_factory=dict)
    choices: dict[str, list[Choice]] = field(default_factory=dict)
    results: list[list[str]] = field(default_factory=list)  # Each is a name and a formula.
    data: list[list[str]] = field(default_factory=list)  # The headings, then a row for each case.
    from_data: list[str] = field(default_factory=list)  # The givens that are columns of `data`.

    @property
    def words(self) -> list[str]:
        """The story and the prompts without their spacing, for telling whether they were edited."""
        texts = [self.story, *(self.prompts[name] for name in sorted(self.prompts))]
        return ["".join(text.split()) for text in texts]

    @property
    def own_key(self) -> list[object]:
        """What decides the right answers, besides the givens. Empty if the solver decides all."""
        formulas = [[name, "".join(formula.split())] for name, formula in self.results]
        options = [
            [name, [[choice["text"], choice.get("right", False)] for choice in choices]]
            for name, choices in sorted(self.choices.items())
        ]
        return [*formulas, *options]

    def combinations(self) -> Iterator[dict[str, str]]:
        """Each way to choose among the alternatives, starting with the first of each."""
        for chosen in product(*self.givens):
            yield {name: text for each in chosen for name, text in each.items()}

    def drawn(self, draw: Draw) -> dict[str, str]:
        """One student's givens, with one alternative from each group."""
        return {name: text for group in self.givens for name, text in draw.one(group).items()}
