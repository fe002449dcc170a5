"""The pictures of /your-data/. This module is the `Pictures` that mvlesson.data.page asks for."""

from collections.abc import Sequence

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
from mvlesson.numeric import Point
from mvlesson.numeric.arrays import Array
from mvlesson.ui import scrubber
from mvlesson.ui.lab import picture

MOST_GROUPS = 6


def at_each(view: View, stops: Array) -> Markup:
    """Returns a frame for each of the slider's stops, or with no slider one picture."""
    drawing, page = _Drawing(view, stops), macros("data_results.html")
    drawn, points = drawing.drawn, drawing.points
    found = [_answers(point, drawn, view.level) for point in points]
    numbers = []
    for point, answers in zip(points, found, strict=True):
        numbers.append(_numbers(point, answers, len(drawn)))
    alts = [_alt(drawing.scene, answers) for answers in found]
    if drawing.W:
        for i, point in enumerate(points):
            ends = _whole_line(point, drawn[0], drawing.W)
            numbers[i]["whole line"] = ends
            alts[i] += f" The dotted band for the whole line: {ends}."
    panels = [drawing.scene.panel(alts, drawing.flags), *drawing.variance()]
    if not view.along:
        return page.drawn(Markup(picture(*panels, numbers=numbers[0]).text), None, drawing.hint)
    name, column = view.along, view.model.predictors[view.along]
    track = scrubber.track(
        f"{name} at x₀", stops, view.case[name], shortened(name, 14), "", column.values
    )
    texts = [column.text(stop) for stop in stops]
    if column.kind != "date":  # A date's hyphens are not minus signs.
        texts = [minus(text) for text in texts]
    film = scrubber.frames(panels, {key: [at[key] for at in numbers] for key in numbers[0]})
    film["track"] = track | {"values": texts, "panels": len(panels)}
    return page.drawn("", film, drawing.hint)


def file(view: View, format: str) -> bytes:
    """Returns the picture at the view's own x₀, as "svg", "png" or "pdf"."""
    stops = view.stops()
    drawing = _Drawing(view, stops)
    i = stops.tolist().index(view.case[view.along]) if view.along else 0
    at = view.model.at_coded(view.case).at
    where = ", ".join(f"{name} = {text}" for name, text in at.items())
    return drawing.scene.file(i, where, drawing.flags[i], format)


def residuals(model: Model, named: list[int]) -> Markup:
    """Returns each outcome's residuals and the leverages, with the named rows labelled."""
    found = model.diagnostics
    marked = {int(np.searchsorted(found.rows, row)): str(row) for row in named}
    panels = [
        plots.against_fitted(name, found.fitted[:, j], found.residuals[:, j], marked)
        for j, name in enumerate(model.outcomes)
    ]
    panels.append(plots.leverage(found.rows, found.leverage, found.leverage_limit, marked))
    return Markup(picture(*panels).text)


