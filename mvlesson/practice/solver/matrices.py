"""Makes the givens of a question in matrices fit together, and says what that assumed."""

from itertools import pairwise
from math import isqrt

import sympy as sp

from mvlesson.common.words import counted
from mvlesson.exact import Value, rational
from mvlesson.exact.elimination import Indefinite, cross, eliminate
from mvlesson.exact.typeset import plain
from mvlesson.exact.values import Matrix, as_matrix
from mvlesson.practice.solver.boxes import MOST_COLUMNS, Refusal, sentence
from mvlesson.practice.solver.entering import TooLarge
from mvlesson.practice.solver.givens import Givens
from mvlesson.practice.solver.points import complete_x0

_P_BY_P = ("XtX", "XtX_inv", "cov_B")
_Q_BY_Q = ("YtY", "E", "S", "Sigma")
_ERRORS = ("mean_se", "prediction_se")
_ONE_OUTCOME = ("s", "sigma", "cov_B", "B_se", *_ERRORS, "Syy", "R2", "SSR", "MSR")


def fit_matrices(givens: Givens) -> None:
    """Turns and completes each matrix as the others require, and sets p and q."""
    values = givens.values
    for name in (*_P_BY_P, *_Q_BY_Q):
        if name in values:
            _make_symmetric(givens, name)
    for name in ("fitted", "y0"):
        if name in values and values[name].rows > 1:
            raise Refusal(f"{givens.named(name)} must be one row. Take one point at a time.", name)
    _cases_in_rows(givens)
    for name in _ERRORS:
        if name in values:
            values[name] = as_matrix(values[name])
    if "B_se" in values:  # It is one column, as one outcome's B̂ is.
        values["B_se"] = values["B_se"].reshape(len(values["B_se"]), 1)

    # p and q hold the numbers of coefficients and of outcomes that each given implies.
    p = {name: values[name].rows for name in (*_P_BY_P, "B_se") if name in values}
    if "p" in values:
        p["p"] = int(values["p"])
    q = {name: values[name].cols for name in ("Y", *_Q_BY_Q, "fitted", "y0") if name in values}
    q |= {name: 1 for name in _ONE_OUTCOME if name in values}
    for name in ("XtY", "B"):
        if name in values:
            _outcomes_in_columns(givens, name, _possible_p(values, p), set(q.values()))
            p[name], q[name] = values[name].shape
    if "X" in values:
        _add_ones(givens, set(p.values()))
        p = {"X": values["X"].cols} | p
    _refuse_unless_equal(givens, p, "coefficient")
    _refuse_unless_equal(givens, q, "outcome")

    if max(q.values(), default=0) > MOST_COLUMNS:
        raise TooLarge(f"There are {max(q.values())} outcomes.", next(iter(q)))
    if q:
        values["q"] = sp.Integer(max(q.values()))
    if p:
        complete_x0(givens, max(p.values()), _place_of_intercept(values), next(iter(p)))
        if "X" not in values:
            values["p"] = sp.Integer(max(p.values()))
            _use_intercept(givens)


def _place_of_intercept(values: dict[str, Value]) -> int | None:
    """The place in x₀ where a 1 may be added, if there is one. Without X it is the first."""
    if "no_intercept" in values:
        return None
    if "X" in values:
        return column_of_ones(values["X"])
    return 0


def _make_symmetric(givens: Givens, name: str) -> None:
    """Folds a list into a square, and evens out mirrored entries that differ only by rounding."""
    value, symbol = givens.values[name], givens.named(name)
    side = isqrt(len(value))
    if 1 in value.shape and side > 1 and side**2 == len(value):
        value = givens.values[name] = value.reshape(side, side)
        givens.note(f"The {len(value)} numbers for {symbol} are read as {side} rows of {side}.")
    if not value.is_square:
        why = f"{symbol} must be square, and this is {value.rows} by {value.cols}."
        raise Refusal(f"{why} Put a semicolon or a new line between its rows.", name)
    slack = Matrix(side, side, list(map(rational, givens.slack(name))))
    even = sp.Matrix(value)
    for i in range(side):
        for j in range(i):
            a, b = value[j, i], value[i, j]
            if a == b:
                continue
            if abs(a - b) > slack[i, j] + slack[j, i] or (a.is_integer and b.is_integer):
                raise Refusal(
                    f"{symbol} must be symmetric, but row {j + 1}, column {i + 1} is {plain(a)} "
                    f"and row {i + 1}, column {j + 1} is {plain(b)}.",
                    name,
                )
            finer = a if slack[j, i] < slack[i, j] else b
            even[i, j] = even[j, i] = (a + b) / 2 if slack[i, j] == slack[j, i] else finer
            givens.note(
                f"{symbol} is symmetric only to rounding. Of each unequal pair, the entry with "
                "more figures is used, or else their average."
            )
    givens.values[name] = Matrix(even)


