from itertools import combinations_with_replacement

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mvlesson.simulations.designs import best_design, line_weights

ALLOWED = np.linspace(-2, 2, 9)


def test_the_weights_are_rs():
    # predict(lm(diag(5) ~ x), data.frame(x = 7.5))
    from_r = [-0.04205607, 0.04439252, 0.04439252, 0.3037383, 0.6495327]
    assert_allclose(line_weights([1, 2, 2, 5, 9], 7.5), from_r, atol=1e-9)


@pytest.mark.parametrize("n", [5, 10])
def test_no_design_beats_the_best(n):
    every = np.array(list(combinations_with_replacement(ALLOWED, n)))
    X = np.stack([np.ones_like(every), every], axis=-1)[np.ptp(every, axis=1) > 0]
    inverses = np.linalg.inv(X.mT @ X)
    for x0 in (-6, -2.1, -2, -1.97, -0.5, 0, 0.33, 1.5, 2, 2.5, 3):
        best = best_design(ALLOWED, n, x0)
        assert len(best) == n and set(best) <= set(ALLOWED)
        least = ([1, x0] @ inverses @ [1, x0]).min()
        assert sum(line_weights(best, x0) ** 2) == pytest.approx(least)


def test_a_target_inside_the_range_is_the_mean_dose_and_one_outside_takes_the_ends():
    assert best_design(ALLOWED, 10, 0.5).mean() == 0.5
    assert best_design(ALLOWED, 10, 3).tolist() == [-2] * 2 + [2] * 8
