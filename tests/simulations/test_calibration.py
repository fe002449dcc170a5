import numpy as np
import pytest

from mvlesson.simulations.calibration import errors_by_own_S, in_circle, try_boxes


@pytest.mark.parametrize(("radius2", "level"), [(5.991, 0.823), (13.887, 0.95)])
def test_eight_cases_need_hotellings_radius(radius2, level):
    (errors,) = errors_by_own_S([8], np.array([[4.0, 1], [1, 6]]), seed=0)
    share = in_circle(errors, radius2)
    assert share.value == pytest.approx(level, abs=3 * share.error)


def test_two_independent_intervals_hold_the_product_of_their_levels():
    *_, shares = try_boxes([0], {"box": 1.96}, seed=0)
    for name, level in [("box", 0.95**2), ("ellipse", 0.95)]:
        assert shares[name][0].value == pytest.approx(level, abs=3 * shares[name][0].error)
