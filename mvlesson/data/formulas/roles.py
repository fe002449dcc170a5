"""Which columns a typed formula uses on each side, and the formula with one more or one fewer.

A formula that is being written may lack a side, or have a name that is not a column.
"""

from collections.abc import Collection, Iterator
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
    """The columns that the model uses, in the table's order. Empty if it is unreadable."""
    try:
        draft = _Draft(text, columns)
    except LessonError:
        return Roles([], [])
    used = (_used(draft.outcomes), _used(draft.predictors))
    return Roles(*([name for name in columns if name in side] for side in used))


def toggled(text: str, columns: Collection[str], name: str, side: Side) -> str:
    """The formula without the column if it is on that side, and else with it there alone.

    No other column changes its role. What was typed is kept, unless it must be multiplied out.
    """
    draft, name = _Draft(text, columns), find(name, columns)
    adding = name not in _used(draft.outcomes if side == "outcomes" else draft.predictors)
    outcomes = _without(name, draft.outcomes)
    kept = _without(name, draft.predictors)
    terms = [[v for v in term if v in kept] for term in draft.terms]
    terms += [[v] for v in kept if v not in draft.predictors]
    if adding and side == "outcomes":
        outcomes.append(backticked(name))
    elif adding:
        terms.append([backticked(name)])

    left = " + ".join(outcomes)
    if outcomes == list(draft.outcomes):
        left = draft.left
    elif any(parse(outcome, "sum").data == "sum" for outcome in outcomes):  # such as after - before
        left = f"cbind({', '.join(outcomes)})"
    wanted = {frozenset(term): ":".join(term) for term in terms if term}
    for right in draft.edits(name):
        with suppress(LessonError):  # .^2 may have too few columns left
            edited = _Draft(f"{left} ~ {right}", columns)
            same = set(map(frozenset, edited.terms)) == wanted.keys()
            if same and edited.intercept == draft.intercept:
                return edited.text
    right = " + ".join(["0"] * (not draft.intercept) + list(wanted.values()))
    return f"{left} ~ {right or 1}".strip()


def _used(variables: Spelt) -> list[str]:
    return [name for names in variables.values() for name in names]


def _without(name: str, variables: Spelt) -> list[str]:
    """Without a, I(a / b) leaves b."""
    kept = {text: names for text, names in variables.items() if name not in names}
    alone = dict.fromkeys(n for n in _used(variables) if n != name and n not in _used(kept))
    return [*kept, *map(backticked, alone)]


class _Draft:
    def __init__(self, text: str, columns: Collection[str]) -> None:
        self.text, self.reader = tidy(text), Reader(columns, strict=False)
        with refusing_nonsense(self.text, columns):
            left, self.right = parse(self.text + "~" * ("~" not in self.text), "draft").children
            self.left = typed(self.text, left) if left else ""
            trees = outcome_trees(left) if left else []
            found = {typed(self.text, tree): self.reader.varying(tree) for tree in trees}
            self.outcomes: Spelt = {text: outcome.columns for text, outcome in found.items()}
            right = self.right or parse("1", "sum")
            side = RightSide(self.text, right, self.reader, columns_of(found.values()))
        self.intercept = side.intercept
        self.terms = [[side.spellings[i] for i in sorted(term)] for term in side.terms]
        places = sorted(set[int]().union(*side.terms))
        self.predictors: Spelt = {side.spellings[i]: side.variables[i].columns for i in places}

    def edits(self, name: str) -> Iterator[str]:
        """The right side less the summands that name the column; and that with the column."""
        parts: list[Node] = ["+", self.right] if self.right else []
        if self.right and self.right.data == "sum":
            parts = ["+", *self.right.children]
        kept = " ".join(
            f"{sign} {typed(self.text, part)}"
            for sign, part in zip(parts[::2], parts[1::2], strict=True)
            if (sign, typed(self.text, part)) != ("+", "1")
            and not any(self.reader.varying(n).value == name for n in part.find_data("name"))
        )
        yield kept.removeprefix("+ ") or "1"
        yield f"{kept} + {backticked(name)}".strip().removeprefix("+ ")
