"""Turns what a caller passes into arrays, or raises an error that says what is wrong."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mvlesson.errors import LessonError

Array = NDArray[np.float64]


def frozen(values: ArrayLike) -> Array:
    """Returns a read-only copy."""
    array = np.array(values, dtype=float)
    array.flags.writeable = False
    return array


def with_ones(x: ArrayLike) -> Array:
    """Returns the design of a straight line: a row (1, x) for each x."""
    return np.column_stack([np.ones(np.size(x)), x])


def finite(name: str, values: ArrayLike) -> Array:
    """Returns the values as floats. `name` is what an error message calls them."""
    try:
        if np.iscomplexobj(values):
            raise TypeError
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise LessonError(f"{name} must hold real numbers only, in rows of equal length.") from None
    if array.size == 0:
        raise LessonError(f"{name} is empty.")
    if not np.isfinite(array).all():
        missing = np.argwhere(~np.isfinite(np.atleast_1d(array)))
        first = missing[0, 0] + 1
        part = "row" if array.ndim > 1 else "entry"
        raise LessonError(
            f"{name} has a missing or infinite value in {part} {first}. "
            "Correct it, or leave that case out."
        )
    return array


def table(name: str, values: ArrayLike) -> Array:
    """Returns a matrix with one row per case. A vector becomes one column."""
    array = finite(name, values)
    if array.ndim not in (1, 2):
        raise LessonError(f"{name} must be a table with one row per case.")
    return array.reshape(len(array), -1)


def vector(name: str, values: ArrayLike, length: int, one_per: str) -> Array:
    """Returns a flat array of this length. An error asks for one entry per `one_per`."""
    array = np.atleast_1d(finite(name, values).squeeze())
    if array.shape != (length,):
        found = " by ".join(map(str, array.shape))
        raise LessonError(f"{name} needs {length} entries, one per {one_per}, but has {found}.")
    return array


def covariance(name: str, values: ArrayLike, q: int | None = None) -> Array:
    """Returns a q by q covariance matrix, which must be symmetric and positive semidefinite."""
    matrix = np.atleast_2d(finite(name, values))
    if q is None:
        q = len(matrix)
    if matrix.shape != (q, q):
        found = " by ".join(map(str, matrix.shape))
        raise LessonError(f"{name} must be {q} by {q}, one row per outcome, but is {found}.")
    variances = np.diag(matrix)
    if (variances < 0).any():
        raise LessonError(f"{name} has a negative number on its diagonal, where variances go.")
    # No covariance can be larger in size than the product of the two standard deviations.
    largest = np.outer(np.sqrt(variances), np.sqrt(variances))
    if (abs(matrix - matrix.T) > 1e-10 * largest).any():
        raise LessonError(f"{name} must be symmetric: entry (i, j) equal to entry (j, i).")
    if (abs(matrix) > largest * (1 + 1e-10)).any() or least_eigenvalue(matrix) < -1e-10:
        raise LessonError(
            f"{name} is not a covariance matrix: its off-diagonal entries are too large for its "
            "variances, so some combination of the outcomes would have a negative variance."
        )
    return frozen(matrix)


def least_eigenvalue(matrix: Array) -> float:
    """Returns the least eigenvalue of the correlation matrix, which does not depend on units."""
    sd = np.sqrt(np.diag(matrix))
    sd = np.where(sd > 0, sd, 1)
    return float(np.linalg.eigvalsh(matrix / np.outer(sd, sd))[0])


def count(name: str, value: float) -> int:
    if not (isinstance(value, int | float | np.number) and value >= 1 and value % 1 == 0):
        raise LessonError(f"{name} must be a whole number, 1 or more, not {value}.")
    return int(value)
