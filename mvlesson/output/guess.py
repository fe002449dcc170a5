"""A first guess at the coefficients in output that is not recognised, for a person to correct."""

import re
from typing import NamedTuple

from mvlesson.output import facts
from mvlesson.output.blocks import blocks_in, tables_among
from mvlesson.output.cleaning import cleaned, on_one_line
from mvlesson.output.figures import NUMBER, printed
from mvlesson.output.rows import INTERCEPT, row_in

_MOST_LOOSE_ROWS = 12
_NAMED_NUMBER = rf"([^\W\d][^:=\n\t,;]{{0,40}}?) *[:=][ \[(]*({NUMBER})"  # as in "slope = 2.25"


class Guess(NamedTuple):
    intercept: str  # a figure, or "" if none was found
    slopes: list[tuple[str, str]]  # each is a name and a figure


def guess(text: str) -> Guess:
    """Returns the rows of the likeliest table, or with no table any names that have numbers.

    Output of a fit that is known not to be linear is refused, since no correction would mend it.
    """
    text = cleaned(text)
    facts.refuse_other_fits(on_one_line(text))
    pairs = _in_a_table(text) or _in_any_line(text)[:_MOST_LOOSE_ROWS]
    for name, figure in pairs:
        if re.search(INTERCEPT, name.replace("_", " ")) or re.fullmatch(INTERCEPT, name):
            pairs.remove((name, figure))
            return Guess(figure, pairs)
    return Guess("", pairs)


def _in_a_table(text: str) -> list[tuple[str, str]]:
    tables = tables_among(blocks_in(text))
    pairs = []
    for row in tables[0].rows if tables else []:
        place = row.places[0] if row.places else 0
        figure = row.figures[place]
        pairs.append((f"{row.heading} {row.label}".strip(), figure if printed(figure) else ""))
    return pairs


def _in_any_line(text: str) -> list[tuple[str, str]]:
    pairs = []
    for line in text.splitlines():
        if named := re.findall(_NAMED_NUMBER, line):
            pairs += named
        elif (row := row_in(line)) and printed(row.figures[0]):
            pairs.append((row.label, row.figures[0]))
    return pairs
