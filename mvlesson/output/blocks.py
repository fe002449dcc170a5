"""Groups the rows of output into blocks, and picks the block that holds the coefficients."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile

from mvlesson.common.names import quoted, tidy
from mvlesson.errors import LessonError
from mvlesson.output.rows import INTERCEPT, Row, row_in

TITLE = r"(?i)\b([ck]oef|(?<!of the )estimat|unstandardi|B\s+S(td|\.?E))"
# The headings of an analysis of variance name the degrees of freedom and a sum of squares.
_ANOVA_HEADINGS = r"(?i)(?=.*\bdf\b)(?=.*\b(SS|MS|Sum Sq|Squares?)\b)"


@dataclass
class Block:
    """A run of rows."""

    title: str = ""  # the lines above it, if they speak of coefficients
    is_anova: bool = False
    rows: list[Row] = field(default_factory=list)
    with_t: int = 0  # how many rows have b = SE × t
    without_t: int = 0  # how many do not, leaving void rows aside

    def add(self, row: Row) -> None:
        self.rows.append(row)
        if row.is_void:
            return
        if row.places:
            self.with_t += 1
        else:
            self.without_t += 1

    @property
    def has_t(self) -> bool:
        """Whether most rows have b = SE × t. In any other table, one row may have it by chance."""
        return self.with_t > self.without_t

    @property
    def is_checked(self) -> bool:
        """Whether every row has b = SE × t."""
        return self.has_t and not self.without_t

    @property
    def intercepts(self) -> list[Row]:
        """The rows that are named as an intercept. Beside (Intercept), const is a predictor."""
        name = rf"(?:(?:Intercept|[HM].) )?{INTERCEPT}"
        found = [row for row in self.rows if re.fullmatch(name, row.label)]
        certain = [row for row in found if row.label.endswith((")", "_cons", "Intercept"))]
        return certain or found

    def aligned(self) -> tuple[int, dict[str, list[str]]]:
        """Returns the column that holds the coefficients, and each row's figures by its name.

        A number at the end of a label, as in "cyl 6", was read as a figure. It is given back to
        the label here, so that all the coefficients stand in one column.
        """
        places = self._places()
        column = min(places)
        named: dict[str, list[str]] = {}
        for row, place in zip(self.rows, places, strict=True):
            if self.has_t and row.is_void:
                place = len(list(takewhile(str.isdigit, row.figures[:-2])))
            name = " ".join([row.heading, row.label, *row.figures[column:place]]).strip()
            if name in named:
                raise LessonError(f"Two rows are called {quoted(name)}. Paste one model.")
            named[name] = row.figures[max(place - column, 0) :]
        return column, named

    def _places(self) -> list[int]:
        """Returns the place of each row's coefficient, preferring the place that most rows have."""
        if not self.has_t:
            return [0] * len(self.rows)
        counts = Counter(place for row in self.rows for place in set(row.places))
        usual = max(sorted(counts), key=lambda place: counts[place])
        places = []
        for row in self.rows:
            if row.places and usual not in row.places:
                places.append(row.places[0])
            else:
                places.append(usual)
        return places


def blocks_in(text: str) -> list[Block]:
    found: list[Block] = []
    above: list[str] = []  # the lines since the last row, with "" for a line without words
    heading = ""  # the line that may be a factor's name
    for line in text.splitlines():
        row = row_in(line)
        if row is None:
            words = line if re.search(r"\w", line) else ""
            above.append(words)
            heading = "" if re.search(TITLE, line) else words
            continue

        title = _title(above)
        is_anova = _heads_an_anova(above)
        if not found or title or is_anova or not _continues(found[-1], row, above):
            found.append(Block(title, is_anova))

        is_under_heading = "|" in line or _indent(line) > _indent(heading)
        if is_under_heading and not re.fullmatch(INTERCEPT, row.label):
            row.heading = tidy(heading.replace("|", ""))
        is_last_level = row.figures == ["0"] and not above  # some programs list the base last
        if is_last_level or not is_under_heading:
            heading = ""
        found[-1].add(row)
        above = []
    return found


def _title(above: list[str]) -> str:
    """Returns the last three lines of words, if they speak of coefficients, and otherwise ""."""
    lines = [line for line in above if line]
    title = "\n".join(lines[-3:])
    return title if re.search(TITLE, title) else ""


def _heads_an_anova(above: list[str]) -> bool:
    lines = [line for line in above if line]
    if not lines or re.search(TITLE, lines[-1]):
        return False
    return bool(re.match(_ANOVA_HEADINGS, lines[-1]))


def _continues(block: Block, row: Row, above: list[str]) -> bool:
    """Returns whether a row belongs to the block before it."""
    first = block.rows[0]
    if above and row.label == first.label and not first.heading:
        return False  # R prints a wide table in parts, and each starts again at the first row
    follows_a_gap = "" in above or len(above) > 1
    if not follows_a_gap:
        return True
    looks_like_a_coefficient = row.is_void or bool(row.places)
    return looks_like_a_coefficient and block.with_t >= block.without_t and not block.is_anova


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def tables_among(blocks: list[Block]) -> list[Block]:
    """Returns the blocks that may be tables of coefficients, with the likeliest first."""
    return sorted(filter(_may_be_table, blocks), key=_likelihood, reverse=True)


def table_among(blocks: list[Block]) -> Block:
    """Returns the block that is most plainly the table of coefficients, or refuses."""
    tables = tables_among(blocks)
    if not tables:
        raise LessonError("There is no table of coefficients here. Paste it with its headings.")
    best, *others = tables
    has_rival = any(_likelihood(other) == _likelihood(best) for other in others)
    if has_rival or len(best.intercepts) > 1:
        raise LessonError("There is more than one table or model here. Paste one.")
    return best


def _may_be_table(block: Block) -> bool:
    if block.is_anova and not block.intercepts:
        return False
    if block.title:
        return True
    if len(block.rows) < 2:
        return False
    return bool(block.intercepts) or all(map(_has_t_and_a_decimal_se, block.rows))


def _has_t_and_a_decimal_se(row: Row) -> bool:
    return bool(row.places) and "." in row.figures[row.places[0] + 1]


def _likelihood(block: Block) -> tuple[bool, ...]:
    """Returns the signs that a block is the table of coefficients, with the strongest first."""
    has_intercept = bool(block.intercepts)
    is_titled_or_plain = bool(block.title) or (has_intercept and block.has_t)
    return not block.is_anova, has_intercept, block.has_t, is_titled_or_plain
