"""A formula fitted to a table, and its prediction for one case."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from mvlesson import numeric
from mvlesson.common.names import listed, one_value_each, quoted, rows_named
from mvlesson.common.quantiles import scheffe
from mvlesson.common.words import counted
from mvlesson.data.files.choices import Choices, Question, Unanswered
from mvlesson.data.files.columns import Column
from mvlesson.data.files.reader import Source, read_table
from mvlesson.data.files.table import Table
from mvlesson.data.fitting.diagnostics import Diagnostics, diagnose
from mvlesson.data.formulas.expressions import Expr
from mvlesson.data.formulas.formula import ModelFormula, read_formula
from mvlesson.data.formulas.regressors import Regressors, encode
from mvlesson.data.numerals import rounded
from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array, frozen
from mvlesson.numeric.typeset import equations


@dataclass(frozen=True, eq=False, kw_only=True)
class Prediction(numeric.Point):
    """A Point that knows its case and its model."""

    case: Mapping[str, float]  # each predictor's value, coded as in its column
    model: "Model" = field(repr=False)

    @property
    def at(self) -> dict[str, str]:
        return {name: self.model.predictors[name].text(v) for name, v in self.case.items()}

    @property
    def outside(self) -> list[str]:
        """The predictors whose value is beyond the range of the data."""
        ranges = self.model.ranges
        return [n for n, value in self.case.items() if not ranges[n][0] <= value <= ranges[n][1]]

    @property
    def extrapolation(self) -> str:
        """Why this x₀ is an extrapolation, or "" if it is not."""
        model, beyond = self.model, []
        for name in self.outside:
            low, high = map(model.predictors[name].text, model.ranges[name])
            beyond.append(f"{name} = {self.at[name]} is outside the data ({low} to {high})")
        trust = "The intervals hold only if the model is still right out here."
        if beyond:
            return f"Extrapolation: {listed(beyond, quote=False)}. {trust}"
        if self.h0 > model.largest_leverage * (1 + 1e-9):
            return (
                "Hidden extrapolation: each value is within its range, but together they lie "
                f"outside the data. h₀ is {rounded(self.h0, digits=3)}, and the data's largest is "
                f"{rounded(model.largest_leverage, digits=3)}. {trust}"
            )
        return ""


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    formula: ModelFormula
    table: Table
    used: np.ndarray  # which of the table's rows are complete
    columns: Mapping[str, Column]  # the formula's columns, in those rows
    regressors: Regressors
    Y: Array
    fit: numeric.Fit

    @property
    def outcomes(self) -> list[str]:
        return [_label(outcome) for outcome in self.formula.outcomes]

    @property
    def terms(self) -> list[str]:
        """The names of the rows of `coefficients`."""
        return [column.label for column in self.regressors.products]

    @property
    def coefficients(self) -> Array:
        return frozen(self.regressors.coefficients(self.fit.coefficients))

    @property
    def S(self) -> Array:
        return self.fit.S

    @property
    def df(self) -> int:
        return self.fit.df

    @property
    def n(self) -> int:
        return self.fit.n

    @property
    def rows_dropped(self) -> int:
        return len(self.used) - self.n

    @cached_property
    def predictors(self) -> dict[str, Column]:
        """What x₀ needs a value for. A number that enters through factor() is a category."""
        columns = {**self.columns, **self.regressors.factors}
        return {name: columns[name] for name in self.formula.predictors}

    @cached_property
    def ranges(self) -> dict[str, tuple[float, float]]:
        return {name: (c.values.min(), c.values.max()) for name, c in self.predictors.items()}

    @cached_property
    def diagnostics(self) -> Diagnostics:
        X = self.matrix({name: column.values for name, column in self.predictors.items()})
        parts = np.array_split(np.broadcast_to(X, (self.n, self.fit.p)), self.n // 9999 + 1)
        fitted, h = (np.concatenate([*map(f, parts)]) for f in (self.fit.predict, self.fit.h0))
        return diagnose(self.fit, self.table.rows[self.used], self.Y, fitted, h)

    @cached_property
    def largest_leverage(self) -> float:
        return float(self.diagnostics.leverage.max())

    def whole_line_multiplier(self, level: float) -> float:
        """Working and Hotelling's W."""
        return scheffe(level, self.fit.rank, self.df)

    @property
    def notes(self) -> list[str]:
        """What a reader of the results should know about the rows and columns behind them."""
        notes = [column.note for column in self.columns.values() if column.note]
        if self.table.block and len(self.table.search.allowed) > 1:
            notes.insert(0, f"Only {self.table.block.place} has the formula’s columns.")
        if self.rows_dropped:
            gaps: dict[str, list[str]] = {}
            for name in self.formula.mentioned:
                if len(rows := self.table.rows[np.isnan(self.table.columns[name].values)]):
                    gaps.setdefault(rows_named(rows), []).append(name)
            why = [f"{listed(names, 4)} in {where}" for where, names in gaps.items()]
            notes.append(
                f"Left out {counted(self.rows_dropped, 'row')} with a missing value: "
                f"{'; '.join(why[:6])}{'; and more' * (len(why) > 6)}."
            )
        for name, factor in self.regressors.factors.items():
            counts = np.bincount(factor.values.astype(int))
            if lone := [factor.levels[i] for i in np.flatnonzero(counts == 1)]:
                each = "each of " * (len(lone) > 1)
                notes.append(f"In {quoted(name)}, only one row has {each}{listed(lone, 4)}.")
        if self.fit.rank < self.fit.p:
            notes.append(
                f"Only {self.fit.rank} of the {self.fit.p} columns of X are independent. Many sets "
                "of coefficients fit equally well, and only some x₀ have an answer."
            )
        return notes

    def at(self, case: Mapping[str, Any] | None = None) -> Prediction:
        """The fit for one case, given in the table's own terms: at({"wt": 4, "cyl": 6})."""
        if case is not None and not hasattr(case, "items"):
            raise LessonError('x₀ must name each predictor, as in at({"wt": 4}).')
        given = one_value_each(() if case is None else case.items(), self.predictors)
        return self.at_coded({n: self.predictors[n].value(value) for n, value in given.items()})

    def at_each(self, cases: Iterable[Mapping[str, Any]]) -> numeric.Cases[Prediction]:
        """The fit for several cases at once: at_each([{"wt": 2}, {"wt": 4}])."""
        points: list[Prediction] = []
        for case in cases:
            try:
                points.append(self.at(case))
            except LessonError as refusal:
                raise LessonError(f"Case {len(points) + 1}: {refusal}") from None
        rows = [self._row(point.case) for point in points]
        return numeric.Cases(tuple(points), self.fit.basis(rows))

    def _row(self, case: Mapping[str, float]) -> Array:
        return self.matrix({name: np.array([value]) for name, value in case.items()})[0]

    def at_coded(self, case: Mapping[str, float]) -> Prediction:
        row = self._row(case)
        with np.errstate(all="ignore"):
            if not np.isfinite(row).all():
                term = self.terms[np.isfinite(row).argmin()]
                raise LessonError(f"{quoted(term)} has no finite value at this x₀.")
            point = self.fit.at(row)
            if not np.isfinite([*point.fitted, *point.new.covariance.flat]).all():
                raise LessonError("This x₀ is so far from the data that the numbers overflow.")
        return Prediction(point.fitted, point.h0, point.noise, case=dict(case), model=self)

    def matrix(self, cases: Mapping[str, Array]) -> Array:
        """The rows that `fit` takes, for cases coded as in `predictors`."""
        numbers = dict(cases)
        for name in self.regressors.factors.keys() & self._also_numbers:
            numbers[name] = np.unique(self.columns[name].values)[cases[name].astype(int)]
        return self.regressors.matrix(numbers, cases, max(map(len, cases.values()), default=1))

    @cached_property
    def _also_numbers(self) -> set[str]:
        powers = (power for column in self.regressors.products for power in column.powers)
        return {name for power in powers for name in power.base.columns}

    def __repr__(self) -> str:
        return f"<Model {self.formula.text}, n = {self.n}>"

    def _repr_markdown_(self) -> str:
        return equations((r"\hat B", self.coefficients), ("S", self.S), ("n-p", self.df))


