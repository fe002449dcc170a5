"""Exact values as TeX, in the form that a student would write."""

from decimal import Context, Decimal

from mvlesson.exact.values import Value

DIGITS = 6  # significant figures of a value that must be rounded


def tex(value: Value) -> str:
    """A short decimal or a small fraction where there is one; otherwise rounded."""
    if not value.is_Matrix:
        return _short(value) or _decimal(Context(prec=DIGITS).plus(Decimal(str(value.evalf(30)))))
    if value.shape == (1, 1):
        return tex(value[0])
    rows = [" & ".join(map(tex, line)) for line in value.tolist()]
    gap = r" \\[2pt] " if any("frac" in line for line in rows) else r" \\ "
    return r"\begin{pmatrix}" + gap.join(rows) + r"\end{pmatrix}"


def shown_exactly(value: Value) -> bool:
    return all(_short(entry) for entry in (value if value.is_Matrix else [value]))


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


def _short(number: Value) -> str | None:
    if not number.is_Rational:
        return None
    context = Context(prec=10)
    decimal = context.divide(int(number.p), int(number.q))
    if decimal.as_integer_ratio() == (number.p, number.q):
        return _decimal(decimal)
    if number.q < 1000 and abs(number.p) < 10_000:
        return rf"{'-' if number < 0 else ''}\frac{{{abs(number.p)}}}{{{number.q}}}"
    return None


def _decimal(number: Decimal) -> str:
    if -7 < number.adjusted() < 10:
        return f"{number:f}"
    mantissa, exponent = f"{number.normalize():e}".split("e")
    return rf"{mantissa}\times 10^{{{int(exponent)}}}"
