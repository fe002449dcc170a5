"""Givens that no data could have produced."""

from collections.abc import Callable

from mvlesson.exact import Value, Working, rational
from mvlesson.exact.elimination import Indefinite, cross, eliminate
from mvlesson.exact.typeset import plain
from mvlesson.exact.values import Matrix, all_positive, nonnegative, positive, root
from mvlesson.practice.marking.by_hand import reach
from mvlesson.practice.solver.boxes import Refusal, sentence
from mvlesson.practice.solver.givens import Givens

_Rule = tuple[Callable[[Value], bool], str]  # A test, and what to say of a value that fails it.
_SQUARES: _Rule = (nonnegative, "is a sum of squares, so it cannot be negative")
_SPREAD_OF_X: _Rule = (
    positive,
    "must be more than 0: no line can be fitted unless the x values differ",
)
_SPREAD: _Rule = (nonnegative, "measures spread, so it cannot be negative")
_POSITIVE: _Rule = (all_positive, "must be more than 0")
_RULES: dict[str, _Rule] = {
    **dict.fromkeys(["sum_x2", "sum_y2", "Syy", "SSE", "SSR", "MSR", "h0"], _SQUARES),
    **dict.fromkeys(["Sxx", "sx"], _SPREAD_OF_X),
    **dict.fromkeys(["s", "s2", "sy"], _SPREAD),
    **dict.fromkeys(["sigma", "sigma2"], _POSITIVE),
    **dict.fromkeys(["slope_se", "intercept_se", "B_se", "mean_se", "prediction_se"], _POSITIVE),
    **dict.fromkeys(["t", "z", "F", "bonferroni", "F_band", "F_new"], _POSITIVE),
    "r": (lambda r: bool(abs(r) <= 1), "is a correlation, so it lies between −1 and 1"),
    "R2": (lambda R2: bool(0 <= R2 <= 1), "lies between 0 and 1, or 0% and 100%"),
}
# These matrices must be positive semidefinite.
_WHAT = {
    **dict.fromkeys(["Sigma", "S", "cov_B", "mean_cov"], "a covariance matrix"),
    **dict.fromkeys(["E", "XtX", "YtY"], "a matrix of cross-products"),
    "XtX_inv": "the inverse of any XᵀX",
}
INVERSES = {"XtX_inv", "cov_B"}
_ESTIMATES = {"S", "E", "s", "s2", "SSE", "df", "slope_se", "intercept_se", "B_se", "cov_B"}


def fault(name: str, value: Value) -> str:
    """What is wrong with this value, to follow its symbol in a sentence; or nothing."""
    if name in _RULES:
        test, why = _RULES[name]
        return "" if test(value) else why
    if name not in _WHAT:
        return ""
    if min(value.diagonal()) < 0:
        return f"cannot be {_WHAT[name]}: it has a negative number on its diagonal"
    try:
        dependent = eliminate(value).dependent
    except Indefinite:
        return (
            f"cannot be {_WHAT[name]}: its off-diagonal entries are too large for its diagonal, "
            "so some sum of squares would be negative"
        )
    if name == "XtX_inv" and dependent:
        return "is singular, and an inverse never is"
    return ""


def refuse_each(givens: Givens) -> None:
    """Refuses the first given that is impossible by itself."""
    for name, value in givens.values.items():
        why = fault(name, value)
        if not why or _spoilt_by_rounding(givens, name):
            continue
        said = f"{givens.named(name)} {why}."
        # Rounding can spoil a matrix, but it cannot put a negative number on the diagonal.
        if name in _WHAT and min(value.diagonal()) >= 0 and givens.is_rounded(name):
            said += " If it was rounded, it needs more figures."
        raise Refusal(sentence(said), name)


def _spoilt_by_rounding(givens: Givens, name: str) -> bool:
    """A printed inverse may be impossible as it stands, and yet be a possible one rounded."""
    if name not in INVERSES:
        return False
    value = givens.values[name]
    slack = Matrix(*value.shape, list(map(rational, givens.slack(name))))
    # By Gershgorin's theorem, raising the diagonal by this much outweighs any rounding.
    sizes = [root(abs(entry)) or 1 for entry in value.diagonal()]
    raised = []
    for i, size in enumerate(sizes):
        raised.append(sum(slack[i, j] * size / other for j, other in enumerate(sizes)))
    return any(slack) and not fault(name, value + Matrix.diag(*raised))


def refuse_together(givens: Givens, known: bool, line: bool) -> None:
    """Refuses the faults that take two givens to see."""
    values, typed = givens.values, givens.typed
    if values.get("r", 0) * values.get("slope", 0) < 0:
        raise Refusal("The slope and r always have the same sign. Check both.", "r", "slope")
    n, p = values.get("n"), values.get("p")
    if values.keys() >= {"n", "df"} and values["df"] >= n:
        raise Refusal("ν must be less than n: each coefficient uses up one case.", "n", "df")
    if n is None or p is None or values.keys() & {"X", "x"}:
        return
    estimated = sorted(_ESTIMATES & typed.keys()) if not known else []
    if n < p or (n == p and estimated):
        need = f"estimating the noise needs n > {p}" if n == p else f"that needs n ≥ {p} at least"
        why = f"n = {n} is too few cases: there are {p} coefficients to fit, and {need}."
        raise Refusal(why, "n", "p", *estimated)
    if line:
        refuse_low_leverage(givens, Working((), values))


def refuse_low_leverage(givens: Givens, working: Working) -> None:
    """Refuses a line's h₀ that is below 1/n, whether it was typed or follows from the givens."""
    if "no_intercept" in givens.values or not working.values.keys() >= {"h0", "n"}:
        return
    shortfall = 1 / working["n"] - working["h0"]
    if shortfall <= 0:
        return
    sources = working.behind("h0", "n") & givens.in_use
    [room] = reach(working, "h0", {name: givens.slack(name) for name in sources})
    if shortfall <= room:
        return
    if "h0" in sources:
        detail = f"which here is 1/{working['n']}."
    else:
        detail = f"and here it is {plain(working['h0'])}. Check {givens.named(*sources)}."
    raise Refusal(f"A line's h₀ is never below 1/n, {detail}", *sorted(sources))


def singular(givens: Givens) -> bool:
    """Whether XᵀX is singular. If so, an x₀ that is no combination of X's rows is refused."""
    values = givens.values
    source = "X" if "X" in values else "XtX"
    if source not in values:
        return False
    XtX = cross(values["X"], values["X"]) if source == "X" else values["XtX"]
    found = eliminate(XtX)
    if not found.dependent:
        return False
    why = f"XᵀX is singular: column {found.dependent[0] + 1} of X follows from those before it."
    if "XtX_inv" in values:
        raise Refusal(f"{why} So it has no inverse. Clear that box.", "XtX_inv", source)
    g = values["x0"].rows if "x0" in values else 0
    for j in range(g):
        if values["x0"][j, :] * found.inverse * XtX != values["x0"][j, :]:
            which = "This x₀" if g == 1 else f"Row {j + 1} of x₀"
            raise Refusal(
                f"{which} is not estimable. {why} x₀ breaks the relation between the columns, so "
                "equally good fits give different values there. Clear x₀ to see the rest.",
                "x0",
                source,
            )
    said = f"{why} A generalised inverse is used, and the rank of X takes the place of p."
    if g:
        each = "Each" if g > 1 else "This"
        said += f" {each} x₀ is estimable, so every choice of inverse gives the same answers."
    givens.note(said)
    return True
