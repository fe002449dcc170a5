"""From typed text to each way in which all of it can be parsed."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from lark import Token, Tree

from mvlesson.common import numerals
from mvlesson.exact.notation import SYMBOLS
from mvlesson.reading import printouts, spelling
from mvlesson.reading.expression import Expression
from mvlesson.reading.grammar import LISTS, names_in, parse
from mvlesson.reading.lexemes import Style
from mvlesson.reading.names import known
from mvlesson.reading.sentences import SEVERAL, Sentence, has_cells, sentence, sides_of
from mvlesson.reading.text import PastLimit, Text, Unreadable
from mvlesson.reading.tokens import NOTE, tokens
from mvlesson.reading.wanted import NUMBER, Wanted

THOUSANDS = (
    "Some commas here may mark thousands. Leave those out. Put a space after a comma that parts "
    "two numbers, and write decimals with a point."
)
_IN_BOOKS = ("b", "b0", "b1", "alpha", "beta0", "beta1")  # other symbols that working may use
_JOINED = Style.COMMAS_JOIN | Style.SPACES_JOIN


def cut_up(typed: str, names: Collection[str], wanted: Wanted, limit: int) -> Sentence:
    """The text in plain typing, without a printout's headings, and cut into its values."""
    if len(typed) > limit:
        raise PastLimit(f"This is longer than the {limit:,} characters that the box can take.")
    text = Text(typed, range(len(typed)))
    is_grid = printouts.is_grid(text, wanted)
    text = spelling.characters(text)
    letters = _letters(text)
    if not is_grid:
        text = printouts.bare(text, wanted, lambda line: _is_mathematics(line, names))
    had_headings = _letters(text) < letters
    text = spelling.notation(text, names)
    if wanted.interval:  # an open interval, as it is written in French
        text = text.sub(r"\]([^\[\]]+)\[\s*\Z", r"[\1]")
    said = sentence(text, names, wanted)
    if had_headings and wanted.is_exact:
        why = "This table does not hold just what is asked for. Type the numbers."
        said.doubt = Unreadable(why, 0)
    for side in said.working:
        if _as_working(side, {*names, *said.definitions}, wanted).data in LISTS:
            said.doubt = Unreadable(SEVERAL, side.start)  # as in 10 + 2 = 12, 20 - 1 = 19
    return said


def _letters(text: Text) -> int:
    return sum(map(str.isalpha, text.chars))


def _as_working(side: Text, names: Collection[str], wanted: Wanted) -> Tree[Token]:
    """Working is parsed, but not worked out. So it may use any symbol but the one asked for."""
    symbols, lenient = {*SYMBOLS, *_IN_BOOKS, *names}, replace(wanted, mark=".")
    try:
        parsed = _Parser(symbols, lenient, Style.USUAL).value(side)
    except Unreadable:
        parsed = _Parser(symbols, lenient, _JOINED).value(side)
    for node in parsed.find_data("name"):
        name = node.children[0]
        if isinstance(name, Token) and name in wanted.asked and name not in names:
            why = "This is what is asked for, so it must stand alone before the equals sign."
            raise Unreadable(why, name.start_pos)
    return parsed


def styles(text: Text, wanted: Wanted) -> list[Style]:
    """The usual one first. Only an exact shape can show that spaces do not part entries."""
    if has_cells(text):
        return [_JOINED]
    if wanted.is_exact:
        joining = [Style.COMMAS_JOIN, Style.SPACES_JOIN, _JOINED]
        return [Style.USUAL, *joining, Style.SPACES_PART, Style.SLASHES_PART]
    if _may_mark_thousands(text.chars, wanted):
        return [Style.COMMAS_JOIN]
    found = [Style.USUAL]
    if wanted.shape != (None, None) or re.search(r"\d[ ;]+-?\d", text.chars):
        found.append(Style.COMMAS_JOIN)
    if 1 in wanted.shape or "[[" in text.chars:
        found.append(Style.LINES_JOIN)
    return found


def _may_mark_thousands(chars: str, wanted: Wanted) -> bool:
    """As in 1,200, 1,350 or 25 1,750, where something else already parts the entries."""
    runs = [run for run in re.findall(numerals.RUN, chars) if "," in run]
    if not runs or not all("." in numerals.possible_marks(run) for run in runs):
        return False
    if re.search(r"\d, |,0\d\d|\d +-?\d", chars):
        return True
    if wanted.may_be_column and "[" not in chars and re.search(r"\d[\s;]+-?\d", chars):
        raise Unreadable(THOUSANDS)
    return False


def parsings(
    said: Sentence, names: Collection[str], wanted: Wanted, tried: Collection[Style]
) -> Iterator[tuple[Style, Expression | Unreadable]]:
    """In each style, the expression or why there is none. An expression is given only once."""
    seen = []
    for style in tried:
        try:
            expression = _Parser({*names, *said.definitions}, wanted, style).expression(said)
        except Unreadable as error:
            yield style, error
        else:
            if (expression.tree, expression.definitions) not in seen:
                seen.append((expression.tree, expression.definitions))
                yield style, expression


