"""The results that follow once the prediction is worked, and on which it never depends.

They are those on y's own scale, each coefficient's, and the analysis of variance.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from mvlesson.errors import LessonError
from mvlesson.exact import Step, Value, Working, anova, coefficients, rational, work
from mvlesson.exact.elimination import inverse
from mvlesson.exact.notation import cases
from mvlesson.exact.simultaneous import for_case
from mvlesson.exact.terms import Name, Term, s
from mvlesson.exact.transforms import TAKEN_BACK, Transform, originals
from mvlesson.exact.values import as_matrix, flat
from mvlesson.mistakes.solving import TAKEN_BACK_UNASKED
from mvlesson.practice.solver.calculation import for_each_outcome, is_known
from mvlesson.practice.solver.givens import Givens
from mvlesson.practice.solver.line import is_line
from mvlesson.practice.solver.matrices import column_of_ones, spans_ones

COEFFICIENTS, ANOVA = "coefficients", "anova"
HEADINGS = {COEFFICIENTS: "The coefficients", ANOVA: "R² and the analysis of variance"}

_STATISTIC = re.compile(r"\w+_t|F|F_statistic")
_TRACE = rational("1e-54")

Values = Mapping[str, Value]


def extended(done: Working, givens: Givens, line: bool) -> tuple[Working, dict[str, str]]:
    """The working with these results at its end, and the section of the page that each is in."""
    q = int(done.values.get("q", 1))
    if givens.transform:
        done = _with_slips_of_scale(done, givens.transform)
    sections: dict[str, str] = {}
    is_perfect = _is_perfect(done.values, givens.transform)
    if is_perfect:
        whose = "The fit" if q == 1 else "One outcome's fit"
        givens.note(f"{whose} is perfect, so there is no t or F statistic: each divides by s = 0.")

    def add(steps: list[Step], section: str = "") -> None:
        nonlocal done
        if is_perfect:
            steps = [step for step in steps if not _STATISTIC.fullmatch(step.name)]
        more = work([*steps, *for_each_outcome(steps, q)], done.values)
        sections.update({step.name: section or step.case for step in more.steps})
        reasons = {name: why for name, why in more.reasons.items() if name not in more.values}
        done = Working((*done.steps, *more.steps), more.values, {**done.reasons, **reasons})

    if givens.transform:
        add(_originals(givens.transform, done.values))
    if line:
        add(_coefficients_of_a_line(givens), COEFFICIENTS)
        add(_anova_of_one_outcome(givens, done), ANOVA)
    else:
        add(_coefficients_of_matrices(done.values), COEFFICIENTS)
        add(_anova_of_matrices(done.values), ANOVA)
    return done, sections


def _is_perfect(values: Values, transform: Transform | None) -> bool:
    """Whether some outcome's s² is 0, but for the trace that a transform to 30 figures leaves."""
    noise = values.get("S", values.get("s2"))
    if noise is None:
        return False
    trace = _TRACE if transform else 0
    return any(variance <= trace for variance in flat(as_matrix(noise).diagonal()))


# A transformed outcome


def _originals(transform: Transform, values: Values) -> list[Step]:
    """A total of transformed values says nothing of the total of y, so it is not taken back."""
    steps = originals(transform)
    if "g" not in values:
        return steps
    return [step for case in cases(int(values["g"])) for step in for_case(case, steps)]


def _with_slips_of_scale(working: Working, transform: Transform) -> Working:
    """The working, in which an answer on y's own scale is named as that."""
    steps = []
    for step in working.steps:
        if step.kind in TAKEN_BACK and step.case != "total":
            slip = {TAKEN_BACK_UNASKED.id: transform.back(Name(step.name))}
            step = replace(step, last_slips={**step.last_slips, **slip})
        steps.append(step)
    return replace(working, steps=tuple(steps))


# One outcome


def _coefficients_of_a_line(givens: Givens) -> list[Step]:
    if not is_line(givens.values):
        return []
    noise, quantile = ("sigma2", "z") if is_known(givens.values) else ("s2", "t")
    return coefficients.of_a_line(noise, quantile, "no_intercept" not in givens.values)


def _anova_of_one_outcome(givens: Givens, done: Working) -> list[Step]:
    values = givens.values
    if is_line(values):
        return anova.of_a_line("no_intercept" not in values)
    if "p" not in values or givens.typed.keys() & {"n", "p"}:
        return anova.table("Syy", s.p - 1, s.s2)
    # With neither n nor p given, p = 2 is only a guess, and nothing here may rest on it.
    if "p" in done.behind("SSR", "SSE", "Syy", "s2"):
        return []
    return anova.table("Syy", None, s.s2)


# Matrices


def _coefficients_of_matrices(values: Values) -> list[Step]:
    noise, quantile = ("Sigma", "z") if is_known(values) else ("S", "t")
    steps = []
    for j in range(int(values["B"].rows) if "B" in values else 0):
        steps += coefficients.of_row(j, noise, quantile, singular="G" in values)
    return steps


def _anova_of_matrices(values: Values) -> list[Step]:
    """The total is about the mean only where the givens show that there is an intercept."""
    rank: Term = s.rank if "rank" in values else s.p
    noise = "Sigma" if is_known(values) else "S"
    if _has_no_intercept(values):
        total, slopes = "sum_y2", rank
        sources = [anova.ABOUT_ZERO]
        last_resorts = anova.from_coefficients(False, noise)
    else:
        total, slopes = "Syy", rank - 1
        sources, last_resorts = [], []
        if _starts_with_ones(values, noise):
            sources.append(anova.FROM_CROSS_PRODUCTS)
            last_resorts = anova.from_coefficients(True, noise)
        if "X" in values:
            sources.append(anova.FROM_Y)
    if not _can_be_inverted(values, noise):
        last_resorts = []
    # With several outcomes, F is already the name of the regions' quantile.
    F = "F" if values.get("q", 1) == 1 else "F_statistic"
    rest = anova.table(total, slopes, anova.diagonal(s.S), F)
    return [*sources, anova.RESIDUAL, *rest, *last_resorts]


def _has_no_intercept(values: Values) -> bool:
    if "X" not in values:
        return "no_intercept" in values
    if column_of_ones(values["X"]) is not None:
        return False
    return "no_intercept" in values or not spans_ones(values["X"])


def _starts_with_ones(values: Values, noise: str) -> bool:
    """Whether the first column of X is the intercept's. Without X, XᵀX must start with n."""
    if "X" in values:
        return column_of_ones(values["X"]) == 0
    if "n" not in values or values.get("x0", [1])[0] != 1:
        return False
    if "XtX" in values:
        return bool(values["XtX"][0] == values["n"])
    XtX = _implied_XtX(values, noise)
    return XtX is not None and bool(round(XtX[0]) == values["n"])


def _can_be_inverted(values: Values, noise: str) -> bool:
    return "XtX" in values or _implied_XtX(values, noise) is not None


def _implied_XtX(values: Values, noise: str) -> Value | None:
    """XᵀX from its inverse or from Cov(β̂). None if neither is given, or rounding has spoilt it."""
    try:
        if "XtX_inv" in values:
            return inverse(values["XtX_inv"])
        if "cov_B" in values and noise in values and any(flat(values[noise])):
            return inverse(values["cov_B"]) * values[noise][0]
    except LessonError:
        return None
    return None
