"""From a column's cells to numbers, dates or categories, by the user's choices or what is plain."""

import re
from collections import Counter, defaultdict
from datetime import date
from itertools import compress, count
from typing import Any
from unicodedata import normalize

import numpy as np

from mvlesson.common.names import fold, listed, quoted, tidy
from mvlesson.data import numerals
from mvlesson.data.files.choices import Choices
from mvlesson.data.files.columns import Column
from mvlesson.data.files.decisions import Decisions
from mvlesson.data.numerals import NO_VALUE, PIVOT, plain
from mvlesson.numeric.arrays import Array

# Case may carry meaning in one or two letters, in pairs as in RRYY, or in mixed case as in AbC.
_CASE_COUNTS = re.compile(r"(?i:(?!no$)\w\W?\w?|((\w)\2\W?)+)|.*[a-z][A-Z].*")
_HUNDREDS = re.compile(r"-?[1-9]\d\d")
_MARKS = {"point": ".", "comma": ","}
_LONG = 50_000  # In a longer column, the speed of pandas repays the time that it takes to load.


def _word(text: str) -> str:
    """What two spellings share: not their case, spacing, letters' width or a final stop."""
    return fold(normalize("NFKC", text)).removesuffix(".")


def _factorised(cells: np.ndarray) -> tuple[np.ndarray, list]:
    """Each cell's place among the distinct cells, and those cells in the order that they come."""
    if len(cells) > _LONG:
        import pandas as pd

        codes, distinct = pd.factorize(cells)
        return codes.astype(np.int32), distinct.tolist()
    places: dict[Any, int] = defaultdict(count().__next__)  # A new cell gets the next place.
    return np.fromiter(map(places.__getitem__, cells), np.int32, len(cells)), list(places)


