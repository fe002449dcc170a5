"""Puts an outcome that is typed as it was measured onto the scale on which it is fitted."""

from mvlesson.common.words import minus
from mvlesson.exact.typeset import plain
from mvlesson.exact.values import flat
from mvlesson.practice.solver.boxes import Refusal
from mvlesson.practice.solver.givens import Givens

_MEASURED = ("y", "Y", "y0")
# These givens say nothing of the outcome, so they are the same on every scale.
_OF_THE_DESIGN = {
    *("x", "X", "swap", "no_intercept", "negative_xbar", "y_transform"),
    *("n", "p", "df", "m", "x_at", "x0", "h0"),
    *("sum_x", "sum_x2", "xbar", "Sxx", "sx", "XtX", "XtX_inv"),
    *("level", "t", "z", "bonferroni", "F_band", "F_new"),
}


def transform_outcome(givens: Givens) -> None:
    """Transforms the data and y₀, and says which scale everything else is on."""
    transform = givens.transform
    if transform is None:
        return
    for name in _MEASURED:
        if name not in givens.values:
            continue
        measured = givens.values[name]
        for entry in flat(measured):
            if not transform.takes(entry):
                rule = "above 0" if transform.is_log else "0 or more"
                raise Refusal(
                    f"{givens.named(name)} has the value {minus(plain(entry))}, but "
                    f"{transform.words} needs every y to be {rule}. Type y as it was measured, "
                    "before any transform.",
                    name,
                    "y_transform",
                )
        givens.measured[name] = measured
        givens.values[name] = transform.applied(measured)

    givens.note(
        f"The fit is to {transform.words}, so y in the working stands for {transform.words}. "
        "Taken back to y's own scale, the interval for the mean is one for the median of y, and "
        "not for its mean."
    )
    summaries = givens.typed.keys() - _OF_THE_DESIGN - set(_MEASURED)
    if summaries:
        givens.note(
            f"A summary cannot be transformed, so {givens.named(*summaries)} must already be of "
            f"{transform.words}."
        )
    if "y0" in givens.measured:
        givens.note("y₀ is taken as measured, and is transformed before it is tested.")
