"""A fitted model, and its prediction for one case."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from mvlesson import numeric
from mvlesson.common.names import listed, one_value_each, quoted, rows_named
from mvlesson.common.quantiles import scheffe
from mvlesson.common.words import counted
from mvlesson.data.files.columns import Column
from mvlesson.data.files.table import Table
from mvlesson.data.fitting.diagnostics import Diagnostics, diagnose
from mvlesson.data.formulas.formula import ModelFormula
from mvlesson.data.formulas.regressors import Regressors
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
        outside = []
        for name, value in self.case.items():
            low, high = self.model.ranges[name]
            if not low <= value <= high:
                outside.append(name)
        return outside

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
        return [outcome.write(str) for outcome in self.formula.outcomes]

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
        X = np.broadcast_to(X, (self.n, self.fit.p))  # With no predictors, `matrix` gives one row.
        parts = np.array_split(X, self.n // 9999 + 1)  # Working in parts saves memory.
        fitted = np.concatenate([self.fit.predict(part) for part in parts])
        h = np.concatenate([self.fit.h0(part) for part in parts])
        return diagnose(self.fit, self.table.rows[self.used], self.Y, fitted, h)

    @cached_property
    def largest_leverage(self) -> float:
        return float(self.diagnostics.leverage.max())

    def whole_line_multiplier(self, level: float) -> float:
        """Working and Hotelling's W = √(p · F(p, n − p)), where p is the rank of X."""
        return scheffe(level, self.fit.rank, self.df)

    @property
    def notes(self) -> list[str]:
        """What a reader of the results should know about the rows and columns behind them."""
        notes = []
        if self.table.block and len(self.table.search.allowed) > 1:
            notes.append(f"Only {self.table.block.place} has the formula’s columns.")
        notes += [column.note for column in self.columns.values() if column.note]
        if self.rows_dropped:
            notes.append(self._missing_values())
        for name, factor in self.regressors.factors.items():
            counts = np.bincount(factor.values.astype(int))
            if lone := [factor.levels[i] for i in np.flatnonzero(counts == 1)]:
                levels = f"each of {listed(lone, 4)}" if len(lone) > 1 else quoted(lone[0])
                notes.append(f"In {quoted(name)}, only one row has {levels}.")
        if self.fit.rank < self.fit.p:
            notes.append(
                f"Only {self.fit.rank} of the {self.fit.p} columns of X are independent. Many sets "
                "of coefficients fit equally well, and only some x₀ have an answer."
            )
        return notes

    def _missing_values(self) -> str:
        """A sentence that names the incomplete rows. Columns with the same gaps go together."""
        gaps: dict[str, list[str]] = {}
        for name in self.formula.mentioned:
            rows = self.table.rows[np.isnan(self.table.columns[name].values)]
            if len(rows):
                gaps.setdefault(rows_named(rows), []).append(name)
        places = [f"{listed(names, 4)} in {where}" for where, names in gaps.items()]
        if len(places) > 6:
            places[6:] = ["and more"]
        dropped = counted(self.rows_dropped, "row")
        return f"Left out {dropped} with a missing value: {'; '.join(places)}."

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
        """As `at`, for a case whose values are coded as in `predictors`."""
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
        count = max(map(len, cases.values()), default=1)
        return self.regressors.matrix(numbers, cases, count)

    @cached_property
    def _also_numbers(self) -> set[str]:
        """The columns that enter X as numbers. One may be a factor too, as in x + factor(x):z."""
        powers = (power for column in self.regressors.products for power in column.powers)
        return {name for power in powers for name in power.base.columns}

    def __repr__(self) -> str:
        return f"<Model {self.formula.text}, n = {self.n}>"

    def _repr_markdown_(self) -> str:
        return equations((r"\hat B", self.coefficients), ("S", self.S), ("n-p", self.df))
