"""The sheet's tables of formulas.

The course's own formulas are taken from the steps that work and mark the problems, so the sheet
cannot disagree with the marker.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from mvlesson.course import routes_with
from mvlesson.exact import REGRESSION, Step, number, s
from mvlesson.exact.hotelling import DISTANCES, RADIUS
from mvlesson.exact.line import BY_DISTANCE, LINE, SQUARED_ERROR
from mvlesson.exact.regression import KNOWN_COVARIANCES, LEVERAGE
from mvlesson.exact.simultaneous import FAMILIES, SCHEFFE, WORKING_HOTELLING, combination, family
from mvlesson.exact.terms import Name, Operation, Term, term
from mvlesson.revise import johnson_wichern, kutner
from mvlesson.revise.written import Written, defines, f_below, over, t_below


@dataclass(frozen=True)
class Row:
    title: str
    steps: tuple[Step, ...]
    needs: tuple[str, ...]  # These are the slugs of the lessons that teach it.
    target: str = ""  # "mean" or "new" gives the row that target's colour.

    @property
    def ours(self) -> list[Written]:
        """Returns the row's formulas in the course's notation."""
        formulas = []
        for step in self.steps:
            if step.is_interval:  # An interval needs no symbol, since the row's title names it.
                formulas.append(Written(step.name, step.formula))
            else:
                formulas.append(defines(Name(step.name), step.formula))
        return formulas

    def among(self, formulas: Iterable[Written]) -> list[Written]:
        """Returns those of a book's formulas that belong in this row, in the row's order."""
        return [each for step in self.steps for each in formulas if each.step == step.name]


@dataclass(frozen=True)
class Table:
    """`books` has each textbook's formulas under the book's name. `note` is Markdown."""

    id: str
    title: str
    rows: tuple[Row, ...]
    books: Mapping[str, tuple[Written, ...]] = field(default_factory=dict)
    note: str = ""

    @property
    def routes(self) -> list[str]:
        """Returns the ids of the routes on which the table has at least one row."""
        return sorted({route.id for row in self.rows for route in routes_with(row.needs)})


def _by_name(steps: Iterable[Step]) -> dict[str, Step]:
    """Returns the steps by name. Where two steps give the same result, the first is kept."""
    by_name: dict[str, Step] = {}
    for step in steps:
        by_name.setdefault(step.name, step)
    return by_name


def _with(step: Step, **terms: Term) -> Step:
    """Returns the step with these terms put in place of the symbols that they are named for."""
    return replace(step, formula=step.formula.where(**terms))


line = _by_name(LINE)
matrices = _by_name(REGRESSION)
regions = _by_name(DISTANCES)
known = _by_name(KNOWN_COVARIANCES)

# In a problem, quantiles are givens. Here they show their areas and degrees of freedom. They are
# written for 95%, and not for 1 − α, because α is the course's symbol for the intercept.
_t = Operation(r"t_{#1,\,#2}", t_below)
_F = Operation(r"F_{#1,\,#2,\,#3}", f_below)
_T = Step("t", "Quantile", _t(term(0.975), s.df))
_BONFERRONI = Step("bonferroni", "Bonferroni multiplier", _t(1 - over(term(0.05), 2 * s.g), s.df))
_W = _with(WORKING_HOTELLING, F_band=_F(term(0.95), s.p, s.df))
_SCHEFFE = _with(SCHEFFE, F_new=_F(term(0.95), s.g, s.df))
_RADIUS = _with(RADIUS, F=_F(term(0.95), s.q, s.df - s.q + 1))

_BY_DISTANCE = tuple(step.renamed(h0="h0_by_distance") for step in BY_DISTANCE)
_SSE = Step("SSE", "Residual sum of squares", number(matrices["E"].formula))
_GAP_FORM = _with(regions["gap_form"], gap=regions["gap"].formula, S_inv=s.S.inv())
_families = {name: family(name) for name in FAMILIES}
# The steps with "S" give the combined row x₀, and those with "s2" give one outcome's variances.
_combined = _by_name(
    step
    for noise in ("s2", "S")
    for case in ("total", "difference")
    for step in combination(case, 2, [LEVERAGE.formula], noise)
)

# A row that needs lesson 1 has `L1` as its `needs`, and so on.
L1, L2, L3 = ("straight-line",), ("regression-table",), ("mean-response",)
L4, L5, L6 = ("new-observation",), ("estimated-covariance",), ("assumptions",)
L7, L8, L9 = ("shrinkage",), ("many-questions",), ("design",)


def _of(steps: Mapping[str, Step], *names: str) -> tuple[Step, ...]:
    return tuple(steps[name] for name in names)


TABLES = (
    Table(
        "line",
        "A straight line",
        (
            Row("Sums", _of(line, "Sxx", "Sxy", "Syy"), L1),
            Row("Slope and intercept", _of(line, "slope", "intercept"), L1),
            Row("Fitted value and residuals", _of(line, "fitted", "SSE"), L1),
            Row("Leverage", _of(line, "h0"), L1),
            Row("Leverage from a distance", _BY_DISTANCE, L9),
        ),
        {kutner.NAME: kutner.LINE},
    ),
    Table(
        "one",
        "One outcome",
        (
            Row("Coefficients", _of(matrices, "B"), L1),
            Row("Residual sum of squares", (_SSE,), L1),
            Row("Fitted value", _of(matrices, "fitted"), L1),
            Row("Leverage", _of(matrices, "h0"), L1),
            Row("Estimate of σ²", (matrices["df"], line["s2"]), L1),
            Row("Mean response", _of(line, "mean_var", "mean_se"), L1, "mean"),
            Row("One new case", _of(line, "prediction_var", "prediction_se"), L1, "new"),
            Row("Average of m new cases", _of(line, "average_var"), L1, "new"),
            Row("Quantile for 95%", (_T,), L1),
            Row("Confidence interval", _of(line, "mean_interval"), L1, "mean"),
            Row("Prediction interval", _of(line, "prediction_interval"), L1, "new"),
            Row("Squared error with a bias", (SQUARED_ERROR,), L7, "new"),
        ),
        {kutner.NAME: kutner.ONE_OUTCOME, johnson_wichern.NAME: johnson_wichern.ONE_OUTCOME},
        r"$p$ counts the intercept, so a line has $p = 2$. Our $x_0$ is a row. In the books, "
        r"$\mathbf X_h$ and $\mathbf z_0$ are columns, and the level is ${1 - \alpha}$. "
        "Johnson and Wichern's $r$ is ${p - 1}$, and not a radius.",
    ),
    Table(
        "families",
        "Several x₀ at once",
        (
            Row("Working–Hotelling", (_W, _families["working_hotelling"]), L8, "mean"),
            Row(
                "Bonferroni, for g intervals",
                (_BONFERRONI, *_of(_families, "bonferroni_mean", "bonferroni_prediction")),
                L8,
            ),
            Row("Scheffé, for g new cases", (_SCHEFFE, _families["scheffe_prediction"]), L8, "new"),
            Row(
                "Total of g = 2 cases",
                _of(_combined, "total_x0", "total_mean_var", "total_prediction_var"),
                L8,
            ),
            Row(
                "Difference, with g = 2",
                _of(_combined, "difference_x0", "difference_mean_var", "difference_prediction_var"),
                L8,
            ),
        ),
        {kutner.NAME: kutner.FAMILIES},
    ),
    Table(
        "several",
        "Several outcomes",
        (
            Row("Mean response", _of(known, "mean_cov"), L3, "mean"),
            Row("One new case", _of(known, "prediction_cov"), L4, "new"),
            Row("Estimate of Σ", _of(matrices, "E", "S"), L5),
            Row("Gap to a point y₀", (_GAP_FORM,), L5),
            Row("Hotelling's squared radius", (_RADIUS,), L5),
            Row(
                "y₀ is inside if d² ≤ r²",
                _of(regions, "mean_distance2", "prediction_distance2"),
                L5,
            ),
        ),
        {johnson_wichern.NAME: johnson_wichern.SEVERAL_OUTCOMES},
        r"$\hat B$, $\hat y_0$ and $h_0$ are as for one outcome. Johnson and Wichern write $m$ for "
        r"the number of outcomes, $q$, and their $\hat\Sigma$ divides by $n$. They write the "
        r"prediction region as ${Q \le (1 + h_0)\,r^2}$, with each part in full.",
    ),
)
