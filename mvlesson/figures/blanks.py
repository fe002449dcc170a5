"""One picture for every design: it is drawn with blanks, and a table says what goes in each.

Ten plants on nine doses make 43,749 designs. A fitted line depends only on the sum of the doses and
the sum of their squares, so designs that share those sums share a row of the table.
assets/js/plants.js finds a design's row, and fills the blanks as `Designs.filled` does.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.errors import LessonError
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, in_page_colours
from mvlesson.figures.style import Ink
from mvlesson.numeric.arrays import Array

MOST_ROWS = 40_000
BLANK = re.compile(r"⟦(\d+),(\d+)⟧")  # a column of the table, and a list of texts


class Designs:
    """All designs of n plants on a grid. `doses` has one design for each row of the table.

    A picture may depend on a design in two ways. One is through Σx, Σx² and so on, up to the power
    `powers`, because designs that share those sums share a row. The other is through the number of
    plants at each dose, which `planted` gives.
    """

    def __init__(self, grid: ArrayLike, n: int, powers: int) -> None:
        self.grid, self.n, self.powers = np.array(grid, dtype=float), n, powers
        steps = np.diff(self.grid)
        if not np.allclose(steps, steps[0]):
            raise LessonError("To draw every design, the doses must rise in equal steps.")
        self._codes = _codes(len(self.grid), n, powers)
        self._keys, places = _distinct(self._codes, n)
        self.doses = self.grid[places]
        self._columns: list[list[int]] = []
        self._texts: list[list[str]] = []

    def blanks(self, values: Array, decimals: int, words: Callable[[float], str]) -> Any:
        """Returns blanks for `values`, which has an entry, or an array of them, for each design.

        The result has the shape of one design's entry. For any design, a blank is filled with the
        `words` for that design's value, rounded to `decimals`.
        """
        return self._blanks(values, decimals, lambda found: [words(value) for value in found])

    def numbers(self, values: Array, decimals: int) -> Any:
        """Blanks for the values themselves."""
        return self.blanks(values, decimals, lambda v: f"{v:z.{decimals}f}".replace("-", "−"))

    def marks(
        self, values: Array, decimals: int, stage: Stage, draw: Callable[[Pen, float], object]
    ) -> Any:
        """Blanks for what the pen draws from each value."""
        return self._blanks(values, decimals, lambda found: pieces(stage, found, draw))

    def planted(self, place: int, words: Callable[[int], str], otherwise: str = "") -> str:
        """Returns a blank for the `words` about the number of plants at this place of the grid.

        If the place has no plants, the blank is filled with `otherwise`.
        """
        texts = [otherwise, *(words(count) for count in range(1, self.n + 1))]
        return f"⟦{place},{_place_in(self._texts, texts)}⟧"

    def filled(self, drawn: Any, doses: ArrayLike) -> Any:
        """Fills the blanks for one design, in a text or in lists and dictionaries of texts."""
        counts = (np.asarray(doses)[:, None] == self.grid).sum(axis=0)
        k = self._keys.searchsorted(counts @ self._codes)
        # A row starts with the number of plants at each dose, and goes on with the columns.
        row = [*counts, *(column[k] for column in self._columns)]

        def text_for(blank: re.Match[str]) -> str:
            column, texts = int(blank[1]), self._texts[int(blank[2])]
            return fill(texts[row[column]])  # that text may have blanks of its own

        def fill(thing: Any) -> Any:
            match thing:
                case str():
                    return BLANK.sub(text_for, thing)
                case dict():
                    return {name: fill(value) for name, value in thing.items()}
                case list() | tuple():
                    return [fill(value) for value in thing]
            return thing

        return fill(drawn)

    def table(self) -> dict[str, Any]:
        """Returns what the browser needs to fill the blanks for any design.

        A design's key is the sum of its plants' codes. The keys and each column are sent as steps
        from one row to the next, because neighbouring rows are alike and small numbers are short.
        """
        columns = np.diff([self._keys, *self._columns], prepend=0).tolist()
        return {"codes": self._codes.tolist(), "steps": columns, "texts": self._texts}

    def _blanks(
        self, values: Array, decimals: int, texts: Callable[[list[float]], Sequence[str]]
    ) -> Any:
        """Adds a text for each distinct value, and columns that say which text each design has."""
        distinct, indices = np.unique(_rounded(values, decimals), return_inverse=True)
        text_list = _place_in(self._texts, list(texts(distinct.tolist())))
        blanks = []
        for column in indices.reshape(len(self.doses), -1).T.tolist():
            place_in_row = len(self.grid) + _place_in(self._columns, column)
            blanks.append(f"⟦{place_in_row},{text_list}⟧")
        return _in_shape(blanks, values.shape[1:])


class OneDesign(Designs):
    """A single design, whose blanks are filled as they are made."""

    def __init__(self, doses: ArrayLike) -> None:
        self.doses = np.array([doses], dtype=float)
        self.grid, self._counts = np.unique(self.doses, return_counts=True)
        self.n = self.powers = self.doses.size

    def planted(self, place: int, words: Callable[[int], str], otherwise: str = "") -> str:
        return words(int(self._counts[place]))

    def _blanks(
        self, values: Array, decimals: int, texts: Callable[[list[float]], Sequence[str]]
    ) -> Any:
        filled = texts(_rounded(values, decimals).ravel().tolist())
        return _in_shape(filled, values.shape[1:])


def _rounded(values: Array, decimals: int) -> Array:
    return np.round(values, decimals) + 0.0  # adding 0 turns −0 into 0


def _in_shape(texts: Sequence[str], shape: tuple[int, ...]) -> Any:
    """Returns the texts as an array of this shape, or the one text itself if the shape is ()."""
    if shape == ():
        return texts[0]
    return np.array(texts, dtype=object).reshape(shape)


def designs_of(doses: ArrayLike | Designs) -> Designs:
    """Returns `Designs` as they are, or one design's doses as a `OneDesign`."""
    return doses if isinstance(doses, Designs) else OneDesign(doses)