class _Drawing:
    """The key picture, worked out for every stop.

    `points` has the answer at each stop, or None where there is none. `drawn` has the places of
    the outcomes that are in the `scene`, and `hint` says what its dots are.
    """

    def __init__(self, view: View, stops: Array) -> None:
        self.view, self.model, self.along, self.stops = view, view.model, view.along, stops
        if view.along:
            self.points = slider.along(view.model, view.case, view.along, stops)
        else:
            self.points = [slider.answer(view.model, view.case)]
        self.W = self.model.whole_line_multiplier(view.level) if view.whole_line else None
        self.scene, self.drawn, self.hint = self._scene()
        is_shaded = len(self.drawn) == 1
        self.flags = [_flag(point, view.along, is_shaded) for point in self.points]

    def _scene(self) -> tuple[Scene, list[int], str]:
        """Returns the scene, its outcomes and its hint. A flat ellipse gives way to bands."""
        drawn = self.view.drawn
        up = drawn[-1]
        answered = [point for point in self.points if point]
        if not answered:
            return your_data.nothing(), [up], ""
        why_flat = ""
        if len(drawn) == 2:
            why_flat = results.no_region(answered[0].outcomes(*drawn))
            if not why_flat:
                scene, hint = self._ellipses()
                return scene, drawn, hint
        scene, hint = self._one_outcome(answered[0], up)
        return scene, [up], f"{hint} {why_flat or self._about_whole_line(up)}"

    def _ellipses(self) -> tuple[Scene, str]:
        model, drawn = self.model, self.view.drawn
        _, residuals = slider.residuals(model, 120)
        E = residuals[:, drawn]
        names = [model.outcomes[j] for j in drawn]
        scene = your_data.two_ellipses(names, _only(self.points, *drawn), E, self.view.level)
        hint = f"The dots are {_some(model, E)} residuals, moved to x₀."
        if len(self.points) > 1:
            hint += " The line is the fitted mean’s path as the slider moves."
        return scene, hint

    def _one_outcome(self, point: Prediction, j: int) -> tuple[Scene, str]:
        """Returns bands along the slider's predictor, or with no slider intervals by group."""
        model = self.model
        across = self.along or next(iter(model.regressors.factors), "")
        if across:
            x, Y = slider.moved(model, self.view.case, across, 500)
        else:
            x, Y = np.zeros(model.n), model.Y
        cases = np.column_stack([x, Y[:, j]])
        if self.along:
            scene = self._bands(j, cases)
        else:
            scene, cases = self._groups(point, across, j, cases)

        if not len(cases):
            return scene, ""
        hint = f"The dots are {_some(model, cases)} values"
        if len(model.predictors) > 1:
            hint += ", moved to where the other predictors are at x₀"
        return scene, f"{hint}."

    def _bands(self, j: int, cases: Array) -> Scene:
        model, stops, level = self.model, self.stops, self.view.level
        fine = np.union1d(np.linspace(stops[0], stops[-1], 60), stops)
        along_fine = _only(slider.along(model, self.view.case, self.along, fine), j)
        curve = {x: point for x, point in zip(fine, along_fine, strict=True) if point}
        name, points = model.outcomes[j], _only(self.points, j)
        observed = model.predictors[self.along].values
        return your_data.two_bands(
            self._axis(), name, stops, points, curve, cases, observed, level, self.W
        )

    def _about_whole_line(self, j: int) -> str:
        if not self.W:
            return ""
        return (
            f"The dotted band covers the mean {self.model.outcomes[j]} at every x₀ at once. It "
            f"reaches {self.W:.3f} standard errors: √(pF), with p = {self.model.fit.rank}."
        )

    def _groups(self, point: Prediction, factor: str, j: int, cases: Array) -> tuple[Scene, Array]:
        """Returns the intervals for the chosen category and its neighbours, and their cases."""
        levels = self.model.predictors[factor].levels if factor else ("all cases",)
        chosen = int(point.case.get(factor, 0))
        first = max(0, min(chosen - MOST_GROUPS // 2, len(levels) - MOST_GROUPS))
        shown = np.arange(first, min(len(levels), first + MOST_GROUPS))
        points: Sequence[Prediction | None] = [point]
        if factor:
            points = slider.along(self.model, point.case, factor, shown.astype(float))
        groups = dict(zip([levels[i] for i in shown], _only(points, j), strict=True))
        cases = cases[np.isin(cases[:, 0], shown)] - (first, 0)
        name, level = self.model.outcomes[j], self.view.level
        return your_data.two_intervals(factor, name, groups, chosen - first, cases, level), cases

    def _axis(self) -> Axis:
        if self.model.predictors[self.along].kind == "date":
            return Axis.for_dates(self.along, self.stops)
        return Axis.for_numbers(self.along, self.stops)

    def variance(self) -> list[Panel]:
        """Returns the panel that splits the variance, or none if some stop has no answer."""
        answered = [point for point in self.points if point]
        if len(answered) < len(self.points):
            return []
        if not self.along:
            return [your_data.variance_at(answered[0].h0)]
        observed = self.model.predictors[self.along].values
        return [your_data.variance_along(self._axis(), self.stops, answered, observed)]


def _only(points: Sequence[Prediction | None], *outcomes: int) -> list[Point | None]:
    """Returns each point with just these outcomes. Where there is no answer, None stays."""
    return [point.outcomes(*outcomes) if point else None for point in points]


def _some(model: Model, dots: np.ndarray) -> str:
    return "the cases’" if len(dots) >= model.n else "some of the cases’"


def _flag(point: Prediction | None, along: str, shaded: bool) -> str:
    """Returns a warning for the picture, or "". Shaded bands show their own predictor's range."""
    if point is None:
        return "no answer at this x₀"
    if point.outside:
        return "" if shaded and point.outside == [along] else "extrapolation"
    return "hidden extrapolation" if point.extrapolation else ""


def _answers(point: Prediction | None, drawn: list[int], level: float) -> list[results.Intervals]:
    """Returns the intervals of the outcomes in the picture, or none if there is no answer."""
    if point is None:
        return []
    each = [answer for answer in results.answers(point, level) if answer.mean]
    return [each[j] for j in drawn]


def _numbers(point: Prediction | None, found: list[results.Intervals], q: int) -> dict[str, str]:
    """Returns the numbers that are shown under a picture of q outcomes."""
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
    sentences = [f"{scene.stage.title}, solid for the mean and dashed for a new case."]
    for answer in found:
        fitted, mean, new = answer.texts(4)
        sentences.append(
            f"{answer.outcome} is fitted at {fitted}: the mean {mean}, a new case {new}."
        )
    return " ".join(sentences)
