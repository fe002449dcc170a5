"""The columns that a formula asks for, found before any table is read."""

from typing import NamedTuple

from mvlesson.common.names import tidy
from mvlesson.data.formulas.variables import Reader, parse, refusing_nonsense
from mvlesson.errors import LessonError


class Mentions(NamedTuple):
    names: list[str]
    all_others: bool  # whether the formula has a dot, as in y ~ .


def mentions(formula: str) -> Mentions:
    """What a formula names. It may lack a side, and one that cannot be read names nothing."""
    text, reader = tidy(formula), Reader((), strict=False)
    if not text:
        return Mentions([], False)
    if "~" not in text:
        text += "~"
    names: list[str] = []
    try:
        with refusing_nonsense(text, ()):
            tree = parse(text, "draft")
            settings = {id(keyword.children[1]) for keyword in tree.find_data("keyword")}
            for node in tree.iter_subtrees():
                is_name = node.data == "name" and id(node) not in settings  # TRUE is no column.
                is_quoted_name = node.data == "call" and node.children[0] == "Q"
                if is_name or is_quoted_name:
                    names += reader.arithmetic(node).columns
    except LessonError:
        return Mentions([], False)
    return Mentions(names, any(tree.find_data("rest")))
