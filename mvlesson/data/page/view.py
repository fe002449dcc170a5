"""A model with its x₀ and level, as the boxes give them."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from markupsafe import Markup

from mvlesson.data import Model
from mvlesson.data.files.columns import Column
from mvlesson.data.fitting import slider
from mvlesson.data.page.work import Work, box_for
from mvlesson.numeric.arrays import Array

BANDS = "nothing else"  # An outcome that is drawn with this gets bands, and not ellipses.


@dataclass(frozen=True)
class View:
    model: Model
    case: slider.Case
    along: str  # the predictor on the slider, if any
    drawn: list[int]  # the outcomes in the picture: across, then up
    level: float
    whole_line: bool  # whether the bands include Working and Hotelling's

    def stops(self) -> Array:
        return slider.track(self.model, self.case, self.along) if self.along else np.zeros(0)


class Pictures(Protocol):
    """The page's pictures. They are passed in, because `data` may not import `figures`."""

    def at_each(self, view: View, stops: Array) -> Markup: ...

    def file(self, view: View, format: str) -> bytes: ...

    def residuals(self, model: Model, named: list[int]) -> Markup: ...


class Field(NamedTuple):
    """One control: a list if it has options, a tick box, or a text box that may have a slider."""

    label: str
    name: str
    options: list[str] | None = None
    stops: list[str] | None = None
    tick: bool = False


def text_for(column: Column, value: float) -> str:
    """Returns a value as it would be typed.

    Where the file writes 2.350 for 2350, a decimal with three places gets a fourth.
    """
    text = column.text(value)
    if column.thousands_points and re.search(r"\.\d{3}$", text):
        return f"{text}0"
    return text


def choice(work: Work, label: str, name: str, options: list[str]) -> Field:
    """Returns a list. A category that these data lack stays chosen, so that it is refused."""
    return Field(label, name, list(dict.fromkeys([*options, work.typed[name]])))


def fields(work: Work, model: Model) -> list[Field]:
    """Returns the controls for x₀, the picture and the level. Empty boxes get typical values."""
    sliding = _sliding(model)
    along = work.one_of("along", sliding or [""])
    _fill_empty_boxes(work, model)

    found = []
    for name in sorted(model.predictors, key=lambda name: name != along):
        column, box = model.predictors[name], box_for(name)
        if column.kind == "category":
            found.append(choice(work, name, box, list(column.levels)))
        elif name == along:
            found.append(Field(name, box))  # Its slider is part of the picture.
        else:
            stops = [text_for(column, stop) for stop in slider.stops(column)]
            found.append(Field(name, box, stops=stops))
    if len(sliding) > 1:
        found.append(Field("Slider for", "along", sliding))
    if len(model.outcomes) > 1:
        up = work.one_of("up", [model.outcomes[1], *model.outcomes])
        others = [*(name for name in model.outcomes if name != up), BANDS]
        work.one_of("across", others)
        found += [Field("Draw", "up", model.outcomes), Field("with", "across", others)]
    found.append(Field("Level", "level"))
    if _has_bands(work, model):
        found.append(Field("Whole-line band", "whole", tick=True))
    return found


def _sliding(model: Model) -> list[str]:
    """Returns the predictors that can have the picture's slider. Any with few values come last."""

    def has_few_values(name: str) -> bool:
        return len(np.unique(model.predictors[name].values[:2000])) < 4

    numeric = [name for name, column in model.predictors.items() if column.kind != "category"]
    varying = [name for name in numeric if np.ptp(model.ranges[name]) > 0]
    return sorted(varying, key=has_few_values)


def _fill_empty_boxes(work: Work, model: Model) -> None:
    empty = [name for name in model.predictors if not work.typed.get(box_for(name), "").strip()]
    if not empty:
        return
    typical = slider.typical(model)
    for name in empty:
        work.typed[box_for(name)] = text_for(model.predictors[name], typical[name])


def _has_bands(work: Work, model: Model) -> bool:
    draws_one_outcome = len(model.outcomes) == 1 or work.typed["across"] == BANDS
    return bool(work.typed["along"]) and draws_one_outcome


def view_of(work: Work, model: Model) -> View:
    typed, outcomes = work.typed, model.outcomes
    case = {name: column.value(typed[box_for(name)]) for name, column in model.predictors.items()}
    chosen = [typed["across"], typed["up"]] if len(outcomes) > 1 else outcomes
    drawn = [outcomes.index(name) for name in chosen if name in outcomes]
    if along := typed["along"]:
        # The slider finds its stop by its text, so 8/2 is rewritten as 4.
        typed[box_for(along)] = text_for(model.predictors[along], case[along])
    whole_line = _has_bands(work, model) and bool(typed.get("whole"))
    return View(model, case, along, drawn, work.level(), whole_line)
