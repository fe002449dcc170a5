from dataclasses import replace

import pytest
import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact import corrections
from mvlesson.exact.moments import symbolic, symmetric
from mvlesson.exact.proof import Derivation, Fact

PROOFS = [
    corrections.dependent_case,
    corrections.unequal_covariances,
    corrections.weighted_multiplier,
    corrections.estimable_mean,
    corrections.average_distance,
    corrections.biased_prediction,
    corrections.bias_and_variance,
    corrections.best_shrinkage,
]


def steps(proof):
    return zip(proof().lines, proof().lines[1:], strict=False)


@pytest.mark.parametrize("proof", PROOFS)
def test_a_wrong_line_is_caught(proof):
    for before, line in steps(proof):
        with pytest.raises(LessonError, match="does not follow"):
            Derivation("", (before, replace(line, value=2 * line.value)))


@pytest.mark.parametrize("proof", PROOFS)
def test_every_fact_that_a_line_uses_is_needed(proof):
    used = [(before, line) for before, line in steps(proof) if line.uses.substitution]
    assert used
    for before, line in used:
        with pytest.raises(LessonError, match="does not follow"):
            Derivation("", (before, replace(line, uses=Fact())))


def test_the_tied_case_needs_both_cross_terms():
    w, c, Sigma = symbolic("w", 1, 3), symbolic("k", 3, 1), symmetric("sigma", 2)
    *lines, last = corrections.dependent_case().lines

    def ending(times):
        value = (1 + (w * w.T)[0] - times * (w * c)[0]) * Sigma
        return Derivation("", (lines[-1], replace(last, value=value)))

    assert ending(2)
    with pytest.raises(LessonError, match="Line 2"):
        ending(1)


def test_inverses_disagree_about_an_x0_that_is_not_estimable():
    _, any_x0, _, last = corrections.estimable_mean().lines
    fitted = any_x0.value.xreplace(last.uses.substitution)[0]

    def depends_on_G(x0):
        value = sp.expand(fitted.xreplace(dict(zip(symbolic("x", 1, 3), x0, strict=True))))
        return value.has(*symbolic("g", 3, 3))

    assert depends_on_G([1, 1, 2])
    assert not depends_on_G([1, 7, 7])
