"""A line's two intervals at several x₀, as R and statsmodels print them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Predicted:
    """The results at one x₀. Each is shown to two decimals."""

    x: int
    fitted: float
    mean_se: float
    mean_interval: tuple[float, float]
    prediction_interval: tuple[float, float]


def from_r(rows: Sequence[Predicted], level: int) -> str:
    """Returns a session of R in which `predict` is called once for each sort of interval."""
    lines = [f"> new <- data.frame(x = c({_places(rows)}))"]
    intervals = {
        "confidence": [row.mean_interval for row in rows],
        "prediction": [row.prediction_interval for row in rows],
    }
    for sort, ends in intervals.items():
        columns = [
            ["", *(str(k + 1) for k in range(len(rows)))],
            ["fit", *_alike([row.fitted for row in rows], fewest=0)],
            ["lwr", *_alike([low for low, _ in ends], fewest=0)],
            ["upr", *_alike([high for _, high in ends], fewest=0)],
        ]
        lines += [
            "> round(predict(fit, new,",
            f'+   interval = "{sort}",',
            f"+   level = {level / 100:g}), 2)",
            *_side_by_side(columns, " "),
        ]
    return "\n".join(lines)


def from_statsmodels(rows: Sequence[Predicted], level: int) -> str:
    """Returns a session of Python. Its table is turned on its side, so that it fits a phone."""
    names = ["mean", "mean_se", "mean_ci_lower", "mean_ci_upper", "obs_ci_lower", "obs_ci_upper"]
    columns = [["", *names]]
    for k, row in enumerate(rows):
        values = [row.fitted, row.mean_se, *row.mean_interval, *row.prediction_interval]
        columns.append([str(k), *_alike(values, fewest=1)])
    lines = [
        f'>>> new = DataFrame({{"x": [{_places(rows)}]}})',
        ">>> p = fit.get_prediction(new)",
        ">>> p.summary_frame(",
        f"...     alpha={(100 - level) / 100:g}).round(2).T",
        *_side_by_side(columns, "  "),
    ]
    return "\n".join(lines)


def _places(rows: Sequence[Predicted]) -> str:
    return ", ".join(str(row.x) for row in rows)


def _alike(values: Sequence[float], fewest: int) -> list[str]:
    """Returns a column's numbers as text, with from `fewest` to two decimals.

    Both programs give a column only as many decimals as one of its numbers needs.
    """
    rounded = [round(value, 2) for value in values]
    places = fewest
    while any(round(value, places) != value for value in rounded):
        places += 1
    return [f"{value:.{places}f}" for value in rounded]


def _side_by_side(columns: Sequence[Sequence[str]], gap: str) -> list[str]:
    """Returns a table's lines. The first column is set to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in columns]
    lines = []
    for name, *cells in zip(*columns, strict=True):
        numbers = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        lines.append(gap.join([name.ljust(widths[0]), *numbers]))
    return lines
