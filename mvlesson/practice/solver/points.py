"""Reads x₀ as one point or as several. A text that can be one point is taken to be one."""

import re
from contextlib import suppress

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact import Value
from mvlesson.exact.notation import MOST_POINTS, OF_A_CASE, cases, named_for
from mvlesson.exact.values import Matrix, as_matrix
from mvlesson.practice.solver.boxes import Refusal, sentence
from mvlesson.practice.solver.givens import Givens

_SEVERAL = "For several points, put a semicolon between them"


def complete_x0(givens: Givens, p: int, ones: int | None, source: str) -> None:
    """Gives each row of x₀ p entries.

    `ones` is the intercept's place, if there is one. `source` names the given that fixed p.
    """
    values = givens.values
    if "x0" not in values:
        if p == 1 and ones is not None and "h0" not in values:
            values["x0"] = Matrix([[1]])
            givens.note("With p = 1 the model is taken to be an intercept alone, so x₀ = 1.")
        return
    widths = [p] if ones is None else [p, p - 1]
    X0 = _likelier_reading(givens, p, ones, widths)
    if X0.cols not in widths:
        needed = "1 entry" if p == 1 else f"{p} entries"
        why = f"x₀ needs {needed}, one for each coefficient, and has {X0.cols}. {_SEVERAL}."
        raise Refusal(why, "x0", source)
    if ones is not None and X0.cols < p:
        X0 = X0.col_insert(ones, Matrix.ones(X0.rows, 1))
        place = f"in place {ones + 1}" if ones else "first"
        givens.note(f"x₀ was one entry short, so a 1 was put {place}, for the intercept.")
    elif ones is not None and not _has_ones(X0, p, ones):
        said = (
            "x₀ is used as typed, though it has no 1 in the intercept's place. If the model has "
            "an intercept, check x₀."
        )
        if X0.shape == (1, 2):
            said += " For two points, give each its 1, as in 1 30; 1 65."
        givens.note(said)
    values["x0"] = X0


def _likelier_reading(givens: Givens, p: int, ones: int | None, widths: list[int]) -> Value:
    """x₀ as one point, unless it fits the design only as a point to each row."""
    as_one, in_rows = givens.values["x0"], _in_rows(givens, widths)
    if in_rows is None:
        return as_one
    if as_one.cols not in widths:
        return in_rows
    if as_one.cols == p and not _has_ones(as_one, p, ones):
        # Only X itself shows that there is an intercept, for which the rows need a 1 added.
        can_be_given_ones = in_rows.cols < p and "X" in givens.values
        if _has_ones(in_rows, p, ones) or can_be_given_ones:
            return in_rows
    if as_one.rows == 1 and min(in_rows.shape) > 1:
        givens.note(
            "x₀ is read as one point, with decimal commas. For several points, put a space after "
            "each comma."
        )
    return as_one


def _has_ones(X0: Value, p: int, ones: int | None) -> bool:
    return ones is not None and X0.cols == p and all(entry == 1 for entry in X0[:, ones])


def _in_rows(givens: Givens, widths: list[int]) -> Value | None:
    """The same text read as a point to a row, if it can be."""
    text = givens.typed["x0"]
    for width in widths:
        with suppress(LessonError):
            rows = as_matrix(givens.read("x0", text, (None, width)))
            if rows.cols == width and rows.rows <= len(re.split(r"[;\n]", text.strip())):
                return rows
    return None


def split_cases(givens: Givens, name: str) -> None:
    """With several rows in that box, adds their number, g, and each case's own x₀."""
    values = givens.values
    X0 = as_matrix(values.get(name, sp.S.One))
    if X0.rows == 1:
        return
    if X0.rows > MOST_POINTS:
        raise Refusal(f"There are {X0.rows} x₀, and the solver takes up to {MOST_POINTS}.", name)
    if single := [box for box in (*OF_A_CASE, "y0") if box != name and box in values]:
        why = f"{givens.named(*single)} can be given for one x₀ only, and there are {X0.rows}."
        raise Refusal(sentence(f"{why} Clear that, or take one x₀ at a time."), name, *single)
    values["g"] = sp.Integer(X0.rows)
    for j, case in enumerate(cases(X0.rows)):
        values[named_for(case, name)] = X0[j, :] if name == "x0" else X0[j]
    whose = ", for one outcome" if values.get("q", 1) > 1 else ""
    givens.note(
        f"x₀ is read as {X0.rows} cases, one to a row. A simultaneous interval's level is that of "
        f"all {X0.rows} together{whose}."
    )
