"""What the rows' names mean in R, statsmodels and Stata: the numbers and levels they multiply.

A name that is not fully understood raises a LessonError.
"""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from mvlesson.data.formulas.expressions import Expr, column, power
from mvlesson.data.formulas.formula import RightSide
from mvlesson.data.formulas.variables import Reader, parse, read_variable, refusing_nonsense
from mvlesson.data.output.coefficients import Block
from mvlesson.data.output.printout import BASE, Bounds, Coefficient, printed
from mvlesson.errors import LessonError

Part = Expr | tuple[str, str]  # a number, or a factor and one of its levels


def interpreted(
    program: str, rows: Sequence[Coefficient], block: Block, side: RightSide | None
) -> tuple[list[Coefficient], dict[str, tuple[str, ...]]]:
    """The rows with their numbers and levels, and the predictors that a case must give."""
    meant = []
    for row, source in zip(rows, block.rows, strict=True):
        if row.is_intercept:
            _require(row.name != "const")  # statsmodels was given an array, with any names
            meant.append(row)
        elif program == "Stata":
            meant.append(_made_of(row, _stata(source.label, source.heading)))
        else:
            _require(side or program == "statsmodels")
            meant.append(_made_of(row, _r(row.name, side) if side else _statsmodels(row.name)))
    return meant, _predictors(meant)


def right_side(flat: str) -> RightSide | None:
    """Of the formula in R's Call, if it is one that we can read."""
    end = r", (?!raw|degree)[\w.]+ = |\) (?:Weighted )?(?:Resid|Coef|ALL)"
    if found := re.search(rf"formula = [^~]{{1,200}}~ (.{{1,5000}}?)(?:{end})", flat):
        with suppress(LessonError), refusing_nonsense(found[1], ()):
            return RightSide(found[1], parse(found[1], "sum"), Reader((), strict=False), ())
    return None


def may_be_no_factor(rows: list[Coefficient], flat: str, n: int | None, s: Bounds | None) -> bool:
    """R names a factor's rows as it does sum contrasts (g1, g2) and a matrix's columns (Xa, Xb).

    A variable from outside the data may be a matrix. No column of 0s and 1s has an SE below s/√n,
    or twice that beside an intercept.
    """
    least = s[0] / math.sqrt(n) if s and n and "weights = " not in flat else 0
    least *= 1 + any(row.is_intercept for row in rows)
    for factor in {factor for row in rows for factor, _ in row.levels}:
        own = [row for row in rows if factor in dict(row.levels)]
        endings = {dict(row.levels)[factor] for row in own}
        if (
            endings == {str(k + 1) for k in range(len(endings))}
            or not ("data = " in flat or re.search(r"\$|factor\(", own[0].name))
            or any(se[1] < least for row in own if not row.numbers and (se := printed(row.se)))
        ):
            return True
    return "contrasts = " in flat


def _made_of(row: Coefficient, parts: Sequence[Part]) -> Coefficient:
    numbers = tuple(part for part in parts if isinstance(part, Expr))
    _require(not any(e.op in ("factor", "poly", "raw", "scale") for n in numbers for e in n.walk()))
    return replace(row, numbers=numbers, levels=tuple(p for p in parts if isinstance(p, tuple)))


def _r(name: str, side: RightSide) -> list[Part]:
    """R joins a factor's name to its level, as in sexmale. Only the formula shows the join."""
    level, readings = r"([^:]*(?::\d[^:]*)*)", []  # which may be 12:30
    for term in (sorted(term) for term in side.terms if name.startswith(side.spellings[min(term)])):
        if found := re.fullmatch(
            ":".join(re.escape(side.spellings[i]) + level for i in term), name
        ):
            readings.append((len("".join(found.groups())), term, found.groups()))
    _require(readings)
    parts: list[Part] = []
    for i, ending in zip(*min(readings)[1:], strict=True):
        v = side.variables[i]
        if v.op == "raw" and re.fullmatch(r"\d{,2}", ending):
            parts.append(power(v.args[0], int(ending or 1)))
        else:  # .L and [S.a] are other contrasts
            _require(not ending or v.op in ("column", "factor") and ending[0] not in ".[^")
            parts.append((v.value, ending) if ending else v)
    return parts


def _statsmodels(name: str) -> list[Part]:
    """Python's ^ is no power, X[0] is a matrix's column, and km/h is only a name."""
    parts: list[Part] = []
    for piece in re.split(r":(?![^\[(]*[\])])", name):
        factor = r"C\((\w+)(?:, Treatment(?:\([^()]*\))?)?\)\[(?:T\.)?|(\w+)\[(?:T\.|(?!\d))"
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
    levels = [label] if len(factors) == 1 else re.split("#" if "#" in label else " ", label)
    _require(not heading or len(levels) == len(factors))
    _require(not any(re.fullmatch(r"(--|([LFDS]\d*)+)\.", level) for level in levels))
    parts: list[Part] = list(zip(factors, map(str.strip, levels), strict=False))
    for name in (name.removeprefix("c.") for name in names if name not in factors):
        indicator = re.fullmatch(r"(\d+)(?:bn)?\.(\w+)", name)
        _require(indicator or re.fullmatch(r"\w+", name))  # a~b is one of several long names
        parts.append((indicator[2], indicator[1]) if indicator else column(name))
    return parts


def _predictors(rows: Sequence[Coefficient]) -> dict[str, tuple[str, ...]]:
    """A factor has an unnamed base level if, in each of its terms, other rows stand for it."""
    terms = list(dict.fromkeys((frozenset(r.numbers), frozenset(dict(r.levels))) for r in rows))

    def is_reduced(factor: str, i: int) -> bool:
        numbers, rest = terms[i][0], terms[i][1] - {factor}
        wider = [n for n, f in terms[:i] if numbers <= n and rest <= f and factor not in f]
        is_spanned = (numbers, rest) in terms or numbers in wider
        _require(is_spanned or not wider)  # where the programs differ
        return is_spanned

    def levels(factor: str) -> tuple[str, ...]:
        own = [(dict(r.levels)[factor], r) for r in rows if factor in dict(r.levels)]
        named = [level for level, row in own if row.se == BASE and len(row.levels) == 1]
        reduced = [is_reduced(factor, i) for i, term in enumerate(terms) if factor in term[1]]
        return tuple(dict.fromkeys((named[:1] or [BASE] * all(reduced)) + [v for v, _ in own]))

    predictors: dict[str, tuple[str, ...]] = {}
    for row in rows:
        predictors |= {c: () for number in row.numbers for c in number.columns if row.estimate}
        predictors |= {f: levels(f) for f, _ in row.levels if f not in predictors}
    numbers = {c for row in rows for number in row.numbers for c in number.columns}
    _require(not any(factor in numbers for row in rows for factor, _ in row.levels))
    return predictors


def _require(understood: object) -> None:
    if not understood:
        raise LessonError("The names of the rows are not fully understood.")
