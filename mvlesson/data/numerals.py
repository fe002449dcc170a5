"""Numbers and dates as people write them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from numbers import Real

import numpy as np
import pandas as pd

from mvlesson.data.names import quoted, tidy
from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array

MARKS = {".": ",", ",": "."}  # each decimal mark, and the thousands mark that goes with it
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][+-]?\d+)?"
    )
    for mark, other in MARKS.items()
}
_UNUSUAL = {mark: re.compile(rf"[^0-9eE+\-{mark} ]") for mark in MARKS}
_UNIT = re.compile(r"[$£€¥%]")


def number(text: str, mark: str) -> float:
    """The value of a text with this decimal mark, or NaN."""
    if not text.isascii():  # full-width digits, no-break spaces and the typographic minus
        text = unicodedata.normalize("NFKC", re.sub("[²³¹⁰-⁹₀-₉]", "?", tidy(text)))
        text = text.replace("−", "-").replace("–", "-")
    if not _NUMBER[mark].fullmatch(text := text.strip()):
        return math.nan
    return float(re.sub("[ '’]", "", text.replace(MARKS[mark], "")).replace(mark, "."))


def numbers(texts: Sequence[str], mark: str) -> Array:
    if not _UNUSUAL[mark].search(" ".join(texts)):  # the same values, ten times as fast
        with suppress(ValueError):
            return np.array([float(text.replace(",", ".")) for text in texts])
    return np.array([number(text, mark) for text in texts])


def is_number(cell: object) -> bool:
    if not isinstance(cell, str):
        return isinstance(cell, Real)
    return any(not math.isnan(number(_UNIT.sub("", cell), mark)) for mark in MARKS)


def without_unit(texts: Sequence[str]) -> tuple[Sequence[str], str]:
    """Texts that all carry the same currency or per cent sign, without it; and the sign."""
    sign = _UNIT.search(texts[0]) if texts else None
    if sign and all(sign[0] in text for text in texts):
        return [text.replace(sign[0], "", 1) for text in texts], sign[0]
    return texts, ""


def decimal_marks(texts: Iterable[str]) -> tuple[Counter[str], str]:
    """How many texts can have only one decimal mark; and one, like 1,234, that can have either."""
    certain, either = Counter[str](), ""
    for text in islice((text for text in texts if "." in text or "," in text), 1000):
        fitting = [mark for mark in MARKS if not math.isnan(number(text, mark))]
        if len(fitting) == 1:
            certain[fitting[0]] += 1
        elif fitting:
            either = either or text
    return certain, either


def typed_number(name: str, given: object, thousands_points: bool = False) -> float:
    """One value of x₀, for a column that may itself have had thousands points."""
    value = math.nan
    if isinstance(given, str):
        certain, either = decimal_marks([given])
        if "," in either:
            raise LessonError(
                f"{quoted(given)} could have a decimal comma or a thousands comma. Give "
                f"{quoted(name)} with a decimal point and no thousands mark."
            )
        if either and thousands_points:
            raise LessonError(
                f"In the file, {quoted(name)} has points that mark thousands. Give {quoted(given)} "
                "with no point or, if that is a decimal point, add a final 0."
            )
        value = number(given, "," if certain[","] else ".")
    else:
        with suppress(TypeError, ValueError, OverflowError):
            value = float(given)  # type: ignore[arg-type]
    if not math.isfinite(value):
        raise LessonError(f"{quoted(name)} needs a number, not {quoted(given)}.")
    return value


def plain(value: float) -> str:
    """A number in full, as one would type it: 4, 0.1, 1700000000000."""
    return repr(float(value) + 0.0).removesuffix(".0")


def rounded(value: float, digits: int = 6) -> str:
    short = float(f"{value:.{digits}g}")
    return np.format_float_positional(short) if 1e-7 < abs(short) < 1e-4 else plain(short)


def aligned(values: Sequence[float], spread: float, digits: int) -> list[str]:
    """With the same decimals: `digits` figures, or more if needed to show gaps of `spread`."""
    largest = max(map(abs, values))
    if not 1e-5 < largest < 1e15:
        return [rounded(value, digits + 3) for value in values]
    size = math.floor(math.log10(largest))
    decimals = digits - 1 - size
    if spread > largest * 1e-12:
        decimals = max(decimals, 1 - math.floor(math.log10(spread)))
    return [f"{value:z.{max(decimals, 0)}f}" for value in values]


_DATE = re.compile(
    r"(\d{4}[-/]\d\d?[-/]\d\d?|\d\d?([-/.])\d\d?\2\d{4}|\d\d?/\d\d?/\d\d"
    r"|\d\d?[ -][a-z]{3,9}[ -]\d{4}|[a-z]{3,9} \d\d?, \d{4})([ T]\d\d?:\d\d.*)?",
    re.IGNORECASE,
)
_YEAR_FIRST = ["ISO8601", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"]
_YEAR_LAST = ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%m-%d-%Y", "%d/%m/%y", "%m/%d/%y"]
_FORMATS = _YEAR_FIRST + [day + time for day in _YEAR_LAST for time in ("", " %H:%M", " %H:%M:%S")]
_EPOCH = pd.Timestamp(0, unit="s", tz="UTC")


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text.strip()))


def days(dates: object, format: str | None = None) -> Array:
    """Days since 1 January 1970, as in R; NaN for what is no date."""
    moments = pd.to_datetime(pd.Series(dates), format=format, errors="coerce", utc=True)
    return np.asarray((moments - _EPOCH) / pd.Timedelta(days=1), dtype=float)


def date_readings(texts: Sequence[str]) -> list[Array]:
    """The readings under which the most texts are dates: two if day and month can swap."""
    dates = [text.strip() if is_date(text) else "" for text in texts]
    sample = dates[:: len(dates) // 200 + 1]
    fitting = {format: np.isfinite(days(sample, format)).sum() for format in _FORMATS}
    readings = [
        days(dates, format) for format in _FORMATS if fitting[format] == max(fitting.values())
    ]
    most = max(np.isfinite(reading).sum() for reading in readings)
    return [reading for reading in readings if np.isfinite(reading).sum() == most]


def date_text(day: float) -> str:
    moment = np.datetime64(round(day * 86_400_000), "ms")
    return str(moment).removesuffix(".000").removesuffix("T00:00:00").replace("T", " ")
