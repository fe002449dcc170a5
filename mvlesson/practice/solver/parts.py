"""The answers that a student can have marked: each result that a textbook might ask for."""

from collections.abc import Collection

from mvlesson.exact import Step, Working
from mvlesson.exact.intervals import TARGETS
from mvlesson.exact.notation import SYMBOLS
from mvlesson.exact.values import flat
from mvlesson.practice.problem import Part
from mvlesson.reading.wanted import ANY_UNIT

_LARGEST = 36  # entries; nobody types a larger matrix

# The results that most questions ask for. The rest are steps on the way, or rarer.
MAIN = ("fitted", "h0", "mean_cov", "prediction_cov", "average_cov")
MAIN_SINGLE = ("fitted", "h0", "mean_interval", "prediction_interval", "average_interval")

_VARIANCES = {f"{target}_{spread}" for target in TARGETS for spread in ("var", "cov")}
_STANDARD_ERRORS = {f"{target}_se" for target in TARGETS}
_TITLES = {
    **dict.fromkeys(["t", "z"], "The intervals' quantile"),
    "F": "The regions' quantile",
    "radius2": "The regions' squared radius",
    "XtX_inv": "The inverse",
}


def parts(working: Working, typed: Collection[str]) -> tuple[Part, ...]:
    values = working.values
    singly = {(step.case, step.kind) for step in working.steps if step.outcome is not None}
    unasked = {
        "n",
        "p",
        "Sigma",
        "sigma2",
        "G",
        "F_band",
        "F_new",
        "total_x0",
        "total_x_at",
        *typed,
    }
    if "G" in values:  # the coefficients are one solution of many
        unasked.add("B")

    def is_asked(step: Step) -> bool:
        if step.outcome is None and (step.case, step.kind) in singly:
            return False
        return step.name not in unasked and len(flat(values[step.name])) <= _LARGEST

    return tuple(
        Part(step.name, _prompt(step), unit="" if step.kind == "h0" else ANY_UNIT)
        for step in working.steps
        if is_asked(step)
    )


def is_main(part: Part, working: Working) -> bool:
    if "g" in working.values:  # the cases are folded away, each with all its parts
        return part.name in ("W", "bonferroni", "scheffe")
    if working.values.get("q", 1) > 1:
        return part.name in MAIN
    by_variance = "mean_interval" not in working.values and part.name in _VARIANCES
    return by_variance or part.name in MAIN_SINGLE


def _prompt(step: Step) -> str:
    """With the result's symbol, unless its title says it all."""
    title = _TITLES.get(step.name, step.title)
    if step.is_interval or step.kind in _VARIANCES | _STANDARD_ERRORS:
        return title
    return f"{title}, ${SYMBOLS[step.name]}$"
