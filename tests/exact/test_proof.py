"""What a derivation accepts and refuses, and whether its ready-made facts are true."""

import pytest
import sympy as sp

from mvlesson.course.datasets import dataset
from mvlesson.errors import LessonError
from mvlesson.lesson.exact import (
    Cov,
    Sum,
    Var,
    called,
    derive,
    fact,
    i,
    line,
    m,
    mat,
    number,
    one,
    s,
    singular,
)


def prediction_error(last):
    return derive(Cov(m.e0 - m.V), line(last, "", m.lesson_4))


def test_a_wrong_line_is_named_in_plain_text():
    with pytest.raises(LessonError, match=r"^Line 2 does not follow[^$\\]*$"):
        prediction_error((1 - m.h0) * m.Sigma)
    with pytest.raises(LessonError, match="^Line 2, in its formula 2, does not follow"):
        prediction_error([(1 + m.h0) * m.Sigma, m.Sigma])


def test_a_theorem_cannot_be_changed_on_screen_alone():
    shown = prediction_error(m.Sigma + m.h0 * m.Sigma).theorem
    assert shown((1 + m.h0) * m.Sigma).endswith(r"(\varepsilon_0 - V) = (1 + h_0)\,\Sigma")
    with pytest.raises(LessonError, match="The theorem"):
        shown((1 - m.h0) * m.Sigma)


def test_other_content_under_the_same_name_is_verified_afresh():
    prediction_error((1 + called("h", m.h0)) * m.Sigma)
    with pytest.raises(LessonError):  # the same TeX
        prediction_error((1 + called("h", 2 * m.h0)) * m.Sigma)


def test_an_edited_fact_is_verified_afresh():
    derive(Var(one.e0), line(one.v, "", fact(Var(one.e0), one.v)))
    with pytest.raises(LessonError):
        derive(Var(one.e0), line(one.v, "", fact(Var(one.e0), one.k)))


@pytest.mark.parametrize("wrong", [1, m.n - m.q, (m.n - m.p) ** 2])
def test_what_equals_n_minus_p_only_in_the_small_model_is_refused(wrong):
    with pytest.raises(LessonError, match="does not follow"):
        derive(Sum(m.M[i, i], i), line(wrong, "", m.residual_maker))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ((m.V, m.U * m.w), "Line 2.*cannot be worked out"),
        ((m.V, m.w[i] * m.U[i]), "i is neither"),
        ((m.Sigma, s.Sigma), "Sigma is neither"),
        ((m.x0, mat.x0), "one family"),
        ((number(m.Sigma * m.C), number(m.C * m.Sigma)), "2 by 2 matrix"),
        ((Cov((twins := singular(sp.ones(3, 2))).z * twins.Y), 0), "Line 2.*does not follow"),
        ((Sum(1 / one.x[i]),), "polynomial"),
        ((Sum(mat.w[i] ** 3, i),), "two rows"),
        ((Cov(mat.U),), "no moments"),
        ((m.Sigma, m.h0), "does not follow"),
        ((one.k / (one.v - one.v), one.k / (one.v - one.v)), "does not follow"),
    ],
)
def test_nonsense_gets_a_message(lines, message):
    with pytest.raises(LessonError, match=message):
        derive(*lines)


def test_the_identity_follows_from_the_definitions():
    for left, right in one.identity.equations:
        derive(left, line(right, "", one.spread_of_x, one.mean_of_x))


def test_the_line_s_quoted_results_give_r_s_numbers():
    speeds = [int(speed) for speed in dataset("cars")["speed"]]
    S2 = 236.531688564477  # R: sigma(lm(dist ~ speed, cars))^2
    known = [(one.n, 50), (one.x_bar, 15.4), (one.Sxx, 1370), (one.sigma, S2**0.5), (one.x0, 21)]
    known.append((Sum(one.x[i] ** 2), sum(speed**2 for speed in speeds)))

    def for_cars(term):
        return float(term.value({}).subs([(name.value({}), value) for name, value in known]))

    vcov = [for_cars(right) for _, right in one.least_squares.equations]
    assert vcov == pytest.approx([45.6765135231, 0.172650867565, -2.65882336051])
    assert for_cars(one.h0) == pytest.approx(0.0428905109489051)  # from R's se.fit


def test_the_generalised_inverses_are_all_of_them():
    d = singular(sp.Matrix([[1, dose, dose] for dose in (0, 1, 3)]))
    XtX = d.X.T * d.X
    derive(XtX * d.G * XtX, line(XtX, "", d.generalised_inverse))
    [(_, every)] = d.generalised_inverse.equations
    entries = every.value({}).reshape(9, 1)
    assert entries.jacobian(list(entries.free_symbols)).rank() == 3**2 - 2**2  # p² − rank²
