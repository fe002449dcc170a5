"""The answers that a student can have marked: each result that a textbook might ask for."""

from collections.abc import Collection

from mvlesson.exact import Working
from mvlesson.exact.intervals import TARGETS
from mvlesson.exact.notation import SYMBOLS
from mvlesson.practice.problem import ANY_UNIT, Part
from mvlesson.practice.solver.calculation import ASKED_SINGLY

_LARGEST = 36  # entries; nobody types a larger matrix

# The results that most questions ask for. The rest are steps on the way, or rarer.
MAIN = ("fitted", "h0", "mean_cov", "prediction_cov", "average_cov")
MAIN_SINGLE = ("fitted", "h0", "mean_interval", "prediction_interval", "average_interval")

_TITLES = {
    **dict.fromkeys(["t", "z"], "The intervals' quantile"),
    "F": "The regions' quantile",
    "radius2": "The regions' squared radius",
    "XtX_inv": "The inverse",
}


def parts(working: Working, typed: Collection[str]) -> tuple[Part, ...]:
    q, values = working.values.get("q", 1), working.values
    titles = {step.name: step.title for step in working.steps} | _TITLES
    for target, words in TARGETS.items():
        if 1 < q <= ASKED_SINGLY:
            titles.pop(f"{target}_interval", None)
        for j in range(1, ASKED_SINGLY + 1):
            titles[f"{target}_interval_{j}"] = f"Interval for {words}, outcome {j}"
    unasked = {"n", "p", "Sigma", "sigma2", "G", *typed, *(["B"] if "G" in values else [])}
    return tuple(
        Part(step.name, titles[step.name] + _symbol(step.name), unit=ANY_UNIT * (step.name != "h0"))
        for step in working.steps
        if step.name in titles.keys() - unasked
        and not (values[step.name].is_Matrix and len(values[step.name]) > _LARGEST)
    )


def is_main(part: Part, working: Working) -> bool:
    if working.values.get("q", 1) > 1:
        return part.name in MAIN
    by_variance = "mean_interval" not in working.values and part.name.endswith(("_var", "_cov"))
    return by_variance or part.name in MAIN_SINGLE


def _symbol(name: str) -> str:
    is_target = name.split("_")[0] in TARGETS and not name.endswith("distance2")
    return "" if is_target else f", ${SYMBOLS[name]}$"