def _cases_in_rows(givens: Givens) -> None:
    """Gives X and Y a row for each case. A table is turned only if it cannot be right as it is."""
    values = givens.values
    data = [name for name in ("X", "Y") if name in values]
    for name in data:
        if values[name].rows == 1:
            values[name] = values[name].T
    tables = [values[name] for name in data]
    longest = {max(table.shape) for table in tables}
    if len(longest) == 2 and tables[0].rows != tables[1].rows:
        why = f"X has {tables[0].rows} rows and Y has {tables[1].rows}: each case needs both."
        raise Refusal(why, *data)
    for name, table in zip(data, tables, strict=True):
        if table.rows < table.cols and len(longest) == 1 and values.get("n") != table.rows:
            values[name] = table.T
            givens.note(f"{name} was typed with a column for each case, and has been transposed.")
    for name in data:
        rows, columns = values[name].shape
        if values.get("n", rows) != rows:
            raise Refusal(f"n is {values['n']}, but {name} has {rows} rows.", "n", name)
        has_ones = name == "X" and column_of_ones(values["X"]) is not None
        if columns > (MOST_COLUMNS + 1 if has_ones else MOST_COLUMNS):
            raise TooLarge(f"{name} has {columns} columns.", name)


def _possible_p(values: dict[str, Value], fixed: dict[str, int]) -> set[int]:
    """The values that p may have, or none if it may have any. X and x₀ may lack the intercept."""
    if fixed:
        return set(fixed.values())
    for name in ("X", "x0"):
        if name in values:
            columns = values[name].cols
            has_ones = name == "X" and column_of_ones(values["X"]) is not None
            if has_ones or "no_intercept" in values:
                return {columns}
            return {columns, columns + 1}
    return set()


def _outcomes_in_columns(givens: Givens, name: str, p: set[int], q: set[int]) -> None:
    """Turns B̂ or XᵀY if it fits only that way. An empty `p` or `q` allows any size."""
    value, symbol = givens.values[name], givens.named(name)

    def fits(way: Value) -> bool:
        return (not p or way.rows in p) and (not q or way.cols in q)

    ways = [value.T, value] if value.rows == 1 else [value, value.T]  # The likelier is first.
    fitting = [way for way in ways if fits(way)]
    chosen = fitting[0] if fitting else ways[0]
    givens.values[name] = chosen
    is_in_doubt = name == "B" and len(fitting) == 2 and len(value) > 1
    if 1 not in value.shape and chosen.shape != value.shape:
        givens.note(f"{symbol} fits only with its rows as outcomes, so it has been transposed.")
    elif is_in_doubt and chosen.cols == 1:
        givens.note(f"{symbol} is read as one outcome's coefficients.")
    elif is_in_doubt:
        givens.note(
            f"{symbol} is read with a column for each outcome. If your book has a row for each, "
            "type ' after its closing bracket."
        )


def column_of_ones(X: Value) -> int | None:
    """The place of the first column that is all ones, counted from 0, or None."""
    for j in range(X.cols):
        if all(entry == 1 for entry in X[:, j]):
            return j
    return None


def _add_ones(givens: Givens, p: set[int]) -> None:
    """Puts a column of ones first in X, unless it has one or the other givens forbid that."""
    values = givens.values
    X = values["X"]
    if column_of_ones(X) is not None or "no_intercept" in values:
        return
    has_room_in_x0 = "x0" in values and values["x0"].cols == X.cols + 1
    if p == {X.cols}:
        givens.note("X has no column of ones, and the other givens leave no room to add one.")
    elif not p and not has_room_in_x0 and spans_ones(X):
        givens.note("The columns of X already combine to a constant, so no ones were added.")
    else:
        values["X"] = Matrix.hstack(Matrix.ones(X.rows, 1), X)
        givens.note(
            "X had no column of ones, so one was put first, for the intercept. If the model has "
            "none, tick “No intercept”."
        )


def spans_ones(X: Value) -> bool:
    """Whether some combination of the columns is a column of ones."""
    wider = Matrix.hstack(X, Matrix.ones(X.rows, 1))
    return X.rows > X.cols and X.cols in eliminate(cross(wider, wider)).dependent


def _refuse_unless_equal(givens: Givens, sizes: dict[str, int], what: str) -> None:
    for (a, size_a), (b, size_b) in pairwise(sizes.items()):
        if size_a != size_b:
            why = f"{givens.named(a)} is for {counted(size_a, what)}, "
            why += f"but {givens.named(b)} is for {size_b}."
            if "p" in sizes:
                why += " p counts the intercept too."
            raise Refusal(sentence(why), a, b)


def _use_intercept(givens: Givens) -> None:
    """With ones in the first column of X, the first entry of XᵀX is n."""
    values = givens.values
    if "no_intercept" in values or values.get("x0", [1])[0] != 1:
        return
    if "n" in values:
        if "XtX" in values and values["XtX"][0] != values["n"]:
            givens.note("With an intercept first, XᵀX would start with n, and this one does not.")
        elif values["p"] == 1 and not values.keys() & {*_P_BY_P, "h0"}:
            values["XtX"] = Matrix([[values["n"]]])
            givens.note("For an intercept alone, XᵀX = n.")
    elif "df" not in values and values.keys() & {"XtX", "XtX_inv"}:
        try:
            XtX = values["XtX"] if "XtX" in values else eliminate(values["XtX_inv"]).inverse
        except Indefinite:
            return  # Such an inverse is refused later, with the other impossible givens.
        n = XtX[0]
        if n.is_integer and values["p"] < n <= 10**9:
            values["n"] = n
            givens.note(f"n is taken as {n}, the first entry of XᵀX, as if X starts with ones.")
