"""The one visual style. The mean is blue and solid; a new case is orange and dashed."""

from dataclasses import dataclass, replace
from typing import Any

from mvlesson.common.colours import COLOURS


@dataclass(frozen=True)
class Ink:
    colour: str
    width: float = 1.0  # of a line, in points
    dashes: tuple[float, ...] | None = None
    fill: float = 0.0  # opacity inside a closed shape
    opacity: float = 1.0


MEAN = Ink(COLOURS["mean"], 1.8, fill=0.2)
NEW = Ink(COLOURS["new"], 1.8, (5, 3), fill=0.07)
TRUTH = Ink(COLOURS["ink"], 1.4)
PAPER = Ink(COLOURS["paper"])
OTHER = Ink(COLOURS["third"], 1.8, (1.5, 2.2))  # a wrong or rival answer, dotted
DATA = Ink(COLOURS["soft"], opacity=0.65)
GUIDE = Ink(COLOURS["soft"], 0.7)
SHADE = Ink(COLOURS["soft"], 0, fill=0.1)
MEAN_BAR, NEW_BAR = replace(MEAN, width=1, fill=0.9), replace(NEW, width=1.2, fill=0.35)

FONT_SIZE = 10.5

RC: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "mvlesson",
    "font.family": "DejaVu Sans",
    "font.size": FONT_SIZE,
    "text.parse_math": False,  # a $ in a column's name is a dollar sign
    "text.color": COLOURS["ink"],
    "axes.facecolor": "none",
    "axes.edgecolor": COLOURS["rule"],
    "axes.labelcolor": COLOURS["ink"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "xtick.color": COLOURS["rule"],
    "ytick.color": COLOURS["rule"],
    "xtick.labelcolor": COLOURS["soft"],
    "ytick.labelcolor": COLOURS["soft"],
    "xtick.labelsize": FONT_SIZE - 0.5,
    "ytick.labelsize": FONT_SIZE - 0.5,
}
