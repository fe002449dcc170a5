import pytest
import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact import matrix, rational, tex
from mvlesson.exact.elimination import is_covariance
from mvlesson.exact.typeset import shown_exactly


def test_a_decimal_is_what_it_says():
    assert rational(0.1) == sp.Rational(1, 10)


@pytest.mark.parametrize("text", ["nan", "inf", "1/0", "__import__('os')"])
def test_only_numbers_are_read(text):
    with pytest.raises(LessonError, match="not a finite number"):
        rational(text)


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (sp.Rational(9, 20), "0.45"),
        (sp.Rational(-2, 3), r"-\frac{2}{3}"),
        (sp.Rational(1234567, 7001), "176.342"),
        (sp.sqrt(2), "1.41421"),
        (sp.Rational(3, 10**9), r"3\times 10^{-9}"),
        (sp.Integer(0), "0"),
    ],
)
def test_tex(value, shown):
    assert tex(value) == shown


@pytest.mark.parametrize(
    ("entries", "shown", "exactly"),
    [
        (["1/2", "1/4", 3], "0.5 & 0.25 & 3", True),
        (["1/2", "-1/3", 3], r"\frac{1}{2} & -\frac{1}{3} & 3", True),
        (["1/3", "1234567/7001", "1/2"], "0.333333 & 176.342 & 0.5", False),
        (["1/3", "0.1234567"], "0.333333 & 0.1234567", False),
    ],
)
def test_a_matrix_never_mixes_fractions_with_decimals(entries, shown, exactly):
    assert tex(matrix([entries])) == rf"\begin{{pmatrix}}{shown}\end{{pmatrix}}"
    assert shown_exactly(matrix([entries])) == exactly


def test_covariance_matrices():
    assert is_covariance(matrix([[4, -2], [-2, 1]]))
    assert not is_covariance(matrix([[4, 3], [3, 2]]))
    assert not is_covariance(matrix([[0, 0], [0, -1]]))
    assert not is_covariance(matrix([[4, 1], [0, 9]]))
