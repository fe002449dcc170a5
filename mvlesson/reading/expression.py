"""An answer as it was parsed: its value, and how it is shown."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from lark import Token, Tree

from mvlesson.exact.intervals import TO
from mvlesson.exact.notation import symbol
from mvlesson.reading import echo
from mvlesson.reading.arithmetic import Amount, Arithmetic
from mvlesson.reading.grammar import LISTS, fold, names_in
from mvlesson.reading.remarks import PossibleNote
from mvlesson.reading.text import Unreadable

# The rules of the grammar that only write numbers down or lay them out.
_PLAIN = {*LISTS, "number", "sign", "group", "call", "keyword", "cell"}


@dataclass(frozen=True)
class Expression:
    tree: Tree[Token]
    # The symbols that the answer defines and uses, each after those that it needs.
    definitions: Mapping[str, Tree[Token]] = field(default_factory=dict)
    scale: Fraction = Fraction(1)  # how many of its units make one of the wanted unit
    # The error to raise if its shape is wrong. With words or a last comma in the text, a wrong
    # shape is more likely our misreading than the student's mistake, and should cost no try.
    if_misshapen: Unreadable | None = None
    is_interval: bool = False
    possible_notes: Sequence[PossibleNote] = ()

    def value(self, arithmetic: Arithmetic) -> Amount:
        for name, tree in self.definitions.items():
            arithmetic.names[name] = fold(tree, arithmetic)
        for each in self.possible_notes:
            each.refuse_if_a_note(arithmetic)
        return fold(self.tree, arithmetic)

    @cached_property
    def tex(self) -> str:
        shown = fold(self.tree, echo.Echo())
        if self.is_interval and not isinstance(shown, str) and shown.size == 2:
            return TO.join(map(echo.bare, shown.flat))
        return echo.bare(shown)

    @property
    def is_plain(self) -> bool:
        """Whether only numbers were typed, so that there is nothing to work out."""
        for node in self.tree.iter_subtrees():
            if node.data == "call" and node.children[0] in ("ln", "exp"):
                return False
            is_stacked_rows = node.data == "product" and len(node.children) == 1
            if node.data not in _PLAIN and not is_stacked_rows:
                return False
        return True

    @property
    def where(self) -> str:
        """The definitions, as TeX to put after the rest."""
        if not self.definitions:
            return ""
        shown = {name: fold(tree, echo.Echo()) for name, tree in self.definitions.items()}
        listed = r",\ ".join(f"{symbol(name)} = {echo.tex(each)}" for name, each in shown.items())
        return rf", \quad \text{{where }} {listed}"

    @property
    def names(self) -> set[str]:
        return names_in(self.tree, *self.definitions.values())

    @property
    def numerals(self) -> list[str]:
        """Its numerals, each with all its typed digits and a point for its decimal mark."""
        typed = (str(node.children[0]) for node in self.tree.find_data("number"))
        return [numeral for number in typed for numeral in re.split("[ /]", number)]
