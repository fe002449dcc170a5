"""The kinds of problem, and the ids by which a link brings one back.

An id such as `line-v1-482` is a kind, a version and a seed. What an id gives must never change:
to alter a kind, add a generator to the end of its `versions` and leave the earlier ones.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from mvlesson.course import WHOLE, Course
from mvlesson.errors import LessonError
from mvlesson.practice.kinds import (
    assumptions,
    concepts,
    covariances,
    designs,
    faulty,
    intervals,
    meaning,
    one_outcome,
    several,
    topics,
)
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.screening import tells_apart
from mvlesson.practice.problem import Problem
from mvlesson.practice.worked import WORKED

LAST_SEED = 999_999

_ID = re.compile(
    r"(?P<kind>[a-z][a-z0-9_]*)-v(?P<version>[1-9][0-9]{0,2})-(?P<seed>0|[1-9][0-9]{0,5})"
)


@dataclass(frozen=True)
class Generator:
    """One version of a kind. `mistakes` has ids, with spaces between them.

    The numbers are drawn again until they tell those mistakes apart. The mistakes are listed here,
    and not taken from the steps, so that one which is added later cannot alter the draw.
    """

    make: Callable[[Draw], Problem]
    mistakes: str = ""


@dataclass(frozen=True)
class Kind:
    """A skill. All its problems need the same lessons, and the last of those teaches it."""

    id: str  # Links and saved progress hold this, so it never changes.
    title: str
    lessons: tuple[str, ...]
    versions: tuple[Generator, ...]

    @property
    def lesson(self) -> str:
        return self.lessons[-1]

    @property
    def is_further(self) -> bool:
        """Returns whether its lesson teaches it only under "Going further"."""
        return self.id in _FURTHER

    def id_for(self, seed: int, version: int | None = None) -> str:
        """Returns a problem's id, in the latest version unless another is named."""
        return f"{self.id}-v{version or len(self.versions)}-{seed}"

    def problem(self, seed: int, version: int | None = None) -> Problem:
        """Returns the seed's problem, in the latest version unless another is named."""
        version = version or len(self.versions)
        generator = self.versions[version - 1]
        name = self.id_for(seed, version)
        draw = Draw(name)
        while True:
            problem = replace(generator.make(draw), id=name, lessons=self.lessons)
            if tells_apart(problem, generator.mistakes.split()):
                return problem


# These are the lists of mistakes that the generators below must tell apart.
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
_RIDGE = f"{_TARGETS} added-identity unsquared-bias"
_FAR = f"{_TARGETS} added-identity dropped-intercept no-distance"
_COMBINED = (
    f"{_TARGETS} added-variances subtracted-variances noise-counted-once intercept-not-combined"
)

# Each of these has a lesson, such as lesson 2, after those that it builds on.
_ONE = ("straight-line",)
_TWO = (*_ONE, "regression-table")
_THREE = (*_ONE, "mean-response")
_FOUR = (*_THREE, "new-observation")
_FIVE = (*_FOUR, "estimated-covariance")
_SIX = (*_ONE, "assumptions")
_SEVEN = (*_ONE, "shrinkage")
_EIGHT = (*_ONE, "many-questions")
_NINE = (*_ONE, "design")

_FURTHER = ("estimable",)

