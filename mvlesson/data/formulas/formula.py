"""A model formula, multiplied out into terms by the rules of R's terms.formula."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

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
    # As in R, a row must have a value in each of these columns, even in the id of y ~ . - id.
    mentioned: tuple[str, ...]

    @property
    def variables(self) -> list[Expr]:
        """The variables to the right of the ~, each listed once."""
        return list(dict.fromkeys(variable for term in self.terms for variable in term))

    @property
    def predictors(self) -> list[str]:
        return columns_of(self.variables)

    @property
    def columns(self) -> list[str]:
        return columns_of([*self.outcomes, *self.variables])

    def measured(self, data: Mapping[str, Any]) -> "ModelFormula":
        """Returns the formula with each scale() given its mean and SD."""
        measured = {each: each.measured(data) for each in (*self.outcomes, *self.variables)}
        outcomes = tuple(measured[outcome] for outcome in self.outcomes)
        terms = tuple(tuple(measured[variable] for variable in term) for term in self.terms)
        return replace(self, outcomes=outcomes, terms=terms)


def read_formula(text: str, columns: Collection[str]) -> ModelFormula:
    text, reader = tidy(text), Reader(columns)
    with refusing_nonsense(text, columns):
        left, right = parse(text, "formula").children
        outcomes = [reader.varying(part) for part in outcome_trees(left)]
        side = RightSide(text, right, reader, columns_of(outcomes))
    places = sorted(side.terms, key=len)
    if side.intercept:
        places.insert(0, Places())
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
    contrasts = tuple(_contrasts(term, places[:j]) for j, term in enumerate(places))
    mentioned = tuple(columns_of([*outcomes, *side.variables]))
    return ModelFormula(text, tuple(outcomes), terms, contrasts, mentioned)


def _contrasts(term: Places, earlier_terms: list[Places]) -> tuple[bool, ...]:
    """By R's rule, a factor loses its base level if the rest of its term lies in an earlier one."""
    flags = []
    for place in sorted(term):
        rest = term - {place}
        flags.append(not rest or any(rest <= earlier for earlier in earlier_terms))
    return tuple(flags)


def outcome_trees(left: Node) -> list[Node]:
    """Returns each outcome's tree. They are listed by cbind(a, b) or by a + b."""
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
    """Returns the part of the text that the tree was parsed from."""
    return text[tree.meta.start_pos : tree.meta.end_pos]


def too_wide(found: str) -> LessonError:
    return LessonError(
        f"The model has more than {limits.DESIGN_COLUMNS} columns in X{found}. Use fewer terms "
        "or fewer categories."
    )


class RightSide:
    """The terms to the right of the ~, with their variables and how each was spelt.

    The intercept is not among the terms. It is a switch, which each 0 and 1 sets wherever it
    stands. So (0 + x):g has no intercept, and g:(1 + x) is just g:x.
    """

    def __init__(self, text: str, tree: Node, reader: Reader, outcomes: Collection[str]) -> None:
        self._text, self._reader = text, reader
        # A dot in the formula stands for these columns.
        self._rest = [name for name in reader.columns if name not in outcomes]
        self._places: dict[Hashable, int] = {}
        self.variables: list[Expr] = []
        self.spellings: list[str] = []
        self.intercept = True
        self.terms = self._terms(tree, True)

    def _terms(self, tree: Node, adding: bool) -> list[Places]:
        """Returns a tree's terms. `adding` is false behind an odd number of minus signs."""
        match tree.data, tree.children:
            case "number", [figure] if float(figure) in (0, 1):
                is_one = float(figure) == 1
                self.intercept = is_one if adding else not is_one
                return []
            case "rest", _:
                names = self._rest
                return _distinct(self._term(column(name), (), backticked(name)) for name in names)
            case ("brackets", [inner]) | ("signed", ["+", inner]):
                return self._terms(inner, adding)
            case "signed", [_, inner]:
                self._terms(inner, not adding)
                return []
            case "sum", [first, *others]:
                terms = self._terms(first, adding)
                for sign, part in zip(others[::2], others[1::2], strict=True):
                    if sign == "+":
                        terms = _distinct(terms + self._terms(part, adding))
                    else:
                        gone = set(self._terms(part, not adding))
                        terms = [term for term in terms if term not in gone]
                return terms
            case "power", [inner, order]:
                terms = base = self._operand(inner, adding)
                if len(base) == 1:
                    written = typed(self._text, tree)
                    raise LessonError(f"In a formula {written} is not a power. Write I({written}).")
                for _ in range(degree(order) - 1):
                    terms = _crossed(base, terms)
                return terms
            case "product", [first, *others]:
                terms = self._operand(first, adding)
                for sign, part in zip(others[::2], others[1::2], strict=True):
                    terms = _multiplied(terms, sign, self._operand(part, adding))
                return terms
            case (("within" | "interaction"), [first, *others]):
                terms = self._operand(first, adding)
                for part in others:
                    terms = _multiplied(terms, tree.data, self._operand(part, adding))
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
    shape = []
    for part in tree.iter_subtrees_topdown():
        has_a_name = part.data in ("call", "keyword")
        shape.append(str(part.children[0] if has_a_name else part.data))
    return tuple(shape)


def _multiplied(left: list[Places], sign: str, right: list[Places]) -> list[Places]:
    """a*b is a + b + a:b. (a + b)/c is a + b + a:b:c. a %in% (b + c) is a:b:c."""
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
