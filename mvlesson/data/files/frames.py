"""A table from a pandas data frame, or from a Stata or SPSS file, which pandas reads."""

import io

import numpy as np
import pandas as pd

from mvlesson.common.names import quoted, tidy
from mvlesson.data import limits
from mvlesson.data.files import formats
from mvlesson.data.files.cases import kept_rows
from mvlesson.data.files.cells import Cells
from mvlesson.data.files.choices import Choices
from mvlesson.data.files.columns import Column
from mvlesson.data.files.decisions import Decisions
from mvlesson.data.files.header import distinct_names
from mvlesson.data.files.table import Table
from mvlesson.data.numerals import cell_of, text_of
from mvlesson.errors import LessonError


def frame_of(data: bytes, kind: str) -> pd.DataFrame:
    try:
        if kind == formats.STATA:
            frame = pd.read_stata(io.BytesIO(data))
        else:
            width = len(pd.read_spss(io.BytesIO(data), metadataonly=True).columns)  # type: ignore[arg-type]
            frame = pd.read_spss(io.BytesIO(data), row_limit=limits.TABLE_CELLS // width + 1)  # type: ignore[arg-type]
    except Exception as error:  # The readers raise errors of many kinds.
        raise LessonError(f"This is {kind}, but it cannot be read: {quoted(error)}.") from None
    limits.check_table(frame.size)
    return frame


def from_frame(frame: object, kind: str, choices: Choices) -> Table:
    if not isinstance(frame, pd.DataFrame):
        raise LessonError("A table is read from a path, a file's bytes or a pandas data frame.")
    if frame.empty:
        raise LessonError(f"This is {kind} with no cases.")
    rows, remarks = np.arange(1, len(frame) + 1), list[str]()
    names = distinct_names(dict(enumerate(map(tidy, frame.columns))), remarks)
    keep, left_out = kept_rows(rows, {}, choices, lambda i: list(map(str, frame.iloc[i])))
    cases, rows = frame[keep] if left_out else frame, rows[keep]
    columns = {name: _column(name, cases.iloc[:, j], rows, choices) for j, name in names.items()}
    return Table(columns, rows, f"from {kind}", left_out, tuple(remarks))


def _column(name: str, series: pd.Series, rows: np.ndarray, choices: Choices) -> Column:
    """Numbers and dates are taken as they are typed in the frame. Text is read as in a file."""
    decisions = Decisions(name, rows, choices)
    if series.dtype.kind in "iuf" and decisions.chosen.get("type", "number") == "number":
        return decisions.finished("number", series.to_numpy(float, na_value=np.nan))
    if series.dtype.kind == "M" and decisions.chosen.keys().isdisjoint({"type", "missing"}):
        since = pd.to_datetime(series, utc=True) - pd.Timestamp(0, unit="s", tz="UTC")
        return decisions.finished("date", np.asarray(since / pd.Timedelta(days=1), float))

    entries = series.astype(object).fillna("").map(cell_of).to_numpy(object)
    cells = Cells(name, entries, rows, choices)
    levels = list(map(cell_of, series.cat.categories)) if series.dtype == "category" else []
    if len(set(map(type, levels))) == 1:  # Labels on only some numbers do not make categories.
        cells.chosen = {"type": "category", "spellings": "apart"} | cells.chosen
        cells.order = {text_of(level): i for i, level in enumerate(levels)}
    cells.read_numbers(set(), "")
    return cells.column(slice(None))
