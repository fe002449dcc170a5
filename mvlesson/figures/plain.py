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
            said = draw(ax := figure.add_subplot(), value)
            frames.append(ax)
            alts.append(said if isinstance(said, str) else _description(ax, value))
        _fix_axes(frames)
        # Each picture's clipping paths need names of their own, since a page may have several.
        matplotlib.rcParams["svg.hashsalt"] = sha256(repr(alts).encode()).hexdigest()
        return Panel(SIZE, "", tuple(map(_svg, frames)), tuple(alts))


def _fix_axes(frames: Sequence[Axes]) -> None:
    """Every frame gets the same limits and margins, so that only what is drawn moves."""
    for same in zip(*(ax.figure.axes for ax in frames), strict=False):  # a twin axis too
        across, up = (_widest([get(ax) for ax in same]) for get in (Axes.get_xlim, Axes.get_ylim))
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
    """An axis that runs backwards still does."""
    low, high = min(map(min, limits)), max(map(max, limits))
    return (high, low) if limits[0][0] > limits[0][1] else (low, high)


def _svg(ax: Axes) -> str:
    out, figure = StringIO(), ax.get_figure(root=True)
    assert figure
    _outline_tex(figure)
    figure.savefig(out, format="svg")
    # What comes before the figure's own group is the document's, and has a style for every page.
    inside = out.getvalue().partition('<g id="figure_1">')[2].removesuffix("</svg>\n")
    mapped = _mapped_colours(figure)
    return '<g style="fill: var(--mv-ink)">' + _COLOUR.sub(
        lambda found: found[0] if found[2] in mapped else _for_dark_mode(found), for_page(inside)
    )


def _outline_tex(figure: Figure) -> None:
    """Its letters are placed one by one for matplotlib's font, so the page's font leaves gaps."""
    for ax in figure.axes:
        for axis in (ax.xaxis, ax.yaxis):
            axis.get_majorticklabels()  # which gives the ticks their words
    for text in figure.findobj(Text):
        if text.get_text().count("$") > 1 and not text.get_path_effects():
            text.set_path_effects([Normal()])


def _mapped_colours(figure: Figure) -> set[str]:
    """A colour map's colours stand for numbers, so in dark mode they must still match its bar."""
    return {
        to_hex(colour)
        for ax in figure.axes
        for each in ax.collections
        if (values := each.get_array()) is not None
        for colour in np.unique(each.to_rgba(values).reshape(-1, 4), axis=0)
    }


def _for_dark_mode(found: re.Match[str]) -> str:
    """A dark colour is mixed with the page's ink, and a pale one with its paper, in dark mode."""
    what, colour = found.groups()
    if colour == "#000000":
        return f"{what}: var(--mv-ink)"
    red, green, blue = to_rgb(colour)
    brightness = 0.3 * red + 0.6 * green + 0.1 * blue
    if _DARK <= brightness <= _PALE:
        return found[0]
    other = "ink" if brightness < _DARK else "paper"
    return f"{what}: color-mix(in srgb, {colour}, var(--mv-{other}) var(--mv-night))"


def _description(ax: Axes, value: Any) -> str:
    """From the picture's own words: its title, its axes' names, its labels and its notes."""
    sentences = [ax.get_title("left")]
    if ax.get_xlabel() and ax.get_ylabel():
        sentences.append(f"A plot of {ax.get_ylabel()} against {ax.get_xlabel()}")
    if labels := [*ax.get_legend_handles_labels()[1], *(text.get_text() for text in ax.texts)]:
        sentences.append(f"It shows {joined(labels)}")
    shown = minus(f"{value:.10g}") if isinstance(value, float) else value
    sentences.append(f"The slider is at {shown}")
    return " ".join(f"{each.replace('$', '')}." for each in sentences if each)
