"""Makes the givens fit together as they were meant to, and says what that assumed."""

import re
from math import isqrt

import sympy as sp

from mvlesson.common.words import counted
from mvlesson.exact import Value, rational
from mvlesson.exact.elimination import Indefinite, cross, eliminate
from mvlesson.exact.typeset import plain
from mvlesson.exact.values import Matrix, as_matrix
from mvlesson.practice.solver.boxes import MOST_COLUMNS, Refusal, sentence
from mvlesson.practice.solver.givens import Givens, TooLarge
from mvlesson.practice.solver.points import complete_x0

_P_BY_P = ("XtX", "XtX_inv", "cov_B")
_Q_BY_Q = ("YtY", "E", "S", "Sigma")
_ERRORS = ("mean_se", "prediction_se")
_ONE_OUTCOME = ("s", "sigma", "cov_B", *_ERRORS, "Syy", "R2", "SSR", "MSR")
_OF_A_LINE = {"x", "y", "sum_x", "sum_y", "sum_x2", "sum_y2", "sum_xy", "xbar", "Sxx", "Sxy", "sx"}
_OF_A_LINE |= {"r", "intercept", "slope", "slope_se"}
_GIVE_P = ({"n", "df"}, {"SSR", "MSR"}, {"n", "SSE", "s2"}, {"n", "SSE", "s"})


def fit_line(givens: Givens) -> None:
    values = givens.values
    x, y = values.get("x"), values.get("y")
    pairs = y if x is None else x if y is None else None
    if pairs is not None and 1 not in pairs.shape and 2 in pairs.shape:
        x, y = _from_pairs(givens, "y" if x is None else "x")
    elif x is not None and y is not None and 1 not in x.shape and x.shape == y.shape:
        givens.note("x and y each run over several lines, which are read from left to right.")
    else:
        for name in {"x", "y"} & values.keys():
            if 1 not in values[name].shape:
                why = f"{name} must be one list, and this is a table. For several predictors or "
                raise Refusal(why + "outcomes, choose “Matrices, from data”.", name)
    if x is not None and y is not None and len(x) != len(y):
        raise Refusal(f"x has {len(x)} values and y has {len(y)}: each case needs both.", "x", "y")
    for name, data in (("x", x), ("y", y)):
        if data is not None:
            values[name] = data.reshape(1, len(data))
            if values.get("n", len(data)) != len(data):
                raise Refusal(f"n is {values['n']}, but {name} has {len(data)} values.", "n", name)


def _from_pairs(givens: Givens, name: str) -> tuple[Value, Value]:
    """x comes first, unless a heading says that y does. The student can swap them."""
    pairs = givens.values[name]
    first, second = (pairs[:, 0], pairs[:, 1]) if pairs.cols == 2 else (pairs[0, :], pairs[1, :])
    words = [word.lower() for word in re.findall(r"[A-Za-z]+", givens.typed[name])]
    letters = [word[0] for word in words if word in ("x", "y", "xi", "yi")]
    headed = letters[-2:] == ["y", "x"] or words[:1] == letters == ["y"] or words[1:] == ["x"]
    y_first = headed != ("swap" in givens.values)
    order = "y and then x" if y_first else "x and then y"
    givens.note(f"The box for {name} holds pairs, which are read as {order}.", "swap")
    givens.typed["x"] = givens.typed["y"] = givens.typed[name]
    return (second, first) if y_first else (first, second)


def count_coefficients(givens: Givens) -> bool:
    """Sets p, unless the givens imply it. Returns whether the model is a line."""
    values = givens.values
    origin, of_a_line = "no_intercept" in values, sorted(_OF_A_LINE & values.keys())
    if origin and values.pop("intercept", 0) != 0:
        raise Refusal("A line through the origin has no intercept.", "intercept", "no_intercept")
    p = sp.Integer(1 if origin else 2)
    if origin or of_a_line:
        if values.setdefault("p", p) != p:
            why = f"This line has p = {p}. For more predictors, choose a kind with matrices."
            raise Refusal(why, "p", *of_a_line)
    elif "p" not in values and not any(values.keys() >= pair for pair in _GIVE_P):
        values["p"] = p
        if "n" in values:
            givens.note(
                "p is taken as 2, for a line. With more predictors, give p or ν.", "p", "df"
            )
    return origin or bool(of_a_line)


def fit_matrices(givens: Givens) -> None:
    values = givens.values
    for name in (*_P_BY_P, *_Q_BY_Q):
        if name in values:
            _make_symmetric(givens, name)
    for name in ("fitted", "y0"):
        if name in values and values[name].rows > 1:
            raise Refusal(f"{givens.named(name)} must be one row. Take one point at a time.", name)
    _cases_in_rows(givens)
    p = {name: values[name].rows for name in _P_BY_P if name in values}
    p |= {"p": int(values["p"])} if "p" in values else {}
    q = {name: values[name].cols for name in ("Y", *_Q_BY_Q, "fitted", "y0") if name in values}
    q |= {name: 1 for name in _ONE_OUTCOME if name in values}
    values |= {name: as_matrix(values[name]) for name in _ERRORS if name in values}
    for name in ("XtY", "B"):
        if name in values:
            _outcomes_in_columns(givens, name, _possible_p(values, p), set(q.values()))
            p[name], q[name] = values[name].shape
    if "X" in values:
        _add_ones(givens, set(p.values()))
        p = {"X": values["X"].cols} | p
    _agree(givens, p, "coefficient", " p counts the intercept too." if "p" in p else "")
    _agree(givens, q, "outcome", "")
    if max(q.values(), default=0) > MOST_COLUMNS:
        raise TooLarge(f"There are {max(q.values())} outcomes.", next(iter(q)))
    if q:
        values["q"] = sp.Integer(max(q.values()))
    if p:
        ones = None if "no_intercept" in values else _ones(values["X"]) if "X" in values else 0
        complete_x0(givens, max(p.values()), ones, next(iter(p)))
        if "X" not in values:
            values["p"] = sp.Integer(max(p.values()))
            _use_intercept(givens)


