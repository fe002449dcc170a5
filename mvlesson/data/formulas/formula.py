"""A model formula, multiplied out into terms by the rules of R's terms.formula."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from lark import Tree

from mvlesson.common.names import quoted, tidy
from mvlesson.data import limits
from mvlesson.data.formulas.expressions import Expr, backticked, column
from mvlesson.data.formulas.variables import Node, Reader, degree, parse, refusing_nonsense
from mvlesson.errors import LessonError

Term = tuple[Expr, ...]  # the variables that are multiplied; none for the intercept
Places = frozenset[int]  # a term, as its variables' places in the order of their first mention


@dataclass(frozen=True)
class ModelFormula:
    text: str
    outcomes: tuple[Expr, ...]
    terms: tuple[Term, ...]  # the intercept, then main effects, then interactions
    # For each variable of each term: whether, if it is a factor, it goes without its base level.
    contrasts: tuple[tuple[bool, ...], ...]
    mentioned: tuple[str, ...]  # as in R, a row needs even the id of y ~ . - id

    @property
    def variables(self) -> list[Expr]:
        """Right of the ~, each once."""
        return list(dict.fromkeys(variable for term in self.terms for variable in term))

    @property
    def predictors(self) -> list[str]:
        return columns_of(self.variables)

    @property
    def columns(self) -> list[str]:
        return columns_of([*self.outcomes, *self.variables])

    def measured(self, data: Mapping[str, Any]) -> "ModelFormula":
        """With each scale() given its mean and SD."""
        variables = {v: v.measured(data) for v in (*self.outcomes, *self.variables)}
        outcomes, *terms = (tuple(variables[v] for v in t) for t in (self.outcomes, *self.terms))
        return replace(self, outcomes=outcomes, terms=tuple(terms))


def read_formula(text: str, columns: Collection[str]) -> ModelFormula:
    text, reader = tidy(text), Reader(columns)
    with refusing_nonsense(text, columns):
        left, right = parse(text, "formula").children
        outcomes = [reader.varying(part) for part in outcome_trees(left)]
        side = RightSide(text, right, reader, columns_of(outcomes))
    places = [Places()] * side.intercept + sorted(side.terms, key=len)
    terms = tuple(tuple(side.variables[i] for i in sorted(term)) for term in places)
    if not terms:
        raise LessonError("The formula has nothing to fit. For an intercept alone, write y ~ 1.")
    if len(outcomes) > limits.OUTCOMES:
        raise LessonError(f"The formula has more than {limits.OUTCOMES} outcomes.")
    for i, outcome in enumerate(outcomes):
        if outcome in outcomes[:i] or any(outcome in term for term in terms):
            raise LessonError(
                f"The outcome {quoted(outcome)} is in the formula twice. It can be neither its "
                "own predictor nor a second outcome."
            )
    # R's rule: a factor loses its base level if the rest of its term lies within an earlier term.
    contrasts = tuple(
        tuple(
            any(term - {i} <= earlier for earlier in [Places(), *places[:j]]) for i in sorted(term)
        )
        for j, term in enumerate(places)
    )
    mentioned = tuple(columns_of([*outcomes, *side.variables]))
    return ModelFormula(text, tuple(outcomes), terms, contrasts, mentioned)


def outcome_trees(left: Node) -> list[Node]:
    if left.data == "call" and left.children[0] == "cbind":
        return list(left.children[1:])
    if left.data == "sum" and "+" in left.children[1::2]:
        if "-" in left.children[1::2]:
            raise LessonError("Left of ~, + lists outcomes. Put arithmetic inside I().")
        return list(left.children[::2])
    return [left]


def columns_of(variables: Iterable[Expr]) -> list[str]:
    return list(dict.fromkeys(name for variable in variables for name in variable.columns))


def typed(text: str, tree: Node) -> str:
    return text[tree.meta.start_pos : tree.meta.end_pos]


def too_wide(found: str) -> LessonError:
    return LessonError(
        f"The model has more than {limits.DESIGN_COLUMNS} columns in X{found}. Use fewer terms "
        "or fewer categories."
    )


class RightSide:
    """The terms right of the ~. The intercept is not among them: it is a switch, which each 0
    and 1 sets wherever it stands, so (0 + x):g has no intercept and g:(1 + x) is just g:x.
    """

    def __init__(self, text: str, tree: Node, reader: Reader, outcomes: Collection[str]) -> None:
        self._text, self._reader = text, reader
        self._rest = [name for name in reader.columns if name not in outcomes]  # the dot
        self._places: dict[Hashable, int] = {}
        self.variables: list[Expr] = []
        self.spellings: list[str] = []
        self.intercept = True
        self.terms = self._terms(tree, True)

    def _terms(self, tree: Node, adding: bool) -> list[Places]:
        """`adding` is false behind an odd number of minus signs."""
        match tree.data, tree.children:
            case "number", [figure] if float(figure) in (0, 1):
                self.intercept = adding == bool(float(figure))
                return []
            case "rest", _:
                return _distinct(self._term(column(n), (), backticked(n)) for n in self._rest)
            case ("brackets", [inner]) | ("signed", ["+", inner]):
                return self._terms(inner, adding)
            case "signed", [_, inner]:
                self._terms(inner, not adding)
                return []
            case "sum", [first, *others]:
                terms = self._terms(first, adding)
                for sign, part in zip(others[::2], others[1::2], strict=True):
                    named = self._terms(part, adding == (sign == "+"))
                    gone = set(named if sign == "-" else ())
                    terms = _distinct(term for term in terms + named if term not in gone)
                return terms
            case "power", [inner, order]:
                terms = base = self._operand(inner, adding)
                if len(base) == 1:
                    written = typed(self._text, tree)
                    raise LessonError(f"In a formula {written} is not a power. Write I({written}).")
                for _ in range(degree(order) - 1):
                    terms = _crossed(base, terms)
                return terms
            case (("product" | "within" | "interaction"), children):
                terms, *others = (self._operand(c, adding) for c in children if isinstance(c, Tree))
                signs = children[1::2] if tree.data == "product" else [tree.data] * len(others)
                for sign, right in zip(signs, others, strict=True):
                    terms = _multiplied(terms, sign, right)
                return terms
        variable = self._reader.variable(tree)
        return [self._term(variable, _shape(tree), typed(self._text, tree))]

    def _operand(self, tree: Node, adding: bool) -> list[Places]:
        """R reads 1/x and -a*b as no terms at all, which nobody means."""
        if terms := self._terms(tree, adding):
            return terms
        raise LessonError(
            f"{quoted(typed(self._text, tree))} has no terms, so it cannot be part of an "
            "interaction. Put arithmetic inside I(), as in I(1 / wt)."
        )

    def _term(self, variable: Expr, shape: Hashable, spelling: str) -> Places:
        place = self._places.setdefault((variable, shape), len(self._places))
        if place == len(self.variables):
            self.variables.append(variable)
            self.spellings.append(spelling)
        return Places([place])


def _shape(tree: Node) -> tuple[str, ...]:
    """R tells variables apart by how they are written: x:x is x, but x:I(x) is its square."""
    if tree.data == "name" or (tree.data == "call" and tree.children[0] == "Q"):
        return ()
    return tuple(
        str(part.children[0] if part.data in ("call", "keyword") else part.data)
        for part in tree.iter_subtrees_topdown()
    )


def _multiplied(left: list[Places], sign: str, right: list[Places]) -> list[Places]:
    match sign:
        case "*":
            return _distinct(left + right + _crossed(left, right))
        case "/":
            return _distinct(left + _crossed([Places().union(*left)], right))
        case "within":
            return _crossed(left, [Places().union(*right)])
    return _crossed(left, right)


def _crossed(left: list[Places], right: list[Places]) -> list[Places]:
    return _distinct(a | b for a in left for b in right)


def _distinct(terms: Iterable[Places]) -> list[Places]:
    seen: dict[Places, None] = {}
    for term in terms:
        seen[term] = None
        if len(seen) > limits.DESIGN_COLUMNS:
            raise too_wide("")
    return list(seen)
