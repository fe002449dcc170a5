"""The pictures of /your-data/. This module is the `Pictures` that mvlesson.data.page asks for."""

import numpy as np
from markupsafe import Markup

from mvlesson.common.words import minus, shortened
from mvlesson.data import Model, Prediction
from mvlesson.data.fitting import results, slider
from mvlesson.data.numerals import aligned
from mvlesson.data.page.view import View
from mvlesson.figures import residuals as plots
from mvlesson.figures import your_data
from mvlesson.figures.stage import Panel
from mvlesson.figures.your_data import Axis, Scene
from mvlesson.markup import macros
from mvlesson.numeric.arrays import Array
from mvlesson.ui import scrubber
from mvlesson.ui.lab import picture

MOST_GROUPS = 6


def at_each(view: View, stops: Array) -> Markup:
    """A frame for each of the slider's stops, or with no slider one picture."""
    drawing, page = _Drawing(view, stops), macros("data_results.html")
    drawn, points = drawing.drawn, drawing.points
    found = [_answers(point, drawn, view.level) for point in points]
    numbers = [_numbers(*stop, len(drawn)) for stop in zip(points, found, strict=True)]
    alts = [_alt(drawing.scene, answers) for answers in found]
    if drawing.W:
        for i, point in enumerate(points):
            numbers[i]["whole line"] = ends = _whole_line(point, drawn[0], drawing.W)
            alts[i] += f" The dotted band for the whole line: {ends}."
    panels = [drawing.scene.panel(alts, drawing.flags), *drawing.variance()]
    if not view.along:
        return page.drawn(Markup(picture(*panels, numbers=numbers[0]).text), None, drawing.hint)
    name, column = view.along, view.model.predictors[view.along]
    track = scrubber.track(
        f"{name} at x₀", stops, view.case[name], shortened(name, 14), "", column.values
    )
    texts = [text if column.kind == "date" else minus(text) for text in map(column.text, stops)]
    film = scrubber.frames(panels, {key: [at[key] for at in numbers] for key in numbers[0]})
    film["track"] = track | {"values": texts, "panels": len(panels)}
    return page.drawn("", film, drawing.hint)


def file(view: View, format: str) -> bytes:
    drawing = _Drawing(view, stops := view.stops())
    i = stops.tolist().index(view.case[view.along]) if view.along else 0
    at = view.model.at_coded(view.case).at
    where = ", ".join(f"{name} = {text}" for name, text in at.items())
    return drawing.scene.file(i, where, drawing.flags[i], format)


def residuals(model: Model, named: list[int]) -> Markup:
    found = model.diagnostics
    marked = {int(np.searchsorted(found.rows, row)): str(row) for row in named}
    panels = [
        plots.against_fitted(name, found.fitted[:, j], found.residuals[:, j], marked)
        for j, name in enumerate(model.outcomes)
    ]
    panels.append(plots.leverage(found.rows, found.leverage, found.leverage_limit, marked))
    return Markup(picture(*panels).text)


