"""Makes the givens of a question on one outcome fit together, and says what that assumed."""

import re
from collections.abc import Mapping

import sympy as sp

from mvlesson.exact import Value
from mvlesson.practice.solver.boxes import Refusal
from mvlesson.practice.solver.calculation import is_known
from mvlesson.practice.solver.givens import Givens

# Any of these givens shows that there is just one predictor.
_OF_A_LINE = {
    *("x", "y", "sum_x", "sum_y", "sum_x2", "sum_y2", "sum_xy", "xbar", "Sxx", "Sxy", "sx"),
    *("r", "intercept", "slope", "slope_se", "intercept_se"),
}
# p follows from any one of these sets of givens.
_GIVE_P = ({"n", "df"}, {"SSR", "MSR"}, {"n", "SSE", "s2"}, {"n", "SSE", "s"})


def is_line(values: Mapping[str, Value]) -> bool:
    """Whether the model is a line. Givens such as ŷ₀, h₀ and s suit any number of predictors."""
    return "no_intercept" in values or not _OF_A_LINE.isdisjoint(values)


def fit_line(givens: Givens) -> None:
    """Makes x and y rows of one length. Either box may hold both, as pairs."""
    values = givens.values
    typed = [name for name in ("x", "y") if name in values]
    tables = [name for name in typed if 1 not in values[name].shape]
    if len(typed) == 1 and tables and 2 in values[typed[0]].shape:
        x, y = _from_pairs(givens, typed[0])
    else:
        x, y = values.get("x"), values.get("y")
        if len(tables) == 2 and values["x"].shape == values["y"].shape:
            givens.note("x and y each run over several lines, which are read from left to right.")
        elif tables:
            raise Refusal(
                f"{tables[0]} must be one list, and this is a table. For several predictors or "
                "outcomes, choose “Matrices, from data”.",
                tables[0],
            )
    if x is not None and y is not None and len(x) != len(y):
        raise Refusal(f"x has {len(x)} values and y has {len(y)}: each case needs both.", "x", "y")
    for name, data in (("x", x), ("y", y)):
        if data is not None:
            values[name] = data.reshape(1, len(data))
            if values.get("n", len(data)) != len(data):
                raise Refusal(f"n is {values['n']}, but {name} has {len(data)} values.", "n", name)


def _from_pairs(givens: Givens, name: str) -> tuple[Value, Value]:
    """x and y from one box. x is first, unless a heading or the student's tick says otherwise."""
    pairs = givens.values[name]
    if pairs.cols == 2:
        first, second = pairs[:, 0], pairs[:, 1]
    else:
        first, second = pairs[0, :], pairs[1, :]
    y_first = _is_headed_y_first(givens.typed[name])
    if "swap" in givens.values:
        y_first = not y_first
    order = "y and then x" if y_first else "x and then y"
    givens.note(f"The box for {name} holds pairs, which are read as {order}.", "swap")
    givens.typed["x"] = givens.typed["y"] = givens.typed[name]
    return (second, first) if y_first else (first, second)


def _is_headed_y_first(text: str) -> bool:
    """Whether the headings are like "y x", "y price" or "sales x"."""
    words = [word.lower() for word in re.findall(r"[A-Za-z]+", text)]
    letters = [word[0] for word in words if word in ("x", "y", "xi", "yi")]
    starts_with_y = letters == ["y"] and words[0] == "y"
    second_is_x = len(words) == 2 and words[1] == "x"
    return letters[-2:] == ["y", "x"] or starts_with_y or second_is_x


def count_coefficients(givens: Givens) -> None:
    """Sets p, unless the other givens imply it."""
    values = givens.values
    of_a_line = sorted(_OF_A_LINE & values.keys())
    p = sp.Integer(2)
    if "no_intercept" in values:
        p = sp.Integer(1)
        for name in ("intercept", "intercept_se"):
            if values.pop(name, 0) != 0:
                raise Refusal("A line through the origin has no intercept.", name, "no_intercept")
    if is_line(values):
        if values.setdefault("p", p) != p:
            why = f"This line has p = {p}. For more predictors, choose a kind with matrices."
            raise Refusal(why, "p", *of_a_line)
    elif "p" not in values and not any(values.keys() >= names for names in _GIVE_P):
        values["p"] = p
        if "n" in values:
            said = "p is taken as 2, for a line. With more predictors, give p or ν."
            givens.note(said, "p", "df")
        elif "df" in values or is_known(values):  # Then the band for the whole line uses p.
            givens.note("p is taken as 2, for a line. With more predictors, give p.", "p")
