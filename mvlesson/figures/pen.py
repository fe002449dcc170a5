"""Drawing in data coordinates, straight onto a matplotlib renderer.

matplotlib's artists are slow to make. Without them, all of a slider's frames can be drawn at once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, IdentityTransform
from numpy.typing import ArrayLike

from mvlesson.figures import lettering
from mvlesson.figures.style import FONT_SIZE, PAPER, TRUTH, Ink
from mvlesson.numeric import Region
from mvlesson.numeric.arrays import Array

Limits = tuple[float, float]

_BASELINE = {"bottom": 0.24, "center": -0.26, "top": -0.76}  # above the point, in font sizes
_IN_PLACE = IdentityTransform()
_CIRCLE, _CIRCLE_CODES = np.array(Path.unit_circle().vertices), np.array(Path.unit_circle().codes)
_ARROWS = np.array([[-3, 2.2], [-5.4, 0], [-3, -2.2], [3, 2.2], [5.4, 0], [3, -2.2]])  # on a grip


class Pen:
    """Points are rows (x, y). Sizes and nudges are in typographic points."""

    def __init__(
        self, renderer: RendererBase, figure: Figure, view: Affine2D, xlim: Limits, ylim: Limits
    ) -> None:
        self.renderer, self.view, self.xlim, self.ylim = renderer, view, xlim, ylim
        self.spilled = False  # whether a line or shape has left the axes
        self.gripped: tuple[float, ...] = ()  # in points, from the lower left corner
        self._point = figure.dpi / 72
        low, high = np.sort([xlim, ylim]).T
        slack = (high - low) * 1e-6  # so that a point on an axis counts as inside
        self._low, self._high = low - slack, high + slack
        self._text = Text(transform=_IN_PLACE, fontsize=FONT_SIZE)
        self._text.set_figure(figure)

    def line(self, points: ArrayLike, ink: Ink) -> None:
        self._draw(self._place(points), None, ink, fill=False)

    def curve(self, x: ArrayLike, y: ArrayLike, ink: Ink) -> None:
        self.line(np.column_stack(np.broadcast_arrays(x, y)), ink)

    def segments(self, starts: ArrayLike, ends: ArrayLike, ink: Ink) -> None:
        """Draws a separate straight line from each start to its end."""
        self._strokes(self._place(starts), self._place(ends), ink)

    def shape(self, points: ArrayLike, ink: Ink) -> None:
        corners = self._place(points)
        codes = [Path.MOVETO, *[Path.LINETO] * (len(corners) - 1), Path.CLOSEPOLY]
        self._draw(np.vstack([corners, corners[:1]]), np.array(codes), ink, fill=True)

    def box(self, x: ArrayLike, y: ArrayLike, ink: Ink) -> None:
        """Draws the rectangle with these (low, high) sides."""
        (left, right), (low, high) = np.asarray(x), np.asarray(y)
        self.shape([(left, low), (right, low), (right, high), (left, high)], ink)

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, ink: Ink) -> None:
        """Draws the area between two curves, with no outline."""
        x, low, high = np.broadcast_arrays(x, low, high)
        along_low = np.column_stack([x, low])
        back_along_high = np.column_stack([x, high])[::-1]
        outline = np.vstack([along_low, back_along_high])
        self.shape(outline, Ink(ink.colour, 0, fill=ink.fill))

    def ellipse(self, region: Region, ink: Ink) -> None:
        self._draw(self._edge(region), _CIRCLE_CODES, ink, fill=True)

    def ring(self, inner: Region, outer: Region, ink: Ink) -> None:
        """Draws the area between two ellipses, with no outline."""
        hole = self._edge(inner)
        hole[:-1] = hole[-2::-1]  # it runs the other way round, and so is not filled
        edges, codes = np.vstack([self._edge(outer), hole]), np.tile(_CIRCLE_CODES, 2)
        self._draw(edges, codes, Ink(ink.colour, 0, fill=ink.fill), fill=True)

    def _edge(self, region: Region) -> Array:
        """Returns the ellipse's outline: a unit circle, times a Cholesky root of its shape."""
        self._place(region.shadows.T)  # only to note whether it leaves the axes
        (a, b), (_, d) = region.radius2 * region.covariance
        lean = b / np.sqrt(a) if a else 0.0
        root = np.array([[np.sqrt(a), lean], [0, np.sqrt(max(d - lean**2, 0))]])
        return self.view.transform(region.centre + _CIRCLE @ root)

    def dots(self, points: ArrayLike, ink: Ink, size: float = 3.5) -> None:
        """Draws a dot at each point that is inside the axes, as a very short, round line."""
        at = self._visible(points)
        self._strokes(at, at + (0.1, 0), Ink(ink.colour, size, opacity=ink.opacity), cap="round")

    def crosses(self, points: ArrayLike, ink: Ink, size: float = 4) -> None:
        at = self._visible(points)[:, None]
        arms = np.array([[1, 1], [1, -1]]) * size * self._point / 2
        plain = Ink(ink.colour, size / 4.5, opacity=ink.opacity)
        self._strokes((at - arms).reshape(-1, 2), (at + arms).reshape(-1, 2), plain)

    def text(
        self,
        point: ArrayLike,
        words: str,
        ink: Ink,
        ha: Literal["left", "center", "right"] = "center",
        va: Literal["bottom", "center", "top"] = "center",
        nudge: tuple[float, float] = (0, 0),
    ) -> None:
        x, y = self.view.transform(np.asarray(point, dtype=float)) + np.array(nudge) * self._point
        y += _BASELINE[va] * FONT_SIZE * self._point
        text = self._text
        x, y = round(x, 1), round(y, 1)
        text.set_position((x, y))
        text.set_horizontalalignment(ha)
        if isinstance(self.renderer, RendererSVG):  # a browser aligns text: no need to measure it
            gc, font = _context(ink.colour, 1, 0, None, "butt"), text.get_fontproperties()
            self.renderer.draw_text(gc, x, self.renderer.height - y, words, font, 0, mtext=text)
        else:
            text.set(text=words, color=ink.colour)
            text.draw(self.renderer)

    def grip(self, x: float, y: float | None = None, *, shown: bool = True) -> None:
        """Marks where the slider's value lies in this frame, so that it can be dragged there.

        It is a handle on the x axis, or with `y` a ring round a point.
        """
        if y is None:
            at = self.view.transform((x, self.ylim[0]))
            self.gripped = (float(at[0] / self._point),)
            if shown:
                self._handle(at)
        else:
            at = self.view.transform((x, y))
            self.gripped = tuple((at / self._point).tolist())
            if shown:
                ink = Ink(TRUTH.colour, 1, fill=0.08)
                self._draw(at + 8 * self._point * _CIRCLE, _CIRCLE_CODES, ink, fill=True)

    def _handle(self, on_axis: Array) -> None:
        """Draws a short, thick bar with an arrow at each end."""
        at = on_axis - (0, 0.5 * self._point)  # any lower, and it would touch the ticks' labels
        ends = at + np.array([[-4, 0], [4, 0]]) * self._point
        self._strokes(ends[:1], ends[1:], Ink(TRUTH.colour, 8), cap="round")
        codes = np.tile([Path.MOVETO, Path.LINETO, Path.LINETO], 2)
        self._draw(at + _ARROWS * self._point, codes, PAPER, fill=False, cap="round")

    @contextmanager
    def part(self, names: str) -> Iterator[None]:
        """Groups what is drawn inside the block, so that a formula's terms can light it up.

        `names` are separated by spaces. A term with any of those names lights the group, and
        pointing at the group lights the term with the first name.
        """
        if not isinstance(self.renderer, RendererSVG):
            yield
            return
        self.renderer.writer.start("g", {"data-part": names})
        yield
        self.renderer.writer.end("g")

    def width(self, words: str) -> float:
        """Returns a label's width, in points."""
        return lettering.width(words, FONT_SIZE)

    def clear_of_sides(self, x: float, words: str) -> float:
        """Returns the nearest x at which these words, centred, stay between the axes' sides."""
        room = (self.width(words) / 2 + 2) / self.scale[0]
        return min(max(x, self.xlim[0] + room), self.xlim[1] - room)

    def size(self, dx: float, dy: float) -> Array:
        """Returns how large a step in the data looks, in points."""
        return np.diag(self.view.get_matrix())[:2] * (dx, dy) / self._point

    @property
    def scale(self) -> Array:
        """The number of points in one unit of the data, across and up."""
        return self.size(1, 1)

    def _inside(self, points: Array) -> np.ndarray:
        return np.all((points >= self._low) & (points <= self._high), axis=1)

    def _place(self, points: ArrayLike) -> Array:
        """Returns the points in the renderer's coordinates. Notes if any is outside the axes."""
        rows = np.asarray(points, dtype=float).reshape(-1, 2)
        if not self._inside(rows).all():
            self.spilled = True
        return self.view.transform(rows)

    def _visible(self, points: ArrayLike) -> Array:
        """Returns the points that are inside the axes, in the renderer's coordinates."""
        rows = np.asarray(points, dtype=float).reshape(-1, 2)
        return self.view.transform(rows[self._inside(rows)])

    def _strokes(
        self, starts: Array, ends: Array, ink: Ink, cap: Literal["butt", "round"] = "butt"
    ) -> None:
        vertices = np.stack([starts, ends], axis=1).reshape(-1, 2)
        self._draw(vertices, np.tile([Path.MOVETO, Path.LINETO], len(starts)), ink, False, cap)

    def _draw(
        self,
        vertices: Array,
        codes: np.ndarray | None,
        ink: Ink,
        fill: bool,
        cap: Literal["butt", "round"] = "butt",
    ) -> None:
        if not len(vertices):
            return
        path = Path(vertices.round(1), codes)  # a tenth of a point keeps the SVG small
        path.should_simplify = False
        gc = _context(ink.colour, ink.opacity, ink.width, ink.dashes, cap)
        face = to_rgba(ink.colour, ink.fill) if fill and ink.fill else None
        self.renderer.draw_path(gc, path, _IN_PLACE, face)


@lru_cache(maxsize=256)
def _context(
    colour: str,
    opacity: float,
    width: float,
    dashes: tuple[float, ...] | None,
    cap: Literal["butt", "round"],
) -> GraphicsContextBase:
    gc = GraphicsContextBase()
    gc.set_foreground(to_rgba(colour, opacity), isRGBA=True)
    gc.set_linewidth(width)
    gc.set_capstyle(cap)
    gc.set_snap(False)
    if dashes:
        gc.set_dashes(0, dashes)
    return gc
