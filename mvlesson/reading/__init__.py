"""Reads typed mathematics. Nothing that is typed is ever executed.

The text is respelled as plain typing, stripped of labels, cut into tokens, parsed by one grammar
and evaluated in fractions. Where spaces and commas can be taken in more than one way, the first
way that gives the expected shape is used. Whether that makes the answer right plays no part.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from lark import Token, Tree

from mvlesson.errors import LessonError
from mvlesson.exact import Value
from mvlesson.reading import echo, printouts, spelling
from mvlesson.reading.arithmetic import Amount, Arithmetic, exact, shape_of
from mvlesson.reading.grammar import LISTS, fold, parse
from mvlesson.reading.names import PHRASES, symbol
from mvlesson.reading.sentences import (
    refuse_notes,
    refuse_working,
    sentence,
    without_level,
    without_unit,
)
from mvlesson.reading.text import LONGEST, Mismatch, PastLimit, Text, Unreadable
from mvlesson.reading.tokens import TWO_SIGNS, Ambiguous, Comma, Style, UnknownWord, tokens

Shape = tuple[int | None, int | None]  # None stands for any size
NUMBER: Shape = (1, 1)
THOUSANDS = (
    "Some commas here may mark thousands. Leave those out. Put a space after a comma that parts "
    "two numbers, and write decimals with a point."
)


@dataclass(frozen=True)
class Wanted:
    shape: Shape = (None, None)
    unit: str = ""
    interval: bool = False
    comma: Comma = ""  # what it means in 1,200, if that is known

    def fits(self, shape: tuple[int, ...]) -> bool:
        return all(want in (None, got) for want, got in zip(self.shape, shape, strict=True))

    def fits_turned(self, shape: tuple[int, ...]) -> bool:
        """A column for a row, or a row for a column."""
        return 1 in self.shape and not self.fits(shape) and self.fits(shape[::-1])


@dataclass(frozen=True)
class Expression:
    tree: Tree[Token]
    definitions: Mapping[str, Tree[Token]]
    scale: Fraction = Fraction(1)  # how many of its units make one of the wanted unit
    statements: int = 1  # as in y1 = 12, y2 = 19

    def value(self, arithmetic: Arithmetic) -> Amount:
        for name, tree in self.definitions.items():
            arithmetic.names[name] = fold(tree, arithmetic)
        return fold(self.tree, arithmetic)

    @cached_property
    def tex(self) -> str:
        return echo.bare(fold(self.tree, echo.Echo()))

    @property
    def is_plain(self) -> bool:
        """Only numbers were typed, so there is nothing to work out."""
        plain = {*LISTS, "number", "sign", "group", "call", "keyword"}
        nodes = list(self.tree.iter_subtrees())
        stacks = (node.data == "product" and len(node.children) == 1 for node in nodes)
        return all(node.data in plain or stack for node, stack in zip(nodes, stacks, strict=True))

    @property
    def where(self) -> str:
        """The definitions, as TeX to put after the rest."""
        shown = {name: fold(tree, echo.Echo()) for name, tree in self.definitions.items()}
        return "".join(rf", \quad {symbol(n)} = {echo.tex(s)}" for n, s in shown.items())

    @property
    def names(self) -> set[str]:
        trees = (self.tree, *self.definitions.values())
        return {str(node.children[0]) for tree in trees for node in tree.find_data("name")}


def read(typed: str, shape: Shape = (None, None), limit: int = LONGEST) -> Value:
    """A sympy number or matrix, or else a LessonError that says where reading stopped.

    Give what is known of the shape: `NUMBER`, `(1, None)` for a list, `(2, 2)`. It settles what
    commas and spaces mean, and turns a vector the way that it is wanted; the caller must still
    check the result's shape. A 1 by 1 matrix is a number. For data, pass `limit=LONGEST_DATA`.
    """
    wanted = Wanted(shape)
    table = printouts.plain_table(typed) if len(typed) <= limit else None
    if table is not None and (wanted.fits(table.shape) or wanted.fits_turned(table.shape)):
        return exact(table if wanted.fits(table.shape) else table.T)
    try:
        refuse_working(Text(typed, range(len(typed)))[:limit])
        _, value = interpret(typed, {}, wanted, limit)
    except Unreadable as error:
        error.locate(typed)
        raise
    return exact(value.T if wanted.fits_turned(shape_of(value)) else value)


def read_number(typed: str) -> Value:
    """Every page reads a number by this, so that 3/2 and 1,200 mean the same on each."""
    value = read(typed, NUMBER)
    if value.is_Matrix:
        raise LessonError(f"This must be one number, and there are {len(value)} here.")
    return value


def may_mark_thousands(typed: str, cells: bool) -> bool:
    """Of a list or table: as in 1,200, 1,350 or 25 1,750; and in `cells`, 1,200 above 1,350."""
    tight = re.findall(r"(?<![\d.,])\d+(?:,\d+)+", typed)
    if not tight or not all(re.fullmatch(r"\d{1,3}(,\d{3})+", run) for run in tight):
        return False
    apart = cells and "[" not in typed and re.search(r"\d[\s;]+-?\d", typed)
    return bool(apart or re.search(r"\d, |,0\d\d|\d[ \t]+-?\d", typed))


def interpret(
    typed: str, names: Mapping[str, Amount], wanted: Wanted, limit: int = LONGEST
) -> tuple[Expression, Amount]:
    """The first reading that has the wanted shape; failing that, the usual reading."""
    arithmetic = Arithmetic(names)
    usual: tuple[Expression, Amount] | Unreadable | None = None
    ambiguous = None
    for style, expression in _readings(typed, names, wanted, limit):
        try:
            if isinstance(expression, Unreadable):
                raise expression
            value = expression.value(arithmetic)
        except PastLimit:
            raise
        except Unreadable as error:
            if isinstance(error, Ambiguous) and (None not in wanted.shape or "\t" in typed):
                ambiguous = error
                if wanted.shape == NUMBER or "\t" in typed:
                    raise
            if isinstance(error, Mismatch) and isinstance(expression, Expression):
                error.tex = expression.tex
            usual = usual or error
            continue
        if Style.WRAPPED in style and not isinstance(usual, Unreadable):
            continue  # rows of equal length were meant as rows
        turned = wanted.fits_turned(shape_of(value))
        if wanted.fits(shape_of(value)) or (
            turned and (not usual or None in wanted.shape or wanted.interval)
        ):
            return expression, value
        usual = usual or (expression, value)
    usual = ambiguous or usual
    assert usual is not None
    if isinstance(usual, Unreadable):
        raise usual
    return usual


def formula(typed: str, names: Collection[str]) -> Expression:
    """In a formula, a space never parts two entries."""
    [(_, expression)] = _readings(typed, names, None, LONGEST)
    if isinstance(expression, Unreadable):
        raise expression
    return expression


def _styles(text: str, wanted: Wanted | None) -> list[Style]:
    if wanted is None:
        return [Style.SUBTRACTING | Style.TRAILING | Style.PRODUCTS]
    if re.search(r"\d *\t[\t ]*-?\d", text) and re.search(r"\d,\d", text) and "[" not in text:
        return [Style.DECIMAL_COMMA]  # a spreadsheet's cell holds one number
    styles = [Style.USUAL]
    if wanted.shape != (None, None) or re.search(r"\d[ ;]+-?\d", text):
        styles.append(Style.DECIMAL_COMMA)
    if 1 in wanted.shape or "[[" in text:
        styles.append(Style.WRAPPED)
    if None not in wanted.shape:  # only an exact shape can vouch for the rarer habits
        styles += [Style.SUBTRACTING, Style.SUBTRACTING | Style.DECIMAL_COMMA, Style.APART]
        styles += [Style.PRODUCTS, Style.MIXED, Style.SLASHED, Style.SPACED, Style.NAMED]
    styles += [Style.RANGE, Style.RANGE | Style.DECIMAL_COMMA] * wanted.interval + [Style.TRAILING]
    if wanted.interval and re.search(TWO_SIGNS, text):
        as_a_sum = [] if re.search(r"[=\n]", text) else styles  # which could make an end of working
        return [Style.AROUND | style for style in styles] + as_a_sum
    return styles


def _readings(
    typed: str, names: Collection[str], wanted: Wanted | None, limit: int
) -> Iterator[tuple[Style, Expression | Unreadable]]:
    if len(typed) > limit:
        raise PastLimit(f"This is longer than the {limit:,} characters that the box can take.")
    text = spelling.notation(printouts.bare(spelling.characters(Text(typed, range(len(typed))))))
    is_interval = bool(wanted and wanted.interval)
    text = without_level(text) if is_interval else text
    refuse_notes(text, is_interval)
    text, scale = without_unit(text.rewrite(PHRASES), wanted.unit if wanted else "")
    if "X" not in names:  # so XᵀX and its inverse can only be givens, each with one name
        text = text.sub(r"\(X' ?X\)\^(?:\{-1\}|\(-1\)|-1)", " XtXinv ").sub("X' ?X", "XtX")
    said = sentence(text, names)
    defined = {
        name: definition
        for name, definition in said.definitions.items()
        if name not in names or not _has_words(definition, names)  # where h0 is the leverage
    }
    names = {*names, *defined}
    answers = [_final(sides, names) for sides in said.answers]
    seen, comma = set(), wanted.comma if wanted else ""
    for style in _styles(text.chars, wanted):
        try:
            streams = [tokens(t, names, style, comma) for t in (*defined.values(), *answers)]
            signature = tuple((t.type, t.value) for stream in streams for t in stream)
            if signature in seen:
                continue
            seen.add(signature)
            trees = [parse(stream) for stream in streams]
        except Unreadable as error:
            yield style, error
            continue
        stated = trees[len(defined) :]
        tree = stated[0] if len(stated) == 1 else Tree[Token]("entries", [*stated])
        yield style, Expression(tree, dict(zip(defined, trees, strict=False)), scale, len(stated))


def _final(sides: list[Text], names: Collection[str]) -> Text:
    """The last side of a chain of equals signs, unless that is only a label, as in 0.3 = h0."""
    *earlier, last = sides
    if earlier and not last.chars:
        ends = [side.origins[-1] for side in earlier if side.chars]
        raise Unreadable("An answer must follow the equals sign.", ends[-1] if ends else None)
    is_label = re.fullmatch(r"[A-Za-z]+\d?", last.chars) and _has_words(last, names)
    return (
        earlier[-1] if is_label and earlier and re.match(r"[^A-Za-z]", earlier[-1].chars) else last
    )


def _has_words(text: Text, names: Collection[str]) -> bool:
    try:
        tokens(text, names, Style.USUAL)
    except Unreadable as error:
        return isinstance(error, UnknownWord)
    return False
