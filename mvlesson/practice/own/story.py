"""The words of a lecturer's own question, with its givens put in."""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal

from mvlesson.exact import Value, Working, tex
from mvlesson.exact.notation import symbol
from mvlesson.exact.typeset import plain, pmatrix, shown_exactly
from mvlesson.practice.kinds.stories import TAILS, t_table
from mvlesson.practice.own import levels
from mvlesson.practice.own.question import Question

PLACEHOLDER = re.compile(r"\{\{ *(\w+) *\}\}")

_MATHEMATICS = re.compile(
    r"(?<!\\)\$\$(?:\\.|[^\\$])+\$\$|(?<!\\)\$(?!\s)(?:\\.|[^\\$])+?(?<!\s)\$(?!\d)"
)
_CODE = re.compile(r"(?ms:^ *(```+|~~~+).*?^ *\1)|`[^`\n]+`")
# A placeholder, with any sign that adds or subtracts it.
_TERM = re.compile(rf"(?:(?<=[\w)}}$])( ?)([-+−])( *))?{PLACEHOLDER.pattern}")
_PIECES = re.compile(f"{_CODE.pattern}|{_MATHEMATICS.pattern}|{_TERM.pattern}")
# Braces that follow none of these are not TeX's own, as those of \frac{1}{n} and h_{n} are.
_BRACED = re.compile(r"(?:(\\[A-Za-z]*|[_^}\]]) *)?\{(\w+)(?=\})")
_FENCE = re.compile(r"(?m)^( *(?:```+|~~~+))[^`\n]+$")
_NEGATIVE = re.compile(r"-(?:[\d.]+|\\frac\{\d+\}\{\d+\})")
_BEFORE_A_FACTOR = re.compile(r"(?:\\times|\\cdot|[×·]|\}\}) ?\Z|\d\Z")
_NUMERAL = re.compile(r"-?\d+(\.\d+)?")


class Teller:
    """`typed` has each given as it was written, and `read` as it was understood."""

    def __init__(
        self,
        question: Question,
        typed: Mapping[str, str],
        read: Mapping[str, Value],
        working: Working,
    ) -> None:
        self._question, self._typed, self._working = question, typed, working
        self._values = {
            name: _written(name, value, typed.get(name, ""))
            for name, value in read.items()
            if name != "no_intercept" and (name in typed or name in ("x", "y", "level"))
        }

    def filled(self, text: str) -> str:
        return _filled(text, self._values, self._typed)

    def prompt(self, name: str, prompt: str) -> str:
        """It shows the level, if the answer needs that and nothing else shows it."""
        is_told = "level" in PLACEHOLDER.findall(self._question.story + prompt)
        if levels.needs_level(self._working, name) and not is_told:
            prompt = levels.with_level(prompt, self._working["level"])
        return self.filled(prompt)

    def story(self) -> str:
        """Any given that the words do not show is listed after them."""
        question, typed = self._question, self._typed
        texts = (question.story, *question.prompts.values())
        told = {name for text in texts for name in PLACEHOLDER.findall(text)}
        told.update(question.from_data)
        if "level" not in typed or levels.needs_level(self._working, *question.marks):
            told.add("level")  # each part that needs it shows it
        untold = [f"{symbol(n)} = {value}" for n, value in self._values.items() if n not in told]
        paragraphs = [
            self.filled(question.story),
            "The model has no intercept." if typed.get("no_intercept") else "",
            "$$" + r", \quad \allowbreak ".join(map(_unbroken, untold)) + "$$" if untold else "",
            "" if "t" in typed else _t_table(self._working, question.marks),
        ]
        return "\n\n".join(filter(None, paragraphs))


def _t_table(working: Working, asked: Collection[str]) -> str:
    """If t has to be looked up. The student must still choose its row and its column."""
    if "t" not in working.behind(*asked) or "level" not in working.behind("t"):
        return ""
    df, tail = int(working["df"]), Decimal(f"{float(1 - working['level']) / 2:.6g}")
    tails = sorted({*map(Decimal, TAILS), tail}, reverse=True)
    first = df - (df - 1) % 5  # rows come in fives, so the right one has no fixed place
    columns = {f"{each:f}": 100 * float(each) for each in tails}
    return t_table(columns, *range(first, first + 5)).strip()


def in_single_braces(text: str) -> list[str]:
    """The names that are written as {n}, which would be shown as it stands."""
    prose = PLACEHOLDER.sub("{}", _CODE.sub("", text))
    return [found[2] for found in _BRACED.finditer(prose) if not found[1]]


def _unbroken(given: str) -> str:
    return given if "allowbreak" in given else f"{{{given}}}"


def _filled(text: str, values: Mapping[str, str], typed: Mapping[str, str]) -> str:
    """A placeholder is mathematics wherever it stands, but in code it is the given as typed."""

    def fill(piece: re.Match[str]) -> str:
        if piece[0].lstrip().startswith(("`", "~")):
            return PLACEHOLDER.sub(lambda found: typed[found[1]], piece[0])
        if piece[0].startswith("$"):
            return _TERM.sub(lambda term: "".join(_signed(term, values, "-")), piece[0])
        term = _TERM.match(piece.string, piece.start())
        assert term
        sign, value = _signed(term, values, "−")
        return f"{sign}${value}$"

    # Code is not coloured, as a package has no room for every language.
    return _PIECES.sub(fill, _FENCE.sub(r"\1", text))


def _signed(term: re.Match[str], values: Mapping[str, str], minus: str) -> tuple[str, str]:
    """The sign before a placeholder, and its value. 45 + −1.5x is written 45 − 1.5x."""
    before, sign, after, name = (group or "" for group in term.groups())
    value = values[name]
    if not _NEGATIVE.fullmatch(value):
        return before + sign + after, _unbroken(value)
    is_raised = term.string[term.end() :].lstrip().startswith("^")
    is_factor = not sign and _BEFORE_A_FACTOR.search(term.string[: term.start()])
    if is_raised or is_factor:
        return before + sign + after, _unbroken(f"({value})")
    if sign:
        return before + (minus if sign == "+" else "+") + after, _unbroken(value[1:])
    return "", _unbroken(value)


def _written(name: str, value: Value, typed: str) -> str:
    """As TeX, with every digit that the marker will use."""
    if name == "level":
        return rf"{plain(100 * value)}\%"
    if _NUMERAL.fullmatch(typed) and not (value.is_Matrix and len(value) > 1):
        return typed
    if value.is_Matrix and name in ("x", "y"):
        return r",\ \allowbreak ".join(map(_in_full, value))
    if value.is_Matrix and not shown_exactly(value):
        return pmatrix([map(_in_full, row) for row in value.tolist()])
    return tex(value) if value.is_Matrix else _in_full(value)


def _in_full(number: Value) -> str:
    if shown_exactly(number) or not number.is_Rational:
        return tex(number)
    if 10**20 % number.q == 0:
        return f"{Decimal(number.p) / number.q:f}"
    return rf"\frac{{{number.p}}}{{{number.q}}}" if number.q < 10**12 else tex(number)
