import pytest

from mvlesson.exact import Step, matrix, rational, row, s, work
from mvlesson.exact.terms import Name, Total, sqrt

VALUES = {
    "h0": rational("1/3"),
    "m": rational(-2),
    "x": row(1, 2, 6),
    "S": matrix([[4, 1], [1, 9]]),
}


@pytest.mark.parametrize(
    ("formula", "symbols", "numbers", "value"),
    [
        (1 - (s.h0 - s.m), "1 - (h_0 - m)", r"1 - \left(\frac{1}{3} - (-2)\right)", "-4/3"),
        (s.m * (1 + s.h0), r"m\,(1 + h_0)", r"(-2) \times \left(1 + \frac{1}{3}\right)", "-8/3"),
        (s.h0**2, "h_0^{2}", r"\left(\frac{1}{3}\right)^{2}", "1/9"),
        (-(s.m**2) / 8, r"\frac{-m^{2}}{8}", r"\frac{-(-2)^{2}}{8}", "-1/2"),
        (sqrt((s.m * 3) ** 2), r"\sqrt{(m \times 3)^{2}}", r"\sqrt{((-2) \times 3)^{2}}", "6"),
        (Total(Name("x", "x_i") - s.m), r"\sum (x_i - m)", r"\sum (x_i - m)", "15"),
    ],
)
def test_one_expression_gives_the_symbols_the_numbers_and_the_value(
    formula, symbols, numbers, value
):
    assert (formula.tex(), formula.tex(VALUES)) == (symbols, numbers)
    assert formula.value(VALUES) == rational(value)


def test_a_changed_formula_changes_the_hint_the_working_and_the_value_together():
    step = Step("prediction_cov", "", (1 - s.h0) * s.S)
    working = work([step], VALUES)
    assert "(1 - h_0)" in step.hint and r"1 - \frac{1}{3}" in step.solution(working.values)
    assert working["prediction_cov"] == matrix([["8/3", "2/3"], ["2/3", 6]])


def test_no_formula_has_a_double_superscript_or_reads_as_a_mixed_number():
    assert (s.s2**2).tex() == "(s^2)^{2}"
    assert s.S_inv.T.tex() == r"(S^{-1})^\top"
    assert (s.n * 2 * (1 / s.m)).tex() == r"n \times 2 \times \frac{1}{m}"
