"""Problems on the row x₀: how categories are coded in it, and whether its mean is estimable."""

from collections.abc import Sequence

from mvlesson.common.words import minus
from mvlesson.exact import Value, elimination, matrix, rational, row, tex
from mvlesson.exact.estimability import ESTIMABILITY
from mvlesson.exact.indicators import INDICATORS
from mvlesson.practice.kinds import numbers, stories
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.settings import SETTINGS, Outcome
from mvlesson.practice.problem import Option, Part, Problem


def _table_coefficients(draw: Draw, outcome: Outcome, indicators: int) -> Value:
    """Returns a column of an intercept, a slope and each indicator's effect, to one decimal."""
    coefficients = []
    for b in numbers.line(draw, outcome):
        coefficients.append(b + rational(draw.between(-4, 4)) / 10)
    for tenths in draw.some(range(4 * outcome.sd, 13 * outcome.sd), indicators):
        coefficients.append(rational(draw.one((-tenths, tenths))) / 10)
    return matrix([b] for b in coefficients)


def table(draw: Draw) -> Problem:
    """Returns a problem on predicting from a table of coefficients that has categories."""
    setting = draw.one(SETTINGS)
    outcome = draw.one(setting.outcomes)
    x = draw.between(2, 8)
    base, *levels = setting.levels
    B = _table_coefficients(draw, outcome, len(levels))
    own, other = draw.some(levels, 2)
    n = draw.between(6, 30) * 10
    terms = ["intercept", setting.x, *(f"{setting.factor}: {level}" for level in levels)]
    printed = [minus(f"{float(b):.1f}") for b in B]
    story = (
        f"Using {n} {setting.cases}, {setting.who} regresses {outcome} on "
        f"{setting.x} and {setting.factor}. The base level is “{base}”."
        + stories.table(["term", "coefficient"], *zip(terms, printed, strict=True))
        + f"Consider one {setting.case} {setting.described(x)}, whose {setting.factor} is “{own}”."
    )
    givens = {
        "B": B,
        "x_at": rational(x),
        "indicators": row(*(int(level == own) for level in levels)),
        "other_indicators": row(*(int(level == other) for level in levels)),
    }
    change = (
        f"By how much would the prediction change if the {setting.factor} were “{other}” "
        "instead? A fall is negative."
    )
    parts = (
        Part(
            "x0",
            f"Write its row $x_0$: {len(terms)} entries, in the table's order.",
            tells_size=True,
        ),
        Part("fitted", f"Predict its {outcome.name}.", 2, outcome.unit),
        Part("contrast", change, unit=outcome.unit),
    )
    about = setting.about(f"{setting.described(x)} ({setting.factor}: {own})", outcome)
    return Problem("", "Predicting from a table", story, givens, INDICATORS, parts, about=about)


# In each of these designs the last column of X is a weighted sum of the others. An entry has the
# story, the weights and the outcome's unit.
_RELATIONS = (
    (
        (
            "A tutor models a test score. The columns of $X$ are an intercept, hours of study "
            "alone, hours in class, and hours in all."
        ),
        (0, 1, 1),
        "points",
    ),
    (
        (
            "A coach models a team's ticket sales. The columns of $X$ are an intercept, recent "
            "wins, recent draws, and the league points that they earned."
        ),
        (0, 3, 1),
        "tickets",
    ),
    (
        (
            "A café models its waiting time. The columns of $X$ are an intercept, teas ordered, "
            "coffees ordered, and the bill in pounds."
        ),
        (0, 2, 3),
        "minutes",
    ),
    (
        (
            "A depot models loading time. The columns of $X$ are an intercept, small crates, "
            "large crates, and the loaded lorry's weight in tonnes."
        ),
        (8, 1, 2),
        "minutes",
    ),
    (
        (
            "A grower models a crop's yield. The columns of $X$ are an intercept and the bags of "
            "nitrogen and of potash, which were never varied separately."
        ),
        (1, 2),
        "tonnes",
    ),
    (
        (
            "A potter models a glaze's hardness. The columns of $X$ are an intercept and the "
            "parts of silica and of clay in each mix."
        ),
        (10, -1),
        "",
    ),
    (
        (
            "A ferry firm models its boarding time. The columns of $X$ are an intercept, the "
            "coaches booked, and the coach spaces left empty."
        ),
        (12, -1),
        "minutes",
    ),
)


def _row_with_relation(weights: Sequence[int], predictors: Sequence[int]) -> list[int]:
    """Returns a row of X: a 1, the predictors, and the last entry that those determine."""
    start = [1, *predictors]
    last = sum(weight * x for weight, x in zip(weights, start, strict=True))
    return [*start, last]


def estimable(draw: Draw) -> Problem:
    """Returns a problem on a design whose last column depends on the others."""
    words, weights, unit = draw.one(_RELATIONS)
    rank = len(weights)
    possible: list[tuple[int, ...]]
    if rank == 2:
        possible = [(u,) for u in range(1, 9)]
    else:
        possible = [(u, v) for u in range(1, 6) for v in range(1, 6)]

    while True:
        asked, unseen, *cases = draw.some(possible, 2 + draw.between(5, 6))
        X = matrix(_row_with_relation(weights, case) for case in sorted(cases))
        if elimination.rank(X) == rank:
            break

    # The right option is no row of X. In a wrong one, each entry is in its column of X, but the
    # last belongs to another case.
    rows = [_row_with_relation(weights, unseen)]
    for case in draw.some(cases, 3):
        *start, last = _row_with_relation(weights, case)
        other_last = draw.one([x for x in X[:, -1] if x != last])
        rows.append([*start, other_last])
    options = tuple(
        _estimable_option(letter, x0, weights)
        for letter, x0 in zip("abcd", draw.shuffled(rows), strict=True)
    )

    intercept = draw.between(12, 30)
    slopes = [rational(draw.between(1, 6)) / 2 for _ in weights]
    B = matrix([b] for b in (intercept, *slopes))
    opening = ", ".join(map(str, (1, *asked)))
    parts = (
        Part("rank", "What is the rank of $X$?"),
        Part("df", "How many residual degrees of freedom are there?"),
        Part("which", "At which of these rows $x_0$ is the mean estimable?", options=options),
        Part(
            "last_entry",
            rf"Which last entry makes $x_0 = ({opening}, \;?\,)$ estimable?",
            also=(row(*_row_with_relation(weights, asked)),),
        ),
        Part(
            "fitted",
            (
                rf"One least-squares solution is $\hat B = ({', '.join(map(tex, B))})^\top$. Find "
                r"the fitted mean at that row."
            ),
            unit=unit,
        ),
    )
    givens = {"X": X, "n": rational(X.rows), "x0_start": row(1, *asked), "B": B}
    story = words + stories.shown(X=X)
    return Problem("", "Is this x₀ estimable?", story, givens, ESTIMABILITY, parts)


def _estimable_option(letter: str, x0: list[int], weights: Sequence[int]) -> Option:
    text = f"$({', '.join(map(str, x0))})$"
    predictors = x0[1:-1]
    if x0 == _row_with_relation(weights, predictors):
        why = (
            "It keeps the relation between the columns, so it is a combination of the rows "
            "of $X$, though not one of them."
        )
        return Option(letter, text, True, reason=why)
    why = "Each of these entries occurs in the data, but that is not enough."
    return Option(letter, text, mistake="broke-the-relation", reason=why)
