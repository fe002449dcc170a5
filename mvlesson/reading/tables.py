"""A small matrix, of fractions or of TeX. With it, marking needs no numpy, a large download."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from operator import mul
from typing import Any


@dataclass(frozen=True)
class Table:
    rows: tuple[tuple[Any, ...], ...]

    @classmethod
    def of(cls, rows: Iterable[Iterable[Any]]) -> "Table":
        return cls(tuple(map(tuple, rows)))

    @classmethod
    def filled(cls, entries: Sequence[Any], columns: int) -> "Table":
        """A table with so many columns, filled with the entries row by row."""
        return cls.of(entries[k : k + columns] for k in range(0, len(entries), columns))

    @classmethod
    def diagonal(cls, entries: Sequence[Fraction]) -> "Table":
        places = range(len(entries))
        return cls.of((entries[i] if i == j else Fraction(0) for j in places) for i in places)

    @classmethod
    def identity(cls, size: int) -> "Table":
        return cls.diagonal([Fraction(1)] * size)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.rows[0])

    @property
    def flat(self) -> list[Any]:
        return [entry for row in self.rows for entry in row]

    @property
    def T(self) -> "Table":
        return Table(tuple(zip(*self.rows, strict=True)))

    def each(self, change: Callable[[Any], Any]) -> "Table":
        return Table.of(map(change, row) for row in self.rows)

    def kronecker(self, other: "Table") -> "Table":
        """A ⊗ B, whose block (i, j) is Aᵢⱼ B."""
        rows = []
        for ours, theirs in product(self.rows, other.rows):
            rows.append([a * b for a, b in product(ours, theirs)])
        return Table.of(rows)

    def __add__(self, other: "Table") -> "Table":
        sums = [a + b for a, b in zip(self.flat, other.flat, strict=True)]
        return Table.filled(sums, self.shape[1])

    def __neg__(self) -> "Table":
        return self * Fraction(-1)

    def __sub__(self, other: "Table") -> "Table":
        return self + -other

    def __mul__(self, number: Fraction) -> "Table":
        return self.each(lambda entry: entry * number)

    def __truediv__(self, number: Fraction | int) -> "Table":
        return self.each(lambda entry: entry / number)

    def __matmul__(self, other: "Table") -> "Table":
        columns = other.T.rows
        return Table.of((sum(map(mul, row, column)) for column in columns) for row in self.rows)


def as_table(value: Any) -> Table:
    """A table as it is, and anything else as a table of one entry."""
    return value if isinstance(value, Table) else Table(((value,),))
