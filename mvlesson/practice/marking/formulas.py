"""A formula is judged by its exact value at three random designs, whose n, p and q all differ."""

import random
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from mvlesson.mistakes import within
from mvlesson.practice.marking import feedback
from mvlesson.practice.problem import Formula, Marked, Verdict
from mvlesson.reading import Expression, formula
from mvlesson.reading.arithmetic import Amount, Arithmetic, is_close, shape_of
from mvlesson.reading.tables import Table, as_table
from mvlesson.reading.text import Mismatch, Unreadable

Symbols = Mapping[str, Amount]  # the value of each, at one design

_SIZES = ((5, 2, 3), (6, 3, 2), (7, 2, 4))  # n, p, q
_ROOT_ERROR = Fraction(1, 10**40)  # Two values may differ by this share, as roots are inexact.
_SUGGESTED = ("x0", "X", "Sigma", "E", "sigma", "n", "p", "xbar", "Sxx")


class WrongFormula(NamedTuple):
    """An earlier part whose formula was wrong."""

    asked: Formula
    typed: str
    mistake: str | None


@cache
def _designs(line: bool) -> tuple[Symbols, ...]:
    """The three designs, in a straight line's symbols or in matrices. They never change."""
    if line:
        return tuple(_line(random.Random(n), n) for n, _, _ in _SIZES)
    return tuple(_matrices(random.Random(n), n, p, q) for n, p, q in _SIZES)


def _line(draw: random.Random, n: int) -> Symbols:
    names = ("sigma", "s", "x0", "xbar", "Sxx")
    design = {name: Fraction(draw.randrange(101, 999), 97) for name in names}
    design |= {"n": Fraction(n), "m": Fraction(n + 6), "s2": design["s"] ** 2}
    return design | {"h0": 1 / design["n"] + (design["x0"] - design["xbar"]) ** 2 / design["Sxx"]}


def _matrices(draw: random.Random, n: int, p: int, q: int) -> Symbols:
    def table(rows: int, columns: int) -> Amount:
        return Table.of(
            [[Fraction(draw.randint(2, 40)) for _ in range(columns)] for _ in range(rows)]
        )

    X, Y, x0, L = table(n, p), table(n, q), table(1, p), table(q, q)
    inverse = Arithmetic({}).inverse(X.T @ X)
    B = inverse @ X.T @ Y
    E = (Y - X @ B).T @ (Y - X @ B)
    design = {"X": X, "Y": Y, "x0": x0, "B": B, "E": E, "S": E / (n - p), "Sigma": L @ L.T}
    design |= {"XtX": X.T @ X, "XtX_inv": inverse, "r": Fraction(p - 1), "df": Fraction(n - p)}
    design |= {"h0": (x0 @ inverse @ x0.T).rows[0][0], "I": Table.identity(q)}
    return design | {name: Fraction(k) for name, k in zip("npqm", (n, p, q, n + 6), strict=True)}


@cache
def _known(text: str, line: bool) -> tuple[Amount, ...]:
    """The value at each design of a key or a slip."""
    expression = formula(text, _designs(line)[0])
    return tuple(expression.value(Arithmetic(design)) for design in _designs(line))


def _values(expression: Expression, designs: Sequence[Symbols]) -> list[Amount] | None:
    """Its value at each design, or None if the sizes of its matrices do not fit together."""
    try:
        return [expression.value(Arithmetic(design)) for design in designs]
    except Mismatch:
        return None


def _parsed(asked: Formula, typed: str) -> Expression:
    """A student's formula. It may use any symbol but the one that it defines."""
    return formula(typed, _usable(asked), asked.defines)


def _usable(asked: Formula) -> set[str]:
    return _designs(asked.line)[0].keys() - {asked.defines}


def _key(asked: Formula) -> Expression:
    return formula(asked.key, _designs(asked.line)[0])


def _in_each_notation(asked: Formula, expression: Expression) -> dict[str, list[Amount]]:
    """The formula's values in our notation, and then in other books', wherever the sizes fit.

    Each is listed under the remark that its notation calls for. Ours has none.
    """
    designs = list(_designs(asked.line))
    if asked.line and "m" not in _key(asked).names:  # Some books write m for the number of cases.
        designs = [{**design, "m": design["n"]} for design in designs]
    notations = {"": designs}
    if "x0" in expression.names and not asked.line:
        remark = r" You wrote $x_0$ as a column; in this course it is a row."
        notations[remark] = [{**design, "x0": design["x0"].T} for design in designs]
    found = {remark: _values(expression, each) for remark, each in notations.items()}
    return {remark: values for remark, values in found.items() if values is not None}


