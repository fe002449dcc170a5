from dataclasses import replace

import pytest
import sympy as sp

from mvlesson.bundled import dataset
from mvlesson.errors import LessonError
from mvlesson.exact import line_theorems as line
from mvlesson.exact.proof import Derivation, Fact

PROOFS = [line.spread, line.mean_variance, line.prediction_variance, line.general_form]
S2 = 236.531688564477  # R: sigma(lm(dist ~ speed, cars))^2


def for_cars(value):
    """With the sums written out for the 50 cars, and x₀ = 21."""
    speeds = [int(speed) for speed in dataset("cars")["speed"]]
    summed = value.subs(line.n, len(speeds)).doit()
    known = {line.x.base[k]: speed for k, speed in enumerate(speeds, start=1)}
    known |= {line.xbar: 15.4, line.Sxx: 1370, line.sigma: S2**0.5, line.x0: 21}
    return summed.xreplace(known)


def with_line(proof, k, **changes):
    return Derivation(proof.scope, (proof.lines[k - 1], replace(proof.lines[k], **changes)))


def test_the_three_quoted_results_are_r_s_vcov():
    found = [float(entry) for entry in for_cars(line.COEFFICIENT_COVARIANCE)]
    assert found == pytest.approx([45.6765135231, -2.65882336051, -2.65882336051, 0.172650867565])


def test_the_three_quoted_results_invert_xtx_for_symbolic_n():
    XtX = sp.Matrix([[line.n, line.sum_x], [line.sum_x, line.sum_x2]])
    product = (line.COEFFICIENT_COVARIANCE * XtX).xreplace(line.IDENTITY.substitution)
    assert product.expand() == line.sigma**2 * sp.eye(2)


@pytest.mark.parametrize(
    ("proof", "expected"),
    [
        (line.spread, 1370),
        (line.mean_variance, 0.0428905109489051 * S2),  # h₀ from R's se.fit
        (line.prediction_variance, 1.0428905109489051 * S2),
        (line.general_form, 0.0428905109489051 * S2),
    ],
)
def test_each_result_holds_for_symbolic_n_and_gives_r_s_number(proof, expected):
    result = proof().lines[-1].value
    assert line.n in result.free_symbols
    assert float(for_cars(result)) == pytest.approx(expected)


@pytest.mark.parametrize("proof", PROOFS)
def test_a_slip_in_any_line_is_caught(proof):
    for k in range(1, len(proof().lines)):
        with pytest.raises(LessonError, match="does not follow"):
            with_line(proof(), k, value=proof().lines[k].value + 1 / line.n)


@pytest.mark.parametrize(
    ("proof", "wrong"),
    [
        (line.mean_variance, line.sigma**2 * line.h0.subs(line.n, line.n - 1)),
        (line.prediction_variance, line.sigma**2 * line.h0),
        (line.prediction_variance, 1 + line.sigma**2 * line.h0),
    ],
)
def test_the_usual_wrong_conclusions_are_caught(proof, wrong):
    with pytest.raises(LessonError):
        with_line(proof(), -1, value=wrong)


def test_the_covariance_term_goes_only_if_the_new_case_is_independent():
    proof = line.prediction_variance()
    assert "independent" in proof.lines[2].uses.assumption
    with pytest.raises(LessonError):
        with_line(proof, 2, uses=Fact())
