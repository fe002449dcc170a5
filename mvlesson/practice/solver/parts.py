"""The answers that a student can have marked: each result that a textbook might ask for."""

from collections.abc import Collection

from mvlesson.exact import Step, Working
from mvlesson.exact.intervals import TARGETS
from mvlesson.exact.notation import SYMBOLS
from mvlesson.exact.transforms import TAKEN_BACK, Transform
from mvlesson.exact.values import flat
from mvlesson.practice.problem import Part
from mvlesson.reading.wanted import ANY_UNIT

_MOST_ENTRIES = 36  # Nobody types a larger matrix.
_NEVER_ASKED = {"n", "p", "Sigma", "sigma2", "G", "F_band", "F_new", "total_x0", "total_x_at"}

# These are the results that most questions ask for. The rest are steps on the way, or rarer.
_MAIN_OF_SEVERAL_X0 = ("W", "bonferroni", "scheffe")
_MAIN_OF_SEVERAL_OUTCOMES = ("fitted", "h0", "mean_cov", "prediction_cov", "average_cov")
_MAIN = ("fitted", "h0", "mean_interval", "prediction_interval", "average_interval")

_VARIANCES = {f"{target}_{spread}" for target in TARGETS for spread in ("var", "cov")}
_STANDARD_ERRORS = {f"{target}_se" for target in TARGETS}
# A step's own title says how it is worked, which in these cases would give that away.
_TITLES = {
    "t": "The intervals' quantile",
    "z": "The intervals' quantile",
    "radius2": "The regions' squared radius",
    "XtX_inv": "The inverse",
    "SSR": "Regression sum of squares",
}


def parts(
    working: Working, typed: Collection[str], transform: Transform | None
) -> tuple[Part, ...]:
    """A part for each result, in the working's order. `typed` names the givens."""
    unasked = {*_NEVER_ASKED, *typed}
    if "G" in working.values:  # The coefficients are then one solution of many.
        unasked.add("B")
    by_outcome = {(step.case, step.kind) for step in working.steps if step.outcome is not None}

    found = []
    for step in working.steps:
        is_asked_by_outcome = step.outcome is None and (step.case, step.kind) in by_outcome
        is_copied = step.formula.names == ("B_se",)
        is_too_large = len(flat(working[step.name])) > _MOST_ENTRIES
        if step.name in unasked or is_asked_by_outcome or is_copied or is_too_large:
            continue
        unit = "" if step.kind == "h0" else ANY_UNIT
        found.append(Part(step.name, _prompt(step, working, transform), unit=unit))
    return tuple(found)


def is_main(part: Part, working: Working) -> bool:
    """Whether the page shows this part at once, and not inside a fold."""
    values = working.values
    if "g" in values:  # Each case has a fold of its own, with all its parts.
        return part.name in _MAIN_OF_SEVERAL_X0
    if working.step(part.name).kind.endswith("_original"):
        return True
    if values.get("q", 1) > 1:
        return part.name in _MAIN_OF_SEVERAL_OUTCOMES
    if "mean_interval" not in values and part.name in _VARIANCES:
        return True
    return part.name in _MAIN


def _prompt(step: Step, working: Working, transform: Transform | None) -> str:
    """The result's title, and its symbol unless the title says it all."""
    title = _TITLES.get(step.name, step.title)
    if step.name == "F" and working.values.get("q", 1) > 1:
        title = "The regions' quantile"
    if transform and step.kind in (*TAKEN_BACK, "average_interval"):
        title += f", on the scale of {transform.words}"
    says_it_all = step.kind in _VARIANCES | _STANDARD_ERRORS or step.kind == "fitted_original"
    if step.is_interval or says_it_all:
        return title
    return f"{title}, ${SYMBOLS[step.name]}$"
