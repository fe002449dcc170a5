"""A cell as a number, a time or a date, and numbers as they are shown."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import islice
from numbers import Real

import numpy as np

from mvlesson.common import numerals
from mvlesson.common.names import quoted, tidy
from mvlesson.common.numerals import MARKS
from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array

NO_VALUE = "a formula with no stored value"
BLANKS = {"", ".", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
BLANKS |= {"#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"}  # a spreadsheet's errors
# "Na" may be a category, but among numbers it can only mean that one is missing.
MISSING = {case(w) for w in {*BLANKS, "n.a."} for case in (str, str.lower, str.upper, str.title)}
_SIGN = re.compile(r"[$£€¥%]")
_CLOCK = re.compile(r"(?i)(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?\s?([ap]m)?")
_ISO = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:[-+:.\dZ]+)?")
_DATE = re.compile(r"(\d{1,4}|[a-z]{3,9})([-/. ])(\d\d?|[a-z]{3,9}),?\2(\d{1,4})(?:,? (.*:.*))?")
_MONTHS = "january february march april may june july august september october november december"
# A month may be written as Sep, Sept or September.
_MONTH = {name[:k]: i for i, name in enumerate(_MONTHS.split(), 1) for k in (3, 4, 9)}
_SIMPLE = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,20})?")
PIVOT = 1969  # As in POSIX, two digits mean a year from 1969 to 2068.


def cell_of(entry: object) -> str | float:
    """A spreadsheet's or a data frame's entry as a number, or else as text."""
    if isinstance(entry, bool | np.bool_):
        return str(entry).upper()
    if isinstance(entry, timedelta):
        return entry / timedelta(hours=1)
    return float(entry) if isinstance(entry, Real) else str(entry)


def text_of(cell: str | float) -> str:
    return tidy(cell) if isinstance(cell, str) else plain(cell)


def number(text: str, mark: str) -> float:
    """The value of a text with this decimal mark, or NaN. 13:30 and 1:30 PM are 13.5."""
    if ":" in text and (clock := _CLOCK.fullmatch(text.strip())):
        hours, minutes, seconds = (float(part or 0) for part in clock.group(1, 2, 3))
        if half_of_day := clock[4]:
            hours %= 12
            if half_of_day.lower() == "pm":
                hours += 12
        return hours + minutes / 60 + seconds / 3600
    return float(numerals.with_point(_numeral(text), mark) or math.nan)


def _numeral(text: str) -> str:
    """The text without a currency or % sign, and with ASCII digits and minus signs."""
    if not text.isascii():
        # Powers and subscripts are spoilt first, or 10² would become 102.
        text = unicodedata.normalize("NFKC", re.sub("[²³¹⁰-⁹₀-₉]", "?", tidy(text)))
        text = text.replace("−", "-").replace("–", "-")
    return _SIGN.sub("", text, count=1).strip()


def numbers(texts: Sequence[str], mark: str) -> Array:
    """The `number` of each text."""
    usual = f"0123456789eE+- {mark}".encode()
    unusual = "".join(texts).encode(errors="replace").translate(None, usual)
    if not unusual:  # Then float() gives the same values, and is ten times as fast.
        with suppress(ValueError):
            with_points = texts if mark == "." else (text.replace(",", ".") for text in texts)
            return np.fromiter(map(float, with_points), float, len(texts))
    signs = list(dict.fromkeys(_SIGN.findall(" ".join(texts))))
    for other in signs[1:]:  # A column cannot mix $5 with €5, so only its first sign counts.
        texts = [text.replace(other, "?") for text in texts]
    return np.array([number(text, mark) for text in texts])


def is_number(cell: object) -> bool:
    if not isinstance(cell, str):
        return isinstance(cell, Real)
    return any(not math.isnan(number(cell, mark)) for mark in MARKS)


def decimal_marks(texts: Iterable[str]) -> tuple[Counter[str], str]:
    """How many texts can have only one decimal mark; and one, like 1,234, that can have either."""
    marked = islice((text for text in texts if "." in text or "," in text), 1000)
    as_written = [(_numeral(text), text) for text in marked]
    certain, either = numerals.evidence(numeral for numeral, _ in as_written)
    if not either:
        return certain, ""
    return certain, next(text for numeral, text in as_written if numeral == either)


def typed_number(name: str, given: object, thousands_points: bool = False) -> float:
    """One value of x₀, for a column that may itself have had thousands points."""
    value = math.nan
    if isinstance(given, str):
        if thousands_points and "." in decimal_marks([given])[1]:
            raise LessonError(
                f"In the file, {quoted(name)} has points that mark thousands. Give {quoted(given)} "
                "with no point or, if that is a decimal point, add a final 0."
            )
        value = number(given, ".") if ":" in given else _worked_out(name, given.strip())
    else:
        with suppress(TypeError, ValueError, OverflowError):
            value = float(given)  # type: ignore[arg-type]
    if not math.isfinite(value):
        raise LessonError(f"{quoted(name)} needs a number, not {quoted(given)}.")
    return value


def _worked_out(name: str, typed: str) -> float:
    """The number as every page reads one, such as 3/2, or NaN."""
    if _SIMPLE.fullmatch(typed):
        return float(typed) + 0.0  # Adding 0 turns −0 into 0.
    # A date must not be worked out as a sum, and a column may hold 30% as either 30 or 0.3.
    if "%" in typed or _ISO.fullmatch(typed) or _DATE.fullmatch(typed.lower()):
        return math.nan
    from mvlesson import reading  # It needs sympy, which is slow to load.

    try:
        return float(reading.read_number(typed))
    except reading.Ambiguous as error:
        raise LessonError(f"{quoted(name)} is given as {quoted(typed)}. {error.why}") from None
    except LessonError:
        return math.nan


def plain(value: float) -> str:
    """A number in full, as one would type it: 4, 0.1, 1700000000000."""
    return repr(float(value) + 0.0).removesuffix(".0")


def rounded(value: float, digits: int = 6) -> str:
    """The value to so many figures. It has an exponent only if it is below 1e-7, or huge."""
    short = float(f"{value:.{digits}g}")
    return np.format_float_positional(short) if 1e-7 < abs(short) < 1e-4 else plain(short)


def aligned(values: Sequence[float], spread: float, digits: int) -> list[str]:
    """The values with equal decimals: `digits` figures, or enough to show a gap of `spread`."""
    largest = max(map(abs, values))
    if not 1e-5 < largest < 1e15:
        return [rounded(value, digits + 3) for value in values]
    size = math.floor(math.log10(largest))
    decimals = digits - 1 - size
    if spread > largest * 1e-12:
        decimals = max(decimals, 1 - math.floor(math.log10(spread)))
    return [f"{value:z.{max(decimals, 0)}f}" for value in values]


def day(text: str, order: str = "dmy", century: int = PIVOT) -> float:
    """The days since 1 January 1970, as in R, or NaN if the text is no date."""
    with suppress(ValueError):  # A date such as 31 February does not exist.
        if _ISO.fullmatch(text):
            moment = datetime.fromisoformat(text)
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() / 86400
        if found := _DATE.fullmatch(text.lower()):
            return _written_day(found, order, century)
    return math.nan


def _written_day(found: re.Match[str], order: str, century: int) -> float:
    first, mark, second, third, clock = found.groups()
    if first.isdigit() and len(first) == 4:
        y, m, d = first, second, third
    elif first.isalpha() or (order == "mdy" and second.isdigit() and mark != "."):
        m, d, y = first, second, third
    else:
        d, m, y = first, second, third
    # Codes such as 1-2-24 and 1.2.24 are not taken for dates, but 01.02.24 is.
    may_be_short = m.isalpha() or mark == "/" or (mark == "." and len(found[0]) == 8)
    if len(y) == 4:
        year = int(y)
    elif len(y) == 2 and may_be_short:
        year = century + (int(y) - century) % 100
    else:
        return math.nan
    moment = datetime(year, _MONTH.get(m) or int(m), int(d), tzinfo=UTC)
    return moment.timestamp() / 86400 + number(clock or "0", ".") / 24


def is_value(text: str) -> bool:
    """Whether the text is a number, a date or a time, and so not a word."""
    return is_number(text) or math.isfinite(day(text)) or math.isfinite(day(text, "mdy"))


def date_text(day: float) -> str:
    moment = np.datetime64(round(day * 86_400_000), "ms")
    return str(moment).removesuffix(".000").removesuffix("T00:00:00").replace("T", " ")