# A paper's printed name has a letter for each kind, by its place here. So add to the end.
KINDS = {
    id: Kind(id, title, lessons, tuple(versions))
    for id, title, lessons, *versions in (
        ("target", "Mean or new case?", _FOUR, Generator(concepts.target)),
        ("line", "A line's intervals", _ONE, Generator(intervals.line, _LINE)),
        ("table", "Regression tables", _TWO, Generator(designs.table, _TABLE)),
        ("leverage", "Finding h₀", _FOUR, Generator(covariances.leverage, f"{_H0} {_SCALING}")),
        ("known", "Σ known", _FOUR, Generator(covariances.known, f"{_H0} {_SCALING}")),
        (
            "estimated",
            "Σ estimated",
            _FIVE,
            Generator(covariances.estimated, f"{_H0} {_SCALING} {_DF} used-E-for-S"),
        ),
        (
            "region",
            "Hotelling's region",
            _FIVE,
            Generator(intervals.region, f"{_RADIUS} {_DISTANCE}"),
        ),
        (
            "average",
            "Average of m cases",
            _FOUR,
            Generator(covariances.average, f"{_SCALING} divided-all-by-m ignored-m"),
        ),
        (
            "estimable",
            "Estimability",
            _SIX,
            Generator(designs.estimable, f"{_DF} counted-redundant-column dropped-intercept"),
        ),
        ("formula", "State the formula", _FIVE, Generator(concepts.formula)),
        (
            "simultaneous",
            "Simultaneous intervals",
            _EIGHT,
            Generator(several.simultaneous, _FAMILY),
        ),
        ("combination", "Totals and differences", _EIGHT, Generator(several.combined, _COMBINED)),
        ("faulty", "Find the faulty line", _EIGHT, Generator(faulty.faulty)),
        ("which", "Which interval?", _ONE, Generator(one_outcome.which)),
        ("mean", "The mean's covariance", _THREE, Generator(covariances.mean, f"{_H0} {_SCALING}")),
        ("checks", "Failed assumptions", _SIX, Generator(assumptions.checks)),
        ("ridge", "Bias and variance", _SEVEN, Generator(one_outcome.ridge, _RIDGE)),
        ("distance", "h₀ from a distance", _NINE, Generator(one_outcome.distance, _FAR)),
        ("meaning", "What the output means", _ONE, Generator(meaning.meaning)),
    )
}

# A problem that is not generated has no kind in its id. These are the skills that they count for.
_WORKED_KINDS = {
    "two-outcome": "known",
    "intercept-only": "known",
    "plug-in": "estimated",
    "multipliers": "leverage",
    "nhanes-height": "table",
    "formulas": "formula",
    # The rest are the lessons' typed questions. An answer to any other counts for no skill.
    "ten-cars": "line",
    "one-child": "table",
    "top-dose": "mean",
    "ten-cases": "known",
    "study-leverage": "estimated",
    "twelve-cases": "estimated",
    "shrunk-fit": "ridge",
    "total-of-two": "combination",
    "far-dose": "distance",
}


def all_kinds(course: Course) -> dict[str, Kind]:
    """Returns all of `KINDS`, whether or not the course teaches them, and then its own topics."""
    kinds = dict(KINDS)
    for topic in course.topics:
        cited = [slug for slug in course.leading_to(topic.lesson) if slug != topic.lesson]
        generator = Generator(partial(topics.problem, topic))
        kinds[topic.id] = Kind(topic.id, topic.title, (*cited, topic.lesson), (generator,))
    return kinds


def kinds_within(lessons: Sequence[str], course: Course = WHOLE) -> list[Kind]:
    """Returns the kinds that these lessons teach, in the lessons' order."""
    kinds = [kind for kind in all_kinds(course).values() if kind.lesson in lessons]
    return sorted(kinds, key=lambda kind: lessons.index(kind.lesson))


def skills_of(lesson: str, course: Course = WHOLE) -> list[Kind]:
    """Returns the kinds that a lesson's main path teaches."""
    return [kind for kind in kinds_within([lesson], course) if not kind.is_further]


def find(id: str, course: Course = WHOLE) -> Problem:
    """Returns the worked example or the problem with this id, even if the course leaves it out."""
    if id in WORKED:
        return WORKED[id]
    found = _ID.fullmatch(id)
    kinds = all_kinds(course)
    if not found or found["kind"] not in kinds:
        raise LessonError(
            "This link does not name a problem. It may have been cut short: a whole one ends "
            "like ?problem=line-v1-482."
        )
    kind = kinds[found["kind"]]
    version = int(found["version"])
    if version > len(kind.versions):
        raise LessonError("This link comes from a newer mvlesson. Update the course to open it.")
    return kind.problem(int(found["seed"]), version)


def kind_of(problem: Problem) -> str:
    """Returns the id of the skill that the problem counts for."""
    return _WORKED_KINDS.get(problem.id) or problem.id.partition("-")[0]
