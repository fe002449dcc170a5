"""A problem is a story, its givens, the steps that follow from them, and the parts asked."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from string import ascii_lowercase

from mvlesson import reading
from mvlesson.exact import Step, Value, Working, work
from mvlesson.exact.notation import SYMBOLS
from mvlesson.exact.typeset import plain
from mvlesson.mistakes import Mistake, within
from mvlesson.reading.wanted import ANY_UNIT


@dataclass(frozen=True)
class Option:
    """One answer to a choice. A wrong one names its mistake, or gives a reason, or both.

    To choose it is to pass its `id` to `check`. The text and the reason are Markdown with $TeX$.
    """

    id: str
    text: str
    right: bool = False
    mistake: str | None = None
    reason: str = ""


@dataclass(frozen=True, eq=False)
class Formula:
    """A formula to be stated. The key and the slips are written as a student would type them.

    `slips` has the wrong formulas under their mistakes' ids. `line` says that the symbols are a
    straight line's, and not matrices. `defines` is the symbol that is asked for, which the answer
    may not use. `where` defines a symbol that the key uses.
    """

    key: str
    slips: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    line: bool = False
    defines: str = ""
    where: "Formula | None" = None

    @property
    def tex(self) -> str:
        """Returns the TeX of the key, as the marker reads it."""
        names = re.findall(r"[A-Za-z]\w*", self.key)
        stated = reading.formula(self.key, names).tex
        if self.defines:
            stated = f"{SYMBOLS[self.defines]} = {stated}"
        if self.where:
            stated = rf"{stated}, \quad {self.where.tex}"
        return stated


@dataclass(frozen=True)
class Part:
    """One thing asked: a choice if it has options, a formula if it has one, or else a value.

    A value is that of the step called `name`. An interval is a row: its lower and upper ends.
    """

    name: str
    prompt: str  # This is Markdown with $TeX$.
    marks: int = 1
    unit: str = ""  # It may follow the answer, as in "64.58 inches". A row has several: "cm, kg".
    also: tuple[Value, ...] = ()  # These values are right too.
    options: tuple[Option, ...] = ()
    # Given the student's own earlier values, this returns the id of the option that they imply.
    follows: Callable[[Mapping[str, Value]], str] | None = None
    formula: Formula | None = None
    is_own: bool = False  # A lecturer defined this result or choice.
    tells_size: bool = False  # The prompt says how many entries the answer has.

    @property
    def has_unit(self) -> bool:
        return self.unit not in ("", ANY_UNIT)

    @property
    def right(self) -> Option:
        return next(option for option in self.options if option.right)


@dataclass(frozen=True)
class Measure:
    """An outcome, as a sentence names it."""

    name: str
    unit: str = ""


@dataclass(frozen=True)
class About:
    """What a problem's numbers are about, so that its solution can end in a sentence."""

    outcomes: tuple[Measure, ...] = ()  # This is empty if the problem does not name them.
    case: str = "case"
    cases: str = "cases"
    where: str = "at $x_0$"  # In a sentence, this follows `case` or `cases`.
    level: int | None = None  # This is in per cent. It is set if only its quantile is a given.