class _Parser:
    def __init__(self, names: Collection[str], wanted: Wanted, style: Style) -> None:
        self.names, self.wanted, self.style = names, wanted, style
        self.units: list[Token] = []
        self.last_comma: Token | None = None
        self.bracket_after_number: Token | None = None  # as in 51.5 (47.2, 55.8)

    def expression(self, said: Sentence) -> Expression:
        values = [self.value(each.sides[-1]) for each in said.entries]
        tree = values[0] if len(values) == 1 else Tree[Token]("entries", [*values])
        if self.wanted.interval:
            tree = _as_two_ends(tree)
        sizes = {Fraction(unit.split()[0]) for unit in self.units}
        places = [int(unit.split()[1]) for unit in self.units]
        if places != sorted(places):
            why = f"Give the outcomes in their order: {self.wanted.unit}."
            raise Unreadable(why, self.units[0].start_pos)
        if len(sizes) > 1:
            raise Unreadable("Give the answer in one unit.", self.units[-1].start_pos)
        scale = min(sizes, default=Fraction(1))
        used = self._used(tree, said)
        return Expression(tree, used, scale, self._doubt(said), self.wanted.interval)

    def _doubt(self, said: Sentence) -> Unreadable | None:
        if len(said.entries) > 1:
            return Unreadable(SEVERAL, said.entries[1].sides[0].start)
        if self.units:
            why = "With these words, this is not what is asked for. Leave words out."
            return Unreadable(why, self.units[0].start_pos)
        if said.doubt:
            return said.doubt
        if self.bracket_after_number:
            return Unreadable(NOTE, self.bracket_after_number.start_pos)
        if self.last_comma:
            return Unreadable("Something must come after this.", self.last_comma.start_pos)
        return None

    def _used(self, tree: Tree[Token], said: Sentence) -> dict[str, Tree[Token]]:
        """The definitions that it uses, each after those that it needs."""
        used: dict[str, Tree[Token]] = {}
        waiting = dict(said.definitions)

        def define(each: Tree[Token]) -> None:
            for name in sorted(names_in(each)):
                if name in waiting:
                    define(definition := self.value(waiting.pop(name)))
                    used[name] = definition

        define(tree)
        for name, label in said.later.items():
            if name not in used:  # so it may be an aside, or it may be the answer
                raise Unreadable(SEVERAL, label.start)
        return used

    def value(self, text: Text) -> Tree[Token]:
        runs = re.findall(numerals.RUN, text.chars)
        wanted = replace(self.wanted, mark=self.wanted.mark or numerals.typed_mark(runs))
        if Style.COMMAS_JOIN in self.style and "," in text.chars:
            _refuse_thousands_points(text, runs)
        if not has_cells(text):
            return self._parsed(text, wanted, self.style)
        one_number = replace(wanted, shape=NUMBER, interval=False)
        rows: list[Any] = []
        for line in text.split("\n"):
            cells: list[Any] = [
                self._cell(each, one_number) for each in line.split("\t") if each.chars
            ]
            if cells:
                rows.append(Tree("cells", cells))
        return rows[0] if len(rows) == 1 else Tree("rows", rows)

    def _cell(self, cell: Text, wanted: Wanted) -> Tree[Token]:
        *working, last = sides_of(cell)
        for side in working:
            _as_working(side, self.names, wanted)
        if not last.chars:
            raise Unreadable("An answer must follow the equals sign.", cell.start)
        return Tree("cell", [Token("AT", "", cell.start), self._parsed(last, wanted, _JOINED)])

    def _parsed(self, text: Text, wanted: Wanted, style: Style) -> Tree[Token]:
        found = tokens(text, self.names, wanted, style)
        if len(found) > 1 and found[-1].type in ("COMMA", "SEMICOLON"):
            self.last_comma = found.pop()
        units = [token for token in found if token.type == "UNIT"]
        if units and found[-1].type == "NUMBER":  # as in 0.3 because 5
            raise Unreadable("A number follows this word. Leave words out.", units[-1].start_pos)
        self.units += units
        for number, bracket in pairwise(found):
            if number.type == "NUMBER" and bracket == "(" and wanted.shape == NUMBER:
                self.bracket_after_number = bracket
        return parse([token for token in found if token.type != "UNIT"])


def _refuse_thousands_points(text: Text, runs: list[str]) -> None:
    """Beside 1.200,5 the numeral 1.350 may be a whole number."""
    certain, _ = numerals.evidence(runs)
    for run in runs if certain[","] else ():
        if "." in run and len(numerals.possible_marks(run)) > 1:
            why = "Beside a decimal comma, this point could mark thousands. Use one decimal mark."
            raise Unreadable(why, text.origins[text.chars.index(run)])


def _as_two_ends(tree: Tree[Token]) -> Tree[Token]:
    """Where an interval is asked for, 19.6 - 32.8 is not a subtraction."""
    inner: Any = tree.children[1] if tree.data == "group" else tree
    if inner.data == "sum" and len(inner.children) == 3 and inner.children[1] == "-":
        ends = inner.children[::2]
        if all(end.data in ("number", "sign") for end in ends):
            return Tree("cells", ends)
    return tree


def _is_mathematics(line: Text, names: Collection[str]) -> bool:
    """So that a line of working is not dropped as a table's heading."""
    words = re.findall(r"[A-Za-z]\w*", line.chars)
    return bool(words) and all(known(word, names) for word in words)
