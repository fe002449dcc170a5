"""Finding the table of coefficients in any program's output: rows of a label and figures."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, product, takewhile

from mvlesson.common import numerals
from mvlesson.common.names import quoted, tidy
from mvlesson.data.output.printout import NUMBER, printed
from mvlesson.errors import LessonError

INTERCEPT = r"\(?\b(?i:interce[pt]\w*|[ck]onst(?:ante?)?|_cons|schnittpunkt|snijpunkt)\b\)?"
TITLE = r"(?i)\b([ck]oef|(?<!of the )estimat|unstandardi|B\s+S(td|\.?E))"
_FIGURE = rf"(?:<?{NUMBER}|NA|NaN|nan|inf|#N/A|#NUM!|\.)(?!\S)"
_CLUTTER = {
    rf"(?m)^([ \t]*\({NUMBER}\))+[ \t]*\n([ \t]*\n)?": "",  # a line of SEs in brackets
    r"(?m)^ *(##|#>)|(?<![\w+-])[-+=_]{3,}": "",  # knitr's marks, and rules
    rf"(?<=\d)\*+(?!\S)|(?<!\S)\({NUMBER}\)": "",  # stars, and an SE in brackets
    r"(?<=\s0)[ab]\b|(?<=\d) B(?= {1,30}[\d.])|[ᵃᵇ]": "",  # footnote marks
    r"(?<=\de[-+]) +(?=\d)": "",  # a tibble's 1.5e- 6
    r"(?<=\s)–(?=[\d.,])": "-",
    r"#\|\s*": "#",  # Stata's long name goes on below
    r"\b0 +\(base\)": "0 .",
    r"\b0 +\((omitted|empty)\)": "NA NA",
}
# Where the lines ended, if their breaks are lost: in a table with bars, and in one without.
_BAR_ENDS = rf"(?<= )\|(?: 0 \([boe]\w+\)|(?: {_FIGURE}){{5,6}}| 0(?!\S)|(?= )(?! Coef))"
_ROW_ENDS = rf"Pr\(>\|t\|\)|(?: (?:< )?{_FIGURE}){{4,6}}(?: \*+)?"


@dataclass
class Row:
    label: str
    figures: list[str]
    heading: str = ""  # a factor's name, on a line of its own above its levels

    @cached_property
    def places(self) -> list[int]:
        """Where a figure, over the next one, gives a later one: a coefficient, its SE and t."""
        ends = [(int(f),) * 2 if re.fullmatch(r"\d\d?", f) else printed(f) for f in self.figures]
        found = []
        for i, (b, se) in enumerate(pairwise(ends[:7])):
            for t in ends[i + 2 : i + 5]:
                if b and se and t and se[1] > 0 and (i == 0 or t[0] * t[1] > 0):  # not a p of .000
                    products = [x * y for x, y in product(t, se)]
                    found += [i] * (min(products) <= b[1] and b[0] <= max(products))
        return found

    @property
    def is_void(self) -> bool:
        """A base level, or a column that was left out. Whole numbers may end its label."""
        return bool(re.fullmatch(r"(\d+ )*((0|0\.0*|\.|NA|#N/A) )+", " ".join([*self.figures, ""])))


@dataclass
class Block:
    title: str  # the lines above it, if they speak of coefficients
    rows: list[Row] = field(default_factory=list)
    kinds: Counter[str] = field(default_factory=Counter)  # how many rows are of each kind

    @property
    def has_t(self) -> bool:
        """Whether most rows do. In a table of other figures, one row may by chance."""
        return self.kinds["t"] > self.kinds["other"]

    @property
    def is_checked(self) -> bool:
        return self.has_t and not self.kinds["other"]

    @property
    def intercepts(self) -> list[Row]:
        found = [
            row
            for row in self.rows
            if re.fullmatch(rf"(?:(?:Intercept|[HM].) )?{INTERCEPT}", row.label)
        ]
        return [row for row in found if row.label.endswith((")", "_cons", "Intercept"))] or found

    def aligned(self) -> tuple[int, dict[str, list[str]]]:
        """The column that holds the coefficients; and by its name, each row's figures."""
        each = [row.places * self.has_t for row in self.rows]
        counts = Counter(i for places in each for i in set(places))
        usual = max(sorted(counts), key=counts.__getitem__, default=0)
        places = [own[0] if own and usual not in own else usual for own in each]
        column, named = min(places), dict[str, list[str]]()
        for row, place in zip(self.rows, places, strict=True):
            if self.has_t and row.is_void:
                place = len(list(takewhile(str.isdigit, row.figures[:-2])))
            # A number at the end of a label looks like one more figure.
            name = " ".join([row.heading, row.label, *row.figures[column:place]]).strip()
            if name in named:
                raise LessonError(f"Two rows are called {quoted(name)}. Paste one model.")
            named[name] = row.figures[max(place - column, 0) :]
        return column, named


