"""Scripts in numpy and in R that reproduce a prediction, with the rows that were used inside.

Users' names appear only as escaped strings, or cut down to letters, digits and underscores.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice

from mvlesson.data.files.columns import Column
from mvlesson.data.fitting.code_columns import (
    level_in_data,
    numpy_column,
    numpy_poly,
    r_literal,
    r_terms,
)
from mvlesson.data.fitting.model import Model, Prediction
from mvlesson.data.numerals import plain

_NUMPY = '''\
"""The mean response and a new observation at x0, by least squares."""

import numpy as np
from scipy import stats

# The {n:,} rows that were used. A date is in days since 1970.
data = {{
{data}}}
x0 = {{{x0}}}
outcomes = [{outcomes}]
level = {level}
{poly}

def design(d, rows):
    """One entry per column of X.{centred}"""
    columns = [
{columns}    ]
    return np.column_stack([np.ones(rows) * column for column in columns])


Y = np.column_stack([{Y}])
X, row = design(data, len(Y)), design(x0, 1)[0]

scale = np.where(X.any(axis=0), np.linalg.norm(X, axis=0), 1)
A = np.linalg.pinv(X / scale, rtol=1e-12) / scale[:, None]  # (X'X)^-1 X'
B = A @ Y
residuals = Y - X @ B
df = len(Y) - np.linalg.matrix_rank(X / scale, rtol=1e-12)
S = residuals.T @ residuals / df

fitted = row @ B
h0 = (row @ A) @ (row @ A)
mean_covariance = h0 * S
prediction_covariance = (1 + h0) * S

t = stats.t.ppf((1 + level) / 2, df)
mean_interval = fitted[:, None] + np.outer(np.sqrt(np.diag(mean_covariance)), [-t, t])
prediction_interval = fitted[:, None] + np.outer(np.sqrt(np.diag(prediction_covariance)), [-t, t])

for j, name in enumerate(outcomes):
    print(name, fitted[j], "mean:", mean_interval[j], "new case:", prediction_interval[j])
{whole_line}{original_scale}
print("h0 =", h0, "and df =", df)
print("Coefficients of the columns of X", B, sep="\\n")
print("S", S, sep="\\n")
print("Covariance for the mean, h0 S", mean_covariance, sep="\\n")
print("Covariance for a new case, (1 + h0) S", prediction_covariance, sep="\\n")
'''
_NUMPY_WHOLE_LINE = """
# Working and Hotelling's band covers one outcome's mean at every x0 at once.
p = len(Y) - df
W = np.sqrt(p * stats.f.ppf(level, p, df))
working_hotelling = fitted[:, None] + np.outer(np.sqrt(np.diag(mean_covariance)), [-W, W])
for j, name in enumerate(outcomes):
    print(name, "whole line:", working_hotelling[j])
"""
_NUMPY_UNDO = """
# Back on the original scale, the fitted mean becomes the median.
median, *ends = {undo}
print({name!r}, median, "(median)", "new case:", np.array(ends))
"""

_R = """\
# The mean response and a new observation at x0, by least squares.

# The {n:,} rows that were used. A date is in days since 1970.
data <- data.frame(
{data}
)
x0 <- data.frame({x0})
outcomes <- c({outcomes})
level <- {level}

Y <- with(data, cbind({Y}))
{centred}fit <- lm(Y ~ {terms}, data, tol = 1e-12)
df <- df.residual(fit)
S <- crossprod(as.matrix(residuals(fit))) / df
dimnames(S) <- list(outcomes, outcomes)

# predict() gives no intervals for several outcomes. But h0 is the same for all of them,
# and is one outcome's squared standard error when its sigma is set to 1.
fitted <- as.vector(predict(fit, x0))
h0 <- as.vector(predict(update(fit, Y[, 1] ~ .), x0, se.fit = TRUE, scale = 1)$se.fit^2)
mean_covariance <- h0 * S
prediction_covariance <- (1 + h0) * S

t_value <- qt((1 + level) / 2, df)
ends <- c(low = -t_value, high = t_value)
mean_interval <- fitted + outer(sqrt(diag(mean_covariance)), ends)
prediction_interval <- fitted + outer(sqrt(diag(prediction_covariance)), ends)