def fit_table(source: Source | Table, formula: str, choices: Choices | None = None) -> Model:
    """Fit a formula, such as "mpg + hp ~ wt", to the complete rows of a file or a data frame."""
    if choices and isinstance(source, Table):
        raise LessonError("This table has been read already. Give the choices to read_table.")
    table = source if isinstance(source, Table) else read_table(source, choices, formula)
    if which := table.search.question(formula, table.block):
        raise Unanswered([which])
    if table.asked:  # the columns may change with the answers
        raise Unanswered(table.asked)
    parsed = read_formula(formula, table.columns)
    if questions := _bearing_on(parsed, table):
        raise Unanswered(questions)
    _check_kinds(parsed, table)
    parsed = parsed.measured({name: table.columns[name].values for name in parsed.columns})

    used = np.ones(len(table.rows), dtype=bool)
    for name in parsed.mentioned:
        used &= ~np.isnan(table.columns[name].values)
        if not used.any():
            raise LessonError(f"No row is complete once {quoted(name)} is in the formula.")
    keep = slice(None) if used.all() else used
    columns = {name: table.columns[name].take(keep) for name in parsed.columns}
    numbers, rows = {name: column.values for name, column in columns.items()}, table.rows[keep]

    for variable in (*parsed.outcomes, *parsed.variables):
        if variable.op != "factor":
            inner = variable.args[0] if variable.op in ("poly", "raw") else variable
            _check_finite(_label(inner), inner.evaluate(numbers), rows)
    regressors = encode(parsed, columns, len(rows), table.columns)
    codes = {name: factor.values for name, factor in regressors.factors.items()}
    X = regressors.matrix(numbers, codes, len(rows))
    for column, values in zip(regressors.products, X.T, strict=True):
        _check_finite(column.label, values, rows)
    Y = np.array([outcome.evaluate(numbers) for outcome in parsed.outcomes]).T
    if len(X) < 2 or (fit := _fitted(X, Y)) is None:
        gaps = [name for name in parsed.mentioned if np.isnan(table.columns[name].values).any()]
        raise LessonError(
            f"{counted(len(X), 'complete row')} cannot give {counted(X.shape[1], 'coefficient')} "
            "and also measure the noise. Use more rows, or fewer predictors or categories."
            + (f" Values are missing in {listed(gaps, 4)}." if gaps else "")
        )
    return Model(parsed, table, used, columns, regressors, Y, fit)


