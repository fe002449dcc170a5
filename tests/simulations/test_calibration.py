import numpy as np
import pytest

from mvlesson.simulations.calibration import plug_in, try_boxes


def test_S_in_place_of_Sigma_covers_too_seldom():
    *_, shares = plug_in([8, 30], np.array([[4.0, 1], [1, 6]]), seed=0)
    for share, df in zip(shares, (6, 28), strict=True):
        level = 1 - (1 + 5.991 / df) ** (-(df - 1) / 2)  # Hotelling's T², for two outcomes
        assert share.value == pytest.approx(level, abs=3 * share.error)


def test_two_independent_intervals_hold_the_product_of_their_levels():
    *_, shares = try_boxes([0], {"box": 1.96}, seed=0)
    for name, level in [("box", 0.95**2), ("ellipse", 0.95)]:
        assert shares[name][0].value == pytest.approx(level, abs=3 * shares[name][0].error)
