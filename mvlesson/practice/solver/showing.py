"""A solution's givens and main results, as TeX and words for its page."""

from collections.abc import Mapping
from typing import NamedTuple

from mvlesson.common.words import minus
from mvlesson.exact import Value, tex
from mvlesson.exact.intervals import TARGETS
from mvlesson.exact.notation import SYMBOLS, cases, label, named_for
from mvlesson.exact.simultaneous import FAMILIES
from mvlesson.exact.typeset import decimals, plain, pmatrix, with_decimals
from mvlesson.practice.conclusions import conclusion
from mvlesson.practice.solver.further import HEADINGS
from mvlesson.practice.solver.solution import Solution

Values = Mapping[str, Value]
Row = tuple[str, str]  # Some words, and a result in Markdown.

_MOST_SHOWN = 13  # Of more rows or columns than this, the middle is left out.
_MOST_SUMMARISED = 4  # With more outcomes, covariances and intervals are left to the steps.
_SUBSCRIPTS = "₁₂₃₄"
_NARROWEST_FIRST = ("mean", "average", "prediction")
# The closing sentences are on the first of these groups of kinds that has any result.
_CONCLUDED = (
    ["mean_interval_original", "prediction_interval_original"],
    [f"{target}_interval" for target in TARGETS],
    ["fitted_original"],
    [f"{target}_{spread}" for target in TARGETS for spread in ("var", "cov")],
    ["fitted"],
    ["h0"],
    ["slope_interval", "intercept_interval"],
    ["R2"],
)


class Card(NamedTuple):
    target: str  # This gives it its colour.
    title: str
    rows: list[Row]


class Inequality(NamedTuple):
    target: str
    title: str
    terms: list[str]  # Each is TeX.


def givens(read: Values) -> list[tuple[str, str]]:
    """Each given as a formula, with its size if it is cut short."""
    found = []
    for name, value in read.items():
        if name == "level":
            found.append((rf"\displaystyle {SYMBOLS[name]} = {plain(100 * value)}\%", ""))
        elif name in SYMBOLS:
            found.append(_given(SYMBOLS[name], value))
    return found


def transformed(solution: Solution) -> list[tuple[str, str]]:
    """The outcomes that were transformed, in the same form as the givens."""
    transform, found = solution.givens.transform, []
    if transform:
        for name in solution.givens.measured:
            symbol = transform.tex.replace("y", SYMBOLS[name])
            found.append(_given(symbol, solution.working[name]))
    return found


def _given(symbol: str, value: Value) -> tuple[str, str]:
    shown, size = _abridged(value)
    return rf"\displaystyle {symbol} = {shown}", size


def _abridged(value: Value) -> tuple[str, str]:
    """The value as TeX, and its size in words if some of it is left out."""
    if value.is_Matrix and value.rows == 1 and 4 < len(value) <= _MOST_SHOWN:
        return r",\ \allowbreak ".join(map(tex, value)), ""  # A list can wrap, unlike a matrix.
    if not value.is_Matrix or max(value.shape) <= _MOST_SHOWN:
        return with_decimals(value), ""
    if value.rows == 1:
        row = [*map(tex, value[:4]), r"\cdots", *map(tex, value[-2:])]
        return pmatrix([row]), f"{len(value)} values"
    rows = [list(map(tex, value[i, :])) for i in (0, 1, 2, value.rows - 1)]
    rows.insert(3, [r"\vdots"] * value.cols)
    return pmatrix(rows), f"{value.rows} by {value.cols}"


def level_of(values: Values) -> str:
    """As in "95% ", to go before a noun. It is empty if only a table's quantile was given."""
    if "level" not in values:
        return ""
    return f"{plain(100 * values['level'])}% "


def summary(solution: Solution) -> list[Card]:
    """A card for each target that has results. With a transform, two more follow."""
    values, transform = solution.working.values, solution.givens.transform
    if "g" in values:
        cards = _cards_of_several(values)
    else:
        targets = [target for target in _NARROWEST_FIRST if f"{target}_se" in values]
        cards = [_card(solution, target) for target in targets]
    if transform:
        cards = [card._replace(title=f"{card.title}, as {transform.words}") for card in cards]
        cards += _cards_on_own_scale(values)
    return [card for card in cards if card.rows]


def _card(solution: Solution, target: str) -> Card:
    values, inside = solution.working.values, solution.inside()
    q = values.get("q", 1)
    names = {"fitted": "Fitted value", f"{target}_var": "Variance"}
    if q <= _MOST_SUMMARISED:
        names[f"{target}_cov"] = "Covariance" if q > 1 else "Variance"
    names[f"{target}_se"] = "Standard error"
    rows = [(words, f"${_short(values[name])}$") for name, words in names.items() if name in values]
    rows += _interval_rows(values, f"{target}_interval", f"{level_of(values)}interval".capitalize())
    if target in inside:
        side = "inside" if inside[target] else "outside"
        shape = "region" if q > 1 else "interval"
        rows.append(("y₀", f"**{side}** the {shape}"))
    return Card(target, _whose(values, target).capitalize(), rows)


