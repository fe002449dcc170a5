"""From a column's cells to numbers, dates or categories, by the user's choices or what is plain."""

import re
from collections import Counter
from collections.abc import Collection
from datetime import date
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from mvlesson.common.names import fold, listed, quoted, rows_named, tidy
from mvlesson.data import numerals
from mvlesson.data.files.choices import Answer, Choices, Question, changed
from mvlesson.data.files.columns import Column
from mvlesson.data.numerals import NO_VALUE, cell_of, plain, text_of
from mvlesson.numeric.arrays import Array

_NINES = [float("9" * k + end) for k in range(2, 8) for end in ("", ".9", ".99")]
CODES = [*_NINES, *(-code for code in [*_NINES, 9, 77, 88, 777, 888])]
# Where case may carry meaning: one or two letters, pairs as in RRYY, or mixed case as in AbC.
_CASE_COUNTS = re.compile(r"(?i:(?!no$)\w\W?\w?|((\w)\2\W?)+)|.*[a-z][A-Z].*")
_MARKS = {"point": ".", "comma": ","}


def _word(text: str) -> str:
    """What two spellings share: not their case, spacing, letters' width or a final stop."""
    return fold(normalize("NFKC", text)).removesuffix(".")


def _codes(values: Array, said: Collection[float]) -> set[float]:
    """Surveys put 98 and 97 beside 99, and −8 and −7 beside −9."""
    used = [c for c in CODES if c % 1 == 0 and abs(c) % 10 == 9 and (c in said or c in values)]
    return {*CODES, *(code - np.sign(code) * less for code in used for less in (1, 2))}


class Decisions:
    """What is decided, noted and asked while one column is read."""

    def __init__(self, name: str, rows: np.ndarray, choices: Choices) -> None:
        self.name, self.rows = name, rows
        self.chosen = changed(choices, choices.get("columns", {}).get(name, {}))
        self.missing: dict[str, bool] = self.chosen.get("missing", {})
        own = choices.get("columns", {}).get(name, {}).get("missing", {})
        self.own_missing, self.texts = [text for text in own if own[text]], np.array([], str)
        self.decided: Choices = {"missing": dict(self.missing)}
        self.notes, self.questions = list[str](), list[Question]()

    def ask(self, doubt: str, ways: dict[str, Choices]) -> None:
        answers = tuple(Answer(words, {"columns": {self.name: ways[words]}}) for words in ways)
        self.questions.append(Question(f"{quoted(self.name)} {doubt}.", answers, self.name))

    def decide(self, key: str, usual: Any, doubt: str, ways: dict) -> Any:
        """The user's choice, or else the usual one, which a doubt turns into a question."""
        if doubt and ways and key not in self.chosen:
            self.ask(doubt, {words: {key: way} for way, words in ways.items()})
        return self.decided.setdefault(key, self.chosen.get(key, usual))

    def ask_if_missing(self, text: str, where: np.ndarray, why: str = "") -> None:
        ways = {"It is missing": {"missing": {text: True}}, "It is not": {"missing": {text: False}}}
        if text not in self.missing and where.any():
            self.ask(f"has {text} in {rows_named(self.rows[where])}{why}", ways)

    def finished(self, kind: Any, values: Array, **more: Any) -> Column:
        """A code such as −99 is asked about if it alone is negative, or is half a range away."""
        said = {numerals.number(text, "."): missing for text, missing in self.missing.items()}
        for text in self.own_missing:
            if text not in self.texts and not (values == numerals.number(text, ".")).any():
                self.notes.append(f"no cell is {quoted(text)}: give one missing code at a time")
        codes = _codes(values, said) if kind == "number" else set()
        if kind == "number" and any(said.values()):
            values = np.where(np.isin(values, [v for v in said if said[v]]), np.nan, values)
        if {np.fmin.reduce(values), np.fmax.reduce(values)} & codes:
            rest = np.setdiff1d(values[~np.isnan(values)], list(codes))
            for code in sorted(codes - set(said)) if len(rest) > 1 else []:
                low, high = rest[0], rest[-1]
                if code < 0 <= low or max(low - code, code - high) > (high - low) / 2:
                    why = f", far from the rest ({low:g} to {high:g})"
                    self.ask_if_missing(plain(code), values == code, why)
        note = f"In {quoted(self.name)}, {'; '.join(self.notes)}." if self.notes else ""
        more |= {"decided": self.decided | {"type": kind}, "questions": tuple(self.questions)}
        return Column(self.name, kind, values, note=note, **more)