@dataclass(frozen=True, eq=False)
class Problem:
    """Quantiles are givens, as from an exam's table. They are named `t`, `F`, `chi2`, `radius2`."""

    id: str
    title: str
    story: str  # This is Markdown with $TeX$.
    givens: Mapping[str, Value]
    steps: tuple[Step, ...]
    parts: tuple[Part, ...]
    # A book's question has rounded givens. `slack` says how far each of their entries may be out,
    # and `variants` has other values of the givens that the question allows.
    slack: Mapping[str, list[Fraction]] = field(default_factory=dict)
    variants: tuple[Mapping[str, Value], ...] = ()
    # If this is set, an answer may name no symbol, since to show its reading would show the value.
    in_numbers: bool = False
    # Feedback may cite only the lessons that have these slugs, or any lesson if there are none.
    lessons: tuple[str, ...] = ()
    about: About = About()
    # These are a lecturer's own mistakes, by id.
    mistakes: Mapping[str, Mistake] = field(default_factory=dict)
    # This is a table to show with the story: its headings, and then its rows.
    data: Sequence[Sequence[str]] = ()
    after_data: str = ""  # This Markdown, such as a table of quantiles, follows that table.

    @cached_property
    def working(self) -> Working:
        return work(self.steps, self.givens)

    def with_working(self, working: Working) -> "Problem":
        """Returns a copy with this working's givens and steps, which are not worked out again."""
        problem = replace(self, givens=working.givens, steps=working.steps)
        vars(problem)["working"] = working  # This is where `cached_property` keeps its result.
        return problem

    def mistake(self, id: str) -> Mistake:
        """Returns the mistake as this problem's feedback words it."""
        return self.mistakes.get(id) or within(id, self.lessons)

    def part(self, part: Part | str) -> Part:
        """Returns the part, given either itself or its name. An unknown name is a KeyError."""
        if isinstance(part, Part):
            return part
        by_name = {each.name: each for each in self.parts}
        return by_name[part]

    def letter(self, part: Part) -> str:
        return ascii_lowercase[self.parts.index(part)]

    def shape(self, part: Part | str) -> tuple[int, int]:
        """Returns the answer's rows and columns. A number, a formula and a choice are 1 by 1."""
        part = self.part(part)
        if part.options or part.formula:
            return (1, 1)
        return getattr(self.working[part.name], "shape", (1, 1))

    def is_interval(self, part: Part | str) -> bool:
        return self.shape(part) == (1, 2) and self.working.step(self.part(part).name).is_interval

    def asks_size(self, part: Part | str) -> bool:
        """Returns whether the student must find how many entries there are, as for a row x₀."""
        if self.part(part).tells_size:
            return False
        rows, columns = self.shape(part)
        is_row = rows == 1 and columns > 1
        return is_row and self.working.step(self.part(part).name).kind == "x0"

    def example(self, part: Part | str) -> str:
        """Returns an example of how to type this sort of answer. It says nothing of the value."""
        formula = self.part(part).formula
        if formula:
            return "sigma^2 (xbar/Sxx + n)" if formula.line else "(X'X)^-1 x0' or 2 Sigma"
        if self.is_interval(part):
            return "1.5 to 4.5"
        if self.asks_size(part):
            return "1, 2, …"
        return _example_of_shape(*self.shape(part))

    def key(self, part: Part | str) -> str:
        """Returns the answer as plain text that can be typed back."""
        part = self.part(part)
        if part.options:
            return part.right.id
        if part.formula:
            return part.formula.key
        return plain(self.working[part.name])


def _example_of_shape(rows: int, columns: int) -> str:
    entries = rows * columns
    if entries == 1:
        return "1.75 or 7/4"
    if entries == 2:
        return "1, 2"
    if entries == 3:
        return "1, 2, 3"
    if rows == 1 or columns == 1:
        return "1, 2, 3, …"
    if rows > 3 or columns > 3:
        return "[1 2 …; 3 4 …; …]"
    lines = []
    for first in range(1, entries + 1, columns):
        lines.append(" ".join(map(str, range(first, first + columns))))
    return f"[{'; '.join(lines)}]"


@dataclass(frozen=True)
class Numbered:
    """A part in a paper or an assignment, with the number of its question."""

    number: int
    problem: Problem
    part: Part

    @property
    def box(self) -> str:
        """Returns the name under which the answer is sent and stored."""
        return f"q{self.number}-{self.part.name}"

    @property
    def place(self) -> str:
        """Returns the question's number and the part's letter, as in 2(b)."""
        return f"{self.number}({self.problem.letter(self.part)})"


class Verdict(StrEnum):
    CORRECT = "correct"
    CARRIED = "carried"  # It is wrong, but rightly worked from the student's own earlier answer.
    INCORRECT = "incorrect"
    UNREADABLE = "unreadable"  # This never counts as an attempt.


@dataclass(frozen=True)
class Marked:
    """What the marker says of one answer."""

    verdict: Verdict
    feedback: str  # This is Markdown, so it never holds what the student typed.
    mistake: str | None = None  # This is an id in the catalogue of mistakes.
    read_as: str = ""  # This TeX is built from the parsed answer, and so is safe to typeset.
    at: int | None = None  # If reading stopped, this is the place in the typed text.
    misshapen: bool = False  # The answer has the wrong shape, which may only be a slip in typing.
    wrong: tuple[int, ...] = ()  # These entries are not right, counting along the rows from 0.

    @property
    def earns_marks(self) -> bool:
        return self.verdict in (Verdict.CORRECT, Verdict.CARRIED)
