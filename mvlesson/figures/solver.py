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
_MOST_BARS = 3  # The variances of this many outcomes fit side by side.
_ROOM = 1 / 12  # A line is drawn this share of its length beyond the cases at each end.

Floats = dict[str, Array]


def panels(working: Working, pair: tuple[int, int], outcome: str = "y") -> list[Panel]:
    """Up to two pictures.

    `pair` chooses the plane if there are over two outcomes. `outcome` labels a single one's axis.
    """
    values = {name: _floats(value) for name, value in working.values.items()}
    if any(abs(value).max() > 1e100 for value in values.values()):
        return []
    if values.get("q", 1) > 1:
        found = [_regions(values, pair)]
    else:
        found = [_bands(values, outcome), _intervals(values, outcome)]
    drawn = [panel for panel in found if panel]
    if len(drawn) < 2:
        drawn += _split(values, pair)
    return drawn


def _floats(value: Value) -> Array:
    return np.array(value.tolist() if value.is_Matrix else [[value]], dtype=float)


def _noise(values: Floats) -> Noise | None:
    """The known noise if there is one, and otherwise its estimate."""
    for name in ("Sigma", "sigma2", "S", "s2"):
        if name in values:
            estimated = name in ("S", "s2") and "df" in values
            return Noise(values[name], int(values["df"].item()) if estimated else None)
    return None


def _percent(values: Floats, things: str) -> str:
    """A title, such as "95% regions"."""
    if "level" not in values:
        return things.capitalize()
    return f"{100 * values['level'].item():g}% {things}"


def _visible(centre: Array, spread: Array) -> bool:
    """Whether floating point can tell the edges from the centre."""
    return bool((spread > 1e-10 * abs(centre) + 1e-100).all())


def _intervals(values: Floats, outcome: str) -> Panel | None:
    ends = {NAMES[t]: values[f"{t}_interval"][0] for t in NAMES if f"{t}_interval" in values}
    if not ends or not _visible(values["fitted"], np.ptp(list(ends.values()))):
        return None
    y0 = values["y0"].item() if "y0" in values else None
    return solutions.intervals(_percent(values, "intervals at x₀"), ends, y0, outcome)


def _as_a_line(values: Floats) -> Floats:
    """The values, with the names that `_bands` reads added for the models that lack them."""
    if "no_intercept" in values and "sum_x2" in values:
        # Through the origin, h₀ is a line's with no 1/n, and with x centred on 0.
        return values | {"intercept": np.zeros(1), "xbar": np.zeros(1), "Sxx": values["sum_x2"]}
    X = values.get("X")
    is_ones_and_x = X is not None and X.shape[1] == 2 and (X[:, 0] == 1).all()
    if not is_ones_and_x or "G" in values or "B" not in values:
        return values
    x = values["X"][:, 1]
    intercept, slope = values["B"]
    line = {"x": x, "xbar": np.array(x.mean()), "Sxx": np.array(len(x) * x.var())}
    line |= {"intercept": intercept, "slope": slope}
    if "Y" in values:
        line["y"] = values["Y"]
    if "x0" in values and values["x0"][0, 0] == 1:
        line["x_at"] = values["x0"][:, 1]
    return values | line


def _level(values: Floats, noise: Noise) -> float | None:
    """The level of the intervals. If only a table's quantile was given, it is that quantile's."""
    quantile = values.get("t", values.get("z"))
    if quantile is None or ("t" in values and noise.df is None):
        return None
    if "level" in values:
        return float(values["level"].item())
    level = round(quantiles.level_of(quantile.item() ** 2, 1, noise.df), 6)
    return level if 0 < level < 1 else None


def _bands(values: Floats, outcome: str) -> Panel | None:
    """The fitted line with both its bands, if the model is a line and enough of it is known."""
    is_through_origin = "no_intercept" in values and "sum_x2" in values
    values, noise = _as_a_line(values), _noise(values)
    names = ("intercept", "slope", "n", "xbar", "Sxx")
    if noise is None or not values.keys() >= set(names):
        return None
    level = _level(values, noise)
    a, b, n, xbar, Sxx = (values[name].item() for name in names)
    reach = 2 * np.sqrt(Sxx / n)
    centre, spread = np.array([xbar, a + b * xbar]), np.array([reach, np.sqrt(noise.matrix.item())])
    if level is None or not _visible(centre, spread):
        return None
    least_h0 = 0 if is_through_origin else 1 / n

    def point(x: float) -> Point:
        return Point(np.array([a + b * x]), least_h0 + (x - xbar) ** 2 / Sxx, noise)

    # Without the cases, the picture spans two standard deviations of x on each side of x̄.
    spanned = list(values["x"].flat) if "x" in values else [xbar - reach, xbar + reach]
    marked = None
    if "x_at" in values:
        x0 = values["x_at"].item()
        marked = (x0, point(x0))
        spanned.append(x0)
    else:
        spanned.append(xbar)
    room = _ROOM * np.ptp(spanned)
    x = np.linspace(min(spanned) - room, max(spanned) + room, 61)
    cases = None
    if "x" in values and "y" in values:
        cases = np.column_stack([values["x"].ravel(), values["y"].ravel()])
    return solutions.line(x, [point(each) for each in x], marked, cases, level, outcome)


def _regions(values: Floats, pair: tuple[int, int]) -> Panel | None:
    if not values.keys() >= {"radius2", "prediction_cov"}:
        return None
    # With no fitted value, the regions are drawn round 0, as those of the errors.
    chosen, placed = list(pair), "fitted" in values
    centre = values["fitted"][0, chosen] if placed else np.zeros(2)
    shown = {
        name: Region(centre, values[f"{t}_cov"][np.ix_(chosen, chosen)], values["radius2"].item())
        for t, name in NAMES.items()
        if f"{t}_cov" in values
    }
    if not _visible(centre, np.sqrt(np.diag(shown["new case"].covariance))):
        return None
    what = "outcome" if placed else "error in outcome"
    labels = [f"{what} {j + 1}" for j in pair]
    y0 = values["y0"][0, chosen] if placed and "y0" in values else None
    title = _percent(values, "regions" if values["q"] == 2 else "regions: their projections")
    return solutions.regions(title, labels, shown, y0)


def _split(values: Floats, pair: tuple[int, int]) -> list[Panel]:
    """The picture of how a new case's variance splits into h₀Σ and Σ, if both are known."""
    noise = _noise(values)
    if not noise or "h0" not in values:
        return []
    q = len(noise.matrix)
    chosen = list(pair) if q > _MOST_BARS else list(range(q))
    point = Point(np.zeros(q), values["h0"].item(), noise).outcomes(*chosen)
    if np.diag(point.noise.matrix).max() < 1e-100:
        return []
    return [split.by_outcome(point, [f"y{j + 1}" if q > 1 else "y" for j in chosen])]
