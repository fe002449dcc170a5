"""Typed text that remembers where each character came from, and the reader's refusals."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mvlesson.errors import LessonError

LONGEST = 2_000  # characters in an answer
LONGEST_DATA = 60_000  # characters in a box of data: 200 by 12 numbers at full precision
DEEPEST = 30  # levels of nesting

Replacement = str | Callable[[re.Match[str]], str]
Rules = Sequence[tuple[str, Replacement]]


def cell_at(typed: str, at: int) -> tuple[int, int]:
    """The row and column, from 0, of a place in text whose cells are parted by tabs."""
    *above, before = typed[:at].split("\n")
    return len(above), before.count("\t")


class Unreadable(LessonError):
    """Why a text cannot be read, and the index at which reading stopped. `why` never quotes it."""

    def __init__(self, why: str, at: int | None = None) -> None:
        super().__init__(why)
        self.why, self.at = why, at

    def locate(self, typed: str) -> None:
        """Add the place to the message: a cell where there are tabs, and otherwise a character."""
        if self.at is None:
            return
        place = _in_words(typed, self.at)
        self.args = (f"{place}: {self.why[0].lower()}{self.why[1:]}",)


def _in_words(typed: str, at: int) -> str:
    row, column = cell_at(typed, at)
    has_lines = "\n" in typed.strip("\n")
    if "\t" in typed:
        return f"In row {row + 1}, column {column + 1}" if has_lines else f"In entry {column + 1}"
    character = at - typed.rfind("\n", 0, at)
    return f"At line {row + 1}, character {character}" if has_lines else f"At character {character}"


class PastLimit(Unreadable):
    """Text that is too long, too deep or too large. No other way of reading it is tried."""


class UnknownWord(Unreadable):
    """A word that is no symbol. The marker adds a list of the symbols that are known."""


class Ambiguous(Unreadable):
    """A number such as 1,200, whose comma may mark decimals or thousands."""


class Mismatch(Unreadable):
    """Mathematics that can be read, but whose matrices do not fit together."""

    tex = ""  # how it was read


TOO_DEEP = f"This is nested more than {DEEPEST} levels deep."


@dataclass(frozen=True)
class Text:
    """Characters, each with the index in the typed text that it came from."""

    chars: str
    origins: Sequence[int]

    @property
    def start(self) -> int | None:
        return self.origins[0] if self.chars else None

    def __getitem__(self, span: slice) -> "Text":
        return Text(self.chars[span], self.origins[span])

    def sub(self, pattern: str, new: Replacement) -> "Text":
        """The text with each match replaced. New characters come from where the match began."""
        pieces, done = [], 0
        origins: list[int] = []
        for match in re.finditer(pattern, self.chars):
            piece = match.expand(new) if isinstance(new, str) else new(match)
            pieces += [self.chars[done : match.start()], piece]
            origins += self.origins[done : match.start()]
            began = min(match.start(), len(self.chars) - 1)  # A match may be empty, at the end.
            origins += [self.origins[began]] * len(piece)
            done = match.end()
        if not pieces:
            return self
        return Text("".join(pieces) + self.chars[done:], [*origins, *self.origins[done:]])

    def rewrite(self, rules: Rules) -> "Text":
        """The text after each rule's `sub`, in order."""
        text = self
        for pattern, new in rules:
            text = text.sub(pattern, new)
        return text

    def strip(self) -> "Text":
        start, end = len(self.chars) - len(self.chars.lstrip()), len(self.chars.rstrip())
        return self[start:end]

    def split(self, pattern: str) -> list["Text"]:
        """The pieces between the matches that are outside all brackets, each stripped."""
        pieces, start = [], 0
        depth, counted = 0, 0  # So many brackets are open after so many characters.
        for match in re.finditer(pattern, self.chars):
            passed, counted = self.chars[counted : match.start()], match.start()
            depth += sum(map(passed.count, "([{")) - sum(map(passed.count, ")]}"))
            if depth <= 0:
                pieces.append(self[start : match.start()].strip())
                start = match.end()
        return [*pieces, self[start:].strip()]
