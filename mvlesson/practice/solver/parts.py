"""The answers that a student can have marked: each result that a textbook might ask for."""

from collections.abc import Collection

from mvlesson.exact import Working
from mvlesson.exact.intervals import TARGETS, is_interval
from mvlesson.exact.notation import SYMBOLS, of_any_outcome, stem
from mvlesson.practice.problem import ANY_UNIT, Part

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
    values = working.values
    singly = {of_any_outcome(step.name) for step in working.steps if not step.title}
    titles = {step.name: step.title for step in working.steps} | _TITLES
    unasked = {"n", "p", "Sigma", "sigma2", "G", "F_band", "F_new", *typed, *singly}
    unasked |= {"total_x0", "total_x_at", *(["B"] if "G" in values else [])}

    def prompt(name: str) -> str:
        if titles[name]:
            return titles[name] + _symbol(name)
        every = titles[of_any_outcome(name)].removesuffix(", a row for each outcome")
        return f"{every.replace('Intervals', 'Interval')}, outcome {name.rpartition('_')[2]}"

    return tuple(
        Part(step.name, prompt(step.name), unit=ANY_UNIT * (stem(step.name) != "h0"))
        for step in working.steps
        if step.name not in unasked
        and not (values[step.name].is_Matrix and len(values[step.name]) > _LARGEST)
    )


def is_main(part: Part, working: Working) -> bool:
    if "g" in working.values:  # the cases are folded away, each with all its parts
        return part.name in ("W", "bonferroni", "scheffe")
    if working.values.get("q", 1) > 1:
        return part.name in MAIN
    by_variance = "mean_interval" not in working.values and part.name.endswith(("_var", "_cov"))
    return by_variance or part.name in MAIN_SINGLE


def _symbol(name: str) -> str:
    is_target = stem(name).split("_")[0] in TARGETS and not name.endswith("distance2")
    return "" if is_target or is_interval(name) else f", ${SYMBOLS[name]}$"
