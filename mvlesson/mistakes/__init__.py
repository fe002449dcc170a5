"""The one catalogue of mistakes, for feedback, distractors and progress.

Ids are stored in students' saved progress, so add to them, and never rename them. When two mistakes
give the same answer, the one that comes first in the catalogue is recorded.
"""

from collections.abc import Collection
from dataclasses import replace

from mvlesson.mistakes.calculating import CALCULATING
from mvlesson.mistakes.concluding import CONCLUDING
from mvlesson.mistakes.mistake import Mistake

__all__ = ["MISTAKES", "Mistake", "find", "is_known", "own", "within"]

MISTAKES = {mistake.id: mistake for mistake in (*CALCULATING, *CONCLUDING)}
_OWN = "own:"  # starts the id of a mistake that a lecturer has added

# A student who has not had the lessons on several outcomes is sent to lesson 1 instead. Each entry
# has an explanation without matrices ("" keeps the catalogue's), and the section of that lesson.
_WITH_ONE_OUTCOME = {
    "forgot-new-error": (
        r"That is for the mean. One new case adds $\sigma^2$, so use $1+h_0$. (An average of $m$ "
        r"adds $\sigma^2/m$.)",
        "theorem",
    ),
    "added-new-error": ("", "theorem"),
    "added-identity": (
        r"The 1 in $1+h_0$ is multiplied too: a new case adds $\sigma^2$, not 1.",
        "theorem",
    ),
    "no-h0": ("", "theorem"),
    "sd-for-variance": ("", "variance"),
    "dropped-intercept": ("", "variance"),
    "cross-term-once": ("", "variance"),
    "forgot-inverse": ("", "variance"),
    "divided-by-n": ("", "intervals"),
    "divided-by-n-minus-1": ("", "intervals"),
    "used-E-for-S": (
        "$E$, or SSE, is a sum over all the cases. Divide it by $n-p$ to get the variance $s^2$.",
        "intervals",
    ),
    "miscounted": ("", "intervals"),
}
# Only a student who has had the lesson on totals and differences is told of their noise.
_TOTALS_AND_DIFFERENCES = r" A total of $g$ adds $g\sigma^2$, and a difference adds $2\sigma^2$."


def own(name: str, explanation: str = "") -> Mistake:
    """A lecturer's own mistake. Its id holds its name, so reports need no list of them."""
    return Mistake(_OWN + name, name, explanation, "", "")


def is_known(id: str) -> bool:
    """Whether the id is in the catalogue, or is that of a lecturer's own mistake."""
    return id in MISTAKES or (id.startswith(_OWN) and id != _OWN)


def find(id: str) -> Mistake:
    """The mistake that has this id. A lecturer's own comes without its explanation."""
    if id.startswith(_OWN):
        return own(id.removeprefix(_OWN))
    return MISTAKES[id]


def within(id: str, lessons: Collection[str]) -> Mistake:
    """The mistake as it is told to a student who has had those lessons. An empty list means all."""
    mistake = find(id)
    has_had_its_lesson = not lessons or mistake.lesson in lessons
    if has_had_its_lesson or id not in _WITH_ONE_OUTCOME:
        return mistake
    explanation, section = _WITH_ONE_OUTCOME[id]
    explanation = explanation or mistake.explanation
    if id == "forgot-new-error" and "many-questions" in lessons:
        explanation += _TOTALS_AND_DIFFERENCES
    return replace(mistake, explanation=explanation, lesson="straight-line", section=section)
