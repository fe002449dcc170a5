"""A formula is judged by its exact value at three random designs, whose n, p and q all differ."""

import random
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache

import numpy as np

from mvlesson.practice import feedback
from mvlesson.practice.problem import Formula, Marked, Verdict
from mvlesson.practice.reading import Expression, formula
from mvlesson.practice.reading.arithmetic import Amount, Arithmetic, shape_of
from mvlesson.practice.reading.text import Mismatch, Unreadable

World = Mapping[str, Amount]

_SIZES = ((5, 2, 3), (6, 3, 2), (7, 2, 4))  # n, p, q
_ROOT_ERROR = Fraction(1, 10**40)  # only roots are inexact
_SUGGESTED = ("x0", "X", "Sigma", "sigma", "n", "xbar", "Sxx")


@cache
def _worlds(line: bool) -> tuple[World, ...]:
    return tuple((_line if line else _matrices)(random.Random(n), n, p, q) for n, p, q in _SIZES)


def _line(draw: random.Random, n: int, p: int, q: int) -> World:
    names = ("sigma", "s", "x0", "xbar", "Sxx")
    world = {name: Fraction(draw.randrange(101, 999), 97) for name in names}
    world |= {"n": Fraction(n), "m": Fraction(n + 6), "s2": world["s"] ** 2}
    return world | {"h0": 1 / world["n"] + (world["x0"] - world["xbar"]) ** 2 / world["Sxx"]}


def _matrices(draw: random.Random, n: int, p: int, q: int) -> World:
    def table(rows: int, columns: int) -> Amount:
        return np.array(
            [[Fraction(draw.randint(2, 40)) for _ in range(columns)] for _ in range(rows)]
        )

    X, Y, x0, L = table(n, p), table(n, q), table(1, p), table(q, q)
    inverse = Arithmetic({}).inverse(X.T @ X)
    B = inverse @ X.T @ Y
    E = (Y - X @ B).T @ (Y - X @ B)
    world = {"X": X, "Y": Y, "x0": x0, "B": B, "E": E, "S": E / (n - p), "Sigma": L @ L.T}
    world |= {"XtX": X.T @ X, "XtX_inv": inverse}
    world |= {"h0": (x0 @ inverse @ x0.T)[0, 0], "I": np.eye(q, dtype=object) * Fraction(1)}
    return world | {name: Fraction(k) for name, k in zip("npqm", (n, p, q, n + 6), strict=True)}


@cache
def _known(text: str, line: bool) -> tuple[Amount, ...]:
    """The values of a key or of a slip."""
    expression = formula(text, _worlds(line)[0])
    return tuple(expression.value(Arithmetic(world)) for world in _worlds(line))


def _equal(a: Amount, b: Amount) -> bool:
    return shape_of(a) == shape_of(b) and bool(np.all(abs(a - b) <= _ROOT_ERROR * abs(b)))


def _values(expression: Expression, worlds: list[World]) -> list[Amount] | Mismatch:
    try:
        return [expression.value(Arithmetic(world)) for world in worlds]
    except Mismatch as error:
        return error


def _conventions(asked: Formula, names: set[str]) -> Iterator[tuple[list[World], str]]:
    """Our notation, and then other books', each with its remark."""
    worlds = list(_worlds(asked.line))
    if asked.line and "m" not in formula(asked.key, worlds[0]).names:
        worlds = [{**world, "m": world["n"]} for world in worlds]
    yield worlds, ""
    if "x0" in names and not asked.line:
        remark = r" You wrote $x_0$ as a column; in this course it is a row."
        yield [{**world, "x0": world["x0"].T} for world in worlds], remark


def mark_formula(asked: Formula, typed: str) -> Marked:
    names = _worlds(asked.line)[0].keys() - {asked.defines}
    try:
        expression = formula(typed, names)
        tried = [
            (_values(expression, w), remark) for w, remark in _conventions(asked, expression.names)
        ]
    except Unreadable as error:
        said = feedback.unreadable(error, typed, [name for name in _SUGGESTED if name in names])
        return Marked(Verdict.UNREADABLE, said, at=error.at)
    read_as = expression.tex + expression.where
    found = [(values, remark) for values, remark in tried if not isinstance(values, Mismatch)]
    slips = [(mistake, slip) for mistake, ways in asked.slips.items() for slip in ways]
    for mistake, text in [(None, asked.key), *slips]:
        for values, remark in found:
            if all(map(_equal, values, _known(text, asked.line))):
                if mistake:
                    return Marked(Verdict.INCORRECT, feedback.named(mistake), mistake, read_as)
                return Marked(Verdict.CORRECT, "That is the right formula." + remark, None, read_as)
    return Marked(Verdict.INCORRECT, _why(asked, expression, [v for v, _ in found]), None, read_as)


def _why(asked: Formula, expression: Expression, found: list[list[Amount]]) -> str:
    key = _known(asked.key, asked.line)
    if not found:
        return (
            r"The sizes do not fit together. $X$ is $n$ by $p$, $x_0$ is $1$ by $p$ and "
            r"$\Sigma$ is $q$ by $q$; and a number cannot be added to a matrix."
        )
    if all(shape_of(values[0]) != shape_of(key[0]) for values in found):
        got, wanted = (_sized(values[0]) for values in (found[0], key))
        return f"The shape is wrong: this is {got}, and the answer is {wanted}."
    if expression.names & {"S", "s", "s2"} and formula(asked.key, _worlds(asked.line)[0]).names & {
        "Sigma",
        "sigma",
    }:
        true = r"$\sigma^2$" if asked.line else r"$\Sigma$"
        return f"This uses an estimate. The question asks for the true value, in terms of {true}."
    if asked.defines == "S" and "p" in expression.names:
        return "Check the divisor. Here $p$ counts every column of $X$, the intercept included."
    return "This is not equal to the right formula: the two differ when numbers are put in."


def _sized(value: Amount) -> str:
    """In letters, which the first design's sizes give away."""
    letters = dict(zip(_SIZES[0], "npq", strict=True)) | {1: "1"}
    rows, columns = (letters.get(size) for size in shape_of(value))
    if rows == columns == "1":
        return "one number"
    return f"a ${rows}$ by ${columns}$ matrix" if rows and columns else "a matrix of another size"
