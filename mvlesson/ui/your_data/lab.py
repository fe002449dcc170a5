"""The picture of /your-data/ with its controls: one predictor on the slider, the rest beside it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from html import escape

import marimo as mo
import numpy as np

from mvlesson.data import Model, Prediction, results, slider
from mvlesson.data.numerals import aligned
from mvlesson.errors import LessonError
from mvlesson.figures import your_data
from mvlesson.figures.stage import Panel
from mvlesson.figures.your_data import Axis, Scene
from mvlesson.ui.lab import picture
from mvlesson.ui.scrubber import Scrubber
from mvlesson.ui.your_data.controls import LEVELS, Choices, Field, Fields
from mvlesson.words import minus, shortened

BANDS = "nothing else"
MOST_GROUPS = 6


def _sliding(model: Model) -> list[str]:
    """The predictors that the slider can move, the most varied first."""
    numbers = {n: c for n, c in model.predictors.items() if c.kind != "category"}
    variety = {name: len(np.unique(column.values[:2000])) for name, column in numbers.items()}
    return sorted((n for n in numbers if np.ptp(numbers[n].values)), key=lambda n: variety[n] < 4)


def slider_choice(model: Model, choices: Choices) -> Fields:
    """Which predictor the slider moves, and a box to send it to an exact value."""
    names = _sliding(model)
    which = Field(
        "Slider for", choices.along if choices.along in names else "".join(names[:1]), names
    )
    go = Field("Go to", "", placeholder="any value")
    return Fields([which, go] if len(names) > 1 else [go] * len(names))


@dataclass(frozen=True)
class Result:
    point: Prediction
    level: float
    figure: Callable[[str], bytes]


@dataclass(frozen=True)
class Drawing:
    """The model's answer at each of the slider's stops, and the picture of it."""

    cases: Sequence[slider.Case]
    flags: Sequence[str]
    level: float
    scene: Scene
    view: mo.Html  # the dots' explanation; and the picture itself, if there is no slider


class Lab:
    def __init__(self, model: Model, choice: Fields, choices: Choices) -> None:
        self.model, self.choice, self.choices, self.problem = model, choice, choices, ""
        self._drawn: tuple[list[str], Drawing] | None = None
        names, start = _sliding(model), slider.typical(model)
        self.along = choices.along = choice.texts[0] if len(names) > 1 else "".join(names)
        for name, column in model.predictors.items():
            with suppress(LessonError, KeyError):
                start[name] = column.value(choices.case[name])
        self.scrubber = self._scrubber(start) if self.along else None
        self.others = [name for name in model.predictors if name != self.along]
        self.settings = Fields([*(self._field(n, start[n]) for n in self.others), *self._view()])

    def _scrubber(self, start: dict[str, float]) -> Scrubber:
        name, column = self.along, self.model.predictors[self.along]
        if self.choice.widget.entered.get("changed") == len(self.choice.texts) - 1:
            try:
                wanted = column.value(self.choice.texts[-1])
                if self.model.fit.rank == self.model.fit.p:  # else the others must follow it
                    self.model.at_coded(start | {name: wanted})
                start[name] = wanted
            except LessonError as refusal:
                self.problem = str(refusal)
        stops = slider.track(self.model, start, name)
        scrubber = Scrubber(
            f"{name} at x₀", stops, start[name], symbol=shortened(name, 14), observed=column.values
        )
        texts = [text if column.kind == "date" else minus(text) for text in map(column.text, stops)]
        scrubber.widget.track = scrubber.widget.track | {"values": texts}
        return scrubber

    def _field(self, name: str, value: float) -> Field:
        column = self.model.predictors[name]
        if column.kind == "category":
            return Field(name, column.text(value), column.levels)
        return Field(name, column.text(value), stops=list(map(column.text, slider.stops(column))))

    def _view(self) -> list[Field]:
        outcomes, pair = self.model.outcomes, self.choices.pair
        if not (pair and pair[0] in outcomes and pair[1] in [*outcomes, BANDS]):
            pair = outcomes[1::-1]
        level = Field("Level", self.choices.level, list(LEVELS))
        if len(outcomes) == 1:
            return [level]
        return [Field("Draw", pair[0], outcomes), Field("with", pair[1], [*outcomes, BANDS]), level]

    def controls(self) -> mo.Html:
        with suppress(LessonError):
            self.draw(self.settings)  # so that the slider arrives with its picture
        if self.scrubber is None:
            return mo.Html(f'<div class="mv-wide">{self.settings.text}</div>')
        problem = self.problem and f'<div class="mv-hint" role="alert">{escape(self.problem)}</div>'
        track = self.scrubber.widget.track
        width = len(track["symbol"]) + max(map(len, track["values"])) + 2
        return mo.Html(
            f'<div class="mv-lab" style="--mv-value-width: {width}ch">{self.scrubber.text}'
            f'<div class="mv-yours-settings">{self.choice.text}{self.settings.text}</div>'
            f"{problem}</div>"
        )

    def draw(self, settings: Fields) -> Drawing:
        """Draws every stop, and leaves the thumb where it is."""
        if self._drawn is None or self._drawn[0] != settings.texts:
            self._drawn = settings.texts, self._draw(settings.texts)
        return self._drawn[1]

    def _draw(self, texts: list[str]) -> Drawing:
        model = self.model
        *pair, self.choices.level = texts[len(self.others) :]
        self.choices.pair, level = pair, LEVELS[texts[-1]]
        self.choices.case |= dict(zip(self.others, texts, strict=False))
        case = {name: model.predictors[name].value(self.choices.case[name]) for name in self.others}
        stops = [] if self.scrubber is None else self.scrubber.grid.tolist()
        cases = [case | {self.along: stop} for stop in stops] or [case]
        cases = [{name: each[name] for name in model.predictors} for each in cases]
        points = [slider.answer(model, each) for each in cases]

        drawn = list(dict.fromkeys(model.outcomes.index(n) for n in pair if n in model.outcomes))
        scene, drawn, hint = self._scene(cases[0], points, drawn[::-1] or [0], level)
        flags = [_flag(point, self.along, len(drawn) == 1) for point in points]
        found = [_answers(point, drawn, level) for point in points]
        texts_at = [_numbers(*stop, len(drawn)) for stop in zip(points, found, strict=True)]
        alts = [_alt(scene, answers) for answers in found]
        panels = [scene.panel(alts, flags), *self._variance(points)]
        view = f'<div class="mv-hint mv-wide mv-dots-hint">{escape(hint)}</div>'
        if self.scrubber is None:
            view = f'<div class="mv-lab">{picture(*panels, numbers=texts_at[0]).text}{view}</div>'
        else:
            numbers = {name: [at[name] for at in texts_at] for name in texts_at[0]}
            self.scrubber.show(*panels, numbers=numbers)
        return Drawing(cases, flags, level, scene, mo.Html(view))

    def result(self, drawing: Drawing, scrubber: Scrubber | None) -> Result:
        i = 0 if scrubber is None else scrubber.position
        case = drawing.cases[i]
        self.choices.case |= {n: self.model.predictors[n].text(value) for n, value in case.items()}
        point = self.model.at_coded(case)
        where = ", ".join(f"{name} = {text}" for name, text in point.at.items())
        flag = drawing.flags[i]
        return Result(point, drawing.level, lambda kind: drawing.scene.file(i, where, flag, kind))

    def _scene(
        self, case: slider.Case, points: list[Prediction | None], drawn: list[int], level: float
    ) -> tuple[Scene, list[int], str]:
        """The picture, the outcomes that are in it, and what its dots are."""
        model, some = self.model, next(filter(None, points), None)
        if some is None:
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
        if self.scrubber is None:
            scene, cases = self._groups(some, across, j, cases, level)
        else:
            stops, observed = self.scrubber.grid, model.predictors[across].values
            fine = np.union1d(np.linspace(stops[0], stops[-1], 60), stops)
            curve = dict(zip(fine, slider.along(model, case, across, fine), strict=True))
            line = {x: point.outcomes(j) for x, point in curve.items() if point}
            ones = [point and point.outcomes(j) for point in points]
            scene = your_data.two_bands(
                self._axis(), model.outcomes[j], stops, ones, line, cases, observed, level
            )
        moved = ", moved to where the other predictors are at x₀" * (len(model.predictors) > 1)
        dots = f"The dots are {_some(model, cases)} values{moved}." if len(cases) else ""
        return scene, [j], f"{dots} {flat}"

    def _groups(
        self, point: Prediction, factor: str, j: int, cases: np.ndarray, level: float
    ) -> tuple[Scene, np.ndarray]:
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
        name = self.model.outcomes[j]
        return your_data.two_intervals(factor, name, groups, chosen - first, cases, level), cases

    def _axis(self) -> Axis:
        column = self.model.predictors[self.along]
        assert self.scrubber is not None
        if column.kind == "date":
            return Axis.for_dates(column.name, self.scrubber.grid)
        return Axis.for_numbers(column.name, self.scrubber.grid)

    def _variance(self, points: list[Prediction | None]) -> list[Panel]:
        answered = [point for point in points if point]
        if len(answered) < len(points):
            return []
        if self.scrubber is None:
            return [your_data.variance_at(answered[0].h0)]
        observed = self.model.predictors[self.along].values
        return [your_data.variance_along(self._axis(), self.scrubber.grid, answered, observed)]


def _some(model: Model, dots: np.ndarray) -> str:
    return "the cases’" if len(dots) >= model.n else "some of the cases’"


def _flag(point: Prediction | None, along: str, shaded: bool) -> str:
    """Words for the picture. The bands' own shading marks their predictor's range."""
    if point is None:
        return "no answer at this x₀"
    if point.outside:
        return "" if shaded and point.outside == [along] else "extrapolation"
    return "hidden extrapolation" if point.extrapolation else ""


def _answers(point: Prediction | None, drawn: list[int], level: float) -> list[results.Answer]:
    """For the outcomes in the picture; none if the model has no answer."""
    if point is None:
        return []
    each = [answer for answer in results.answers(point, level) if answer.mean]
    return [each[j] for j in drawn]


def _numbers(point: Prediction | None, found: list[results.Answer], q: int) -> dict[str, str]:
    names = ["h₀", "mean", "new case"] if q == 1 else ["h₀", "1 + h₀"]
    if point is None:
        return dict.fromkeys(names, "none")
    h0, whole = aligned([point.h0, 1 + point.h0], point.h0, 4)
    more = found[0].texts(4)[1:] if q == 1 else [whole]
    return {name: minus(text) for name, text in zip(names, [h0, *more], strict=True)}


def _alt(scene: Scene, found: list[results.Answer]) -> str:
    if not found:
        return "The model has no answer at this x₀."
    return f"{scene.stage.title}, solid for the mean and dashed for a new case." + "".join(
        " {} is fitted at {}: the mean {}, a new case {}.".format(a.outcome, *a.texts(4))
        for a in found
    )
