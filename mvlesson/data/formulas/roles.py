"""Which columns a typed formula uses on each side, and the formula with one more or one fewer.

A formula that is being written may lack a side, or have a name that is not a column.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import Literal, NamedTuple

from mvlesson.common.names import find, tidy
from mvlesson.data.formulas.expressions import backticked
from mvlesson.data.formulas.formula import RightSide, columns_of, outcome_trees, typed
from mvlesson.data.formulas.variables import Node, Reader, parse, refusing_nonsense
from mvlesson.errors import LessonError

Side = Literal["outcomes", "predictors"]
Spelt = dict[str, list[str]]  # variables as they were typed, each with its columns


class Roles(NamedTuple):
    outcomes: list[str]
    predictors: list[str]


def roles(text: str, columns: Collection[str]) -> Roles:
    """Returns the columns that a formula uses, in the table's order, or none for nonsense."""
    try:
        draft = _Draft(text, columns)
    except LessonError:
        return Roles([], [])
    outcomes, predictors = _used(draft.outcomes), _used(draft.predictors)
    return Roles(
        [name for name in columns if name in outcomes],
        [name for name in columns if name in predictors],
    )


def toggled(text: str, columns: Collection[str], name: str, side: Side) -> str:
    """Returns the formula without the column if it is on that side, and else with it there alone.

    No other column changes its role. Names that are not columns go, since they have no button
    to remove them. The rest stays as it was typed, unless it must be multiplied out.
    """
    draft, name = _Draft(text, columns), find(name, columns)
    is_added = name not in _used(draft.outcomes if side == "outcomes" else draft.predictors)
    gone = {name} | (draft.names - set(columns))
    outcomes = _without(gone, draft.outcomes)
    kept = _without(gone, draft.predictors)
    terms = [[variable for variable in term if variable in kept] for term in draft.terms]
    terms += [[variable] for variable in kept if variable not in draft.predictors]
    if is_added and side == "outcomes":
        outcomes.append(backticked(name))
    elif is_added:
        terms.append([backticked(name)])

    left = draft.left if outcomes == list(draft.outcomes) else _left_side(outcomes)
    wanted = {frozenset(term): ":".join(term) for term in terms if term}
    rest = draft.right_without(gone)
    with_name = f"{rest} + {backticked(name)}" if rest else backticked(name)
    for right in (rest or "1", with_name):
        with suppress(LessonError):  # A power such as .^2 may have too few columns left.
            edited = _Draft(f"{left} ~ {right}", columns)
            has_the_terms = set(map(frozenset, edited.terms)) == wanted.keys()
            if has_the_terms and edited.intercept == draft.intercept:
                return edited.text
    summands = list(wanted.values())
    if not draft.intercept:
        summands.insert(0, "0")
    return f"{left} ~ {' + '.join(summands) or 1}".strip()


def _left_side(outcomes: list[str]) -> str:
    """Outcomes are joined by +, unless one is itself a sum or a difference."""
    if any(parse(outcome, "sum").data == "sum" for outcome in outcomes):
        return f"cbind({', '.join(outcomes)})"
    return " + ".join(outcomes)


def _used(variables: Spelt) -> list[str]:
    return [name for names in variables.values() for name in names]


def _without(gone: set[str], variables: Spelt) -> list[str]:
    """Returns the variables that are left when some columns go. Without a, I(a / b) leaves b."""
    kept = {text: names for text, names in variables.items() if gone.isdisjoint(names)}
    accounted_for = gone.union(_used(kept))
    alone = dict.fromkeys(name for name in _used(variables) if name not in accounted_for)
    return [*kept, *map(backticked, alone)]


class _Draft:
    """A formula as it was typed, with its outcomes, its predictors and its terms."""

    def __init__(self, text: str, columns: Collection[str]) -> None:
        self.text, self.reader = tidy(text), Reader(columns, strict=False)
        with refusing_nonsense(self.text, columns):
            whole = self.text if "~" in self.text else f"{self.text}~"
            left, self.right = parse(whole, "draft").children
            self.left = typed(self.text, left) if left else ""
            trees = outcome_trees(left) if left else []
            outcomes = {typed(self.text, tree): self.reader.varying(tree) for tree in trees}
            right = self.right or parse("1", "sum")
            side = RightSide(self.text, right, self.reader, columns_of(outcomes.values()))
        self.outcomes: Spelt = {text: outcome.columns for text, outcome in outcomes.items()}
        self.intercept = side.intercept
        self.terms = [[side.spellings[i] for i in sorted(term)] for term in side.terms]
        places = sorted(set[int]().union(*side.terms))
        self.predictors: Spelt = {side.spellings[i]: side.variables[i].columns for i in places}
        self.names = set(columns_of([*outcomes.values(), *side.variables]))

    def right_without(self, gone: set[str]) -> str:
        """Returns the right side as typed, less "+ 1" and the summands that name those columns."""
        if not self.right:
            return ""
        summands = self.right.children if self.right.data == "sum" else [self.right]
        signed: list[Node] = ["+", *summands]
        kept = []
        for sign, summand in zip(signed[::2], signed[1::2], strict=True):
            names = {self.reader.varying(node).value for node in summand.find_data("name")}
            text = f"{sign} {typed(self.text, summand)}"
            if text != "+ 1" and gone.isdisjoint(names):
                kept.append(text)
        return " ".join(kept).removeprefix("+ ")
