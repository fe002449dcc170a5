"""A stage is a pair of fixed axes. Filming it gives a panel: one background and many frames."""

import io
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from mvlesson.figures.layers import Layer
from mvlesson.figures.pen import Limits, Pen
from mvlesson.figures.style import COLOURS, FONT_SIZE, RC
from mvlesson.numeric.arrays import Array

T = TypeVar("T")
Painter = Callable[[Pen], object]

_matplotlib = threading.RLock()  # its settings and fonts are shared by all visitors
_RIGHT, _BOTTOM, _TOP = 10, 36, 24  # margins, in points


@contextmanager
def drawing() -> Iterator[None]:
    """Takes the lock on matplotlib, which is not thread-safe, and applies the course's style."""
    with _matplotlib, matplotlib.rc_context(RC):
        yield


@dataclass(frozen=True)
class Panel:
    """SVG fragments. Frame i goes on top of the background, and alts[i] says what it shows."""

    size: tuple[int, int]
    background: str
    frames: tuple[str, ...]
    alts: tuple[str, ...]
    layers: tuple[Layer, ...] = ()  # samples' marks, which go under the frames
    grips: tuple[tuple[float, ...], ...] = ()  # each frame's `Pen.grip`, as `on_page` measures
    stretch: str = ""  # a CSS transform for the layers' marks, which may have blanks (blanks.py)


@dataclass(frozen=True)
class Stage:
    """Axes that stay put while a slider moves. Making one draws it, so keep it and reuse it."""

    title: str
    xlabel: str
    ylabel: str
    xlim: Limits
    ylim: Limits
    xticks: Mapping[float, str] | None = None  # None for round numbers
    yticks: Mapping[float, str] | None = None
    size: tuple[int, int] = (280, 250)  # points; 280 fills a phone's width with legible text
    left: int = 44  # the margin for the y axis
    svg: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        with drawing():
            figure = self._figure(self.size[0])
            self._axes(figure)
            reel = _Reel(self.size)
            figure.draw(reel.renderer)
            reel.renderer.finalize()
            object.__setattr__(self, "svg", reel.cut().removesuffix("</svg>\n"))

    def film(
        self, items: Iterable[T], paint: Callable[[Pen, T], str], still: Painter | None = None
    ) -> Panel:
        """Draws one frame per item with `paint`, which returns the frame's alt text.

        `still` draws what all the frames share, once.
        """
        with drawing():
            reel = _Reel(self.size)
            pen = self._pen(reel.renderer, self._figure(self.size[0]))

            def cut() -> str:
                svg = reel.cut()
                if pen.spilled:  # this mark lets a test find a picture that outgrows its axes
                    svg += "<g data-spilled></g>"
                pen.spilled = False
                return svg

            if still:
                still(pen)
            background = self.svg + cut()
            alts, frames, grips = [], [], []
            for item in items:
                pen.gripped = ()
                alts.append(paint(pen, item))
                frames.append(cut())
                grips.append(pen.gripped)
        return Panel(self.size, background, tuple(frames), tuple(alts), grips=self._grips(grips))

    def _grips(self, grips: Sequence[tuple[float, ...]]) -> tuple[tuple[float, ...], ...]:
        """Returns the grips with y measured from the top, or none if the grip never moves."""
        if len({len(grip) for grip in grips}) > 1:
            raise ValueError("Every frame needs a grip of one kind, or else none may have one.")
        if not any(grips):
            return ()
        places: list[tuple[float, ...]] = []
        for grip in grips:
            x = round(grip[0], 1)
            if len(grip) == 1:
                places.append((x,))
            else:
                places.append((x, round(self.size[1] - grip[1], 1)))
        return tuple(places) if len(set(places)) > 1 else ()

    def picture(self, paint: Callable[[Pen], str]) -> Panel:
        """Draws a panel with one frame."""
        return self.film([None], lambda pen, _: paint(pen))

    def export(self, paint: Painter, format: str) -> bytes:
        """Returns one frame as the contents of an "svg", "png" or "pdf" file."""
        out = io.BytesIO()
        with drawing():
            figure = self._figure(self.size[0] + 12)  # with room for the last tick's label
            figure.set_frameon(True)
            self._axes(figure)
            figure.add_artist(_Layer(lambda renderer: paint(self._pen(renderer, figure))))
            figure.savefig(out, format=format, dpi=240, facecolor=COLOURS["paper"])
        return out.getvalue()

    def on_page(self, points: ArrayLike) -> Array:
        """Returns where rows (x, y) fall in the SVG: in points, across and down from its corner."""
        return self._view().scale(1, -1).translate(0, self.size[1]).transform(np.asarray(points))

    def _figure(self, width: int) -> Figure:
        return Figure(figsize=(width / 72, self.size[1] / 72), dpi=72, frameon=False)

    def _area(self) -> tuple[int, int, int, int]:
        """Returns the left, bottom, width and height of the area between the axes, in points."""
        width, height = self.size
        return self.left, _BOTTOM, width - self.left - _RIGHT, height - _BOTTOM - _TOP

    def _axes(self, figure: Figure) -> None:
        # matplotlib places things by fractions of the figure's width and height.
        across, up = figure.get_size_inches() * 72
        left, bottom, width, height = np.divide(self._area(), (across, up, across, up))
        ax = figure.add_axes((left, bottom, width, height), xlim=self.xlim, ylim=self.ylim)
        for axis, ticks in ((ax.xaxis, self.xticks), (ax.yaxis, self.yticks)):
            if ticks is None:
                axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
            else:
                axis.set_ticks(list(ticks), list(ticks.values()))
        edge = 2 / across
        figure.text(edge, 1 - 13 / up, self.title, weight="bold", size=FONT_SIZE + 0.5)
        figure.text(left + width / 2, 4 / up, self.xlabel, ha="center")
        figure.text(
            edge + 9 / across,
            bottom + height / 2,
            self.ylabel,
            ha="center",
            rotation=90,
            rotation_mode="anchor",
        )

    def _view(self) -> Affine2D:
        """Returns the transform from the data to points, measured from the lower left corner."""
        left, bottom, width, height = self._area()
        (x0, x1), (y0, y1) = self.xlim, self.ylim
        view = Affine2D().translate(-x0, -y0).scale(width / (x1 - x0), height / (y1 - y0))
        return view.translate(left, bottom)

    def _pen(self, renderer: RendererBase, figure: Figure) -> Pen:
        view = self._view().scale(figure.dpi / 72)
        return Pen(renderer, figure, view, self.xlim, self.ylim)


