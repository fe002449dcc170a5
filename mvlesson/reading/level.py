"""A confidence level, as it is typed on any page."""

import re
from collections.abc import Callable

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact import Value, rational
from mvlesson.exact.typeset import plain
from mvlesson.reading import read_number


def read_level(typed: str, note: Callable[[str], object] = str) -> Value:
    """The level as a share of 1. 95%, 95, 0.95 and α = 0.05 all give 0.95.

    `note` is called with a sentence that says how an α was read.
    """
    value = read_number(typed)
    level = value / 100 if value > 1 and "%" not in typed else value
    if re.match(r"(?i)\s*(α|\\?alpha) *=", typed) and 0 < level < sp.S.Half:
        note(f"α = {plain(level)} is read as a level of {plain(100 - 100 * level)}%.")
        level = 1 - level
    if not 0 < level <= rational(0.999999):
        raise LessonError("The level must lie between 50% and 99.9999%, as in 95%, 95 or 0.95.")
    if level < sp.S.Half:
        raise LessonError(
            f"This is a level of {plain(100 * level)}%. If it is α, the chance of a miss, type "
            f"{plain(100 - 100 * level)}%."
        )
    return level
