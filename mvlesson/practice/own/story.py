"""The words of a lecturer's own question, with its givens put in."""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal

from mvlesson.exact import Value, Working, tex
from mvlesson.exact.notation import symbol
from mvlesson.exact.transforms import Transform
from mvlesson.exact.typeset import plain, pmatrix, shown_exactly
from mvlesson.practice.kinds.stories import TAILS, t_table
from mvlesson.practice.own import levels
from mvlesson.practice.own.question import PLAIN, Question
from mvlesson.practice.solver.boxes import USUAL_LEVEL
from mvlesson.practice.solver.centre import is_from_intercept_se

PLACEHOLDER = re.compile(r"\{\{ *(\w+) *\}\}")

_MATHEMATICS = re.compile(
    r"(?<!\\)\$\$(?:\\.|[^\\$])+\$\$|(?<!\\)\$(?!\s)(?:\\.|[^\\$])+?(?<!\s)\$(?!\d)"
)
_CODE = re.compile(r"(?ms:^ *(```+|~~~+).*?^ *\1)|`[^`\n]+`")
# This matches a placeholder, with any sign that adds or subtracts it.
_TERM = re.compile(rf"(?:(?<=[\w)}}$])( ?)([-+−])( *))?{PLACEHOLDER.pattern}")
_PIECES = re.compile(f"{_CODE.pattern}|{_MATHEMATICS.pattern}|{_TERM.pattern}")
# This matches {name}. Its first group is set if the braces are TeX's, as in \frac{1}{n} or h_{n}.
_BRACED = re.compile(r"(?:(\\[A-Za-z]*|[_^}\]]) *)?\{(\w+)(?=\})")
_FENCE = re.compile(r"(?m)^( *(?:```+|~~~+))[^`\n]+$")
_NEGATIVE = re.compile(r"-(?:[\d.]+|\\frac\{\d+\}\{\d+\})")
_BEFORE_A_FACTOR = re.compile(r"(?:\\times|\\cdot|[×·]|\}\}) ?\Z|\d\Z")
_TICKS = ("no_intercept", "swap", "negative_xbar")
_NUMERAL = re.compile(r"-?\d+(\.\d+)?")
# These match braces that group nothing: round a whole formula, and round a number after a sign.
_BRACED_FORMULA = re.compile(r"\A\$\{((?:[^{}]|\{[^{}]*\})+)\}\$\Z")
_BRACED_NUMBER = re.compile(r"([-+=<>($] *)\{(-?[\d.]+(?:\\%)?)\}")


class Teller:
    """Puts one choice of the givens into a question's words.

    `typed` has each given as it was written, and `read` as it was understood.
    """

    def __init__(
        self,
        question: Question,
        typed: Mapping[str, str],
        read: Mapping[str, Value],
        working: Working,
        transform: Transform | None,
    ) -> None:
        self._question, self._typed, self._working = question, typed, working
        self._transform = transform
        self._has_output = "output" in typed and question.kind != PLAIN
        self._as_tex = {}
        for name, value in read.items():
            # x and y may have been typed together as pairs, and the level may be the usual one.
            if name not in _TICKS and (name in typed or name in ("x", "y", "level")):
                self._as_tex[name] = _written(name, value, typed.get(name, ""))

    def filled(self, text: str) -> str:
        """The text with a given in the place of each placeholder."""
        as_tex = dict(self._as_tex)
        if "level" in self._working.values:  # It has a value even where no result uses it.
            as_tex.setdefault("level", _written("level", self._working["level"], ""))
        if self._transform:
            as_tex["y_transform"] = self._transform.tex
        if self._has_output:
            text = _with_output_fenced(text)
        return _filled(text, as_tex, {"level": USUAL_LEVEL, **self._typed})

    def prompt(self, name: str, prompt: str) -> str:
        """The filled prompt. It shows the level, if the answer needs that and nothing else does."""
        is_told = "level" in PLACEHOLDER.findall(self._question.story + prompt)
        if levels.needs_level(self._working, name) and not is_told:
            prompt = levels.with_level(prompt, self._working["level"])
        return self.filled(prompt)

    def story(self) -> str:
        """The filled story, followed by every given and assumption that the words do not show."""
        question, typed = self._question, self._typed
        texts = (question.story, *question.prompts.values())
        told = {name for text in texts for name in PLACEHOLDER.findall(text)}
        told.update(question.from_data)
        if "level" not in typed or levels.needs_level(self._working, *question.marks):
            told.add("level")  # Each part that needs it shows it.

        paragraphs = [self.filled(question.story)]
        if self._has_output and "output" not in told:
            paragraphs.append(self.filled("{{output}}"))
        paragraphs += self._assumptions(told)
        untold = [f"{symbol(n)} = {value}" for n, value in self._as_tex.items() if n not in told]
        if untold:
            paragraphs.append("$$" + r", \quad \allowbreak ".join(map(_unbroken, untold)) + "$$")
        if not question.data:
            paragraphs.append(self._quantiles())
        return "\n\n".join(filter(None, paragraphs))

    def after_data(self) -> str:
        """If the question has a table of data, any table of t follows that, and not the story."""
        return self._quantiles() if self._question.data else ""

    def _quantiles(self) -> str:
        if "t" in self._typed:
            return ""
        return _t_table(self._working, self._question.marks)

    def _assumptions(self, told: Collection[str]) -> list[str]:
        """What the key rests on, and the student could not tell from the numbers."""
        working, said = self._working, []
        if self._typed.get("no_intercept"):
            said.append("The model has no intercept.")
        if self._transform and "y_transform" not in told:
            said.append(f"The model is fitted to ${self._transform.tex}$.")
        needs_xbar = "xbar" in working.behind(*self._question.marks)
        if needs_xbar and is_from_intercept_se(working) and working["xbar"] != 0:
            sign = "negative" if working["xbar"] < 0 else "positive"
            said.append(rf"The mean $\bar x$ is {sign}.")
        return said


