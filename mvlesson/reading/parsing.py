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
from mvlesson.reading import printouts, remarks, spelling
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
    remarks.refuse_labels_out_of_order(text, names, wanted)
    letters = _letters(text)
    if not is_grid:
        text = printouts.bare(text, wanted, lambda line: _is_mathematics(line, names))
    had_headings = _letters(text) < letters
    text = spelling.notation(text, names)
    if wanted.interval:  # In French, an open interval is written ]1, 2[.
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
    """The tree of one side of an equals sign that is not the answer itself.

    Working is parsed, but not worked out. So it may use any symbol but the one that is asked for.
    """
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
    """The styles to try, from the likeliest. Only an exact shape can show that spaces join."""
    if has_cells(text):
        return [_JOINED]
    if wanted.is_exact:
        joining = [Style.COMMAS_JOIN, Style.SPACES_JOIN, _JOINED]
        return [Style.USUAL, *joining, Style.SPACES_PART, Style.SLASHES_PART]
    if _may_mark_thousands(text.chars, wanted):
        return [Style.COMMAS_JOIN]
    found = [Style.USUAL]
    # Commas may be decimal marks if a size could show it, or if something else parts the entries.
    if wanted.shape != (None, None) or re.search(r"\d[ ;]+-?\d", text.chars):
        found.append(Style.COMMAS_JOIN)
    # A long list may have been wrapped, and numpy wraps a long row of a matrix too.
    if 1 in wanted.shape or "[[" in text.chars:
        found.append(Style.LINES_JOIN)
    return found


def _may_mark_thousands(chars: str, wanted: Wanted) -> bool:
    """Whether the commas between digits could mark thousands, as other signs part entries.

    That is so in 1,200, 1,350 and in 25 1,750. A column of such numbers is refused, since it could
    be two columns.
    """
    runs = [run for run in re.findall(numerals.RUN, chars) if "," in run]
    if not runs or not all("." in numerals.possible_marks(run) for run in runs):
        return False
    # A comma and a space, a comma before a leading zero, or spaces between numbers, settle it.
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
    """Parses values in one style, and keeps note of what might make that reading doubtful."""

    def __init__(self, names: Collection[str], wanted: Wanted, style: Style) -> None:
        self.names, self.wanted, self.style = names, wanted, style
        self.units: list[Token] = []
        self.last_comma: Token | None = None
        self.bracket_after_number: Token | None = None  # as in 51.5 (47.2, 55.8)
        self.possible_notes: list[remarks.PossibleNote] = []

    def expression(self, said: Sentence) -> Expression:
        values = [self.value(each.sides[-1]) for each in said.entries]
        tree = values[0] if len(values) == 1 else Tree[Token]("entries", [*values])
        if self.wanted.interval:
            tree = _as_two_ends(tree)
        scale = self._scale()
        used = self._used(tree, said)
        doubt, notes = self._doubt(said), tuple(self.possible_notes)
        return Expression(tree, used, scale, doubt, self.wanted.interval, notes)

    def _scale(self) -> Fraction:
        """How many of the typed unit make one of the wanted unit."""
        sizes, places = set(), []
        for unit in self.units:
            size, place = unit.split()  # The token holds these two of its `Unit`.
            sizes.add(Fraction(size))
            places.append(int(place))
        if places != sorted(places):
            why = f"Give the outcomes in their order: {self.wanted.unit}."
            raise Unreadable(why, self.units[0].start_pos)
        if len(sizes) > 1:
            raise Unreadable("Give the answer in one unit.", self.units[-1].start_pos)
        return sizes.pop() if sizes else Fraction(1)

    def _doubt(self, said: Sentence) -> Unreadable | None:
        """Why a wrong shape would more likely be our misreading than their mistake, if it would."""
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
                    definition = self.value(waiting.pop(name))
                    define(definition)
                    used[name] = definition

        define(tree)
        for name, label in said.later.items():
            if name not in used:  # Then it may be an aside, or it may be the answer.
                raise Unreadable(SEVERAL, label.start)
        return used

    def value(self, text: Text) -> Tree[Token]:
        """The tree of one value, which may be a grid of cells with tabs between them."""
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
        """The tree of one cell. It holds the cell's place, in case its value is not one number."""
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
        tree = parse([token for token in found if token.type != "UNIT"])
        self.possible_notes += remarks.possible_notes(tree, text)
        return tree


def _refuse_thousands_points(text: Text, runs: list[str]) -> None:
    """Refuse a numeral like 1.350 beside one like 1.200,5, where it may be a whole number."""
    certain, _ = numerals.evidence(runs)
    if not certain[","]:
        return
    for run in runs:
        if "." in run and len(numerals.possible_marks(run)) > 1:
            why = "Beside a decimal comma, this point could mark thousands. Use one decimal mark."
            raise Unreadable(why, text.origins[text.chars.index(run)])


def _as_two_ends(tree: Tree[Token]) -> Tree[Token]:
    """The tree, with 19.6 - 32.8 taken as an interval's two ends, and not as a subtraction."""
    inner: Any = tree.children[1] if tree.data == "group" else tree
    if inner.data == "sum" and len(inner.children) == 3 and inner.children[1] == "-":
        ends = inner.children[::2]
        if all(end.data in ("number", "sign") for end in ends):
            return Tree("cells", ends)
    return tree


def _is_mathematics(line: Text, names: Collection[str]) -> bool:
    """Whether the line has words, and all of them are symbols."""
    words = re.findall(r"[A-Za-z]\w*", line.chars)
    return bool(words) and all(known(word, names) for word in words)
