"""The value of a parsed answer, in fractions. A matrix is a `Table` of them."""

import math
from collections.abc import Mapping, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

import sympy as sp
from lark import Token

from mvlesson.exact.elimination import cross, eliminate
from mvlesson.exact.values import Matrix, NoValue, Value, exponential, logarithm
from mvlesson.reading.grammar import signed_factors
from mvlesson.reading.layouts import LAYOUTS, Labelled, arrange, matrix_of, unlabelled
from mvlesson.reading.tables import Table, as_table
from mvlesson.reading.text import Mismatch, PastLimit, Unreadable

Amount = Any  # a Fraction, or a Table of them that is larger than 1 by 1

_OF_EACH_ENTRY = {"ln": logarithm, "exp": exponential}
LARGEST = 100  # Numbers lie between 10⁻¹⁰⁰ and 10¹⁰⁰ in size, or are 0.
_FIGURES = 60  # So many are kept of a root, or of a fraction that has grown too long.
_OPERATIONS = 40_000  # One answer may take so many operations on entries.
_POWER_COST = 200  # A root, a power or a logarithm counts as so many operations.
_LARGEST_IDENTITY = 12  # that diag(k) or eye(k) makes
_TOO_LARGE = f"Numbers here must lie between 1e-{LARGEST} and 1e{LARGEST} in size."


