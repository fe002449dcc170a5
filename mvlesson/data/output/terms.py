"""What the rows' names mean in R, statsmodels and Stata: the numbers and levels they multiply.

A name that is not fully understood raises a LessonError, and the reader gives each row a box.
"""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mvlesson.data.formulas.expressions import Expr, column, power
from mvlesson.data.formulas.formula import RightSide
from mvlesson.data.formulas.variables import Reader, parse, read_variable, refusing_nonsense
from mvlesson.data.output.printout import BASE, Term
from mvlesson.errors import LessonError
from mvlesson.output import Summary
from mvlesson.output.figures import printed

Part = Expr | tuple[str, str]  # a number, or a factor and one of its levels
_NEED_THE_DATA = ("factor", "poly", "raw", "scale")  # one case alone does not give their values


def interpreted(
    program: str, rows: Sequence[Term], side: RightSide | None
) -> tuple[list[Term], dict[str, tuple[str, ...]]]:
    """Returns the rows with their numbers and levels, and the predictors that a case must give."""
    meant = []
    for row in rows:
        if row.is_intercept:
            # statsmodels says "const" when it was given an array, whose names may be anything.
            _require(row.name != "const")
            meant.append(row)
        elif program == "Stata":
            meant.append(_made_of(row, _stata(row.label, row.heading)))
        elif side:
            meant.append(_made_of(row, _r(row.name, side)))
        else:
            _require(program == "statsmodels")
            meant.append(_made_of(row, _statsmodels(row.name)))
    return meant, _predictors(meant)


def right_side(flat: str) -> RightSide | None:
    """Returns the right side of the formula in R's Call, or None if it cannot be read."""
    end = r", (?!raw|degree)[\w.]+ = |\) (?:Weighted )?(?:Resid|Coef|ALL)"
    if found := re.search(rf"formula = [^~]{{1,200}}~ (.{{1,5000}}?)(?:{end})", flat):
        with suppress(LessonError), refusing_nonsense(found[1], ()):
            return RightSide(found[1], parse(found[1], "sum"), Reader((), strict=False), ())
    return None


def may_be_no_factor(rows: list[Term], summary: Summary) -> bool:
    """Returns whether rows that R names like a factor's levels may be something else.

    R names sum contrasts (g1, g2) and a matrix's columns (Xa, Xb) in the same way. A variable
    from outside the data may be a matrix. No column of 0s and 1s has an SE below s/√n, or twice
    that beside an intercept.
    """
    if "contrasts = " in summary.text:
        return True
    least_se = 0.0
    if summary.s_bounds and summary.n and "weights = " not in summary.text:
        least_se = summary.s_bounds[0] / math.sqrt(summary.n)
    if any(row.is_intercept for row in rows):
        least_se *= 2

    for factor in {factor for row in rows for factor, _ in row.levels}:
        own = [row for row in rows if factor in dict(row.levels)]
        levels = {dict(row.levels)[factor] for row in own}
        is_numbered = levels == {str(k) for k in range(1, len(levels) + 1)}
        is_from_data = "data = " in summary.text or re.search(r"\$|factor\(", own[0].name)
        ses = [printed(row.se) for row in own if not row.numbers]
        is_too_precise = any(se and se[1] < least_se for se in ses)
        if is_numbered or is_too_precise or not is_from_data:
            return True
    return False


def _made_of(row: Term, parts: Sequence[Part]) -> Term:
    numbers = tuple(part for part in parts if isinstance(part, Expr))
    levels = tuple(part for part in parts if not isinstance(part, Expr))
    for number in numbers:
        _require(all(piece.op not in _NEED_THE_DATA for piece in number.walk()))
    return replace(row, numbers=numbers, levels=levels)


def _r(name: str, side: RightSide) -> list[Part]:
    """R joins a factor's name to its level, as in sexmale. Only the formula shows the join.

    Of the terms that fit the name, the one that leaves the least over as levels is taken.
    """
    level = r"([^:]*(?::\d[^:]*)*)"  # a level may have a colon in it, as 12:30 has
    fits = []
    for term in map(sorted, side.terms):
        if not name.startswith(side.spellings[term[0]]):
            continue  # this saves compiling a pattern for every term
        pattern = ":".join(re.escape(side.spellings[i]) + level for i in term)
        if found := re.fullmatch(pattern, name):
            left_over = len("".join(found.groups()))
            fits.append((left_over, term, found.groups()))
    _require(fits)
    _, term, endings = min(fits)

    parts: list[Part] = []
    for i, ending in zip(term, endings, strict=True):
        variable = side.variables[i]
        if variable.op == "raw" and re.fullmatch(r"\d{,2}", ending):
            parts.append(power(variable.args[0], int(ending or 1)))
        elif ending:
            is_another_contrast = ending[0] in ".[^"  # such as .L, ^4 or [S.a]
            _require(variable.op in ("column", "factor") and not is_another_contrast)
            parts.append((variable.value, ending))
        else:
            parts.append(variable)
    return parts