def _whose(values: Values, target: str) -> str:
    return TARGETS[target].replace(" m ", f" {values.get('m')} ")


def _interval_rows(values: Values, name: str, words: str) -> list[Row]:
    """A row for each outcome's interval of this name, if there is one."""
    if name not in values or values[name].rows > _MOST_SUMMARISED:
        return []
    intervals = values[name].tolist()
    if len(intervals) == 1:
        return [(words, from_to(*intervals[0]))]
    return [(f"{words}, y{_SUBSCRIPTS[j]}", from_to(*ends)) for j, ends in enumerate(intervals)]


def _rows_of_cases(values: Values, kind: str, among: list[str]) -> list[Row]:
    rows = []
    for case in among:
        rows += _interval_rows(values, named_for(case, kind), label(case))
    return rows


def _cards_of_several(values: Values) -> list[Card]:
    """A card for each family, and one for the cases' own intervals and their total's."""
    level, each = level_of(values), cases(int(values["g"]))
    cards = []
    for target, whose in (("mean", "Means"), ("prediction", "New cases")):
        for name, family in FAMILIES.items():
            rows = _rows_of_cases(values, name, each)
            if family.target == target and rows:
                rows.insert(0, ("Multiplier", f"${decimals(values[family.multiplier])}$"))
                cards.append(Card(target, f"{whose}, {level}together: {family.method}", rows))
        rows = _rows_of_cases(values, f"{target}_interval", [*each, "total"])
        cards.append(Card(target, f"{whose}, {level}each", rows))
    return cards


def _cards_on_own_scale(values: Values) -> list[Card]:
    level, cards = level_of(values), []
    for target, one, several in (
        ("mean", "The median", "Medians"),
        ("prediction", "A new case", "New cases"),
    ):
        kind = f"{target}_interval_original"
        if "g" in values:
            rows = _rows_of_cases(values, kind, cases(int(values["g"])))
            cards.append(Card(target, f"{several}, {level}each, as y", rows))
        elif "fitted_original" in values:
            rows = [("Fitted value", f"${decimals(values['fitted_original'])}$")]
            rows += _interval_rows(values, kind, f"{level}interval".capitalize())
            cards.append(Card(target, f"{one}, as y", rows))
    return cards


def conclusions(solution: Solution, section: str = "") -> list[str]:
    """The sentences that end a section: on its intervals, or else on its furthest result."""
    problem, working = solution.problem, solution.working
    steps = {step.name: step for step in working.steps}
    here = [part for part in problem.parts if solution.section_of(steps[part.name]) == section]
    for kinds in _CONCLUDED:
        parts = [part for part in here if steps[part.name].kind in kinds]
        if parts:
            return [conclusion(problem, part) for part in parts]
    return []


def inequalities(solution: Solution, section: str = "") -> list[Inequality]:
    """The inequality of each region that is an ellipse, for one x₀ or for one case of several."""
    values = solution.working.values
    centre = values.get(named_for(section, "fitted"))
    if values.get("q") != 2 or centre is None or "radius2" not in values or section == "total":
        return []
    found = []
    for target in _NARROWEST_FIRST:
        covariance = values.get(named_for(section, f"{target}_cov"))
        if covariance is not None and covariance.det() > 0:
            title = f"{level_of(values)}region for {_whose(values, target)}".capitalize()
            terms = _quadratic(covariance.inv(), centre)
            terms.append(rf"{{}} \le {decimals(values['radius2'])}")
            found.append(Inequality(target, title, terms))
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
    """The outcome less its centre, in braces so that no line breaks inside it."""
    if centre == 0:
        return outcome
    sign = "+" if centre < 0 else "-"
    return f"{{({outcome} {sign} {decimals(abs(centre))})}}"


def _times(coefficient: Value, factors: str) -> str:
    return factors if coefficient == 1 else rf"{{{decimals(coefficient)}}}\,{factors}"


def headings(solution: Solution) -> dict[str, str]:
    """The heading of each section: each of several cases, their total, and the further results."""
    values, found = solution.working.values, {}
    if "g" in values:
        for case in cases(int(values["g"])):
            x0 = values.get(f"{case}_x0", values.get(f"{case}_x_at"))
            found[case] = f"{label(case)}: x₀ = {minus(plain(x0))}"
        found["total"] = f"The total of the {values['g']} cases"
    return found | HEADINGS


def from_to(low: Value, high: Value) -> str:
    return f"${decimals(low)}$ to ${decimals(high)}$"


def _short(value: Value) -> str:
    """The value as TeX. A matrix has only its decimals, and its fractions are left to the steps."""
    if value.is_Matrix and len(value) > 1 and tex(value) != decimals(value):
        return rf"\approx {decimals(value)}"
    return with_decimals(value)
