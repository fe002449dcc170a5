"""Whole numbers as short texts, for a run of samples. assets/js/samples/packing.js reads them."""

import string

import numpy as np
from numpy.typing import ArrayLike

# A number is written in base 32, least digit first. The second half of these says "more follows".
DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
_VALUES = {digit: value for value, digit in enumerate(DIGITS)}


def pack(numbers: ArrayLike) -> str:
    """Writes whole numbers as text. To do without signs, 0, −1, 1, −2, … become 0, 1, 2, 3, …"""
    digits = []
    for number in np.ravel(numbers).astype(np.int64).tolist():
        rest = 2 * number if number >= 0 else -2 * number - 1
        while rest >= 32:
            digits.append(DIGITS[32 + rest % 32])
            rest //= 32
        digits.append(DIGITS[rest])
    return "".join(digits)


def unpack(text: str) -> np.ndarray:
    numbers, total, unit = [], 0, 1
    for digit in text:
        more, value = divmod(_VALUES[digit], 32)
        total, unit = total + unit * value, unit * 32
        if not more:
            numbers.append(-(total + 1) // 2 if total % 2 else total // 2)
            total, unit = 0, 1
    return np.array(numbers, dtype=np.int64)


def pack_changes(table: ArrayLike) -> str:
    """A table in which most rows are much like the row before. Only the changes are written."""
    changes = np.diff(np.asarray(table, dtype=np.int64), axis=0, prepend=1).ravel()
    places = np.flatnonzero(changes)
    return pack(np.column_stack([np.diff(places, prepend=0), changes[places]]))


def unpack_changes(text: str, rows: int, columns: int) -> np.ndarray:
    gaps, amounts = unpack(text).reshape(-1, 2).T
    changes = np.zeros(rows * columns, dtype=np.int64)
    changes[gaps.cumsum()] = amounts
    return 1 + changes.reshape(rows, columns).cumsum(axis=0)