def _with_output_fenced(text: str) -> str:
    """The text with each {{output}} in a block of code, unless it is in one already."""

    def fenced(piece: re.Match[str]) -> str:
        if piece["output"]:
            return "\n\n```\n{{output}}\n```\n\n"
        return piece[0]

    return re.sub(rf"{_CODE.pattern}|(?P<output>\{{\{{ *output *\}}\}})", fenced, text)


def _t_table(working: Working, asked: Collection[str]) -> str:
    """A piece of the t table, if t must be looked up. The student picks the row and the column."""
    if "t" not in working.behind(*asked) or "level" not in working.behind("t"):
        return ""
    df, tail = int(working["df"]), Decimal(f"{float(1 - working['level']) / 2:.6g}")
    tails = sorted({*map(Decimal, TAILS), tail}, reverse=True)
    first = df - (df - 1) % 5  # Rows come in fives, so the right one has no fixed place.
    columns = {f"{each:f}": 100 * float(each) for each in tails}
    return t_table(columns, *range(first, first + 5)).strip()


def in_single_braces(text: str) -> list[str]:
    """The names that are written as {n}, which would be shown as it stands."""
    prose = PLACEHOLDER.sub("{}", _CODE.sub("", text))
    return [found[2] for found in _BRACED.finditer(prose) if not found[1]]


def _unbroken(given: str) -> str:
    """The TeX in braces, so that no line breaks inside it, unless it is a list that may wrap."""
    return given if "allowbreak" in given else f"{{{given}}}"


def without_idle_braces(text: str) -> str:
    """The text for one who reads its source: $5$ for ${5}$, and $y = 45$ for $y = {45}$."""

    def tidied(piece: re.Match[str]) -> str:
        if not piece[0].startswith("$"):
            return piece[0]
        return _BRACED_NUMBER.sub(r"\1\2", _BRACED_FORMULA.sub(r"$\1$", piece[0]))

    return re.sub(f"{_CODE.pattern}|{_MATHEMATICS.pattern}", tidied, text)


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
    if not sign:
        return "", _unbroken(value)
    opposite = minus if sign == "+" else "+"
    return before + opposite + after, _unbroken(value.removeprefix("-"))


def _written(name: str, value: Value, typed: str) -> str:
    """A given as TeX, with every digit that the marker will use."""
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
    """A number as TeX: as a decimal or a fraction that is exact, if one is short enough."""
    if shown_exactly(number) or not number.is_Rational:
        return tex(number)
    if 10**20 % number.q == 0:
        return f"{Decimal(number.p) / number.q:f}"
    return rf"\frac{{{number.p}}}{{{number.q}}}" if number.q < 10**12 else tex(number)
