"""A lecturer's own picture, drawn in plain matplotlib and shown in the course's style."""

import re
from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from io import StringIO
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.patheffects import Normal
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

from mvlesson.common.colours import COLOURS
from mvlesson.common.words import joined, minus
from mvlesson.figures.stage import Panel, drawing, for_page
from mvlesson.figures.style import FONT_SIZE

Draw = Callable[[Axes, Any], object]

SIZE = (280, 250)  # points, as a `Stage` has

# So "C0" is the mean's colour, "C1" the new case's, "C2" the third, and "C3" grey.
_CYCLE = cycler(color=[COLOURS[name] for name in ("mean", "new", "third", "soft")])
_RC: dict[Any, Any] = {
    "axes.prop_cycle": _CYCLE,
    "axes.titlelocation": "left",
    "axes.titlesize": FONT_SIZE + 0.5,
    "axes.titleweight": "bold",
    "legend.fontsize": FONT_SIZE - 0.5,
    "legend.frameon": False,
    "legend.loc": "upper left",  # the best place would jump about as the slider moves
    "lines.linewidth": 1.8,
    "lines.markersize": 4,
    "text.parse_math": True,
}
_COLOUR = re.compile(r"(fill|stroke): (#[0-9a-f]{6})")
_DARK, _PALE = 0.35, 0.75  # brightness below and above which a colour is changed for dark mode


def plot(draw: Draw, values: Iterable[Any]) -> Panel:
    """`draw(ax, value)` is called for each value of a slider, with empty axes each time.

    The axes are then widened to hold every frame, unless `draw` sets their limits. If it returns a
    sentence, that describes the frame to a reader who cannot see it.
    """
    with drawing(), matplotlib.rc_context(_RC):
        frames, alts = [], []
        for value in values:
            figure = Figure(figsize=(SIZE[0] / 72, SIZE[1] / 72), dpi=72, frameon=False)
            ax = figure.add_subplot()
            said = draw(ax, value)
            frames.append(ax)
            alts.append(said if isinstance(said, str) else _description(ax, value))
        _fix_axes(frames)
        # Each picture's clipping paths need names of their own, since a page may have several.
        matplotlib.rcParams["svg.hashsalt"] = sha256(repr(alts).encode()).hexdigest()
        return Panel(SIZE, "", tuple(map(_svg, frames)), tuple(alts))


def _fix_axes(frames: Sequence[Axes]) -> None:
    """Every frame gets the same limits and margins, so that only what is drawn moves."""
    # A frame may have several axes, such as a twin. `same` has the matching one from every frame.
    for same in zip(*(ax.figure.axes for ax in frames), strict=False):
        across = _widest([ax.get_xlim() for ax in same])
        up = _widest([ax.get_ylim() for ax in same])
        for ax in same:
            if ax.get_autoscalex_on():
                ax.set_xlim(across)
            if ax.get_autoscaley_on():
                ax.set_ylim(up)
    first = frames[0].get_figure(root=True)
    assert first
    first.tight_layout(pad=0.3)
    margins = {
        side: getattr(first.subplotpars, side) for side in ("left", "right", "top", "bottom")
    }
    for ax in frames:
        ax.figure.subplots_adjust(**margins)


def _widest(limits: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """Returns limits that hold all these. If the first runs backwards, so does the result."""
    low, high = float(np.min(limits)), float(np.max(limits))
    start, end = limits[0]
    return (high, low) if start > end else (low, high)


def _svg(ax: Axes) -> str:
    out, figure = StringIO(), ax.get_figure(root=True)
    assert figure
    _outline_tex(figure)
    figure.savefig(out, format="svg")
    # Only the figure's own group is kept. Before it is a style rule that would affect the page.
    inside = out.getvalue().partition('<g id="figure_1">')[2].removesuffix("</svg>\n")
    mapped = _mapped_colours(figure)

    def recoloured(found: re.Match[str]) -> str:
        what, colour = found.groups()
        if colour not in mapped:
            colour = _for_dark_mode(colour)
        return f"{what}: {colour}"

    return '<g style="fill: var(--mv-ink)">' + _COLOUR.sub(recoloured, for_page(inside))


def _outline_tex(figure: Figure) -> None:
    """Has any text with TeX in it drawn as outlines.

    matplotlib places such letters one by one for its own font, so the page's font would leave gaps.
    """
    for ax in figure.axes:
        for axis in (ax.xaxis, ax.yaxis):
            axis.get_majorticklabels()  # which gives the ticks their words
    for text in figure.findobj(Text):
        if text.get_text().count("$") > 1 and not text.get_path_effects():
            text.set_path_effects([Normal()])


def _mapped_colours(figure: Figure) -> set[str]:
    """Returns the colours that come from a colour map. They must match its bar in dark mode too."""
    colours: set[str] = set()
    for ax in figure.axes:
        for collection in ax.collections:
            values = collection.get_array()
            if values is not None:
                distinct = np.unique(collection.to_rgba(values).reshape(-1, 4), axis=0)
                colours.update(to_hex(colour) for colour in distinct)
    return colours


def _for_dark_mode(colour: str) -> str:
    """Returns a CSS colour that also shows in dark mode.

    There, a dark colour is mixed with the page's ink, and a pale one with its paper.
    """
    if colour == "#000000":
        return "var(--mv-ink)"
    red, green, blue = to_rgb(colour)
    brightness = 0.3 * red + 0.6 * green + 0.1 * blue
    if _DARK <= brightness <= _PALE:
        return colour
    other = "ink" if brightness < _DARK else "paper"
    return f"color-mix(in srgb, {colour}, var(--mv-{other}) var(--mv-night))"


def _description(ax: Axes, value: Any) -> str:
    """Returns alt text made from the picture's title, axes, labels and notes."""
    sentences = [ax.get_title("left")]
    if ax.get_xlabel() and ax.get_ylabel():
        sentences.append(f"A plot of {ax.get_ylabel()} against {ax.get_xlabel()}")
    _, labels = ax.get_legend_handles_labels()
    labels += [text.get_text() for text in ax.texts]
    if labels:
        sentences.append(f"It shows {joined(labels)}")
    shown = minus(f"{value:.10g}") if isinstance(value, float) else value
    sentences.append(f"The slider is at {shown}")
    return " ".join(f"{each.replace('$', '')}." for each in sentences if each)
