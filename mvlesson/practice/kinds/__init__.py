"""The kinds of problem, and the ids by which a link brings one back.

An id such as `line-v1-482` is a kind, a version and a seed. What an id gives must never change:
to alter a kind, add a generator to the end of its `versions` and leave the earlier ones.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from mvlesson.errors import LessonError
from mvlesson.practice.kinds import concepts, covariances, designs, faulty, intervals, several
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.screening import tells_apart
from mvlesson.practice.problem import Problem
from mvlesson.practice.worked import WORKED

LAST_SEED = 999_999


@dataclass(frozen=True)
class Generator:
    """`mistakes` are those that the numbers must tell apart, or else they are drawn again.

    They are listed here so that a mistake added to a step later cannot alter the draw.
    """

    make: Callable[[Draw], Problem]
    mistakes: str = ""


@dataclass(frozen=True)
class Kind:
    id: str  # stored in links and in saved progress
    title: str
    versions: tuple[Generator, ...]

    def id_for(self, seed: int, version: int | None = None) -> str:
        """In the latest version, unless another is named."""
        return f"{self.id}-v{version or len(self.versions)}-{seed}"

    def problem(self, seed: int, version: int | None = None) -> Problem:
        name, generator = self.id_for(seed, version), self.versions[(version or 0) - 1]
        draw = Draw(name)
        while True:
            problem = replace(generator.make(draw), id=name)
            if tells_apart(problem, generator.mistakes.split()):
                return problem


_TARGETS = "forgot-new-error added-new-error"
_SCALING = f"{_TARGETS} added-identity sd-for-variance scaled-diagonal-only"
_H0 = "cross-term-once forgot-inverse dropped-intercept"
_DF = "divided-by-n divided-by-n-minus-1"
_LINE = f"{_SCALING} dropped-intercept variance-for-sd one-sided-t"
_TABLE = (
    "dropped-intercept every-indicator-on indicator-left-off slope-not-multiplied "
    "compared-with-base"
)
_RADIUS = "F-for-radius chi-square-for-hotelling wrong-F-df"
_DISTANCE = f"{_TARGETS} ignored-covariance forgot-to-invert-S forgot-multiplier"
_FAMILY = f"{_TARGETS} pointwise-for-family"
_COMBINED = (
    f"{_TARGETS} added-variances subtracted-variances noise-counted-once intercept-not-combined"
)

KINDS = {
    id: Kind(id, title, tuple(versions))
    for id, title, *versions in (
        ("target", "Mean or new case?", Generator(concepts.target)),
        ("line", "A line's intervals", Generator(intervals.line, _LINE)),
        ("table", "Regression tables", Generator(designs.table, _TABLE)),
        ("leverage", "Finding h₀", Generator(covariances.leverage, f"{_H0} {_SCALING}")),
        ("known", "Σ known", Generator(covariances.known, f"{_H0} {_SCALING}")),
        (
            "estimated",
            "Σ estimated",
            Generator(covariances.estimated, f"{_H0} {_SCALING} {_DF} used-E-for-S"),
        ),
        ("region", "Hotelling's region", Generator(intervals.region, f"{_RADIUS} {_DISTANCE}")),
        (
            "average",
            "Average of m cases",
            Generator(covariances.average, f"{_SCALING} divided-all-by-m ignored-m"),
        ),
        (
            "estimable",
            "Estimability",
            Generator(designs.estimable, f"{_DF} counted-redundant-column dropped-intercept"),
        ),
        ("formula", "State the formula", Generator(concepts.formula)),
        ("simultaneous", "Simultaneous intervals", Generator(several.simultaneous, _FAMILY)),
        ("combination", "Totals and differences", Generator(several.combined, _COMBINED)),
        ("faulty", "Find the faulty line", Generator(faulty.faulty)),
    )
}

_WORKED_KINDS = {
    "two-outcome": "known",
    "intercept-only": "known",
    "plug-in": "estimated",
    "multipliers": "leverage",
    "nhanes-height": "table",
    "formulas": "formula",
}


def find(id: str) -> Problem:
    """The worked example or generated problem with this id."""
    if id in WORKED:
        return WORKED[id]
    found = re.fullmatch(r"([a-z]+)-v([1-9][0-9]{0,2})-(0|[1-9][0-9]{0,5})", id)
    if not found or found[1] not in KINDS:
        raise LessonError(
            "This link does not name a problem. It may have been cut short: a whole one ends "
            "like ?problem=line-v1-482."
        )
    kind, version = KINDS[found[1]], int(found[2])
    if version > len(kind.versions):
        raise LessonError("This link comes from a newer mvlesson. Update the course to open it.")
    return kind.problem(int(found[3]), version)


def kind_of(problem: Problem) -> str:
    return _WORKED_KINDS.get(problem.id) or problem.id.partition("-")[0]
