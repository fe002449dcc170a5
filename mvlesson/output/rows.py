"""Reads one line of output as a label and the figures that follow it."""

import re
from dataclasses import dataclass
from functools import cached_property

from mvlesson.common.names import tidy
from mvlesson.output.figures import FIGURE, Bounds, may_be_product, printed

INTERCEPT = r"\(?\b(?i:interce[pt]\w*|[ck]onst(?:ante?)?|_cons|schnittpunkt|snijpunkt)\b\)?"
_MOST_FIGURES = 60  # R prints a figure for each outcome
_LAST_PLACE = 5  # no program prints more figures than this before the coefficient


@dataclass
class Row:
    label: str
    figures: list[str]
    heading: str = ""  # a factor's name, if it has a line of its own above its levels

    @cached_property
    def places(self) -> list[int]:
        """The places at which the coefficient may stand, judged by b = SE × t.

        The SE follows the coefficient, and t is one of the next three figures.
        """
        values = [_values(figure) for figure in self.figures]
        found = []
        for place in range(min(len(values) - 2, _LAST_PLACE + 1)):
            b, se = values[place], values[place + 1]
            if not (b and se and se[1] > 0):
                continue
            for t in values[place + 2 : place + 5]:
                # A later figure that rounds to zero is likely to be a p-value of 0.000.
                if t and (place == 0 or t[0] * t[1] > 0) and may_be_product(b, se, t):
                    found.append(place)
        return found

    @property
    def is_void(self) -> bool:
        """Whether the row has only zeros and blanks, as a base level or a dropped column has.

        Whole numbers may come first, because they may be the end of its label.
        """
        figures = " ".join(self.figures) + " "
        return bool(re.fullmatch(r"(\d+ )*((0|0\.0*|\.|NA|#N/A) )+", figures))


def _values(figure: str) -> Bounds | None:
    """Returns what a figure may stand for. A small whole number is taken to be an exact count."""
    if re.fullmatch(r"\d\d?", figure):
        return int(figure), int(figure)
    return printed(figure)


def row_in(line: str) -> Row | None:
    """Returns the line's row, or None if it is a heading or a sentence."""
    words = _words(line)
    is_figure = [bool(re.fullmatch(FIGURE, word)) for word in words]
    candidates = [i for i in range(1, len(words)) if is_figure[i] and words[i] != "."]
    last = len(words) - 1
    before_another = [i for i in candidates if i < last and is_figure[i + 1]]
    alone = [i for i in candidates if i == last or ("." in words[i] and "%" not in line)]
    if not (before_another or alone):
        return None

    start = (before_another or alone)[0]
    label_words = words[:start]
    if len(label_words) > 1 and label_words[0].isdigit():
        label_words = label_words[1:]  # the number of the row, or of the model
    label = tidy(" ".join(label_words))
    figures = [words[i] for i in range(start, len(words)) if is_figure[i]]
    if before_another:
        return Row(label, figures[:_MOST_FIGURES])
    is_sentence = re.search(r"[:=]( |$)(?![^(]*\))", label)
    return None if is_sentence else Row(label, figures[:2])


def _words(line: str) -> list[str]:
    """Splits a line at spaces, but keeps its first cell whole if that cell is plainly a label."""
    cells = [cell.strip() for cell in re.split(r"[\t|]", line) if cell.strip()]
    if len(cells) > 1 and not re.search(r" -?\d*\.\d", cells[0]):
        return [cells[0], *" ".join(cells[1:]).split()]
    return " ".join(cells).split()