print(data.frame(fitted, mean = mean_interval, new = prediction_interval))
{whole_line}{original_scale}
cat("h0 =", h0, "and df =", df, "\\n")
print(list(coefficients = coef(fit), S = S))
print(list(mean_covariance = mean_covariance, prediction_covariance = prediction_covariance))
"""
_R_WHOLE_LINE = """
# Working and Hotelling's band covers one outcome's mean at every x0 at once.
W <- sqrt(fit$rank * qf(level, fit$rank, df))
working_hotelling <- fitted + outer(sqrt(diag(mean_covariance)), c(low = -W, high = W))
print(data.frame(whole.line = working_hotelling))
"""
_R_UNDO = """
# Back on the original scale, the fitted mean becomes the median.
y <- {undo}
print(data.frame(median = y[1], new.low = y[2], new.high = y[3], row.names = {name}))
"""
# How a transformed outcome is taken back to its original scale, in numpy and in R.
_UNDO = {
    "log": ("np.exp({})", "exp({})"),
    "log2": ("2 ** {}", "2^{}"),
    "log10": ("10 ** {}", "10^{}"),
    "sqrt": ("np.maximum({}, 0) ** 2", "pmax({}, 0)^2"),
}
_CENTRED = "Numbers far from zero are centred: that keeps their digits and gives the same fit."
_RESERVED = {"if", "else", "repeat", "while", "function", "for", "in", "next", "break", "TRUE"}
_RESERVED |= {"FALSE", "NULL", "Inf", "NaN", "Y"}


def numpy_code(point: Prediction, level: float, whole_line: bool, rows: int | None = None) -> str:
    """The script. With `rows`, only so many values of each column are shown, so it cannot run."""
    model = point.model
    data = original_scale = ""
    for name, column in model.columns.items():
        if column.kind == "category":
            array = f"[{_wrapped(map(repr, _entries(column)), rows, '    ')}]"
        else:
            array = f"[{_wrapped(map(plain, column.values), rows, '    ')}], float"
        data += f"    {name!r}: np.array({array}),\n"
    for j, name, (undo, _) in _transformed(model):
        ends = f"np.append(fitted[{j}], prediction_interval[{j}])"
        original_scale += _NUMPY_UNDO.format(undo=undo.format(ends), name=name)
    columns = [numpy_column(model, column) for column in model.regressors.products]
    return _NUMPY.format(
        n=model.n,
        data=data,
        x0=", ".join(f"{name!r}: {value!r}" for name, value in _case(point)),
        outcomes=", ".join(map(repr, model.outcomes)),
        level=plain(level),
        poly=numpy_poly(model),
        centred=f"\n\n    {_CENTRED}\n    " if _is_centred(model) else "",
        columns="".join(f"        {column},\n" for column in columns),
        Y=", ".join(y.write("data[{!r}]".format, "numpy") for y in model.formula.outcomes),
        whole_line=_NUMPY_WHOLE_LINE if whole_line else "",
        original_scale=original_scale,
    )


def r_code(point: Prediction, level: float, whole_line: bool, rows: int | None = None) -> str:
    """The script. With `rows`, only so many values of each column are shown, so it cannot run."""
    model, names = point.model, _r_names(point.model.columns)
    data, original_scale = [], ""
    for name, column in model.columns.items():
        values = _wrapped(map(r_literal, _entries(column)), rows, "  ")
        data.append(f"  {names[name]} = c({values})")
    for j, name, (_, undo) in _transformed(model):
        ends = f"c(fitted[{j + 1}], prediction_interval[{j + 1}, ])"
        original_scale += _R_UNDO.format(undo=undo.format(ends), name=r_literal(name))
    x0 = ", ".join(f"{names[name]} = {r_literal(value)}" for name, value in _case(point))
    return _R.format(
        n=model.n,
        data=",\n".join(data),
        x0=x0 or "row.names = 1",  # With no predictors, x0 is still one row.
        outcomes=", ".join(map(r_literal, model.outcomes)),
        level=plain(level),
        Y=", ".join(y.write(names.__getitem__, "R") for y in model.formula.outcomes),
        centred=f"# {_CENTRED}\n" if _is_centred(model) else "",
        terms=" + ".join(r_terms(model, names)),
        whole_line=_R_WHOLE_LINE if whole_line else "",
        original_scale=original_scale,
    )


def _transformed(model: Model) -> Iterator[tuple[int, str, tuple[str, str]]]:
    """Each logged or rooted outcome: its position, its original name, and the way back."""
    for j, outcome in enumerate(model.formula.outcomes):
        if outcome.op in _UNDO:
            yield j, outcome.args[0].write(str), _UNDO[outcome.op]


def _is_centred(model: Model) -> bool:
    return any(power.depth for column in model.regressors.products for power in column.powers)


def _entries(column: Column) -> Iterator[str | float]:
    if column.kind == "category":
        return map(column.text, column.values)
    return map(float, column.values)


def _case(point: Prediction) -> Iterator[tuple[str, str | float]]:
    """Each predictor's name, and its value at x₀ as the script's data would have it."""
    for name, value in point.case.items():
        if name in point.model.regressors.factors:
            yield name, level_in_data(point.model, name, value)
        else:
            yield name, float(value)


def _wrapped(items: Iterable[str], most: int | None, indent: str) -> str:
    """The items between commas: all of them on indented lines, or the first `most` on one."""
    if most is not None:
        return ", ".join([*islice(items, most), "..."])
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > 88:
            lines.append("")
        lines[-1] += item + ", "
    body = "".join(f"\n{indent * 2}{line.rstrip()}" for line in lines)
    return f"{body.removesuffix(',')}\n{indent}"


def _r_names(columns: Iterable[str]) -> dict[str, str]:
    """Names that R takes without backticks, and that no argument of data.frame() has."""
    names: dict[str, str] = {}
    for name in columns:
        unaccented = unicodedata.normalize("NFKD", name.replace("ß", "ss"))
        letters = unaccented.encode("ascii", "ignore").decode()
        safe = re.sub(r"\W+", "_", letters).strip("_")[:60]
        if not safe[:1].isalpha() or safe in _RESERVED or safe.startswith(("NA", "stringsAs")):
            safe = f"x_{safe}"
        while safe in names.values():
            safe += "_"
        names[name] = safe
    return names
