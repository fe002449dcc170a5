"""What a row's name means in each program: which numbers and which levels it multiplies."""

import re
from dataclasses import dataclass, replace

from mvlesson.data.expressions import Expr, column
from mvlesson.data.names import quoted
from mvlesson.data.variables import read_variable
from mvlesson.errors import LessonError

Part = Expr | tuple[str, str]
_INTERCEPTS = ("(Intercept)", "Intercept", "const", "_cons")


@dataclass(frozen=True)
class Row:
    name: str
    estimate: str
    se: str  # or what Stata prints in its place: (base), (omitted) or (empty)
    numbers: tuple[Expr, ...] = ()
    levels: tuple[tuple[str, str], ...] = ()

    @property
    def is_estimated(self) -> bool:
        return self.estimate[-1] in "0123456789." and self.estimate != "." and self.se[0] != "("

    @property
    def factors(self) -> list[str]:
        return [factor for factor, _ in self.levels]

    def made_of(self, parts: list[Part]) -> "Row":
        if self.name in _INTERCEPTS:
            return self
        numbers = tuple(part for part in parts if isinstance(part, Expr))
        return replace(
            self, numbers=numbers, levels=tuple(p for p in parts if isinstance(p, tuple))
        )


def r_terms(rows: list[Row], formula: str) -> list[Row]:
    """R joins a factor's name to its level, as in sexmale. Only the formula shows the join."""
    variables = sorted(_variables(formula), key=len, reverse=True)
    numbers = {row.name for row in rows} & set(variables)

    def part(text: str) -> Part:
        variable = next((v for v in variables if text.startswith(v)), None)
        if bracketed := re.match(r"(?:as\.)?factor\([^()]+\)", text):
            variable = bracketed[0]
        if text.startswith("poly(") or re.search(r"\.[LQ]$", text):
            return _polynomial(text)
        if variable is None or variable == text or variable in numbers:
            return _number(text)
        if "(" in variable and not re.match(r"(as\.)?factor\(|relevel\(|cut\(|I\(|`", variable):
            return column(text)  # one column of a matrix, such as a spline's
        return _factor_name(variable), text.removeprefix(variable)

    def parts(name: str) -> list[Part]:
        pieces: list[str] = []
        for piece in _outside_brackets(name, ":"):
            if pieces and piece[:1].isdigit():
                pieces[-1] += f":{piece}"  # a level like 12:30
            else:
                pieces.append(piece)
        return [part(piece) for piece in pieces]

    return [row.made_of(parts(row.name)) for row in rows]


def statsmodels_term(row: Row) -> Row:
    def part(text: str) -> Part:
        if re.search(r"\[[SHD]\.|\[mean\]|\)\.(Linear|Quadratic)", text):
            raise _contrasts(text)
        found = re.fullmatch(r"([^\[(]+|C\(.*\)|Q\(.*\)|I\(.*\))\[(?:T\.)?(.*)\]", text)
        return (_factor_name(found[1]), found[2]) if found else _number(text)

    return row.made_of([part(piece) for piece in _outside_brackets(row.name, ":")])


def stata_term(row: Row, heading: str) -> Row:
    """Under the heading foreign#c.mpg, a row's label is a level of foreign."""
    names = (heading or row.name).split("#")
    factors = [name for name in names if heading and not name.startswith("c.")]
    levels = (
        [row.name] if len(factors) == 1 else re.split("#" if "#" in row.name else " ", row.name)
    )
    if factors and len(levels) != len(factors):
        raise LessonError(f"The row {quoted(row.name)} does not fit under {quoted(heading)}.")
    parts: list[Part] = list(zip(factors, map(str.strip, levels), strict=False))
    for name in (name for name in names if name not in factors):
        indicator = re.fullmatch(r"(\d+)(?:bn)?\.(.+)", name)
        parts.append((indicator[2], indicator[1]) if indicator else column(name.removeprefix("c.")))
    return replace(row, name=f"{heading}[{row.name}]" if heading else row.name).made_of(parts)


def _number(text: str) -> Expr:
    """log(wt) is worked out from wt. For any other function, the user gives the term's value."""
    try:
        variable = read_variable(text)
    except LessonError:
        return column(text)
    return column(text) if re.search(r"\b(factor|poly|scale)\(", str(variable)) else variable


def _polynomial(text: str) -> Expr:
    found = re.fullmatch(r"poly\((.+), (?:degree = )?\d+, raw = T(?:RUE)?\)(\d*)", text)
    if not found:
        raise _contrasts(text)
    return _number(f"I(({found[1]})^{found[2] or 1})")


def _contrasts(text: str) -> LessonError:
    return LessonError(
        f"The table does not show how {quoted(text)} was coded, so it cannot be worked out for a "
        "new case. Refit with plain powers, such as I(x^2), and plain factors; or use the data."
    )


def _factor_name(text: str) -> str:
    found = re.fullmatch(r"(?:as\.factor|factor|relevel|C)\((?:factor\()?([\w.]+|`.+`)[,)].*", text)
    return (found[1] if found else text).strip("`")


def _variables(formula: str) -> set[str]:
    found, sums = set(), [formula]
    while sums:
        for piece in map(str.strip, _outside_brackets(sums.pop(), "+-*/:^")):
            if piece.startswith("("):
                sums.append(piece[1:-1])
            elif piece.strip(".0123456789"):
                found.add(piece)
    return found


def _outside_brackets(text: str, separators: str) -> list[str]:
    pieces, depth, quoting = [""], 0, False
    for character in text:
        quoting ^= character == "`"
        depth += 0 if quoting else (character in "([") - (character in ")]")
        if character in separators and depth == 0 and not quoting:
            pieces.append("")
        else:
            pieces[-1] += character
    return pieces