class _Reel:
    """An SVG renderer whose output is taken piece by piece, without the document round it."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._out = io.StringIO()
        self.renderer = RendererSVG(*size, self._out, metadata=_NO_METADATA)
        self.cut()

    def cut(self) -> str:
        """Returns what was drawn since the last cut."""
        self.renderer.writer.flush()
        svg = self._out.getvalue()
        self._out.seek(0)
        self._out.truncate()
        return for_page(svg)


def for_page(svg: str) -> str:
    """Returns matplotlib's SVG, changed to use the page's own font, colours and size of text."""
    svg = _UNWANTED.sub("", svg).replace(" \n", " ")
    return in_page_colours(_TEXT_SIZE.sub(r"calc(\g<0> * var(--mv-text, 1))", svg))


def in_page_colours(style: str) -> str:
    """Replaces each of our colours by its CSS variable, so that it follows dark mode."""
    for name, colour in COLOURS.items():
        style = style.replace(f": {colour}", f": var(--mv-{name})")
    return style


_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
_TEXT_SIZE = re.compile(r"(?<=font-size: )[\d.]+px")
_UNWANTED = re.compile(r""" id="[a-z.\d]+_\d+"(?=>)|font-family: 'DejaVu Sans'(; )?""")


class _Layer(Artist):
    """Hands matplotlib's renderer to a function, as the figure is saved."""

    def __init__(self, paint: Callable[[RendererBase], object]) -> None:
        super().__init__()
        self._paint = paint

    def draw(self, renderer: RendererBase) -> None:
        self._paint(renderer)


def limits(*values: ArrayLike, pad: float = 0.06) -> Limits:
    """Returns a range that holds all the values, with some room at each end."""
    flat = np.concatenate([np.ravel(value) for value in values]).astype(float)
    if np.ptp(flat) != 0:
        room = pad * np.ptp(flat)
    elif flat[0] != 0:
        room = abs(flat[0]) / 10
    else:
        room = 1.0
    return float(flat.min() - room), float(flat.max() + room)