def _make_symmetric(givens: Givens, name: str) -> None:
    value, symbol = givens.values[name], givens.named(name)
    side = isqrt(len(value))
    if 1 in value.shape and side > 1 and side**2 == len(value):
        value = givens.values[name] = value.reshape(side, side)
        givens.note(f"The {len(value)} numbers for {symbol} are read as {side} rows of {side}.")
    if not value.is_square:
        why = f"{symbol} must be square, and this is {value.rows} by {value.cols}."
        raise Refusal(f"{why} Put a semicolon or a new line between its rows.", name)
    slack, even = Matrix(side, side, list(map(rational, givens.slack(name)))), sp.Matrix(value)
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
    """A list is one column. A table is turned only if it cannot be right as it stands."""
    values = givens.values
    data = [name for name in ("X", "Y") if name in values]
    for name in data:
        if values[name].rows == 1:
            values[name] = values[name].T
    tables = [values[name] for name in data]
    if (
        len(data) == 2
        and tables[0].rows != tables[1].rows
        and max(tables[0].shape) != max(tables[1].shape)
    ):
        why = f"X has {tables[0].rows} rows and Y has {tables[1].rows}: each case needs both."
        raise Refusal(why, *data)
    longest = {max(table.shape) for table in tables}
    for name, table in zip(data, tables, strict=True):
        if table.rows < table.cols and len(longest) == 1 and values.get("n") != table.rows:
            values[name] = table.T
            givens.note(f"{name} was typed with a column for each case, and has been transposed.")
    for name in data:
        rows, columns = values[name].shape
        if values.get("n", rows) != rows:
            raise Refusal(f"n is {values['n']}, but {name} has {rows} rows.", "n", name)
        if columns - (name == "X" and _ones(values[name]) is not None) > MOST_COLUMNS:
            raise TooLarge(f"{name} has {columns} columns.", name)


def _possible_p(values: dict[str, Value], fixed: dict[str, int]) -> set[int]:
    """X and x₀ may each lack the intercept."""
    if fixed:
        return set(fixed.values())
    for name in ("X", "x0"):
        if name in values:
            whole = "no_intercept" in values or (name == "X" and _ones(values["X"]) is not None)
            return {values[name].cols, values[name].cols + (not whole)}
    return set()


def _outcomes_in_columns(givens: Givens, name: str, p: set[int], q: set[int]) -> None:
    value, symbol = givens.values[name], givens.named(name)
    ways = [value.T, value] if value.rows == 1 else [value, value.T]
    fitting = [
        way for way in ways if way.rows in (p or {way.rows}) and way.cols in (q or {way.cols})
    ]
    chosen = givens.values[name] = (fitting or ways)[0]
    if 1 not in value.shape and chosen.shape != value.shape:
        givens.note(f"{symbol} fits only with its rows as outcomes, so it has been transposed.")
    elif len(fitting) == 2 and len(value) > 1 and name == "B":
        givens.note(
            f"{symbol} is read as one outcome's coefficients."
            if chosen.cols == 1
            else f"{symbol} is read with a column for each outcome. If your book has a row for "
            "each, type ' after its closing bracket."
        )


def _ones(X: Value) -> int | None:
    return next((j for j in range(X.cols) if all(entry == 1 for entry in X[:, j])), None)


def _add_ones(givens: Givens, p: set[int]) -> None:
    values = givens.values
    X = values["X"]
    if _ones(X) is not None or "no_intercept" in values:
        return
    if p == {X.cols}:
        givens.note("X has no column of ones, and the other givens leave no room to add one.")
    elif not p and _spans_ones(X) and ("x0" not in values or values["x0"].cols != X.cols + 1):
        givens.note("The columns of X already combine to a constant, so no ones were added.")
    else:
        values["X"] = Matrix.hstack(Matrix.ones(X.rows, 1), X)
        givens.note(
            "X had no column of ones, so one was put first, for the intercept. If the model has "
            "none, tick “No intercept”."
        )


def _spans_ones(X: Value) -> bool:
    wider = Matrix.hstack(X, Matrix.ones(X.rows, 1))
    return X.rows > X.cols and X.cols in eliminate(cross(wider, wider)).dependent


def _agree(givens: Givens, sizes: dict[str, int], what: str, hint: str) -> None:
    for (a, one), (b, other) in zip(sizes.items(), list(sizes.items())[1:], strict=False):
        if one != other:
            why = f"{givens.named(a)} is for {counted(one, what)}, but {givens.named(b)}"
            raise Refusal(sentence(f"{why} is for {other}.{hint}"), a, b)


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
            n = (values["XtX"] if "XtX" in values else eliminate(values["XtX_inv"]).inverse)[0]
        except Indefinite:
            return  # which is refused later
        if n.is_integer and values["p"] < n <= 10**9:
            values["n"] = n
            givens.note(f"n is taken as {n}, the first entry of XᵀX, as if X starts with ones.")
