"""The one grammar of a value: a number, a matrix or a formula."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from mvlesson.reading.text import DEEPEST, TOO_DEEP, PastLimit, Unreadable

_GRAMMAR = r"""
?start: lines

?lines: rows (_NEWLINE rows)*
?rows: entries (_SEMICOLON entries)*
?entries: cells (_COMMA cells)*
?cells: cell (_GAP cell)*
?cell: sum
    | _LABEL sum
    | sum _AROUND sum           -> around
    | sum _TO sum               -> cells

?sum: product (SIGN product)*
?product: signed (TIMES signed | power)*
?signed: power
    | SIGN signed               -> sign
?power: postfix
    | postfix _POWER exponent   -> raised
?exponent: power
    | SIGN exponent             -> sign
?postfix: atom
    | postfix _PRIME            -> transposed
    | postfix _PERCENT          -> percent
?atom: NUMBER                   -> number
    | NAME                      -> name
    | OPEN lines _CLOSE         -> group
    | _FRAC atom atom           -> fraction
    | _ROOT atom                -> root
    | _INVERSE atom             -> inverse
    | _TRANSPOSED atom          -> transposed
    | FUNCTION OPEN argument (_ARGUMENT argument)* _CLOSE -> call
?argument: cells
    | KEYWORD cells             -> keyword

%declare NUMBER NAME SIGN TIMES OPEN FUNCTION KEYWORD _CLOSE _POWER _PRIME _PERCENT _AROUND _TO
%declare _FRAC _ROOT _INVERSE _TRANSPOSED _NEWLINE _SEMICOLON _COMMA _GAP _ARGUMENT _LABEL
"""
# These tokens stay in the tree. The rest are punctuation.
_KEPT = {"NUMBER", "NAME", "SIGN", "TIMES", "OPEN", "FUNCTION", "KEYWORD"}
LISTS = {"lines", "rows", "entries", "cells"}
_FLAT = LISTS | {"sum", "product", "number", "name"}  # These add no level of nesting.
_TIMES_SIGNS = ("*", "/", "@", "⊗")


class _Given(Lexer):
    """Hands lark the tokens that `tokens` made. It drops those whose type starts with _."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        for token in tokens:
            yield token if token.type in _KEPT else Token("_" + token.type, "", token.start_pos)


_PARSER = Lark(_GRAMMAR, parser="lalr", lexer=_Given)


def parse(tokens: list[Token]) -> Tree[Token]:
    """The tree of these tokens. It raises `Unreadable` where they break the grammar."""
    if not tokens:
        raise Unreadable("There is no answer here yet.")
    try:
        tree = _PARSER.parse(tokens)
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise Unreadable("Something must come after this.", tokens[-1].start_pos) from None
        raise Unreadable("Something is missing before this.", error.token.start_pos) from None
    _refuse_deep_nesting(tree)
    for node in list(tree.find_data("product")):
        _stack_rows(node)
    return tree


def fold(tree: Tree[Token], meaning: Any) -> Any:
    """What the tree means. From the leaves up, each rule's method of `meaning` gets its parts.

    The four kinds of list share the method `listed`. There is no recursion, so no tree is too deep.
    """
    done: dict[int, Any] = {}
    for node in tree.iter_subtrees():
        children = [done.get(id(child), child) for child in node.children]
        if node.data in LISTS:
            done[id(node)] = meaning.listed(node.data, children)
        else:
            done[id(node)] = getattr(meaning, node.data)(*children)
    return done[id(tree)]


def names_in(*trees: Tree[Token]) -> set[str]:
    return {str(node.children[0]) for tree in trees for node in tree.find_data("name")}


def signed_factors(items: Iterable[Any]) -> Iterator[tuple[str, Any]]:
    """Each factor of a product, with the sign that was typed before it, or "" if none was."""
    sign = ""
    for item in items:
        if isinstance(item, str) and item in _TIMES_SIGNS:
            sign = str(item)
        else:
            yield sign, item
            sign = ""


def _refuse_deep_nesting(tree: Tree[Token]) -> None:
    depths: dict[int, int] = {}
    for node in tree.iter_subtrees():
        depth = max(depths.get(id(child), 0) for child in node.children)
        if _adds_a_level(node):
            depth += 1
        if depth > DEEPEST:
            raise PastLimit(TOO_DEEP)
        depths[id(node)] = depth


def _adds_a_level(node: Tree[Token]) -> bool:
    if node.data in _FLAT:
        return False
    if node.data in ("group", "call"):
        return True
    # A root or a sign, together with the brackets after it, is one level and not two.
    return _rule(node.children[-1]) != "group"


def _rule(node: object) -> str:
    """The name of the rule that made a node, or "" for a token."""
    return node.data if isinstance(node, Tree) else ""


def _is_row(node: Any) -> bool:
    """Whether it is one row in brackets, as (1, 2) and [3] are, and [[1 2] [3 4]] is not."""
    if _rule(node) != "group":
        return False
    bracket, inside = node.children
    if inside.data in ("entries", "cells"):
        return not any(_is_row(cell) or _rule(cell) == "cells" for cell in inside.children)
    return bracket == "[" and inside.data in ("number", "sign")


def _stack_rows(product: Tree[Token]) -> None:
    """Rows side by side, as in [1 2][3 4], cannot be a product: they are a matrix."""
    factors: list[Any] = []
    for are_rows, group in groupby(product.children, _is_row):
        run = list(group)
        if are_rows and len(run) > 1:
            factors.append(Tree("lines", run))
        else:
            factors += run
    product.children = factors
