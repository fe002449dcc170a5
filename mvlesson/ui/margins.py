"""The numbers and the formula under a picture of one outcome's two bands."""

from collections.abc import Sequence

from mvlesson.common.quantiles import two_sided_t
from mvlesson.figures import bands
from mvlesson.numeric import Point
from mvlesson.ui.formula import Line, formula
from mvlesson.ui.wording import decimals


def intervals(points: Sequence[Point], unit: str, level: float = 0.95) -> dict[str, list[str]]:
    """One outcome's two intervals at each position."""
    places = decimals(min(bands.margin(point.new, level) for point in points))
    return {
        f"mean ({unit})": [bands.ends(point.mean, places, level) for point in points],
        f"new case ({unit})": [bands.ends(point.new, places, level) for point in points],
    }


def half_widths(points: Sequence[Point], unit: str, level: float = 0.95) -> dict[str, list[str]]:
    """One outcome's two margins of error at each position."""
    means = [bands.margin(point.mean, level) for point in points]
    news = [bands.margin(point.new, level) for point in points]
    places = decimals(min(news))
    return {
        f"mean’s margin ({unit})": [f"{margin:.{places}f}" for margin in means],
        f"new case’s margin ({unit})": [f"{margin:.{places}f}" for margin in news],
    }


def margin_formulas(points: Sequence[Point], unit: str) -> list[Line]:
    """Both 95% margins of one fit, in symbols and in each position's numbers."""
    s2 = points[0].noise.matrix.item()
    of_line = [point.h0 * s2 for point in points]
    places = decimals(min(of_line))
    mean, new = half_widths(points, unit).values()
    return formula(
        "[mean|mean]: t √{[mean|h₀s²]} = <t> √{[mean|<line>]} = [mean|<mean> <unit>]",
        "[new|new case]: t √{[mean|h₀s²] + [noise|s²]}"
        " = <t> √{[mean|<line>] + [noise|<s2>]} = [new|<new> <unit>]",
        t=f"{two_sided_t(0.95, points[0].noise.df):.2f}",
        line=[f"{variance:.{places}f}" for variance in of_line],
        s2=f"{s2:.{decimals(s2)}f}",
        mean=mean,
        new=new,
        unit=unit,
    )
