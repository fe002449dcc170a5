"""Random choices that never change.

Python and numpy may alter their sampling methods between releases, and a link must bring back the
same problem for good. SHA-256 is fixed by its standard.
"""

from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class Draw:
    """A stream of choices that depends only on its name.

    Each call takes the next number in the stream. So to add, remove or reorder a call in a
    generator changes the problem that a link gives.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._count = count()

    def between(self, low: int, high: int) -> int:
        """Returns a whole number from `low` to `high`, both included."""
        digest = sha256(f"{self._name}/{next(self._count)}".encode()).digest()
        return low + int.from_bytes(digest, "big") % (high - low + 1)

    def one(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def some(self, items: Sequence[T], how_many: int) -> list[T]:
        """Returns a sample without replacement, in the order in which it was drawn."""
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(how_many)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.some(items, len(items))
