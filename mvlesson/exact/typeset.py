"""Exact values as TeX or as plain text, in the form that a student would write."""

import re
from collections.abc import Iterable
from decimal import Context, Decimal

from mvlesson.exact.values import Value, flat

DIGITS = 6  # significant figures of a value that must be rounded


def tex(value: Value) -> str:
    """TeX for a value, exactly in short decimals or else in small fractions, or else rounded.

    All the entries of a matrix take the same form.
    """
    cells = _exactly(flat(value))
    return _laid_out(cells, value) if cells else decimals(value)


def decimals(value: Value) -> str:
    """TeX for a value in decimals, which are rounded where they must be."""
    cells = [_terminating(entry) or _decimal(_rounded(entry)) for entry in flat(value)]
    return _laid_out(cells, value)


def with_decimals(value: Value) -> str:
    """TeX for a value, and after any fractions the decimals that a calculator would give."""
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
    """TeX in round brackets, which grow if it is tall."""
    is_tall = any(command in text for command in (r"\frac", r"\begin", r"\sum", r"\sqrt"))
    return rf"\left({text}\right)" if is_tall else f"({text})"


def product_sign(left: str, right: str, numbers: bool) -> str:
    """The TeX that goes between two factors. `numbers` says that they are values, not symbols."""
    if right.startswith(r"\begin"):
        return r" \allowbreak "  # A matrix needs no sign before it, only a place to break the line.
    if left.endswith(r"\top"):
        return " "
    ends_with_number = re.search(r"(?<![_^])\d$", left)
    looks_mixed = ends_with_number and right.startswith(r"\frac")  # 2 × ⅓ must not look like 2⅓.
    if right[0].isdigit() or looks_mixed:
        return r" \times "
    if numbers and not right.startswith(r"\sqrt"):
        return r" \times "
    return r"\,"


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
    """Whether `tex` gives it with no rounding."""
    return _exactly(flat(value)) is not None


def signed_sum(terms: list[Value]) -> str:
    """TeX for the sum of the terms in their own order, as in 0.25 − 0.1 + 0.4."""
    text = tex(terms[0])
    for term in terms[1:]:
        sign = "-" if term < 0 else "+"
        text += f" {sign} {tex(abs(term))}"
    return text


def _exactly(entries: list[Value]) -> list[str] | None:
    """Each entry's exact TeX, in the first form that suits them all. None if no form does."""
    if not all(entry.is_Rational for entry in entries):
        return None
    for form in (_terminating, _fraction):
        cells = [form(entry) for entry in entries]
        if all(cells):
            return cells
    return None


def _terminating(number: Value) -> str:
    """Its TeX as a short decimal, or "" if it is not one."""
    decimal = _short_decimal(number)
    return "" if decimal is None else _decimal(decimal)


def _fraction(number: Value) -> str:
    """Its TeX as a whole number or a small fraction, or "" if it is neither."""
    if number.q == 1:
        return _terminating(number)
    if not _is_small(number):
        return ""
    sign = "-" if number < 0 else ""
    return rf"{sign}\frac{{{abs(number.p)}}}{{{number.q}}}"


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
    """Its TeX, with a power of ten if it is very large or very small."""
    if -7 < number.adjusted() < 10:
        return f"{number:f}"
    mantissa, exponent = f"{number.normalize():e}".split("e")
    return rf"{mantissa}\times 10^{{{int(exponent)}}}"
