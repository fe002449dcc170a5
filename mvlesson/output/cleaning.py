"""Undoes what copying, commenting and decoration do to output, so that each row is one line."""

import csv
import re
from itertools import pairwise

from mvlesson.common import numerals
from mvlesson.common.names import tidy
from mvlesson.errors import LessonError
from mvlesson.output.figures import FIGURE, NUMBER
from mvlesson.output.rows import INTERCEPT

LONGEST = 100_000  # characters

_PLAIN_CHARACTERS = str.maketrans("│─−\xa0\ufeff", "|--  ")
# These marks make a line a comment in a script, or a quotation in a message.
_MARGIN = r" *(?:[#>%*/'][#>%*/' ]{0,8})?[#>%*/']"
# Each pattern is replaced by its plain form, in this order.
_CLUTTER = {
    rf"(?m)^([ \t]*\({NUMBER}\))+[ \t]*\n([ \t]*\n)?": "",  # a line of SEs in brackets
    r"(?m)^ *(##|#>)|(?<![\w+-])[-+=_]{3,}": "",  # knitr's marks, and ruled lines
    rf"(?<=\d)\*+(?!\S)|(?<!\S)\({NUMBER}\)": "",  # stars, and an SE in brackets
    r"(?<=\s0)[ab]\b|(?<=\d) B(?= {1,30}[\d.])|[ᵃᵇ]": "",  # footnote marks
    r"(?<=\de[-+]) +(?=\d)": "",  # the space in a tibble's 1.5e- 6
    r"(?<=\s)–(?=[\d.,])": "-",  # a dash for a minus sign
    r"#\|\s*": "#",  # the break in one of Stata's long names
    r"\b0 +\(base\)": "0 .",
    r"\b0 +\((omitted|empty)\)": "NA NA",
}
# When line breaks are lost, these find where a row ended: in a table with bars, and in one without.
_BAR_ENDS = rf"(?<= )\|(?: 0 \([boe]\w+\)|(?: {FIGURE}){{5,6}}| 0(?!\S)|(?= )(?! Coef))"
_ROW_ENDS = rf"Pr\(>\|t\|\)|(?: (?:< )?{FIGURE}){{4,6}}(?: \*+)?"


def cleaned(text: str) -> str:
    """Returns the text with a line for each row, and its numbers as Python writes them."""
    if len(text) > LONGEST:
        raise LessonError(f"That is over {LONGEST:,} characters: paste less.")
    text = "\n".join(text.translate(_PLAIN_CHARACTERS).splitlines())
    text = _without_margin(text)
    text = _with_tabs(text) or _with_line_breaks(text)
    for clutter, plain in _CLUTTER.items():
        text = re.sub(clutter, plain, text)
    return _upright(_with_points(text))


def on_one_line(text: str) -> str:
    return " ".join(text.split())


def _filled_lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def _without_margin(text: str) -> str:
    """Removes the marks, such as # or >, that were put before each line of the output.

    A label such as "% urban" also starts with a mark. So marks are a margin only if they stand
    before the intercept or the word Coefficients, or before every line.
    """
    lines = _filled_lines(text)
    if len(lines) == 1:
        if found := re.match(r" *(#+[>']?) ", lines[0]):
            return re.sub(rf"(?<!\S){found[1]}(?!\S)", "", text)
        return text
    found = re.search(rf"(?m)^({_MARGIN})[ \t]*(?:Coefficients\b|{INTERCEPT})", text)
    if found:
        margin = found[1].strip()
    else:
        starts = [re.match(_MARGIN, line) for line in lines]
        if not (starts and all(starts)):
            return text
        margin = min((start[0].strip() for start in starts if start), key=len)
    return re.sub(rf"(?m)^ *{re.escape(margin)} ?", "", text)


def _with_tabs(text: str) -> str | None:
    """Returns output that was saved as CSV with tabs between its cells, or None if it was not."""
    lines = _filled_lines(text)
    for mark in ";,":
        has_word_then_number = re.search(rf'[^\W\d][\d)"]?{mark}-?\d', text)
        if has_word_then_number and all(mark in line for line in lines):
            return "\n".join("\t".join(cells) for cells in csv.reader(lines, delimiter=mark))
    return None


def _with_line_breaks(text: str) -> str:
    """Restores line breaks that copying has lost, and removes those that it has doubled."""
    if len(_filled_lines(text)) == 1:
        row_ends = _BAR_ENDS if " | " in text else _ROW_ENDS
        ends = rf"-{{3,}}|={{3,}}|erval\]|{row_ends}"
        return re.sub(rf"({ends}) ?", "\\1\n", tidy(text)).replace("\n|", "\n |")
    has_adjacent_lines = re.search(r"\S[ \t]*\n[ \t]*\S", text)
    if not has_adjacent_lines:
        return text.replace("\n\n", "\n")
    return text


def _with_points(text: str) -> str:
    """Rewrites each number with a decimal point and no thousands marks.

    The text's decimal mark is the one that more often cannot be marking thousands.
    """
    number = r"(?<!\S)[-+<]?[\d.,]{0,40}\d(?:[eE][-+]?\d+)?(?!\S)"
    found = [figure.lstrip("<") for figure in re.findall(number, text)]
    certain, _ = numerals.evidence(found)
    has_points = any("." in figure for figure in found)
    mark = "." if has_points and certain["."] >= certain[","] else ","

    def with_point(figure: re.Match[str]) -> str:
        numeral = figure[0].lstrip("<")
        return figure[0].replace(numeral, numerals.with_point(numeral, mark) or numeral)

    return re.sub(number, with_point, text)


def _upright(text: str) -> str:
    """Turns R's print(fit) and coef(fit), which have names above figures, into rows."""

    def as_rows(lines: re.Match[str]) -> str:
        names, figures = lines[1].split(), lines[2].split()
        if len(names) != len(figures):
            # Some name has a space in it. Each name ends where the figure below it ends.
            ends = [figure.end() for figure in re.finditer(r"\S+", lines[2])]
            names = [lines[1][start:end].strip() for start, end in pairwise([0, *ends])]
        return "\n".join(f"{name}\t{figure}" for name, figure in zip(names, figures, strict=True))

    line_of_names = r"^(?=.*[^\W\d])(?!.*\d\.\d+(?:\s|$))(.*)"
    both_lines = rf"{line_of_names}\n((?:[ \t]*{FIGURE})+)[ \t]*$"
    if re.search(rf"(?m)(?:Coefficients: *\n|^(?= *\(Intercept\))){both_lines}", text):
        return re.sub(f"(?m){both_lines}", as_rows, text)
    return text
