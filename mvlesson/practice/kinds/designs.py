"""Problems on what the row x₀ is: coded from categories, and estimable or not."""

from mvlesson.common.words import minus
from mvlesson.exact import elimination, matrix, rational, row, tex
from mvlesson.exact.estimability import ESTIMABILITY
from mvlesson.exact.indicators import INDICATORS
from mvlesson.practice.kinds import numbers
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.numbers import shown
from mvlesson.practice.kinds.settings import SETTINGS
from mvlesson.practice.problem import Option, Part, Problem


def table(draw: Draw) -> Problem:
    setting = draw.one(SETTINGS)
    outcome, x = draw.one(setting.outcomes), draw.between(2, 8)
    base, *levels = setting.levels
    intercept, slope = (b + rational(draw.between(-4, 4)) / 10 for b in numbers.line(draw, outcome))
    sizes = draw.some(range(4 * outcome.sd, 13 * outcome.sd), len(levels))
    B = matrix([b] for b in (intercept, slope, *(rational(draw.one((-k, k))) / 10 for k in sizes)))
    own, other = draw.some(levels, 2)
    terms = ["intercept", setting.x, *(f"{setting.factor}: {level}" for level in levels)]
    story = (
        f"Using {draw.between(6, 30) * 10} {setting.cases}, {setting.who} regresses {outcome} on "
        f"{setting.x} and {setting.factor}. The base level is “{base}”."
        + numbers.table(
            ["term", "coefficient"],
            *((term, minus(f"{float(b):.1f}")) for term, b in zip(terms, B, strict=True)),
        )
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
        Part("x0", f"Write its row $x_0$: {len(terms)} entries, in the table's order."),
        Part("fitted", f"Predict its {outcome.name}.", 2, outcome.unit),
        Part("contrast", change, unit=outcome.unit),
    )
    about = setting.about(f"{setting.described(x)} ({setting.factor}: {own})", outcome)
    return Problem("", "Predicting from a table", story, givens, INDICATORS, parts, about=about)


# The story, the multiples of the other columns that add up to the last, and the outcome's unit.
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


def estimable(draw: Draw) -> Problem:
    words, c, unit = draw.one(_RELATIONS)
    rank = len(c)
    free = (
        [(u,) for u in range(1, 9)]
        if rank == 2
        else [(u, v) for u in range(1, 6) for v in range(1, 6)]
    )

    def kept(values: tuple[int, ...]) -> list[int]:
        return [1, *values, sum(k * x for k, x in zip(c, (1, *values), strict=True))]

    while True:
        asked, good, *cases = draw.some(free, 2 + draw.between(5, 6))
        X = matrix(map(kept, sorted(cases)))
        if elimination.rank(X) == rank:
            break
    wrong = []
    for case in draw.some(cases, 3):  # each entry was seen in its column, but never together
        *start, last = kept(case)
        wrong.append([*start, draw.one([x for x in X[:, -1] if x != last])])
    options = tuple(
        _estimable_option(letter, x0, kept(tuple(x0[1:-1]))[-1])
        for letter, x0 in zip("abcd", draw.shuffled([kept(good), *wrong]), strict=True)
    )
    B = matrix([b] for b in (draw.between(12, 30), *(rational(draw.between(1, 6)) / 2 for _ in c)))
    opening = ", ".join(map(str, (1, *asked)))
    parts = (
        Part("rank", "What is the rank of $X$?"),
        Part("df", "How many residual degrees of freedom are there?"),
        Part("which", "At which of these rows $x_0$ is the mean estimable?", options=options),
        Part(
            "last_entry",
            rf"Which last entry makes $x_0 = ({opening}, \;?\,)$ estimable?",
            also=(row(*kept(asked)),),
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
    return Problem("", "Is this x₀ estimable?", words + shown(X=X), givens, ESTIMABILITY, parts)


def _estimable_option(letter: str, x0: list[int], needed: int) -> Option:
    text = f"$({', '.join(map(str, x0))})$"
    if x0[-1] == needed:
        why = (
            "It keeps the relation between the columns, so it is a combination of the rows "
            "of $X$, though not one of them."
        )
        return Option(letter, text, True, reason=why)
    why = "Each of these entries occurs in the data, but that is not enough."
    return Option(letter, text, mistake="broke-the-relation", reason=why)
