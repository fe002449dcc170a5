"""A solution's givens and main results, as TeX and words for its page."""

from collections.abc import Mapping

from mvlesson.common.words import minus
from mvlesson.exact import Value, tex
from mvlesson.exact.intervals import TARGETS
from mvlesson.exact.notation import SYMBOLS, cases, label, named_for
from mvlesson.exact.simultaneous import FAMILIES
from mvlesson.exact.typeset import decimals, plain, pmatrix, with_decimals
from mvlesson.practice.conclusions import conclusion
from mvlesson.practice.solver import Solution

_MOST_SHOWN = 13  # rows or columns; of more, the middle is left out
_MOST_SUMMARISED = 4  # outcomes; of more, covariances and intervals are left to the steps
_SUBSCRIPTS = "₁₂₃₄"
_CONCLUDED = (  # the kinds of step, best first
    [f"{target}_interval" for target in TARGETS],
    [f"{target}_{spread}" for target in TARGETS for spread in ("var", "cov")],
    ["fitted"],
    ["h0"],
)

Card = tuple[str, str, list[tuple[str, str]]]
Inequality = tuple[str, str, list[str]]


def givens(read: Mapping[str, Value]) -> list[tuple[str, str]]:
    """Each as a formula, with its size if it is cut short."""
    found = []
    for name, value in read.items():
        if name in SYMBOLS:
            shown, size = (rf"{plain(100 * value)}\%", "") if name == "level" else _abridged(value)
            found.append((rf"\displaystyle {SYMBOLS[name]} = {shown}", size))
    return found


def _abridged(value: Value) -> tuple[str, str]:
    if value.is_Matrix and value.rows == 1 and 4 < len(value) <= _MOST_SHOWN:  # so that it can wrap
        return r",\ \allowbreak ".join(map(tex, value)), ""
    if not value.is_Matrix or max(value.shape) <= _MOST_SHOWN:
        return with_decimals(value), ""
    if value.rows == 1:
        row = [*map(tex, value[:4]), r"\cdots", *map(tex, value[-2:])]
        return pmatrix([row]), f"{len(value)} values"
    rows = [list(map(tex, value[i, :])) for i in (0, 1, 2, value.rows - 1)]
    rows.insert(3, [r"\vdots"] * value.cols)
    return pmatrix(rows), f"{value.rows} by {value.cols}"


def summary(solution: Solution) -> list[Card]:
    """For each target that has results: its name, its title, and rows of words and Markdown."""
    values, inside = solution.working.values, solution.inside()
    level = f"{plain(100 * values['level'])}% " if "level" in values else ""
    if "g" in values:
        return _several(values, level)
    q, cards = values.get("q", 1), []
    for target in ("mean", "average", "prediction"):
        if f"{target}_se" not in values:
            continue
        names = {"fitted": "Fitted value", f"{target}_var": "Variance"}
        if q <= _MOST_SUMMARISED:
            names[f"{target}_cov"] = "Covariance" if q > 1 else "Variance"
        names[f"{target}_se"] = "Standard error"
        rows = [(words, f"${_short(values[n])}$") for n, words in names.items() if n in values]
        if f"{target}_interval" in values and q <= _MOST_SUMMARISED:
            for j, (low, high) in enumerate(values[f"{target}_interval"].tolist()):
                words = f"{level}interval".capitalize() + f", y{_SUBSCRIPTS[j]}" * bool(q > 1)
                rows.append((words, _from_to(low, high)))
        if target in inside:
            side, shape = (
                "inside" if inside[target] else "outside",
                "region" if q > 1 else "interval",
            )
            rows.append(("y₀", f"**{side}** the {shape}"))
        title = TARGETS[target].capitalize().replace(" m ", f" {values.get('m')} ")
        cards.append((target, title, rows))
    return cards


