"""A small plain SVG, whose axes fit what is drawn on it.

A `Stage` takes too long to make one for each phone, and holds the lock that the lecturer's own
pictures need. Axes that all phones shared would give the truth away.
"""

from dataclasses import dataclass, field

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from mvlesson.figures.stage import limits
from mvlesson.markup import render
from mvlesson.numeric.arrays import Array
from mvlesson.words import minus

LEFT, RIGHT, TOP, BOTTOM = 48, 12, 8, 40  # margins


@dataclass
class Plot:
    """Points are rows (x, y). `look` names classes of the style sheet. No `ylabel`, no y axis."""

    alt: str
    xlabel: str
    ylabel: str
    size: tuple[int, int]
    _marks: list[tuple[str, str, Array]] = field(default_factory=list)

    def lines(self, lines: ArrayLike, look: str) -> None:
        """Each line is a list of points."""
        if np.size(lines):
            path = "M{:.1f} {:.1f}" + " {:.1f} {:.1f}" * (np.shape(lines)[1] - 1)
            self._add(path, look, lines)

    def dots(self, points: ArrayLike, look: str) -> None:
        self._add("M{:.1f} {:.1f}h.1", f"dots {look}", points)

    def crosses(self, points: ArrayLike, look: str) -> None:
        self._add("M{:.1f} {:.1f}m-4-4l8 8m0-8l-8 8", f"crosses {look}", points)

    def make_room(self, points: ArrayLike) -> None:
        self._add("", "", points)

    def _add(self, path: str, look: str, marks: ArrayLike) -> None:
        if np.size(marks):
            self._marks.append((path, look, np.asarray(marks, dtype=float)))

    def __html__(self) -> str:
        every = np.vstack([marks.reshape(-1, 2) for _, _, marks in self._marks])
        low, high = np.transpose([limits(every[:, 0]), limits(every[:, 1])])
        start = np.array([LEFT if self.ylabel else RIGHT, self.size[1] - BOTTOM])
        end = np.array([self.size[0] - RIGHT, TOP])
        scale = (end - start) / (high - low)

        def ticks(k: int) -> list[tuple[float, str]]:
            values = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low[k], high[k])
            inside = [value for value in values if low[k] <= value <= high[k]]
            return [
                (round(start[k] + (v - low[k]) * scale[k], 1), minus(f"{v:zg}")) for v in inside
            ]

        def drawn(path: str, marks: Array) -> str:
            rows = (start + (marks - low) * scale).reshape(len(marks), -1).tolist()
            return "".join(path.format(*row) for row in rows)

        paths = [(look, drawn(path, marks)) for path, look, marks in self._marks if path]
        axes = {"xticks": ticks(0), "yticks": ticks(1) if self.ylabel else []}
        return render("room_plot.html", plot=self, start=start, end=end, paths=paths, **axes)
