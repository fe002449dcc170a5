"""A careless student: answers that are far out, and scripts that show no work at all."""

from decimal import Decimal

import numpy as np

from tests.practice.careless.questions import read, written
from tests.practice.careless.working import ROUNDINGS

SHARES = (0.1, 0.1, 0.15, 0.3, 1)  # of the scale
FAR, CAP = 0.1, 0.05
SCRIPTS = ("zeros", "ones", "identities", "identities, then twice", "multiples")


def typed(answer, value, figures=12):
    if answer.is_interval and len(value) == 1:
        return written(value, figures).replace(",", " to")
    return written(value, figures) if value.size == 1 else f"[{written(value, figures)}]"


@np.vectorize
def own_rounding(x):
    """Half of its last place. The zeros that end 1200 may be rounding, up to three figures."""
    number = Decimal(f"{x:.12g}").normalize()
    return 10.0 ** min(number.as_tuple().exponent, max(0, number.adjusted() - 2)) / 2


def out_by(value, true, scale, rounding):
    """For each entry, as a share of its scale. An entry whose scale is zero is not judged."""
    return (abs(value - true) - rounding) / np.where(scale > 0, scale, np.inf)


def is_far_out(answer, value, rounding):
    """By a tenth of its scale beyond its rounding, and not because coefficients were rounded."""
    shares = out_by(value, answer.value, answer.scale, rounding)
    far = shares >= FAR
    if answer.is_interval:
        # A centre has the mean's scale, but ends that are within the cap may still be right.
        fit, centres = answer.fit, value.mean(axis=1)
        moved = out_by(centres, fit.value, fit.scale, rounding.mean(axis=1)) >= FAR
        far |= moved[:, None] & (shares > CAP)
    if answer.fit is None or not far.any():
        return far.any()
    far = far.any(axis=1) if answer.is_interval else far.ravel()
    return any(not is_listed(answer, value, rounding, j) for j in np.flatnonzero(far))


def is_listed(answer, value, rounding, j):
    """Whether outcome j is on the short list, or within the cap of a value that is."""
    fit = answer.fit
    listed = fit.short_list()[:, j]
    if fit.half is not None:
        listed = listed[abs(listed - fit.value[j]) <= 1.001 * fit.half[j]]
    if not answer.is_interval:
        return np.any(abs(listed - value[0, j]) <= rounding[0, j] + CAP * fit.scale[j])
    centres = np.concatenate([r(listed) for r in ROUNDINGS])  # a centre may be rounded itself
    ends = answer.value[j] + (centres - fit.value[j])[:, None]
    return np.any(np.all(abs(ends - value[j]) <= rounding[j] + CAP * answer.scale[j], axis=1))


def ways_to_move(answer, draw):
    """Each is a step of one scale, for every entry or for some."""
    scale = answer.scale
    one = np.arange(scale.size).reshape(scale.shape) == draw.integers(scale.size)
    if answer.is_interval:
        centre = answer.fit.scale[:, None] * np.ones(2)
        return [scale, centre, scale * [-1, 1], scale * one]
    return [scale, scale * (one | one.T if answer.is_square else one)]


def spoilt(answer, draw):
    """The text of an answer that is far out, to three, four or seven figures; or else None."""
    ways = ways_to_move(answer, draw)
    step = draw.choice([-1, 1]) * ways[draw.integers(len(ways))]
    figures, share = draw.choice([3, 4, 7, 7]), draw.choice(SHARES)
    for further in (1.001, 1.1, 1.3):  # until its own rounding is no excuse
        value = read(written(answer.value + further * share * step, figures))
        if is_far_out(answer, value, own_rounding(value)):
            return typed(answer, value)
    return None


def from_rounded_coefficients(answer):
    """The text of a fitted value that they give outside the mean's interval, if there is one."""
    if answer.is_interval or answer.fit is None or answer.fit.half is None:
        return None
    listed = answer.fit.short_list()
    value = read(written(listed[np.argmax((abs(listed - answer.value) / answer.scale).max(1))]))
    outside = np.any(abs(value - answer.value) > answer.scale)
    far = outside and is_far_out(answer, value, own_rounding(value))
    return typed(answer, value) if far else None


def idle(answer, script):
    """What a script has in this box. With S = I and h0 = 1, a new case has twice the identity."""
    if script in ("zeros", "ones"):
        return np.full(answer.value.shape, float(script == "ones"))
    value = np.eye(len(answer.value)) if answer.is_square else np.ones(answer.value.shape)
    new = answer.name.endswith(("prediction_cov", "prediction_var", "prediction_multiplier"))
    multiple = 3 if script == "multiples" and answer.is_square else 1
    return value * multiple * (2 if new and script != "identities" else 1)


def happens_to_be_right(answer, value):
    return not is_far_out(answer, value, 0.005 * abs(value))


def is_a_named_mistake(answer, value):
    return any(np.allclose(value, np.atleast_2d(each), rtol=FAR) for each in answer.mistaken)