def _several(values: Mapping[str, Value], level: str) -> list[Card]:
    """A card for each family, one for the cases' own intervals, and one for their total."""
    q, each = values.get("q", 1), cases(int(values["g"]))
    if q > _MOST_SUMMARISED:
        return []

    def rows(name: str, *among: str) -> list[tuple[str, str]]:
        found = [(case, values.get(named_for(case, name))) for case in among]
        return [
            (label(case) + f", y{_SUBSCRIPTS[j]}" * bool(q > 1), _from_to(*ends))
            for case, interval in found
            if interval is not None
            for j, ends in enumerate(interval.tolist())
        ]

    cards = []
    for target, whose in (("mean", "Means"), ("prediction", "New cases")):
        for name, family in FAMILIES.items():
            if family.target == target and family.multiplier in values:
                multiplier = [("Multiplier", f"${decimals(values[family.multiplier])}$")]
                title = f"{whose}, {level}together: {family.method}"
                cards.append((target, title, rows(name, *each) and multiplier + rows(name, *each)))
        cards.append((target, f"{whose}, {level}each", rows(f"{target}_interval", *each, "total")))
    return [card for card in cards if card[2]]


def conclusions(solution: Solution, case: str = "") -> list[str]:
    """The sentences that end the working: on the intervals, or else on the furthest result."""
    problem = solution.problem
    own = [part for part in problem.parts if problem.working.step(part.name).case == case]
    for kinds in _CONCLUDED:
        parts = [part for part in own if problem.working.step(part.name).kind in kinds]
        if parts:
            return [conclusion(problem, part) for part in parts[: _MOST_SUMMARISED * len(kinds)]]
    return []


def inequalities(solution: Solution, case: str = "") -> list[Inequality]:
    """For each target whose region is an ellipse: its name, its title, and its terms in TeX.

    With several x₀, `case` says which one. Their total has none.
    """
    values = solution.working.values
    centre = values.get(named_for(case, "fitted"))
    if values.get("q") != 2 or centre is None or "radius2" not in values or case == "total":
        return []
    level = f"{plain(100 * values['level'])}% " if "level" in values else ""
    found = []
    for target in ("mean", "average", "prediction"):
        covariance = values.get(named_for(case, f"{target}_cov"))
        if covariance is not None and covariance.det() > 0:
            whose = TARGETS[target].replace(" m ", f" {values.get('m')} ")
            terms = [
                *_quadratic(covariance.inv(), centre),
                rf"{{}} \le {decimals(values['radius2'])}",
            ]
            found.append((target, f"{level}region for {whose}".capitalize(), terms))
    return found


def _quadratic(inverse: Value, centre: Value) -> list[str]:
    """The terms of (y − centre)ᵀ inverse (y − centre), each after the first with its sign."""
    first, second = _gap("y_1", centre[0]), _gap("y_2", centre[1])
    terms = [_times(inverse[0, 0], f"{first}^2")]
    if (cross := 2 * inverse[0, 1]) != 0:
        sign = "-" if cross < 0 else "+"
        terms.append(f"{{}} {sign} " + _times(abs(cross), rf"{first}\allowbreak {second}"))
    return [*terms, "{} + " + _times(inverse[1, 1], f"{second}^2")]


def _gap(outcome: str, centre: Value) -> str:
    """Braces keep a line from breaking inside it."""
    if centre == 0:
        return outcome
    sign = "+" if centre < 0 else "-"
    return f"{{({outcome} {sign} {decimals(abs(centre))})}}"


def _times(coefficient: Value, factors: str) -> str:
    return factors if coefficient == 1 else rf"{{{decimals(coefficient)}}}\,{factors}"


def groups(solution: Solution) -> dict[str, str]:
    """The heading of each case, and of their total. There are none for one x₀."""
    values, found = solution.working.values, {}
    for case in cases(int(values.get("g", 0))):
        x0 = values.get(f"{case}_x0", values.get(f"{case}_x_at"))
        found[case] = f"{label(case)}: x₀ = {minus(plain(x0))}"
    return found | {"total": f"The total of the {len(found)} cases"} if found else {}


def _from_to(low: Value, high: Value) -> str:
    return f"${decimals(low)}$ to ${decimals(high)}$"


def _short(value: Value) -> str:
    """A matrix of fractions is left to the steps."""
    if value.is_Matrix and len(value) > 1 and tex(value) != decimals(value):
        return rf"\approx {decimals(value)}"
    return with_decimals(value)