def amount(value: Value) -> Amount:
    """A sympy value in Python's fractions, which are much quicker. An irrational has 30 figures."""
    if value.is_Matrix:
        return _tidy(Table.of(value.tolist()).each(amount))
    if value.is_Rational:
        return Fraction(int(value.p), int(value.q))
    if value.is_Float:
        ratio = sp.Rational(value)
        return Fraction(Context(_FIGURES // 2).divide(int(ratio.p), int(ratio.q)))
    return Fraction(str(value.evalf(_FIGURES // 2)))


def exact(value: Amount) -> Value:
    """The reverse of `amount`: a sympy number or matrix."""
    if isinstance(value, Fraction):
        return sp.Rational(value.numerator, value.denominator)
    return Matrix(*value.shape, list(map(exact, value.flat)))


def shape_of(value: Amount) -> tuple[int, int]:
    return as_table(value).shape


def is_close(a: Amount, b: Amount, share: Fraction) -> bool:
    """Whether they have one shape, and each entry of a is within this share of b's."""
    if shape_of(a) != shape_of(b):
        return False
    pairs = zip(as_table(a).flat, as_table(b).flat, strict=True)
    return all(abs(u - v) <= share * abs(v) for u, v in pairs)


class Arithmetic:
    """The value of each rule of the grammar, from its parts' values. `grammar.fold` calls these."""

    def __init__(self, names: Mapping[str, Amount]) -> None:
        self.names, self.operations = dict(names), 0

    def number(self, token: Token) -> Fraction:
        if " " in token:  # It is a whole number and a fraction, as in 1 1/4.
            return sum(map(Fraction, token.split()), Fraction(0))
        exponent = token.lower().partition("e")[2]
        if len(token) > 2 * LARGEST or abs(int(exponent or 0)) > 3 * LARGEST:
            raise PastLimit(_TOO_LARGE, token.start_pos)
        return _bounded(Fraction(Decimal(token)))

    def name(self, token: Token) -> Amount:
        if token not in self.names:
            raise Unreadable("This symbol has no value yet.", token.start_pos)
        return self.names[token]

    def listed(self, rule: str, items: Sequence[Amount]) -> Amount:
        table = arrange(rule, items)
        self._spend(table.size)
        return table

    def cell(self, place: Token, value: Amount) -> Amount:
        if isinstance(value, Table):
            raise Unreadable("Each box or cell takes one number.", place.start_pos)
        return value

    def group(self, bracket: Token, inside: Amount) -> Amount:
        return inside

    def keyword(self, label: Token, value: Amount) -> Labelled:
        return Labelled(label.rstrip("= "), value)

    def around(self, centre: Amount, half: Amount) -> Amount:
        return self.listed("cells", [self.sum(centre, "-", half), self.sum(centre, "+", half)])

    def sign(self, sign: Token, value: Amount) -> Amount:
        return self._done(-value) if sign == "-" else value

    def percent(self, value: Amount) -> Amount:
        return self._done(value / 100)

    def transposed(self, value: Amount) -> Amount:
        return value.T if isinstance(value, Table) else value

    def fraction(self, top: Amount, bottom: Amount) -> Amount:
        return self.product(top, "/", bottom)

    def root(self, value: Amount) -> Amount:
        table = as_table(value)
        self._spend(_POWER_COST * table.size)
        return self._done(table.each(lambda entry: _power(entry, Fraction(1, 2))))

    def inverse(self, value: Amount) -> Amount:
        return self.raised(value, Fraction(-1))

    def sum(self, total: Amount, *rest: Any) -> Amount:
        """`rest` has signs and terms in turn."""
        for sign, term in zip(rest[::2], rest[1::2], strict=True):
            if shape_of(total) != shape_of(term):
                raise Mismatch(f"{_size(total).capitalize()} and {_size(term)} cannot be added.")
            total = self._done(total + term if sign == "+" else total - term)
        return total

    def product(self, *items: Any) -> Amount:
        """`items` are the factors, with a sign before each that was typed with one.

        A run of matrices that makes a 1 by 1 matrix is a number, wherever it stands. So in
        Σ x₀(XᵀX)⁻¹x₀ᵀ, Σ waits while the three after it are multiplied.
        """
        scale = Fraction(1)  # the product of the numbers
        waiting: list[Table] = []  # the matrices, none of which can multiply the next
        for sign, factor in signed_factors(items):
            if sign == "/":
                if isinstance(factor, Table):
                    raise Mismatch("Nothing can be divided by a matrix. Use its inverse.")
                factor = _power(factor, Fraction(-1))
            factor = self._with_those_before(waiting, sign, factor)
            if isinstance(factor, Table):
                waiting.append(factor)
            else:
                scale = _bounded(scale * factor)
        if len(waiting) > 1:
            raise Mismatch(f"{_size(waiting[0]).capitalize()} cannot multiply {_size(waiting[1])}.")
        return self._done(waiting[0] * scale) if waiting else scale

    def _with_those_before(self, waiting: list[Table], sign: str, factor: Amount) -> Amount:
        """The factor times as many of the last waiting matrices as fit, which leave the list."""
        while waiting and isinstance(factor, Table):
            left = waiting[-1]
            if sign == "@" and factor.shape == (1, left.shape[1]):
                factor = factor.T  # R and numpy turn a vector to fit.
            if sign == "⊗":
                self._spend(left.size * factor.size)
                factor = self._done(left.kronecker(factor))
            elif left.shape[1] == factor.shape[0]:
                self._spend(left.size * factor.shape[1])
                factor = self._done(left @ factor)
            else:
                break
            waiting.pop()
            sign = ""
        return factor

    def raised(self, base: Amount, exponent: Amount) -> Amount:
        if isinstance(exponent, Table):
            raise Mismatch("A power must be a number.")
        if isinstance(base, Fraction):
            self._spend(_POWER_COST)
            return _power(base, exponent)
        if base.shape[0] != base.shape[1] or exponent not in (-1, 1, 2):
            raise Mismatch(f"{_size(base).capitalize()} cannot be raised to this power.")
        if exponent == 1:
            return self.product(base)
        if exponent == 2:
            return self.product(base, base)
        # `eliminate` needs a symmetric matrix, so A⁻¹ is found as (AᵀA)⁻¹Aᵀ.
        self._spend(base.size**2)
        A = exact(base)
        AtA = eliminate(cross(A, A))
        if AtA.dependent:
            raise Mismatch("This matrix has no inverse.")
        return self._done(amount(AtA.inverse * A.T))

    def call(self, word: Token, bracket: Token, *arguments: Any) -> Amount:
        """A function of R, numpy, MATLAB or a spreadsheet."""
        if word in LAYOUTS:
            return self._done(matrix_of(word, arguments))
        values = [unlabelled(argument) for argument in arguments]
        match str(word), values:
            case "ln" | "exp", [A]:
                return self._of_each_entry(word, A)
            case "solve", [A]:
                return self.inverse(A)
            case "solve", [A, B]:
                return self.product(self.inverse(A), "@", B)
            case "crossprod", [A]:
                return self.product(self.transposed(A), "@", A)
            case "crossprod", [A, B]:
                return self.product(self.transposed(A), "@", B)
            case "dot" | "matmul" | "mmult", [A, B]:
                return self.product(A, "@", B)
            case "fraction" | "rational", [top, bottom]:
                return self.fraction(top, bottom)
            case "diag" | "eye", [size] if size in range(1, _LARGEST_IDENTITY + 1):
                return self._done(Table.identity(int(size)))
            case "diag", _ if (diagonal := self._diag(values)) is not None:
                return diagonal
        raise Unreadable("This function cannot take these arguments.", word.start_pos)

    def _diag(self, values: list[Amount]) -> Amount | None:
        """As in R, a list gives a diagonal matrix, and one matrix gives its diagonal."""
        table = self.listed("cells", values)
        if 1 in table.shape:
            self._spend(table.size**2)
            return self._done(Table.diagonal(table.flat))
        if len(values) > 1:
            return None
        diagonal = [table.rows[k][k] for k in range(min(table.shape))]
        return self._done(Table.of([diagonal]))

    def _of_each_entry(self, word: Token, value: Amount) -> Amount:
        table, function = as_table(value), _OF_EACH_ENTRY[word]
        self._spend(_POWER_COST * table.size)
        try:
            return self._done(table.each(lambda entry: amount(function(exact(entry)))))
        except NoValue as why:
            raise Unreadable(str(why), word.start_pos) from None

    def _done(self, value: Amount) -> Amount:
        """The result of an operation, once it is counted and checked against the limits."""
        if isinstance(value, Fraction):
            return _bounded(value)
        self._spend(value.size)
        return _tidy(value.each(_bounded))

    def _spend(self, operations: int) -> None:
        self.operations += operations
        if self.operations > _OPERATIONS:
            raise PastLimit("This is too much arithmetic for one answer. Work some of it out.")


def _tidy(table: Table) -> Amount:
    """A 1 by 1 table is its number."""
    return table.rows[0][0] if table.size == 1 else table


def _size(value: Amount) -> str:
    if isinstance(value, Table):
        rows, columns = value.shape
        return f"a {rows} by {columns} matrix"
    return "a number"


def _bounded(number: Fraction) -> Fraction:
    """The number, rounded if its digits have grown too many. One of too great a size is refused."""
    top, bottom = abs(number.numerator), number.denominator
    # A decimal digit takes between 3 and 4 bits. So the first test is a quick one that most pass.
    if top.bit_length() + bottom.bit_length() < 3 * LARGEST:
        return number
    if abs(math.log10(top) - math.log10(bottom)) > LARGEST:
        raise PastLimit(_TOO_LARGE)
    if bottom.bit_length() < 4 * LARGEST:
        return number
    return Fraction(Context(prec=_FIGURES).divide(number.numerator, bottom))


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    """Exact for a small whole exponent and for a rational square root, and otherwise rounded."""
    if base == 0 and exponent <= 0:
        raise Unreadable("This divides by zero.")
    if base < 0 and exponent.denominator > 1:
        raise Unreadable("This takes the root of a negative number.")
    if base == 0:
        return base
    if abs(exponent) > 1000 or abs(exponent * math.log10(abs(base))) > LARGEST:
        raise PastLimit(_TOO_LARGE)
    if exponent.denominator == 1 and abs(exponent) < 20:
        return _bounded(base**exponent.numerator)
    context = Context(prec=_FIGURES)
    if exponent == Fraction(1, 2):  # √(a/b) = √(ab)/b
        root = context.sqrt(base.numerator * base.denominator)
        return _bounded(Fraction(root) / base.denominator)
    decimals = (context.divide(x.numerator, x.denominator) for x in (base, exponent))
    return _bounded(Fraction(context.power(*decimals)))