def pieces(stage: Stage, items: Iterable[Any], draw: Callable[[Pen, Any], object]) -> Sequence[str]:
    """Returns what the pen draws for each item, as SVG."""

    def paint(pen: Pen, item: Any) -> str:
        draw(pen, item)
        return ""

    return stage.film(items, paint).frames


def path(outline: str, ink: Ink) -> str:
    """Returns a solid line whose points may be blanks."""
    style = f"fill: none; stroke: {ink.colour}; stroke-width: {ink.width}"
    style += f"; stroke-opacity: {ink.opacity}"
    return f'<path d="{outline}" style="{in_page_colours(style)}"/>'


def moved(stage: Stage, drawn: str, across: float) -> str:
    """Returns the SVG moved along the x axis, so that one set of marks can serve every place."""
    start, end = stage.on_page([(0, 0), (across, 0)])[:, 0]
    return f'<g transform="translate({end - start:.1f} 0)">{drawn}</g>'


def clipped(stage: Stage, drawn: str, top: float | None = None, *, define: bool = True) -> str:
    """Returns the SVG cut off at the axes, or at the height `top`.

    A frame passes `define=False`, and uses the clipping path that its background has defined.
    """
    name = "mv-axes-" + re.sub(r"\W", "", stage.title, flags=re.ASCII)
    group = f'<g clip-path="url(#{name})">{drawn}</g>'
    if not define:
        return group
    if top is None:
        top = stage.ylim[1]
    corners = [(stage.xlim[0], stage.ylim[0]), (stage.xlim[1], top)]
    (left, low), (right, high) = stage.on_page(corners).round(1)
    return (
        f'<clipPath id="{name}"><path d="M{left} {low}H{right}V{high}H{left}z"/></clipPath>{group}'
    )


def strokes_from(stage: Stage, starts: Array, moves: Sequence[str], ink: Ink) -> list[str]:
    """Returns a frame for each row (x, y): a line that starts there, and makes an SVG move."""
    frames = []
    for (across, down), move in zip(stage.on_page(starts), moves, strict=True):
        stroke = path(f"M{across:.1f} {down:.1f}{move}", ink)
        frames.append(clipped(stage, stroke, define=False))
    return frames


def layered(stage: Stage, panel: Panel, under: str, over: Iterable[str]) -> Panel:
    """Returns the panel with `under` beneath its still part, and one of `over` on each frame."""
    background = stage.svg + under + panel.background.removeprefix(stage.svg)
    frames = tuple(frame + more for frame, more in zip(panel.frames, over, strict=True))
    return replace(panel, background=background, frames=frames)


def _codes(places: int, n: int, powers: int) -> np.ndarray:
    """Returns a whole number for each place k of the grid, whose digits are k, k², and so on.

    Each digit has a base so large that adding n codes never carries. So two designs have the same
    sum of codes exactly when they have the same Σk, Σk², and so on.
    """
    codes = np.zeros(places, dtype=np.int64)
    for power in range(1, powers + 1):
        base = n * (places - 1) ** power + 1
        codes = codes * base + np.arange(places) ** power
    return codes


def _distinct(codes: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Returns every key in order, and the plants' places in one design that has each key.

    The designs are built one plant at a time. Those with a single dose cannot fit a line, and are
    left out.
    """
    keys, places = np.zeros(1, dtype=np.int64), np.zeros((1, 0), dtype=int)
    for _ in range(n):
        keys, first = np.unique(keys[:, None] + codes, return_index=True)
        if len(keys) > MOST_ROWS:
            raise LessonError("There are too many designs to draw. Use fewer plants or doses.")
        before, added = np.divmod(first, len(codes))
        places = np.column_stack([places[before], added])
    has_line = np.ptp(places, axis=1) > 0
    return keys[has_line], places[has_line]


def _place_in(things: list[Any], thing: Any) -> int:
    """Returns the thing's index in the list, after appending it if it is not there."""
    if thing not in things:
        things.append(thing)
    return things.index(thing)
