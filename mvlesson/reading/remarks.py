"""Labels and notes that the grammar can read, but only by changing what the student meant."""

import re
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from lark import Token, Tree

from mvlesson.reading.arithmetic import Arithmetic, is_close
from mvlesson.reading.grammar import LISTS, fold, names_in
from mvlesson.reading.names import known
from mvlesson.reading.text import Text, Unreadable
from mvlesson.reading.tokens import NOTE
from mvlesson.reading.wanted import NUMBER, Wanted

_ROUNDING = Fraction(2, 100)  # A number may differ by this share from the working that gave it.
_OUTCOME = r"(?i)\by(?:hat)?_?\{?([1-9])\b"  # as in y1, y_1 and ŷ₁
_END = r"(?i)\b(lower|lwr|upper|upr)\b"


def refuse_labels_out_of_order(text: Text, names: Collection[str], wanted: Wanted) -> None:
    """Refuse an answer that has y2 before y1, or its upper end before its lower.

    Labels are dropped wherever they stand: in a table, in brackets or in R's c(). The entries are
    then taken in the order typed. A label that comes several times counts where it comes last.
    """
    if wanted.is_given or not wanted.is_exact or wanted.shape == NUMBER:
        return
    for pattern in (_OUTCOME, _END):
        places = {}  # Each label goes by its digit or its first letter, and l comes before u.
        for label in re.finditer(pattern, text.chars):
            if not known(label[0], names):  # A lecturer's question may have a given called y1.
                places[label[1][0].lower()] = label.start()
        for earlier, later in pairwise(sorted(places)):
            if places[earlier] > places[later]:
                why = "This entry belongs earlier. Give the entries in their order."
                raise Unreadable(why, text.origins[places[earlier]])


class PossibleNote(NamedTuple):
    """A whole entry that is a number, a space and a bracket.

    7.1 (1 + 0.2) is a product. But 6 (8 - 2) more likely means "6, that is 8 − 2".
    """

    number: Tree[Token]
    bracket: Tree[Token]
    at: int | None  # where the bracket opens

    def refuse_if_a_note(self, arithmetic: Arithmetic) -> None:
        """It may be a note if the bracket comes to the number that stands before it."""
        if is_close(fold(self.number, arithmetic), fold(self.bracket, arithmetic), _ROUNDING):
            raise Unreadable(NOTE, self.at)


def possible_notes(tree: Tree[Token], text: Text) -> Iterator[PossibleNote]:
    """Each entry of this text's tree that is a number or a fraction, a space and a bracket."""
    for entry in _entries(tree):
        if entry.data != "product" or len(entry.children) < 2:
            continue
        *factors, last = entry.children
        has_times_sign = isinstance(factors[-1], Token)
        if has_times_sign or last.data != "group":
            continue
        number, opening = Tree("product", factors), last.children[0]
        is_spaced = text.chars[text.origins.index(opening.start_pos) - 1] == " "
        if is_spaced and not names_in(number):
            yield PossibleNote(number, last, opening.start_pos)


def _entries(tree: Any) -> Iterator[Any]:
    """The tree itself, or each entry if it is a list or is in brackets."""
    if tree.data == "group":
        yield from _entries(tree.children[1])
    elif tree.data in LISTS:
        for child in tree.children:
            yield from _entries(child)
    else:
        yield tree