def _agree(values: Sequence[Amount], wanted: Sequence[Amount]) -> bool:
    return all(is_close(a, b, _ROOT_ERROR) for a, b in zip(values, wanted, strict=True))


def mark_formula(
    asked: Formula, typed: str, wrong: Sequence[WrongFormula] = (), lessons: Sequence[str] = ()
) -> Marked:
    """The verdict on a typed formula. It is carried if it follows from an earlier `wrong` one."""
    try:
        expression = _parsed(asked, typed)
        found = _in_each_notation(asked, expression)
    except Unreadable as error:
        offered = [name for name in _SUGGESTED if name in _usable(asked)]
        return Marked(Verdict.UNREADABLE, feedback.unreadable(error, typed, offered), at=error.at)
    read_as = expression.tex + expression.where
    for remark, values in found.items():
        if _agree(values, _known(asked.key, asked.line)):
            return Marked(Verdict.CORRECT, "That is the right formula." + remark, None, read_as)

    def gives(wanted: Sequence[Amount]) -> bool:
        return any(_agree(values, wanted) for values in found.values())

    mistake = None
    for id, forms in asked.slips.items():
        if any(gives(_known(form, asked.line)) for form in forms):
            mistake = id
            break
    for earlier in wrong:
        is_repeated = mistake is not None and mistake == earlier.mistake
        if is_repeated or any(map(gives, _following(asked, earlier))):
            said = feedback.carried((), only_rounded=False)
            return Marked(Verdict.CARRIED, said, earlier.mistake, read_as)
    if mistake:
        why = feedback.named(within(mistake, lessons), lessons)
    else:
        why = _why(asked, expression, list(found.values()))
    return Marked(Verdict.INCORRECT, why, mistake, read_as)


def _following(asked: Formula, wrong: WrongFormula) -> Iterator[list[Amount]]:
    """The values that rightly follow from an earlier wrong formula.

    If that defined a symbol, they are the key's with the student's own value for the symbol.
    Otherwise they are the key's with the same error added.
    """
    earlier = wrong.asked
    if earlier.line != asked.line:
        return
    key, earlier_key = _known(asked.key, asked.line), _known(earlier.key, asked.line)
    for own in _in_each_notation(earlier, _parsed(earlier, wrong.typed)).values():
        if shape_of(own[0]) != shape_of(earlier_key[0]) or _saves_work(own):
            continue
        if earlier.defines:
            pairs = zip(_designs(asked.line), own, strict=True)
            designs = [{**design, earlier.defines: value} for design, value in pairs]
            if values := _values(_key(asked), designs):
                yield values
        elif shape_of(key[0]) == shape_of(earlier_key[0]):
            errors = [typed - true for typed, true in zip(own, earlier_key, strict=True)]
            yield [true + error for true, error in zip(key, errors, strict=True)]


def _saves_work(values: list[Amount]) -> bool:
    """Whether a formula gives only zeros and ones, so that nothing is left to follow from it."""
    return all(set(as_table(value).flat) <= {0, 1} for value in values)


def _why(asked: Formula, expression: Expression, found: list[list[Amount]]) -> str:
    """What can be said of a wrong formula that is no known slip. `found` has its values."""
    key = _known(asked.key, asked.line)
    if not found:
        return (
            r"The sizes do not fit together. $X$ is $n$ by $p$, $x_0$ is $1$ by $p$ and "
            r"$\Sigma$ is $q$ by $q$; and a number cannot be added to a matrix. Check the "
            "brackets too."
        )
    if all(shape_of(values[0]) != shape_of(key[0]) for values in found):
        got, wanted = _sized(found[0][0]), _sized(key[0])
        return f"The shape is wrong: this is {got}, and the answer is {wanted}."
    uses_an_estimate = expression.names & {"S", "s", "s2"}
    if uses_an_estimate and _key(asked).names & {"Sigma", "sigma"}:
        true = r"$\sigma^2$" if asked.line else r"$\Sigma$"
        return f"This uses an estimate. The question asks for the true value, in terms of {true}."
    if asked.defines == "S" and "p" in expression.names:
        return "Check the divisor. Here $p$ counts every column of $X$, the intercept included."
    return "This is not equal to the right formula: the two differ when numbers are put in."


def _sized(value: Amount) -> str:
    """A shape in letters, such as p by q. At the first design, each size has only one letter."""
    letters = dict(zip(_SIZES[0], "npq", strict=True)) | {1: "1"}
    rows, columns = (letters.get(size) for size in shape_of(value))
    if rows == columns == "1":
        return "one number"
    if rows and columns:
        return f"a ${rows}$ by ${columns}$ matrix"
    return "a matrix of another size"
