"""Chooses the pictures that the solver's working has enough for."""

import numpy as np

from mvlesson.common import quantiles
from mvlesson.exact import Value, Working
from mvlesson.figures import solutions, split
from mvlesson.figures.stage import Panel
from mvlesson.numeric import Point, Region
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.targets import Noise

NAMES = {"mean": "mean", "average": "average", "prediction": "new case"}
_MOST_BARS = 3  # outcomes whose variances fit side by side

Floats = dict[str, Array]


def panels(working: Working, pair: tuple[int, int]) -> list[Panel]:
    """Up to two. `pair` chooses the plane when there are more than two outcomes."""
    values = {name: _floats(value) for name, value in working.values.items()}
    if any(abs(value).max() > 1e100 for value in values.values()):
        return []
    several = values.get("q", 1) > 1
    found = [_regions(values, pair)] if several else [_bands(values), _intervals(values)]
    drawn = [panel for panel in found if panel]
    return drawn if len(drawn) == 2 else drawn + _split(values, pair)


def _floats(value: Value) -> Array:
    return np.array(value.tolist() if value.is_Matrix else [[value]], dtype=float)


def _noise(values: Floats) -> Noise | None:
    for name in ("Sigma", "sigma2", "S", "s2"):
        if name in values:
            estimated = name in ("S", "s2") and "df" in values
            return Noise(values[name], int(values["df"].item()) if estimated else None)
    return None


def _percent(values: Floats, things: str) -> str:
    return (
        f"{100 * values['level'].item():g}% {things}" if "level" in values else things.capitalize()
    )


def _visible(centre: Array, spread: Array) -> bool:
    """Whether floating point can tell the edges from the centre."""
    return bool((spread > 1e-10 * abs(centre) + 1e-100).all())


def _intervals(values: Floats) -> Panel | None:
    ends = {NAMES[t]: values[f"{t}_interval"][0] for t in NAMES if f"{t}_interval" in values}
    if not ends or not _visible(values["fitted"], np.ptp(list(ends.values()))):
        return None
    y0 = values["y0"].item() if "y0" in values else None
    return solutions.intervals(_percent(values, "intervals at x₀"), ends, y0)


def _line(values: Floats) -> Floats:
    """A design of ones and one predictor, in a straight line's terms."""
    X = values.get("X")
    if X is None or X.shape[1] != 2 or (X[:, 0] != 1).any() or "G" in values or "B" not in values:
        return values
    x, (intercept, slope) = X[:, 1], values["B"]
    line = {"x": x, "xbar": np.array(x.mean()), "Sxx": np.array(len(x) * x.var())}
    line |= {"y": values["Y"]} if "Y" in values else {}
    line |= {"x_at": values["x0"][:, 1]} if "x0" in values and values["x0"][0, 0] == 1 else {}
    return values | line | {"intercept": intercept, "slope": slope}


def _bands(values: Floats) -> Panel | None:
    values, noise = _line(values), _noise(values)
    origin = "no_intercept" in values and "sum_x2" in values
    if origin:  # the formula for a line, with no 1/n and centred on 0
        values = values | {"intercept": np.zeros(1), "xbar": np.zeros(1), "Sxx": values["sum_x2"]}
    names = ("intercept", "slope", "n", "xbar", "Sxx")
    quantile = values.get("t", values.get("z"))
    if not (noise and values.keys() >= set(names)) or quantile is None:
        return None
    if "t" in values and noise.df is None:
        return None
    a, b, n, xbar, Sxx = (values[name].item() for name in names)
    level = round(quantiles.level_of(quantile.item() ** 2, 1, noise.df), 6)
    level = values["level"].item() if "level" in values else level  # a table's t is only near it
    reach = 2 * np.sqrt(Sxx / n)
    spread = np.array([reach, np.sqrt(noise.matrix.item())])
    if not (0 < level < 1 and _visible(np.array([xbar, a + b * xbar]), spread)):
        return None

    def point(x: float) -> Point:
        return Point(np.array([a + b * x]), (not origin) / n + (x - xbar) ** 2 / Sxx, noise)

    at = values["x_at"].item() if "x_at" in values else None
    held = [
        *values.get("x", np.array([xbar - reach, xbar + reach])).flat,
        xbar if at is None else at,
    ]
    room = np.ptp(held) / 12
    x = np.linspace(min(held) - room, max(held) + room, 61)
    has_cases = values.keys() >= {"x", "y"}
    cases = np.column_stack([values["x"].ravel(), values["y"].ravel()]) if has_cases else None
    marked = None if at is None else (at, point(at))
    return solutions.line(x, [point(each) for each in x], marked, cases, level)


def _regions(values: Floats, pair: tuple[int, int]) -> Panel | None:
    if not values.keys() >= {"radius2", "prediction_cov"}:
        return None
    chosen, placed = list(pair), "fitted" in values
    centre = values["fitted"][0, chosen] if placed else np.zeros(2)
    shown = {
        name: Region(centre, values[f"{t}_cov"][np.ix_(chosen, chosen)], values["radius2"].item())
        for t, name in NAMES.items()
        if f"{t}_cov" in values
    }
    if not _visible(centre, np.sqrt(np.diag(shown["new case"].covariance))):
        return None
    labels = [f"{'' if placed else 'error in '}outcome {j + 1}" for j in pair]
    y0 = values["y0"][0, chosen] if placed and "y0" in values else None
    title = _percent(values, "regions" if values["q"] == 2 else "regions: their projections")
    return solutions.regions(title, labels, shown, y0)


def _split(values: Floats, pair: tuple[int, int]) -> list[Panel]:
    noise = _noise(values)
    if not noise or "h0" not in values:
        return []
    q = len(noise.matrix)
    chosen = list(pair) if q > _MOST_BARS else list(range(q))
    point = Point(np.zeros(q), values["h0"].item(), noise).outcomes(*chosen)
    if np.diag(point.noise.matrix).max() < 1e-100:
        return []
    return [split.by_outcome(point, [f"y{j + 1}" if q > 1 else "y" for j in chosen])]