class Cells(Decisions):
    """A column before its kind is known. Call `read_numbers`, and then `column`.

    Each distinct cell is read once: `texts`, `numbers` and `filled` have an entry for each, and
    `codes` gives each row's place in them.
    """

    def __init__(self, name: str, cells: np.ndarray, rows: np.ndarray, choices: Choices) -> None:
        super().__init__(name, rows, choices)
        self.codes, distinct = _factorised(cells)
        self.numbers = np.full(len(distinct), np.nan)
        if set(map(type, distinct)) != {str}:  # A workbook stores numbers as numbers.
            self.numbers[:] = [np.nan if isinstance(cell, str) else cell for cell in distinct]
            distinct = list(map(numerals.text_of, distinct))
        texts = list(map(str.strip, distinct))
        self.texts = np.array(texts, np.dtypes.StringDType())
        self.order: dict[str, int] = {}  # the categories' own order, if they have one
        gone = {text for text in {*numerals.MISSING, *self.missing} if self.missing.get(text, True)}
        self.filled = ~np.fromiter(map(gone.__contains__, texts), bool)
        self._is_text = self.filled & np.isnan(self.numbers)
        marks, self._either = numerals.decimal_marks(compress(texts, self._is_text))
        self.mark = max(marks, key=marks.__getitem__, default="")  # as its own numerals prove

    def text_in(self, i: int) -> str:
        return self.texts[self.codes[i]]

    def pop(self) -> str:
        """Removes the last row, and returns its cell."""
        text = self.text_in(-1)
        self.codes, self.rows = self.codes[:-1], self.rows[:-1]
        return text

    def has_word_in(self, i: int) -> bool:
        return bool(self.filled[self.codes[i]] and np.isnan(self.numbers[self.codes[i]]))

    def read_numbers(self, file_marks: set[str], separator: str) -> None:
        """Fills in `numbers`. `file_marks` has the decimal marks that any column has proved."""
        texts = list(compress(self.texts.tolist(), self._is_text.tolist()))
        marks = self._likely_marks(texts, file_marks, separator)
        self._mark_is_plain = len(marks) == 1
        self._decimal = self.chosen.get("decimal", "comma" if marks == {","} else "point")
        self.numbers[self._is_text] = numerals.numbers(texts, _MARKS[self._decimal])

    def _likely_marks(self, texts: list[str], file_marks: set[str], separator: str) -> set[str]:
        """The decimal marks that the evidence points to. Unless there is just one, we must ask."""
        either = self._either  # This is a cell like 1,234 or 1.234, or else "".
        if self.mark:
            return {self.mark}
        if not either or re.search("[$£]", either):
            return {"."}
        if "," not in either:
            is_european = separator == "semicolon" or ("," in file_marks and separator != "comma")
            return file_marks if is_european else {"."}
        if separator == "semicolon":
            return file_marks | {","}
        # Beside 950, the comma in 1,200 marks thousands.
        if (separator == "comma" and file_marks) or any(map(_HUNDREDS.fullmatch, texts)):
            return file_marks | {"."}
        return file_marks

    def column(self, keep: np.ndarray | slice) -> Column:
        """The column, in the rows that are kept."""
        self.codes, self.rows = self.codes[keep], self.rows[keep]
        self._counts = np.bincount(self.codes, minlength=len(self.texts))
        self.filled &= self._counts > 0
        if self._holds("number", self.numbers):
            return self._numbers(np.where(self.filled, self.numbers, np.nan))
        self._year_first = np.full(len(self.texts), np.nan)
        readings = {order: self._days(order) for order in ("dmy", "mdy")}
        if any(self._holds("date", days) for days in readings.values()):
            return self._dates(readings)
        return self._categories()

    def _holds(self, kind: str, values: Array) -> bool:
        """Whether that kind was chosen, or its cells outnumber the rest or are more varied."""
        if "type" in self.chosen:
            return self.chosen["type"] == kind
        read, stray = self.filled & np.isfinite(values), self.filled & ~np.isfinite(values)
        return self._counts[read].sum() >= self._counts[stray].sum() or read.sum() > stray.sum()

    def _read_as(self, kind: str, values: Array, **more: Any) -> Column:
        """Until the user says what stray words are, the column is categories, as factor() needs."""
        stray = self.filled & ~np.isfinite(values)
        if len(places := np.flatnonzero(stray[self.codes])):
            found = [f"{quoted(self.text_in(i))} in row {self.rows[i]}" for i in places[:3]]
            if len(places) > 3:
                found.append(f"{len(places) - 3:,} more")
            doubt = f"holds {kind}s, except for {listed(found, quote=False)}"
            ways = {kind: f"What is not a {kind} is missing", "category": "All are categories"}
            if self.decide("type", "category", doubt, ways) == "category":
                self.notes.clear()
                return self._categories()
        return self.finished(kind, np.where(stray, np.nan, values)[self.codes], **more)

    def _numbers(self, values: Array) -> Column:
        either, doubt = self._either, ""
        if not self._mark_is_plain:
            doubt = f"has {quoted(either)}, whose mark may be for decimals or thousands"
        ways = {way: f"It is {plain(numerals.number(either, _MARKS[way]))}" for way in _MARKS}
        self.decide("decimal", self._decimal, doubt, ways)

        read = np.isfinite(values)
        percent = np.strings.find(self.texts, "%") >= 0
        if (read & percent).any() and self._percent_means(values, percent) == "fraction":
            values[percent] /= 100
        colons = np.where(read, np.strings.count(self.texts, ":"), 0)
        if colons.max() == 2:  # Beside 1:02:10, the time 59:30 may be minutes and not hours.
            values[colons == 1] = np.nan

        # The first cell that might have been read in another way is shown as an example.
        unusual = percent | (colons > 0)
        if "," in either or self._decimal == "comma":
            unusual |= self.texts == either
        if (read & unusual).any():
            i = (read & unusual).argmax()
            self.notes.append(f"{self.texts[i]} is read as {values[i]:.10g}")
        points = self._decimal == "comma" and np.strings.count(self.texts[self._is_text], ".").any()
        return self._read_as("number", values, thousands_points=bool(points))

    def _percent_means(self, values: Array, percent: np.ndarray) -> str:
        """Whether 30% is "whole" or a "fraction", as a spreadsheet stores it beside plain 0.25."""
        read = np.isfinite(values)
        unsigned, i = abs(values[read & ~percent]), (read & percent).argmax()
        doubt = ""
        if (unsigned > 1).any():
            doubt = f"has {quoted(self.texts[i])} among numbers with no % sign"
        ways = {"fraction": f"It is {values[i] / 100:g}", "whole": f"It is {values[i]:g}"}
        return self.decide("percent", "fraction" if len(unsigned) else "whole", doubt, ways)

    def _days(self, order: str, years_later: int = 0) -> Array:
        """The cells as dates, with the day and the month in this order, or NaN.

        `years_later` moves the century in which a year of two digits lies. A date that starts
        with its year has only one reading, so it is remembered and not read again.
        """
        days = self._year_first.copy()
        if any(map(numerals.is_value, self.texts[self.filled][:20])):
            century = self.chosen.get("century", PIVOT) + years_later
            unread = self.filled & np.isnan(days)
            days[unread] = [numerals.day(text, order, century) for text in self.texts[unread]]
            self._year_first = np.where(np.strings.isdigit(self.texts.astype("U4")), days, np.nan)
        return days

    def _dates(self, readings: dict[str, Array]) -> Column:
        """The order that reads more cells is taken. If both read as many, and differ, we ask."""
        read = {order: np.isfinite(days).sum() for order, days in readings.items()}
        differ = abs(readings["dmy"] - readings["mdy"]) > 0
        doubt, ways = "", {}
        if read["dmy"] == read["mdy"] and differ.any():
            i = differ.argmax()
            doubt = f"has {quoted(self.texts[i])}, with either the day or the month first"
            ways = {order: f"It is {numerals.date_text(readings[order][i])}" for order in readings}
        order = self.decide("dates", "mdy" if read["mdy"] > read["dmy"] else "dmy", doubt, ways)
        days = readings[order]
        has_two_digits = self._days(order, 400) > days  # The calendar repeats after 400 years.
        if has_two_digits.any():
            self._decide_century(days[has_two_digits], self.texts[has_two_digits][0])
        return self._read_as("date", days)

    def _decide_century(self, days: Array, example: str) -> None:
        """Asks about years of two digits that reach the future, or lie on both sides of 2000."""
        years = np.unique(days.astype("M8[D]").astype("M8[Y]").astype(int) + 1970)
        # The other reading starts in the 1900s, after the longest run of unused years.
        unused_before = np.diff(years, prepend=years[-1] - 100)
        other = 1900 + int(years[unused_before.argmax()]) % 100
        readings = {first: np.sort(first + (years - first) % 100) for first in (other, PIVOT)}
        is_odd = years[-1] > date.today().year or years[0] < 2000 <= years[-1]
        doubt = ""
        if is_odd and any(readings[other] != years):
            doubt = f"has years of two digits, as in {quoted(example)}"
        ways = {first: f"They run from {run[0]} to {run[-1]}" for first, run in readings.items()}
        self.decide("century", PIVOT, doubt, ways)

    def _categories(self) -> Column:
        self.ask_if_missing(NO_VALUE, (self.texts == NO_VALUE)[self.codes])
        texts = list(map(tidy, self.texts))
        level_of = self._levels_of(texts)
        # The levels go in their own order, else by value, else as in R, where aa comes before AA.
        numbers = zip(texts, self.numbers, strict=True)
        size = self.order or {text: number for text, number in numbers if not np.isnan(number)}
        levels = sorted(set(level_of.values()), key=str.swapcase)
        levels.sort(key=lambda level: level.casefold().replace(" ", ""))
        levels.sort(key=lambda level: size.get(level, np.inf))
        places = {level: i for i, level in enumerate(levels)}
        values = [places[level_of[text]] if text in level_of else np.nan for text in texts]
        return self.finished("category", np.array(values, float)[self.codes], levels=tuple(levels))

    def _levels_of(self, texts: list[str]) -> dict[str, str]:
        """The level of each text that is not missing.

        Spellings of one word are one level, under the commonest. AA and aa may differ, so we ask.
        """
        uses = Counter[str]()
        for text, times in zip(texts, self._counts.tolist(), strict=True):
            is_missing = self.missing.get(text, text in numerals.BLANKS)
            uses[text] += 0 if is_missing else times
        commonest, level_of = dict[str, str](), dict[str, str]()
        for text, times in uses.most_common():
            if times:
                level_of[text] = commonest.setdefault(_word(text), text)
        respelt = {text: level for text, level in level_of.items() if text != level}
        if not respelt:
            return level_of

        doubt = ""
        for text, level in respelt.items():
            if _CASE_COUNTS.fullmatch(text) or _CASE_COUNTS.fullmatch(level):
                doubt = f"has {quoted(text)} beside {quoted(level)}"
                break
        ways = {"apart": "They differ", "merge": "They are the same"}
        if self.decide("spellings", "apart" if doubt else "merge", doubt, ways) == "apart":
            return {text: text for text in level_of}
        merged = [f"{quoted(text)} as {quoted(level)}" for text, level in respelt.items()]
        self.notes.append(f"read {listed(merged, 4, quote=False)}")
        return level_of
