"""The axes of the room's pictures.

Drawing axes is most of a picture's cost. So their ends are rounded outwards, and many phones share
one cached `Stage`. The ends still come from a phone's own sample, because axes that were the same
for everyone would give the truth away.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.figures import ellipses
from mvlesson.figures.pen import Limits
from mvlesson.figures.stage import Stage, limits
from mvlesson.numeric import Region

# A plane is measured in standard deviations.
_CENTRES_APART = 1.5  # Its centre is a multiple of this.
_LEAST_REACH = 3.3  # from its centre to its edges


def rounded(*values: ArrayLike) -> Limits:
    """A range that holds the values.

    Its ends are multiples of a power of two that is a quarter to a half of the values' own range.
    """
    low, high = limits(*values, pad=0.03)
    unit = 2 ** np.floor(np.log2((high - low) / 2))
    return float(unit * np.floor(low / unit)), float(unit * np.ceil(high / unit))


@lru_cache(maxsize=256)
def stage(title: str, across: str, up: str, x: Limits, y: Limits, size: tuple[int, int]) -> Stage:
    """Axes with these labels and limits. With no label `up`, the upright axis has no scale."""
    if up:
        return Stage(title, across, up, x, y, size=size)
    return Stage(title, across, "", x, y, yticks={}, size=size, left=12)


def plane(title: str, labels: Sequence[str], region: Region, *points: ArrayLike) -> Stage:
    """Axes for two outcomes that hold the points, and give the region the shape of the lessons'."""
    sd = np.sqrt(region.covariance.diagonal())
    centre = (region.centre / (_CENTRES_APART * sd)).round() * _CENTRES_APART * sd
    farthest = (abs(np.vstack(points) - centre) / sd).max()
    reach = np.ceil(farthest - 0.25) + 0.3  # the first of 0.3, 1.3, 2.3, … to leave a margin
    return _plane(title, tuple(labels), tuple(centre), tuple(sd), max(reach, _LEAST_REACH))


@lru_cache(maxsize=256)
def _plane(title: str, labels: Sequence[str], centre: Limits, sd: Limits, reach: float) -> Stage:
    upright = Region(np.array(centre), np.diag(np.square(sd)), 1)
    return ellipses.round_centre(title, labels, upright, reach)
