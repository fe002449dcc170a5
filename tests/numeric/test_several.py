"""Several cases at once. The figures are R's, from predict.lm, vcov, qf and qt."""

import numpy as np
import pytest

from mvlesson.common import quantiles
from mvlesson.course.datasets import dataset
from mvlesson.errors import LessonError
from mvlesson.numeric import fit

CARS = dataset("mtcars")
X = np.column_stack([np.ones(32), CARS["wt"], CARS["hp"]])
Y = np.column_stack([CARS["mpg"], CARS["qsec"]])
X0 = np.array([[1, 2, 100], [1, 3, 250], [1, 4, 110], [1, 5, 200]])

# At 90%, for the first and the last case: mpg, then qsec.
FAMILIES = {
    "working_hotelling": [
        [[24.34756810538, 28.24105976146], [17.15959633241, 18.79577912366]],
        [[8.86787256857, 14.09918144741], [16.97213214303, 19.17051301021]],
    ],
    "bonferroni_mean": [
        [[24.53595200972, 28.05267585712], [17.23876190657, 18.7166135495]],
        [[9.120985835139, 13.84606818084], [17.07849928275, 19.06414587049]],
    ],
    "bonferroni_prediction": [
        [[19.91669975491, 32.67192811194], [15.29758886309, 20.65778659298]],
        [[4.913616297127, 18.05343771886], [15.31041391296, 20.83223124028]],
    ],
    "scheffe_prediction": [
        [[18.38335479745, 34.2052730694], [14.65322312302, 21.30215233306]],
        [[3.334038232747, 19.63301578324], [14.64661938746, 21.49602576578]],
    ],
}


def as_in_r(figures):
    return pytest.approx(np.array(figures), rel=0, abs=1e-9)


@pytest.mark.parametrize("redundant", [False, True])
@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_is_rs(family, redundant):
    def columns(rows):
        return np.column_stack([rows, rows[:, 1] + rows[:, 2]]) if redundant else rows

    cases = fit(columns(X), Y).at_each(columns(X0))
    assert getattr(cases, family)(0.9)[[0, -1]] == as_in_r(FAMILIES[family])


def test_a_combination_is_rs():
    cases = fit(X, Y).at_each(X0)
    mean, new = cases.combination([2, -1, 0.5, 0])
    assert mean.interval(0.9) == as_in_r(
        [[41.29707071463, 46.80002571047], [29.77015877927, 32.08269494489]]
    )
    assert new.interval(0.9) == as_in_r(
        [[33.58371100295, 54.51338542214], [26.52873243557, 35.32412128858]]
    )
    assert pytest.approx(X0 @ np.linalg.inv(X.T @ X) @ X0.T) == cases.H0
    with pytest.raises(LessonError, match="c needs 4 entries, one per case"):
        cases.combination([1, -1])


def test_a_weighted_total_needs_the_new_cases_weights():
    model, rows = fit(X[:, :2], Y[:, 0], weights=1 / CARS["wt"]), [[1, 2], [1, 4]]
    total = model.at_each(rows, weights=[1 / 2, 1 / 4]).total
    assert total.new.interval() == as_in_r([[33.59729845896, 51.94259067561]])
    with pytest.raises(LessonError, match="its own weight"):
        model.at_each(rows).combination([1, 1])


def test_a_known_sigma_gives_chi_square_and_a_multiplier_gives_its_level():
    assert quantiles.scheffe(0.95, 3, None) == as_in_r(2.795483482915)
    assert quantiles.scheffe_level(2.042272456301238, 2, 30) == as_in_r(0.8581017680641)


def test_simulated_joint_coverage():
    """Each sample is one outcome of a wide Y, since a family is one outcome's."""
    rng, samples, batches = np.random.default_rng(8), 200, 100
    x, at = np.array([0, 1, 2, 3, 5, 8.0]), np.array([-1, 3, 9.0])
    design, rows = (np.column_stack([np.ones(len(v)), v]) for v in (x, at))
    turn = np.linspace(0, np.pi, 60, endpoint=False)  # every x₀, to ±∞, up to a factor
    line = np.column_stack([np.cos(turn), x.mean() * np.cos(turn) + x.std() * np.sin(turn)])
    B, c = np.array([[3], [-2]]), np.array([1, 2, -1])

    def covers(ends, values):
        inside = (ends[..., 0] <= values) & (values <= ends[..., 1])
        return inside.reshape(-1, samples).all(axis=0).mean()

    shares = []
    for _ in range(batches):
        model = fit(design, design @ B + rng.normal(size=(len(x), samples)))
        cases, new = model.at_each(rows), rows @ B + rng.normal(size=(3, samples))
        shares.append(
            [
                covers(model.at_each(line).working_hotelling(0.9), line @ B),
                covers(cases.combination(c).mean.interval(0.9), c @ rows @ B),
                covers(cases.combination(c).new.interval(0.9), c @ new),
                covers(cases.bonferroni_mean(0.9), rows @ B),
                covers(cases.bonferroni_prediction(0.9), new),
                covers(cases.scheffe_prediction(0.9), new),
            ]
        )
    exact, at_least = np.split(np.mean(shares, axis=0), 2)
    assert exact == pytest.approx(0.9, abs=3 * np.sqrt(0.9 * 0.1 / (samples * batches)))
    assert ((at_least > 0.9) & (at_least < 0.96)).all()