def _fitted(X: Array, Y: Array) -> numeric.Fit | None:
    """None when no degrees of freedom are left."""
    if len(X) <= X.shape[1] and numeric.fit(X, Y[:, 0], Sigma=1).df < 1:
        return None
    with np.errstate(all="ignore"):
        return numeric.fit(X, Y)


def _label(outcome: Expr) -> str:
    return outcome.write(str)


def _bearing_on(formula: ModelFormula, table: Table) -> list[Question]:
    """The questions on the formula's columns. factor() answers whether one is categories."""
    variables = [*formula.outcomes, *formula.variables]
    measured = {name for v in variables if v.op != "factor" for name in v.columns}
    questions: list[Question] = []
    for name in formula.columns:
        as_categories = {"columns": {name: {"type": "category"}}}
        for question in table.columns[name].questions:
            changes = [answer.change for answer in question.answers]
            is_answered = name not in measured and as_categories in changes
            # Formulas at the foot of two columns may put the same rows in doubt.
            is_asked = any(question.answers == other.answers for other in questions)
            if not is_answered and not is_asked:
                questions.append(question)
    return questions


def _check_kinds(formula: ModelFormula, table: Table) -> None:
    """Only a predictor that stands alone, or in factor(), may be a category."""
    predictors = [v for v in formula.variables if v.op != "factor"]
    for variable in [*formula.outcomes, *predictors]:
        for column in (table.columns[name] for name in variable.columns):
            alone = variable.op == "column" and variable not in formula.outcomes
            if column.kind == "category" and not alone:
                use = "be an outcome" if variable.op == "column" else f"go into {variable}"
                raise LessonError(
                    f"{quoted(column.name)} holds categories ({listed(column.levels, 3)}), not "
                    f"numbers, so it cannot {use}."
                )


def _check_finite(label: str, values: Array, rows: np.ndarray) -> None:
    if not np.isfinite(values).all():
        why = ""
        if "log" in label or "sqrt" in label:
            why = " A logarithm needs a number above 0, and a square root 0 or more."
        raise LessonError(
            f"{quoted(label)} has no finite value in {rows_named(rows[~np.isfinite(values)])}.{why}"
        )
