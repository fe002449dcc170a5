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

BANDS = "nothing else"  # to draw with an outcome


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
    """They need matplotlib, so whoever has it passes them in."""

    def at_each(self, view: View, stops: Array) -> Markup: ...

    def file(self, view: View, format: str) -> bytes: ...

    def residuals(self, model: Model, named: list[int]) -> Markup: ...


class Field(NamedTuple):
    """A list if it has options, or a tick box; else a box, with a slider if it has stops."""

    label: str
    name: str
    options: list[str] | None = None
    stops: list[str] | None = None
    tick: bool = False


def text_for(column: Column, value: float) -> str:
    """As it is typed. Where the file has 2.350 for 2350, a final 0 shows a decimal point."""
    text = column.text(value)
    return text + "0" * bool(column.thousands_points and re.search(r"\.\d{3}$", text))


def choice(work: Work, label: str, name: str, options: list[str]) -> Field:
    """A category that these data lack stays chosen, and is refused, until another is."""
    return Field(label, name, list(dict.fromkeys([*options, work.typed[name]])))


def fields(work: Work, model: Model) -> list[Field]:
    """The controls. A box that is empty is given a typical value."""
    numbers = [n for n, c in model.predictors.items() if c.kind != "category"]
    few = {n: len(np.unique(model.predictors[n].values[:2000])) < 4 for n in numbers}
    sliding = sorted((n for n in numbers if np.ptp(model.ranges[n])), key=few.__getitem__)
    along, outcomes = work.one_of("along", sliding or [""]), model.outcomes
    empty = [name for name in model.predictors if not work.typed.get(box_for(name), "").strip()]
    typical = slider.typical(model) if empty else {}
    work.typed |= {box_for(n): text_for(model.predictors[n], typical[n]) for n in empty}

    found = []
    for name in sorted(model.predictors, key=lambda name: name != along):
        column = model.predictors[name]
        if column.kind == "category":
            found.append(choice(work, name, box_for(name), list(column.levels)))
        else:
            stops = [text_for(column, stop) for stop in slider.stops(column)]
            found.append(Field(name, box_for(name), stops=None if name == along else stops))
    if len(sliding) > 1:
        found.append(Field("Slider for", "along", sliding))
    if len(outcomes) > 1:
        up = work.one_of("up", [outcomes[1], *outcomes])
        others = [*(name for name in outcomes if name != up), BANDS]
        work.one_of("across", others)
        found += [Field("Draw", "up", outcomes), Field("with", "across", others)]
    band = [Field("Whole-line band", "whole", tick=True)] * _has_bands(work, model)
    return [*found, Field("Level", "level"), *band]


def _has_bands(work: Work, model: Model) -> bool:
    return bool(work.typed["along"]) and (len(model.outcomes) == 1 or work.typed["across"] == BANDS)


def view_of(work: Work, model: Model) -> View:
    typed, outcomes = work.typed, model.outcomes
    case = {name: c.value(typed[box_for(name)]) for name, c in model.predictors.items()}
    pair = [typed["across"], typed["up"]] if len(outcomes) > 1 else outcomes
    drawn = [outcomes.index(name) for name in pair if name in outcomes]
    if along := typed["along"]:  # so that the slider finds its stop
        typed[box_for(along)] = text_for(model.predictors[along], case[along])
    whole_line = _has_bands(work, model) and bool(typed.get("whole"))
    return View(model, case, along, drawn, work.level(), whole_line)
