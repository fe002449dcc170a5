"""What a box expects. This, and never the right answer, settles how its text is read."""

from collections.abc import Collection
from dataclasses import dataclass

Shape = tuple[int | None, int | None]  # None stands for any size
NUMBER: Shape = (1, 1)
ANY_UNIT = "?"  # for a value whose unit is not known


@dataclass(frozen=True)
class Wanted:
    shape: Shape = (None, None)
    unit: str = ""  # which may follow a number; for a row, one for each entry, as in "cm, kg"
    interval: bool = False
    mark: str | None = None  # the decimal mark in 1,200, if something outside the text settles it
    asked: Collection[str] = ()  # the names that a label may give this value
    others: Collection[str] = ()  # the names of other values, which a label may not give it
    # In a given, a bracket after a number is more likely a note than working.
    is_given: bool = False
    # If one column would do, 1,200 above 1,350 may be two numbers, and not two rows of two.
    may_be_column: bool = False

    @property
    def is_exact(self) -> bool:
        """Whether the numbers of rows and of columns are both known."""
        return None not in self.shape

    def fits(self, shape: tuple[int, ...]) -> bool:
        return all(want in (None, got) for want, got in zip(self.shape, shape, strict=True))

    def fits_turned(self, shape: tuple[int, ...]) -> bool:
        """Whether it is a column where a row is wanted, or the reverse."""
        return 1 in self.shape and not self.fits(shape) and self.fits(shape[::-1])

    def takes(self, shape: tuple[int, ...]) -> bool:
        """Whether that shape will do, as it is or turned."""
        return self.fits(shape) or self.fits_turned(shape)
