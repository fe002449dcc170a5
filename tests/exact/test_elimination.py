import numpy as np
import pytest

from mvlesson.exact import matrix, rational
from mvlesson.exact.elimination import Indefinite, cross, eliminate
from mvlesson.exact.values import root


@pytest.mark.parametrize("rank", [1, 2, 3, 4])
def test_elimination_finds_numpys_rank_and_a_generalised_inverse(rank):
    random = np.random.default_rng(rank)
    X = matrix(random.integers(-9, 9, (7, rank)) @ random.integers(-9, 9, (rank, 4)) / 4)
    XtX = cross(X, X)
    swept = eliminate(XtX)
    assert XtX == X.T * X
    assert 4 - len(swept.dependent) == np.linalg.matrix_rank(np.array(X, dtype=float))
    assert XtX * swept.inverse * XtX == XtX


@pytest.mark.parametrize(
    "rows", [[[-1]], [[1, 2], [2, 1]], [[0, 1], [1, 5]], [[4, 3, -3], [3, 4, 3], [-3, 3, 4]]]
)
def test_elimination_refuses_a_matrix_with_a_negative_eigenvalue(rows):
    assert np.linalg.eigvalsh(rows)[0] < 0
    with pytest.raises(Indefinite):
        eliminate(matrix(rows))


def test_root_is_exact_where_it_can_be():
    assert root(rational("49/9")) == rational("7/3")
    assert root(rational(0)) == 0
    for square in map(rational, ["2", "3e-80", "7e90"]):
        assert abs(root(square) ** 2 / square - 1) < 1e-28
