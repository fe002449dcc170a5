"""The one grammar of a value: a number, a matrix or a formula."""

from collections.abc import Iterator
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
_KEPT = {"NUMBER", "NAME", "SIGN", "TIMES", "OPEN", "FUNCTION", "KEYWORD"}
LISTS = {"lines", "rows", "entries", "cells"}
_FLAT = LISTS | {"sum", "product", "number", "name"}


class _Given(Lexer):
    """The tokens are made beforehand. lark drops those whose type starts with an underscore."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return (t if t.type in _KEPT else Token("_" + t.type, "", t.start_pos) for t in tokens)


_PARSER = Lark(_GRAMMAR, parser="lalr", lexer=_Given)


def parse(tokens: list[Token]) -> Tree[Token]:
    if not tokens:
        raise Unreadable("There is no answer here yet.")
    try:
        tree = _PARSER.parse(tokens)
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise Unreadable("Something must come after this.", tokens[-1].start_pos) from None
        raise Unreadable("Something is missing before this.", error.token.start_pos) from None
    depth: dict[int, int] = {}
    for node in tree.iter_subtrees():
        below = max(depth.get(id(child), 0) for child in node.children)
        depth[id(node)] = below + (node.data not in _FLAT and not _wraps_group(node))
        if depth[id(node)] > DEEPEST:
            raise PastLimit(TOO_DEEP)
    for node in list(tree.find_data("product")):
        _stack_rows(node)
    return tree


def fold(tree: Tree[Token], meaning: Any) -> Any:
    """From the leaves up, call each rule's method of `meaning`. The lists share `listed`."""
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


def _wraps_group(node: Tree[Token]) -> bool:
    """A root or a sign and its brackets are one level between them."""
    return node.data not in ("group", "call") and _rule(node.children[-1]) == "group"


def _rule(node: object) -> str:
    return node.data if isinstance(node, Tree) else ""


def _is_row(node: Any) -> bool:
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
        factors += [Tree("lines", run)] if are_rows and len(run) > 1 else run
    product.children = factors
