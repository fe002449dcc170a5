"""Exact values as TeX, in the form that a student would write."""

from decimal import Context, Decimal

from mvlesson.exact.values import Value

DIGITS = 6  # significant figures of a value that must be rounded


def tex(value: Value) -> str:
    """Short decimals or small fractions where there are some, but never both; otherwise rounded."""
    entries = _entries(value)
    cells = _exactly(entries) or [_terminating(entry) or _rounded(entry) for entry in entries]
    if len(cells) == 1:
        return cells[0]
    rows = [" & ".join(cells[k : k + value.cols]) for k in range(0, len(cells), value.cols)]
    gap = r" \\[2pt] " if any("frac" in line for line in rows) else r" \\ "
    return r"\begin{pmatrix}" + gap.join(rows) + r"\end{pmatrix}"


def shown_exactly(value: Value) -> bool:
    return _exactly(_entries(value)) is not None


def factor(value: Value, *, powered: bool = False) -> str:
    """The value, in brackets where a sign, a fraction or a power would otherwise mislead."""
    text = tex(value)
    if text.startswith(r"\begin"):
        return text
    if text.startswith("-") or r"\times" in text or (powered and "frac" in text):
        return rf"\left({text}\right)"
    return text


def signed_sum(terms: list[Value]) -> str:
    """The terms in their own order, as in 0.25 − 0.1 + 0.4."""
    rest = (f" {'-' if term < 0 else '+'} {tex(abs(term))}" for term in terms[1:])
    return tex(terms[0]) + "".join(rest)


def _entries(value: Value) -> list[Value]:
    return list(value) if value.is_Matrix else [value]


def _exactly(entries: list[Value]) -> list[str] | None:
    """Every entry in the first form that suits them all."""
    if all(entry.is_Rational for entry in entries):
        for form in (_terminating, _fraction):
            if all(cells := [form(entry) for entry in entries]):
                return cells
    return None


def _terminating(number: Value) -> str:
    if not number.is_Rational:
        return ""
    decimal = Context(prec=10).divide(int(number.p), int(number.q))
    return _decimal(decimal) if decimal.as_integer_ratio() == (number.p, number.q) else ""


def _fraction(number: Value) -> str:
    if number.q == 1:
        return _terminating(number)
    small = number.q < 1000 and abs(number.p) < 10_000
    return rf"{'-' if number < 0 else ''}\frac{{{abs(number.p)}}}{{{number.q}}}" if small else ""


def _rounded(number: Value) -> str:
    return _decimal(Context(prec=DIGITS).plus(Decimal(str(number.evalf(30)))))


def _decimal(number: Decimal) -> str:
    if -7 < number.adjusted() < 10:
        return f"{number:f}"
    mantissa, exponent = f"{number.normalize():e}".split("e")
    return rf"{mantissa}\times 10^{{{int(exponent)}}}"