class _Drawing:
    """The answer at each stop, its scene, the outcomes that are in it, and what its dots are."""

    def __init__(self, view: View, stops: Array) -> None:
        self.view, self.model, self.along, self.stops = view, view.model, view.along, stops
        self.points = (
            slider.along(view.model, view.case, view.along, stops)
            if view.along
            else [slider.answer(view.model, view.case)]
        )
        self.W = self.model.whole_line_multiplier(view.level) if view.whole_line else None
        self.scene, self.drawn, self.hint = self._scene()
        self.flags = [_flag(point, view.along, len(self.drawn) == 1) for point in self.points]

    def _scene(self) -> tuple[Scene, list[int], str]:
        model, points, stops = self.model, self.points, self.stops
        case, drawn, level = self.view.case, self.view.drawn, self.view.level
        if (some := next(filter(None, points), None)) is None:
            return your_data.nothing(), drawn[-1:], ""
        flat = results.no_region(some.outcomes(*drawn)) if len(drawn) == 2 else ""
        if len(drawn) == 2 and not flat:
            pairs = [point and point.outcomes(*drawn) for point in points]
            E = slider.residuals(model, 120)[1][:, drawn]
            scene = your_data.two_ellipses([model.outcomes[j] for j in drawn], pairs, E, level)
            path = " The line is the fitted mean’s path as the slider moves." * (len(points) > 1)
            return scene, drawn, f"The dots are {_some(model, E)} residuals, moved to x₀.{path}"

        j, across = drawn[-1], self.along or next(iter(model.regressors.factors), "")
        x, Y = slider.moved(model, case, across, 500) if across else (np.zeros(model.n), model.Y)
        cases = np.column_stack([x, Y[:, j]])
        if self.along:
            observed = model.predictors[across].values
            fine = np.union1d(np.linspace(stops[0], stops[-1], 60), stops)
            curve = dict(zip(fine, slider.along(model, case, across, fine), strict=True))
            line = {x: point.outcomes(j) for x, point in curve.items() if point}
            ones = [point and point.outcomes(j) for point in points]
            scene = your_data.two_bands(
                self._axis(), model.outcomes[j], stops, ones, line, cases, observed, level, self.W
            )
        else:
            scene, cases = self._groups(some, across, j, cases)
        moved = ", moved to where the other predictors are at x₀" * (len(model.predictors) > 1)
        dots = f"The dots are {_some(model, cases)} values{moved}." if len(cases) else ""
        return scene, [j], f"{dots} {flat or self._about_whole_line(j)}"

    def _about_whole_line(self, j: int) -> str:
        if not self.W:
            return ""
        return (
            f"The dotted band covers the mean {self.model.outcomes[j]} at every x₀ at once. It "
            f"reaches {self.W:.3f} standard errors: √(pF), with p = {self.model.fit.rank}."
        )

    def _groups(self, point: Prediction, factor: str, j: int, cases: Array) -> tuple[Scene, Array]:
        """The chosen category and its neighbours."""
        levels = self.model.predictors[factor].levels if factor else ("all cases",)
        chosen = int(point.case.get(factor, 0))
        first = max(0, min(chosen - MOST_GROUPS // 2, len(levels) - MOST_GROUPS))
        shown = np.arange(first, min(len(levels), first + MOST_GROUPS))
        points = (
            slider.along(self.model, point.case, factor, shown.astype(float)) if factor else [point]
        )
        groups = {levels[i]: p and p.outcomes(j) for i, p in zip(shown, points, strict=True)}
        cases = cases[np.isin(cases[:, 0], shown)] - (first, 0)
        name, level = self.model.outcomes[j], self.view.level
        return your_data.two_intervals(factor, name, groups, chosen - first, cases, level), cases

    def _axis(self) -> Axis:
        is_date = self.model.predictors[self.along].kind == "date"
        return (Axis.for_dates if is_date else Axis.for_numbers)(self.along, self.stops)

    def variance(self) -> list[Panel]:
        answered = [point for point in self.points if point]
        if len(answered) < len(self.points):
            return []
        if not self.along:
            return [your_data.variance_at(answered[0].h0)]
        observed = self.model.predictors[self.along].values
        return [your_data.variance_along(self._axis(), self.stops, answered, observed)]


def _some(model: Model, dots: np.ndarray) -> str:
    return "the cases’" if len(dots) >= model.n else "some of the cases’"


def _flag(point: Prediction | None, along: str, shaded: bool) -> str:
    """Words for the picture. The bands' own shading marks their predictor's range."""
    if point is None:
        return "no answer at this x₀"
    if point.outside:
        return "" if shaded and point.outside == [along] else "extrapolation"
    return "hidden extrapolation" if point.extrapolation else ""


def _answers(point: Prediction | None, drawn: list[int], level: float) -> list[results.Intervals]:
    """For the outcomes in the picture; none if the model has no answer."""
    if point is None:
        return []
    each = [answer for answer in results.answers(point, level) if answer.mean]
    return [each[j] for j in drawn]


def _numbers(point: Prediction | None, found: list[results.Intervals], q: int) -> dict[str, str]:
    names = ["h₀", "mean", "new case"] if q == 1 else ["h₀", "1 + h₀"]
    if point is None:
        return dict.fromkeys(names, "none")
    h0, whole = aligned([point.h0, 1 + point.h0], point.h0, 4)
    more = found[0].texts(4)[1:] if q == 1 else [whole]
    return {name: minus(text) for name, text in zip(names, [h0, *more], strict=True)}


def _whole_line(point: Prediction | None, j: int, W: float) -> str:
    if point is None:
        return "none"
    low, high = point.mean.within(W)[j]
    return minus(" to ".join(aligned([low, high], high - low, 4)))


def _alt(scene: Scene, found: list[results.Intervals]) -> str:
    if not found:
        return "The model has no answer at this x₀."
    return f"{scene.stage.title}, solid for the mean and dashed for a new case." + "".join(
        " {} is fitted at {}: the mean {}, a new case {}.".format(a.outcome, *a.texts(4))
        for a in found
    )
