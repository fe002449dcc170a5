"""What is decided, noted and asked while one column is read."""

from collections.abc import Collection
from typing import Any

import numpy as np

from mvlesson.common.names import quoted, rows_named
from mvlesson.data import numerals
from mvlesson.data.files.choices import Answer, Choices, Question, changed
from mvlesson.data.files.columns import Column
from mvlesson.numeric.arrays import Array

# Numbers such as 999 and −99.9 often stand for a missing value.
_NINES = [float("9" * k + end) for k in range(2, 8) for end in ("", ".9", ".99")]
_CODES = [*_NINES, *(-code for code in [*_NINES, 9, 77, 88, 777, 888])]


def _possible_codes(values: Array, answered: Collection[float]) -> set[float]:
    """The usual codes. Surveys also put 98 and 97 beside 99, and −8 and −7 beside −9."""
    codes = set(_CODES)
    for code in _CODES:
        if abs(code) % 10 == 9 and (code in answered or code in values):
            codes |= {code - np.sign(code), code - 2 * np.sign(code)}
    return codes


class Decisions:
    def __init__(self, name: str, rows: np.ndarray, choices: Choices) -> None:
        self.name, self.rows = name, rows
        self._own: Choices = choices.get("columns", {}).get(name, {})
        self.chosen = changed(choices, self._own)
        self.missing: dict[str, bool] = self.chosen.get("missing", {})
        self.decided: Choices = {"missing": dict(self.missing)}
        self.texts = np.array([], str)  # the distinct cells, if they came as text
        self.notes: list[str] = []
        self.questions: list[Question] = []

    def ask(self, doubt: str, changes: dict[str, Choices]) -> None:
        """Adds a question. `changes` has each answer's words, and its choices for this column."""
        answers = [Answer(words, {"columns": {self.name: changes[words]}}) for words in changes]
        self.questions.append(Question(f"{quoted(self.name)} {doubt}.", tuple(answers), self.name))

    def decide(self, key: str, usual: Any, doubt: str, ways: dict[Any, str]) -> Any:
        """The user's choice, or else the usual one. A doubt then becomes a question.

        `ways` has the values that may be chosen, each with the words of its answer.
        """
        if doubt and ways and key not in self.chosen:
            self.ask(doubt, {words: {key: way} for way, words in ways.items()})
        return self.decided.setdefault(key, self.chosen.get(key, usual))

    def ask_if_missing(self, text: str, where: np.ndarray, why: str = "") -> None:
        if text in self.missing or not where.any():
            return
        changes = {
            "It is missing": {"missing": {text: True}},
            "It is not": {"missing": {text: False}},
        }
        self.ask(f"has {text} in {rows_named(self.rows[where])}{why}", changes)

    def finished(self, kind: Any, values: Array, **more: Any) -> Column:
        """The column, with all that was decided, noted and asked."""
        for text, is_missing in self._own.get("missing", {}).items():
            is_found = text in self.texts or (values == numerals.number(text, ".")).any()
            if is_missing and not is_found:
                self.notes.append(f"no cell is {quoted(text)}: give one missing code at a time")
        if kind == "number":
            values = self._without_codes(values)
        note = f"In {quoted(self.name)}, {'; '.join(self.notes)}." if self.notes else ""
        decided, questions = self.decided | {"type": kind}, tuple(self.questions)
        return Column(
            self.name, kind, values, note=note, decided=decided, questions=questions, **more
        )

    def _without_codes(self, values: Array) -> Array:
        """The values, with NaN for the codes that the user calls missing.

        Another code is asked about if it alone is negative, or is half a range from the rest.
        """
        answered = {numerals.number(text, "."): self.missing[text] for text in self.missing}
        codes = _possible_codes(values, answered)
        if missing := [code for code in answered if answered[code]]:
            values = np.where(np.isin(values, missing), np.nan, values)
        if codes.isdisjoint([np.fmin.reduce(values), np.fmax.reduce(values)]):
            return values
        rest = np.setdiff1d(values[~np.isnan(values)], list(codes))
        if len(rest) < 2:
            return values
        low, high = rest[0], rest[-1]
        for code in sorted(codes - set(answered)):
            if code < 0 <= low or max(low - code, code - high) > (high - low) / 2:
                why = f", far from the rest ({low:g} to {high:g})"
                self.ask_if_missing(numerals.plain(code), values == code, why)
        return values
