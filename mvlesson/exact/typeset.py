"""Exact values as TeX or as plain text, in the form that a student would write."""

import re
from collections.abc import Iterable
from decimal import Context, Decimal

from mvlesson.exact.values import Value, flat

DIGITS = 6  # significant figures of a value that must be rounded


def tex(value: Value) -> str:
    """Short decimals or small fractions where there are some, but never both; otherwise rounded."""
    cells = _exactly(flat(value))
    return _laid_out(cells, value) if cells else decimals(value)


def decimals(value: Value) -> str:
    """As `tex`, with no fractions."""
    cells = [_terminating(entry) or _decimal(_rounded(entry)) for entry in flat(value)]
    return _laid_out(cells, value)


def with_decimals(value: Value) -> str:
    """Fractions are exact, and decimals are what a calculator and the back of the book have."""
    exact, rounded = tex(value), decimals(value)
    return exact if exact == rounded else rf"{exact} \approx {rounded}"


def _laid_out(cells: list[str], value: Value) -> str:
    if len(cells) == 1:
        return cells[0]
    return pmatrix(cells[k : k + value.cols] for k in range(0, len(cells), value.cols))


def pmatrix(cells: Iterable[Iterable[str]]) -> str:
    """Rows of TeX in round brackets, set further apart if there are fractions."""
    rows = [" & ".join(line) for line in cells]
    gap = r" \\[2pt] " if any("frac" in line for line in rows) else r" \\ "
    return r"\begin{pmatrix}" + gap.join(rows) + r"\end{pmatrix}"


def bracketed(text: str) -> str:
    is_tall = any(command in text for command in (r"\frac", r"\begin", r"\sum", r"\sqrt"))
    return rf"\left({text}\right)" if is_tall else f"({text})"


def product_sign(left: str, right: str, numbers: bool) -> str:
    """A matrix needs no multiplication sign before it, only a place to break; a number does."""
    if right.startswith(r"\begin"):
        return r" \allowbreak "
    if left.endswith(r"\top"):
        return " "
    is_mixed = re.search(r"(?<![_^])\d$", left) and right.startswith(r"\frac")  # 2 × ⅓ is not 2⅓
    is_needed = right[0].isdigit() or is_mixed or (numbers and not right.startswith(r"\sqrt"))
    return r" \times " if is_needed else r"\,"


def plain(value: Value) -> str:
    """A value as it can be typed: exact where that is short, and otherwise rounded."""
    if value.is_Matrix:
        rows = [", ".join(map(plain, line)) for line in value.tolist()]
        if len(rows) > 1:
            return f"[{'; '.join(rows)}]"
        return f"({rows[0]})" if value.cols > 1 else rows[0]
    if (decimal := _short_decimal(value)) is not None:
        return f"{decimal:f}"
    return str(value) if value.is_Rational and _is_small(value) else f"{_rounded(value):f}"


def shown_exactly(value: Value) -> bool:
    return _exactly(flat(value)) is not None


def signed_sum(terms: list[Value]) -> str:
    """The terms in their own order, as in 0.25 − 0.1 + 0.4."""
    rest = (f" {'-' if term < 0 else '+'} {tex(abs(term))}" for term in terms[1:])
    return tex(terms[0]) + "".join(rest)


def _exactly(entries: list[Value]) -> list[str] | None:
    """Every entry in the first form that suits them all."""
    if all(entry.is_Rational for entry in entries):
        for form in (_terminating, _fraction):
            if all(cells := [form(entry) for entry in entries]):
                return cells
    return None


def _terminating(number: Value) -> str:
    decimal = _short_decimal(number)
    return "" if decimal is None else _decimal(decimal)


def _fraction(number: Value) -> str:
    if number.q == 1:
        return _terminating(number)
    sign = "-" if number < 0 else ""
    return rf"{sign}\frac{{{abs(number.p)}}}{{{number.q}}}" if _is_small(number) else ""


def _is_small(fraction: Value) -> bool:
    return fraction.q < 1000 and abs(fraction.p) < 10_000


def _short_decimal(number: Value) -> Decimal | None:
    """The number exactly, if ten figures can hold it."""
    if not number.is_Rational:
        return None
    decimal = Context(prec=10).divide(int(number.p), int(number.q))
    return decimal if decimal.as_integer_ratio() == (number.p, number.q) else None


def _rounded(number: Value) -> Decimal:
    return Context(prec=DIGITS).plus(Decimal(str(number.evalf(30))))


def _decimal(number: Decimal) -> str:
    if -7 < number.adjusted() < 10:
        return f"{number:f}"
    mantissa, exponent = f"{number.normalize():e}".split("e")
    return rf"{mantissa}\times 10^{{{int(exponent)}}}"