def table_in(text: str) -> Block:
    """The block that is most plainly the table of coefficients."""

    def is_table(block: Block) -> bool:
        is_whole = all(row.places and "." in row.figures[row.places[0] + 1] for row in block.rows)
        return bool(block.title or (len(block.rows) > 1 and (block.intercepts or is_whole)))

    def rank(block: Block) -> tuple[bool, ...]:
        has_intercept = bool(block.intercepts)
        return has_intercept, block.has_t, bool(block.title) or (has_intercept and block.has_t)

    found = sorted(filter(is_table, blocks(text)), key=rank, reverse=True)
    if not found:
        raise LessonError("There is no table of coefficients here. Paste it with its headings.")
    if len(found[0].intercepts) > 1 or rank(found[0]) in map(rank, found[1:]):
        raise LessonError("There is more than one table or model here. Paste one.")
    return found[0]


def blocks(text: str) -> list[Block]:
    """The runs of rows. One goes on past a gap only while its rows have their t.

    R prints a wide table in parts, each of which starts again at the first row.
    """
    found, above, heading = [Block("")], [""], ""
    for line in text.splitlines():
        if (row := _row(line)) is None:
            above.append(line if re.search(r"\w", line) else "")
            heading = "" if re.search(TITLE, line) else above[-1]
            continue
        block, title = found[-1], "\n".join(list(filter(None, above))[-3:])
        title = title if re.search(TITLE, title) else ""
        first = block.rows[0] if block.rows else None
        starts_again = first and above and row.label == first.label and not first.heading
        belongs = first and (row.is_void or row.places) and block.kinds["t"] >= block.kinds["other"]
        if title or starts_again or (("" in above or len(above) > 1) and not belongs):
            found.append(block := Block(title))
        is_under = "|" in line or _indent(line) > _indent(heading)
        if is_under and not re.fullmatch(INTERCEPT, row.label):
            row.heading = tidy(heading.replace("|", ""))
        if not is_under or (row.figures == ["0"] and not above):  # the base level, listed last
            heading = ""
        block.rows.append(row)
        block.kinds["void" if row.is_void else "t" if row.places else "other"] += 1
        above = []
    return found[1:]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _row(line: str) -> Row | None:
    cell, *others = [cell.strip() for cell in re.split(r"[\t|]", line) if cell.strip()] or [""]
    words = [cell] if others and not re.search(r" -?\d*\.\d", cell) else cell.split()
    words += " ".join(others).split()
    at = [i for i, word in enumerate(words) if i and word != "." and re.fullmatch(_FIGURE, word)]
    paired = [i for i in at if re.fullmatch(_FIGURE, "".join(words[i + 1 : i + 2]))]
    alone = [i for i in at if i == len(words) - 1 or "." in words[i] and "%" not in line]
    start = [*paired, *alone, 0][0]
    label = tidy(" ".join(words[start > 1 and words[0].isdigit() : start]))  # less a row's number
    is_prose = not paired and re.search(r"[:=]( |$)(?![^(]*\))", label)
    figures = [word for word in words[start:] if re.fullmatch(_FIGURE, word)]
    return Row(label, figures[: 60 if paired else 2]) if start and not is_prose else None


def tidied(text: str) -> str:
    """With a line for each row, and numbers as Python writes them."""
    text = "\n".join(text.translate(str.maketrans("│─−\xa0\ufeff", "|--  ")).splitlines())
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        ends = rf"-{{3,}}|={{3,}}|erval\]|{_BAR_ENDS if ' | ' in text else _ROW_ENDS}"
        text = re.sub(rf"({ends}) ?", "\\1\n", tidy(text)).replace("\n|", "\n |")
    elif not re.search(r"\S[ \t]*\n[ \t]*\S", text):  # an empty line follows every line
        text = text.replace("\n\n", "\n")
    for mark in ";,":  # saved as CSV
        if all(mark in line for line in lines) and re.search(rf'[^\W\d][\d)"]?{mark}-?\d', text):
            text = "\n".join(map("\t".join, csv.reader(lines, delimiter=mark)))
            break
    for clutter, plain in _CLUTTER.items():
        text = re.sub(clutter, plain, text)
    return _upright(_with_points(text))


def _with_points(text: str) -> str:
    """The decimal mark is the one that more often cannot be marking thousands."""
    number = r"(?<!\S)[-+<]?[\d.,]{0,40}\d(?:[eE][-+]?\d+)?(?!\S)"
    found = [figure.lstrip("<") for figure in re.findall(number, text)]
    sure, _ = numerals.evidence(found)
    mark = "," if sure[","] > sure["."] or "." not in "".join(found) else "."

    def with_point(figure: re.Match[str]) -> str:
        numeral = figure[0].lstrip("<")
        return figure[0].replace(numeral, numerals.with_point(numeral, mark) or numeral)

    return re.sub(number, with_point, text)


def _upright(text: str) -> str:
    """R's print(fit) and coef(fit) have a line of names, each ending above its figure."""

    def rows(pair: re.Match) -> str:
        names, figures = pair[1].split(), pair[2].split()
        if len(names) != len(figures):
            ends = [0, *(figure.end() for figure in re.finditer(r"\S+", pair[2]))]
            names = [pair[1][start:end].strip() for start, end in pairwise(ends)]
        return "\n".join(map("\t".join, zip(names, figures, strict=True)))

    pair = rf"^(?=.*[^\W\d])(?!.*\d\.\d+(?:\s|$))(.*)\n((?:[ \t]*{_FIGURE})+)[ \t]*$"
    is_across = re.search(rf"(?m)(?:Coefficients: *\n|^(?= *\(Intercept\))){pair}", text)
    return re.sub(f"(?m){pair}", rows, text) if is_across else text
