"""What a fit gives: the two answers, the rows that dominate it, and files to take away."""

from base64 import b64encode
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from mvlesson.common.names import listed
from mvlesson.common.words import minus
from mvlesson.data import Model, Prediction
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
        lines = zip(names, values, strict=True)
        return [[name, *(minus(rounded(v)) for v in line)] for name, line in lines]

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
    """The first few, by Cook's distance. It is infinite where the fit must pass through a row."""
    found, table = model.diagnostics, model.table
    cooks = np.nan_to_num(found.cooks_distance).max(axis=1)
    cooks[found.leverage > 1 - 1e-10] = np.inf
    places = np.flatnonzero(np.isin(found.rows, found.dominant))
    names = next((c for c in table.columns.values() if len(c.levels) == len(table.rows)), None)
    return [
        Dominant(
            int(found.rows[i]),
            names.text(names.values[np.searchsorted(table.rows, found.rows[i])]) if names else "",
            rounded(found.leverage[i], digits=3),
            rounded(cooks[i], digits=3) if cooks[i] < np.inf else "undefined",
        )
        for i in places[np.argsort(-cooks[places], kind="stable")][:MOST_NAMED]
    ]


def listings(point: Prediction, view: View) -> dict[str, str]:
    writers = {"numpy": code.numpy_code, "R": code.r_code}
    return {name: write(point, view.level, view.whole_line, 3) for name, write in writers.items()}


def download(name: str, point: Prediction, view: View, pictures: Pictures) -> dict[str, str]:
    """It goes to its visitor in the reply, and has no address on the server."""
    if name == "results.csv":  # Excel needs the byte-order mark to read UTF-8
        data = results.as_csv(point, view.level, view.whole_line).encode("utf-8-sig")
    elif name.startswith("predict."):
        write = code.r_code if name == "predict.R" else code.numpy_code
        data = write(point, view.level, view.whole_line).encode()
    else:
        data = pictures.file(view, name.removeprefix("figure."))
    return {"name": name, "type": DOWNLOADS[name][1], "base64": b64encode(data).decode()}
