"""Fitting a formula to a table, once every question on its rows and columns is answered."""

import numpy as np

from mvlesson import numeric
from mvlesson.common.names import listed, quoted, rows_named
from mvlesson.common.words import counted
from mvlesson.data.files.choices import Choices, Question, Unanswered
from mvlesson.data.files.reader import Source, read_table
from mvlesson.data.files.table import Table
from mvlesson.data.fitting.model import Model
from mvlesson.data.formulas.formula import ModelFormula, read_formula
from mvlesson.data.formulas.regressors import encode
from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array


def fit_table(source: Source | Table, formula: str, choices: Choices | None = None) -> Model:
    """Fit a formula, such as "mpg + hp ~ wt", to the complete rows of a file or a data frame."""
    if choices and isinstance(source, Table):
        raise LessonError("This table has been read already. Give the choices to read_table.")
    table = source if isinstance(source, Table) else read_table(source, choices, formula)
    # Each kind of question waits for the one before, whose answers may change it.
    if which := table.search.question(formula, table.block):
        raise Unanswered([which])
    if table.asked:
        raise Unanswered(table.asked)
    parsed = read_formula(formula, table.columns)
    if questions := _bearing_on(parsed, table):
        raise Unanswered(questions)
    _check_kinds(parsed, table)
    return _model(parsed.measured({n: table.columns[n].values for n in parsed.columns}), table)


def _model(formula: ModelFormula, table: Table) -> Model:
    used = _complete_rows(formula, table)
    keep = slice(None) if used.all() else used  # A slice makes no copies.
    columns = {name: table.columns[name].take(keep) for name in formula.columns}
    numbers, rows = {name: column.values for name, column in columns.items()}, table.rows[keep]

    for variable in (*formula.outcomes, *formula.variables):
        if variable.op != "factor":
            inner = variable.args[0] if variable.op in ("poly", "raw") else variable
            _check_finite(inner.write(str), inner.evaluate(numbers), rows)
    regressors = encode(formula, columns, len(rows), table.columns)
    codes = {name: factor.values for name, factor in regressors.factors.items()}
    X = regressors.matrix(numbers, codes, len(rows))
    for column, values in zip(regressors.products, X.T, strict=True):
        _check_finite(column.label, values, rows)
    Y = np.array([outcome.evaluate(numbers) for outcome in formula.outcomes]).T
    if not _has_degrees_of_freedom(X):
        raise LessonError(_too_few_rows(X, formula, table))
    with np.errstate(all="ignore"):
        return Model(formula, table, used, columns, regressors, Y, numeric.fit(X, Y))


def _complete_rows(formula: ModelFormula, table: Table) -> np.ndarray:
    """Which rows have a value in every column that the formula mentions."""
    complete = np.ones(len(table.rows), dtype=bool)
    for name in formula.mentioned:
        complete &= ~np.isnan(table.columns[name].values)
        if not complete.any():
            raise LessonError(f"No row is complete once {quoted(name)} is in the formula.")
    return complete


def _has_degrees_of_freedom(X: Array) -> bool:
    """Whether n exceeds the rank of X. A fit with a known Σ gives the rank even if it does not."""
    n, p = X.shape
    return n > 1 and (n > p or numeric.fit(X, np.zeros(n), Sigma=1).df > 0)


def _too_few_rows(X: Array, formula: ModelFormula, table: Table) -> str:
    message = (
        f"{counted(len(X), 'complete row')} cannot give {counted(X.shape[1], 'coefficient')} "
        "and also measure the noise. Use more rows, or fewer predictors or categories."
    )
    if gaps := [name for name in formula.mentioned if np.isnan(table.columns[name].values).any()]:
        message += f" Values are missing in {listed(gaps, 4)}."
    return message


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