def from_series(name: str, series: pd.Series, rows: np.ndarray, choices: Choices) -> Column:
    """A data frame's column, whose type is taken at its word unless it is text."""
    decisions = Decisions(name, rows, choices)
    if series.dtype.kind in "iuf" and decisions.chosen.get("type", "number") == "number":
        return decisions.finished("number", series.to_numpy(float, na_value=np.nan))
    if series.dtype.kind == "M" and not decisions.chosen.keys() & {"type", "missing"}:
        since = pd.to_datetime(series, utc=True) - pd.Timestamp(0, unit="s", tz="UTC")
        return decisions.finished("date", np.asarray(since / pd.Timedelta(days=1), float))
    cells = Cells(
        name, series.astype(object).fillna("").map(cell_of).to_numpy(object), rows, choices
    )
    order = list(map(cell_of, series.cat.categories)) if series.dtype == "category" else []
    if len(set(map(type, order))) == 1:  # labels on only some numbers do not make categories
        cells.chosen = {"type": "category", "spellings": "apart"} | cells.chosen
        cells.order = {text_of(level): i for i, level in enumerate(order)}
    return cells.read_numbers(set(), "").column(slice(None))


class Cells(Decisions):
    """A column before its kind is known. Each distinct cell is read once."""

    def __init__(self, name: str, cells: np.ndarray, rows: np.ndarray, choices: Choices) -> None:
        super().__init__(name, rows, choices)
        codes, distinct = pd.factorize(cells)
        self.codes, self.numbers = codes.astype(np.int32), np.full(len(distinct), np.nan)
        if pd.api.types.infer_dtype(distinct) != "string":  # a workbook stores numbers as numbers
            self.numbers[:] = [np.nan if isinstance(cell, str) else cell for cell in distinct]
            distinct = np.array(list(map(text_of, distinct)), dtype=object)
        texts = list(map(str.strip, distinct))
        self.texts, self.order = np.array(texts, np.dtypes.StringDType()), dict[str, int]()
        gone = {text for text in {*numerals.MISSING, *self.missing} if self.missing.get(text, True)}
        self.filled = ~np.fromiter(map(gone.__contains__, texts), bool)
        self.written = self.filled & np.isnan(self.numbers)
        self.marks, self.either = numerals.decimal_marks(self.texts[self.written])

    @property
    def mark(self) -> str:
        return self.marks.most_common(1)[0][0] if self.marks else ""

    def text_in(self, i: int) -> str:
        return self.texts[self.codes[i]]

    def is_lone_word(self, i: int) -> bool:
        code = self.codes[i]
        is_word = self.filled[code] and not numerals.is_value(self.texts[code])
        return bool(is_word and (self.codes == code).sum() == 1)

    def read_numbers(self, file_marks: set[str], separator: str) -> "Cells":
        """The column's own proof decides its decimal mark. Without one, all signs must agree."""
        texts, signs = self.texts[self.written].tolist(), set(file_marks)
        if self.marks or re.search("[$£]", self.either):
            signs = {self.marks.most_common(1)[0][0] if self.marks else "."}
        elif "," not in self.either:
            european = separator == "semicolon" or ("," in file_marks and separator != "comma")
            signs = signs if self.either and european else {"."}
        elif separator == "semicolon":
            signs.add(",")
        elif (separator == "comma" and signs) or any(
            re.fullmatch(r"-?[1-9]\d\d", t) for t in texts
        ):
            signs.add(".")  # beside 950, 1,200 is in thousands
        self.settled = len(signs) == 1
        self.decimal = self.chosen.get("decimal", "comma" if signs == {","} else "point")
        self.numbers[self.written] = numerals.numbers(texts, _MARKS[self.decimal])
        return self

    def column(self, keep: np.ndarray | slice) -> Column:
        self.codes, self.rows = self.codes[keep], self.rows[keep]
        self.counts = np.bincount(self.codes, minlength=len(self.texts))
        self.filled &= self.counts > 0
        if self._holds("number", self.numbers):
            return self._numbers(np.where(self.filled, self.numbers, np.nan))
        self.iso = np.full(len(self.texts), np.nan)
        ways = {order: self._days(order) for order in ("dmy", "mdy")}
        if any(self._holds("date", days) for days in ways.values()):
            return self._dates(ways)
        return self._categories()

    def _holds(self, kind: str, values: Array) -> bool:
        """As chosen, or if the cells that could be read outnumber the rest or are more varied."""
        read, stray = self.filled & np.isfinite(values), self.filled & ~np.isfinite(values)
        most = self.counts[read].sum() >= self.counts[stray].sum() or read.sum() > stray.sum()
        return self.chosen.get("type", kind if most else "") == kind

    def _read_as(self, kind: str, values: Array, **more: Any) -> Column:
        """Until the user says what stray words are, the column is categories, as factor() needs."""
        stray = self.filled & ~np.isfinite(values)
        if len(rows := np.flatnonzero(stray[self.codes])):
            found = [f"{quoted(self.texts[self.codes[i]])} in row {self.rows[i]}" for i in rows[:3]]
            found += [f"{len(rows) - 3:,} more"] * (len(rows) > 3)
            doubt = f"holds {kind}s, except for {listed(found, quote=False)}"
            ways = {kind: f"What is not a {kind} is missing", "category": "All are categories"}
            if self.decide("type", "category", doubt, ways) == "category":
                self.notes.clear()
                return self._categories()
        return self.finished(kind, np.where(stray, np.nan, values)[self.codes], **more)

    def _numbers(self, values: Array) -> Column:
        ways = {way: f"It is {plain(numerals.number(self.either, m))}" for way, m in _MARKS.items()}
        doubt = f"has {quoted(self.either)}, whose mark may be for decimals or thousands"
        self.decide("decimal", self.decimal, "" if self.settled else doubt, ways)
        read, percent = np.isfinite(values), np.strings.find(self.texts, "%") >= 0
        if (read & percent).any():  # a spreadsheet stores 30% as 0.3
            bare, i = abs(values[read & ~percent]), (read & percent).argmax()
            ways = {"fraction": f"It is {values[i] / 100:g}", "whole": f"It is {values[i]:g}"}
            doubt = f"has {quoted(self.texts[i])} among numbers with no % sign" * any(bare > 1)
            if self.decide("percent", "fraction" if len(bare) else "whole", doubt, ways) != "whole":
                values[percent] /= 100
        colons = np.strings.count(self.texts, ":") * read
        values[(colons == 1) & (colons.max() == 2)] = np.nan  # 59:30 beside 1:02:10 is not hours
        shown = self.either if "," in self.either or self.decimal == "comma" else ""
        for i in np.flatnonzero(read & (percent | (colons > 0) | (self.texts == shown)))[:1]:
            self.notes.append(f"{self.texts[i]} is read as {values[i]:.10g}")
        points = self.decimal == "comma" and np.strings.count(self.texts[self.written], ".").any()
        return self._read_as("number", values, thousands_points=bool(points))

    def _days(self, order: str, later: int = 0) -> Array:
        """A date that starts with its year has one reading, which is kept in `iso`."""
        century, days = self.chosen.get("century", numerals.PIVOT), self.iso.copy()
        todo = self.filled & np.isnan(days)
        if any(map(numerals.is_value, self.texts[self.filled][:20])):
            days[todo] = [numerals.day(text, order, century + later) for text in self.texts[todo]]
            self.iso = np.where(np.strings.isdigit(self.texts.astype("U4")), days, np.nan)
        return days

    def _dates(self, readings: dict[str, Array]) -> Column:
        dmy, mdy = (np.isfinite(days).sum() for days in readings.values())
        ways, doubt = {}, ""
        for i in np.flatnonzero((abs(readings["dmy"] - readings["mdy"]) > 0) & (dmy == mdy))[:1]:
            ways = {order: f"It is {numerals.date_text(readings[order][i])}" for order in readings}
            doubt = f"has {quoted(self.texts[i])}, with either the day or the month first"
        days = readings[order := self.decide("dates", "mdy" if mdy > dmy else "dmy", doubt, ways)]
        if (short := self._days(order, 400) > days).any():
            years = np.unique(days[short].astype("M8[D]").astype("M8[Y]").astype(int) + 1970)
            # The other reading starts in the 1900s, after the longest run of unused years.
            other = 1900 + int(years[np.diff(years, prepend=years[-1] - 100).argmax()]) % 100
            spans = {c: np.sort(c + (years - c) % 100) for c in (other, numerals.PIVOT)}
            odd = bool(years[-1] > date.today().year or years[0] < 2000 <= years[-1])
            doubt = f"has years of two digits, as in {quoted(self.texts[short][0])}"
            runs = {century: f"They run from {y[0]} to {y[-1]}" for century, y in spans.items()}
            self.decide(
                "century", numerals.PIVOT, doubt * (odd and any(spans[other] != years)), runs
            )
        return self._read_as("date", days)

    def _categories(self) -> Column:
        """Spellings of one word are one category, under the commonest. AA and aa may not be."""
        self.ask_if_missing(NO_VALUE, (self.texts == NO_VALUE)[self.codes])
        texts, uses, usual = list(map(tidy, self.texts)), Counter[str](), dict[str, str]()
        for text, count in zip(texts, self.counts.tolist(), strict=True):
            uses[text] += 0 if self.missing.get(text, text in numerals.BLANKS) else count
        level = {text: usual.setdefault(_word(text), text) for text, n in uses.most_common() if n}
        if pairs := {t: f"{quoted(t)} as {quoted(level[t])}" for t in level if t != level[t]}:
            codes = (t for t in pairs if any(map(_CASE_COUNTS.fullmatch, (t, level[t]))))
            doubt = next((f"has {quoted(t)} beside {quoted(level[t])}" for t in codes), "")
            ways = {"apart": "They differ", "merge": "They are the same"}
            if self.decide("spellings", "apart" if doubt else "merge", doubt, ways) == "merge":
                self.notes.append(f"read {listed(pairs.values(), 4, quote=False)}")
            else:
                level = {text: text for text in level}
        size = self.order or {t: v for t, v in zip(texts, self.numbers, strict=True) if v == v}
        levels = sorted({*level.values()}, key=str.swapcase)  # as in R, aa comes before AA
        levels.sort(key=lambda text: text.casefold().replace(" ", ""))
        levels.sort(key=lambda text: size.get(text, np.inf))
        place = {text: i for i, text in enumerate(levels)}
        values = np.array([place[level[t]] if t in level else np.nan for t in texts], dtype=float)
        return self.finished("category", values[self.codes], levels=tuple(levels))
