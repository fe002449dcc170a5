"""The units that may follow a number."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from mvlesson.reading.wanted import ANY_UNIT

FEET = r"(?:feet|foot|ft\.?)"
INCHES = ("inches", "inch", "in")

# A pattern for each unit that has several spellings. Any other is taken with or without an s.
_SPELLINGS = {
    "inches": r"inch(?:es)?|ins?\.?|\"|''",
    "minutes": r"min(?:ute)?s?",
    "points": r"points?|pts?|marks?",
    "%": r"%|per ?cent",
    "N": r"N|newtons?",
    "kg": r"kgs?|kilo(?:gram)?s?",
    "g": r"g|grams?",
    "mm": r"mm|millimet(?:re|er)s?",
    "cm": r"cm|centimet(?:re|er)s?",
    "m": r"m|met(?:re|er)s?",
}
# A height that is asked for in inches may be given in these. Each has the size of one inch.
_AN_INCH_IN = {
    FEET: Fraction(1, 12),
    _SPELLINGS["cm"]: Fraction(254, 100),
    _SPELLINGS["m"]: Fraction(254, 10_000),
}
# These may follow any answer.
_OF_ANYTHING = r"degrees? of freedom|d\.?o?\.?f\.?|units?"
# These would change the number, or join it to another, so they are not taken for unknown units.
_NOT_UNITS = (
    "and|or|to|not|so|then|is|x|sigma|sqrt|squared|cubed|times|over|plus|minus|negative|half|halves"
    "|thirds?|quarters?|tenths?|hundred|thousand|million|billion|k"
    "|lower|less|fewer|below|down|fall|drop|decrease"
)
# Where the unit is not known, any other word is taken for one, and so is a rate such as km/h.
_UNKNOWN = rf"[%£€¥]|per ?cent|°[CF]?|(?!(?:{_NOT_UNITS})\b)[^\W\d_]+(?:(?:/| per )[^\W\d_]+)?"
# A unit may have a power, as in cm^2, cm2 and cm squared.
_POWER = r"(?: ?(?:\^|\*\*)(?:\{-?\d\}|\(-?\d\)|-?\d)|[23](?![\d.,]?\d)| squared)?"
# A unit ends an entry. So it is followed by nothing, by what parts entries, or by another number.
_THEN = r"(?= *(?:\Z|[\n\t,;&)\]}±+<-]|(?:to|and)\b)| +[\d.])"


class Unit(NamedTuple):
    size: Fraction  # how many of it make one of the wanted unit
    place: int  # among the outcomes, where each has a unit of its own
    end: int  # in the text


def unit_at(chars: str, at: int, unit: str) -> Unit | None:
    """The unit that starts here, if it is one that may follow an answer in `unit`."""
    for pattern, size, place in _patterns(unit):
        if found := pattern.match(chars, at):
            return Unit(size, place, found.end())
    return None


@lru_cache(maxsize=64)
def _patterns(unit: str) -> list[tuple[re.Pattern[str], Fraction, int]]:
    """For each unit that may be typed: its pattern, and the `size` and `place` of its `Unit`."""
    one = Fraction(1)
    known = [(_OF_ANYTHING, one, 0)]
    if unit == ANY_UNIT:
        known.append((_UNKNOWN, one, 0))
    elif unit in INCHES:
        known.append((_SPELLINGS["inches"], one, 0))
        known += [(spelling, size, 0) for spelling, size in _AN_INCH_IN.items()]
    elif unit:
        for place, each in enumerate(unit.split(", ")):
            plain = each.removesuffix("²")
            singular_or_plural = re.escape(plain.removesuffix("s")) + "s?"
            known.append((_SPELLINGS.get(plain, singular_or_plural), one, place))
    patterns = []
    for spelling, size, place in known:
        named = rf"(?:square |sq\. ?|sq )?(?:{spelling}){_POWER}"
        patterns.append((re.compile(rf"(?i)(?:\({named}\){_POWER}|{named}){_THEN}"), size, place))
    return patterns