def _statsmodels(name: str) -> list[Part]:
    """In Python, ^ is no power, X[0] is a matrix's column, and km/h is only a name."""
    factor = r"C\((\w+)(?:, Treatment(?:\([^()]*\))?)?\)\[(?:T\.)?|(\w+)\[(?:T\.|(?!\d))"
    colon_outside_brackets = r":(?![^\[(]*[\])])"
    parts: list[Part] = []
    for piece in re.split(colon_outside_brackets, name):
        if found := re.fullmatch(rf"(?:{factor})(.*)\]", piece):
            parts.append((found[1] or found[2], found[3]))
        else:
            _require(re.fullmatch(r"[\w.]+(\([^^]*\))?", piece))
            parts.append(read_variable(piece))
    return parts


def _stata(label: str, heading: str) -> list[Part]:
    """Under the heading foreign#c.mpg, a label is a level of foreign. But L1. is a lag."""
    names = (heading or label).split("#")
    factors = [name for name in names if heading and not name.startswith("c.")]
    if len(factors) == 1:
        levels = [label]
    elif "#" in label:
        levels = label.split("#")
    else:
        levels = label.split(" ")
    if heading:
        _require(len(levels) == len(factors))
    _require(not any(re.fullmatch(r"(--|([LFDS]\d*)+)\.", level) for level in levels))

    parts: list[Part] = list(zip(factors, map(str.strip, levels), strict=False))
    for name in names:
        if name in factors:
            continue
        name = name.removeprefix("c.")
        if indicator := re.fullmatch(r"(\d+)(?:bn)?\.(\w+)", name):
            parts.append((indicator[2], indicator[1]))
        else:
            _require(re.fullmatch(r"\w+", name))  # a name cut to a~b may be one of several
            parts.append(column(name))
    return parts


class _Shape(NamedTuple):
    """What the rows of one of the formula's terms share."""

    numbers: frozenset[Expr]
    factors: frozenset[str]


def _predictors(rows: Sequence[Term]) -> dict[str, tuple[str, ...]]:
    """Returns each predictor's levels, of which a number has none."""
    predictors: dict[str, tuple[str, ...]] = {}
    numeric = set()
    for row in rows:
        names = [name for number in row.numbers for name in number.columns]
        numeric.update(names)
        if row.estimate:
            predictors |= dict.fromkeys(names, ())
        for factor, _ in row.levels:
            if factor not in predictors:
                predictors[factor] = _levels(factor, rows)
    _require(not any(factor in numeric for row in rows for factor, _ in row.levels))
    return predictors


def _levels(factor: str, rows: Sequence[Term]) -> tuple[str, ...]:
    """Returns a factor's levels. The first is its base level, whether that is printed or not."""
    shapes = [_Shape(frozenset(row.numbers), frozenset(dict(row.levels))) for row in rows]
    shapes = list(dict.fromkeys(shapes))
    drops_a_level = [
        _drops_a_level(factor, shape, shapes) for shape in shapes if factor in shape.factors
    ]
    own = [row for row in rows if factor in dict(row.levels)]
    levels = [dict(row.levels)[factor] for row in own]
    base = next((row for row in own if row.is_base and len(row.levels) == 1), None)
    if base:
        levels.insert(0, dict(base.levels)[factor])
    elif all(drops_a_level):
        levels.insert(0, BASE)
    return tuple(dict.fromkeys(levels))


def _drops_a_level(factor: str, shape: _Shape, shapes: list[_Shape]) -> bool:
    """A term has no row for a factor's base level if the term without the factor is also fitted."""
    rest = _Shape(shape.numbers, shape.factors - {factor})
    wider = []
    for earlier in shapes[: shapes.index(shape)]:
        holds_rest = rest.numbers <= earlier.numbers and rest.factors <= earlier.factors
        if holds_rest and factor not in earlier.factors:
            wider.append(earlier)
    if rest in shapes or any(earlier.numbers == rest.numbers for earlier in wider):
        return True
    _require(not wider)  # R and statsmodels code such a term differently
    return False


def _require(understood: object) -> None:
    if not understood:
        raise LessonError("The names of the rows are not fully understood.")
