"""What a fit gives: the two answers, the rows that dominate it, and files to take away."""

from base64 import b64encode
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from mvlesson.common.names import listed
from mvlesson.common.words import minus
from mvlesson.data import Model, Prediction, Table
from mvlesson.data.fitting import code, results
from mvlesson.data.numerals import rounded
from mvlesson.data.page.view import Pictures, View
from mvlesson.markup import macros
from mvlesson.numeric.arrays import Array

MOST_NAMED = 8
DOWNLOADS = {
    "figure.svg": ("Figure (SVG)", "image/svg+xml"),
    "figure.png": ("Figure (PNG)", "image/png"),
    "figure.pdf": ("Figure (PDF)", "application/pdf"),
    "results.csv": ("Results (CSV)", "text/csv"),
    "predict.py": ("numpy code", "text/x-python"),
    "predict.R": ("R code", "text/x-r"),
}


class Dominant(NamedTuple):
    number: int
    name: str  # from a column of names, if the table has one
    leverage: str
    cooks_distance: str  # the largest, over the outcomes


def answers(point: Prediction, level: float) -> Markup:
    model = point.model

    def rows(names: Sequence[str], values: Array) -> list[list[str]]:
        found = []
        for name, line in zip(names, values, strict=True):
            found.append([name, *(minus(rounded(value)) for value in line)])
        return found

    return macros("data_results.html").answers(
        point,
        results,
        found=list(results.answers(point, level)),
        level=results.percent(level),
        case=listed([f"{name} = {value}" for name, value in point.at.items()], 20, quote=False),
        h0=rounded(point.h0),
        for_mean=rows(model.outcomes, point.mean.covariance),
        for_new=rows(model.outcomes, point.new.covariance),
        coefficients=rows(model.terms, model.coefficients),
        S=rows(model.outcomes, model.S),
    )


def dominant(model: Model) -> list[Dominant]:
    """Returns the rows that dominate the fit most, by Cook's distance.

    That distance is undefined for a row that the fit must pass through, and such rows come first.
    """
    found = model.diagnostics
    cooks = np.nan_to_num(found.cooks_distance).max(axis=1)
    cooks[found.leverage > 1 - 1e-10] = np.inf
    places = np.flatnonzero(np.isin(found.rows, found.dominant))
    strongest = places[np.argsort(-cooks[places], kind="stable")][:MOST_NAMED]
    rows = []
    for i in strongest:
        number = int(found.rows[i])
        distance = rounded(cooks[i], digits=3) if cooks[i] < np.inf else "undefined"
        leverage = rounded(found.leverage[i], digits=3)
        rows.append(Dominant(number, _name_of_row(model.table, number), leverage, distance))
    return rows


def _name_of_row(table: Table, number: int) -> str:
    """Returns the row's entry in the first column that has a different name in each row, or ""."""
    for column in table.columns.values():
        if len(column.levels) == len(table.rows):
            return column.text(column.values[np.searchsorted(table.rows, number)])
    return ""


def listings(point: Prediction, view: View) -> dict[str, str]:
    """Returns each language's script for reading on the page, with only three rows of data."""
    writers = {"numpy": code.numpy_code, "R": code.r_code}
    return {name: write(point, view.level, view.whole_line, 3) for name, write in writers.items()}


def download(name: str, point: Prediction, view: View, pictures: Pictures) -> dict[str, str]:
    """Returns a file to put in the reply. It has no address, so nobody else can fetch it."""
    if name == "results.csv":  # Excel needs the byte-order mark to read UTF-8.
        data = results.as_csv(point, view.level, view.whole_line).encode("utf-8-sig")
    elif name.startswith("predict."):
        write = code.r_code if name == "predict.R" else code.numpy_code
        data = write(point, view.level, view.whole_line).encode()
    else:
        data = pictures.file(view, name.removeprefix("figure."))
    return {"name": name, "type": DOWNLOADS[name][1], "base64": b64encode(data).decode()}
