"""The settings of a control that a light page draws ahead, and how to put it in each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import isclose
from typing import Any

import marimo as mo

from mvlesson.insides.cells import made_with, send
from mvlesson.markup import paragraph
from mvlesson.pages.packs import add_json
from mvlesson.ui.controls import DrawAgain, Draws
from mvlesson.ui.design import Design
from mvlesson.ui.points import Points
from mvlesson.ui.scrubber import Scrubber, grid
from mvlesson.ui.wording import in_figures

SEEDS = 3  # "Draw again" goes round this many sets of samples


@dataclass(frozen=True)
class Settings:
    """A control's settings. templates/setting.html shows them, and page/controls.js runs them."""

    kind: str
    label: str  # HTML
    names: Sequence[Any]  # one for each setting
    start: int  # the place of the opening setting
    choose: Callable[[int], Any]  # puts the notebook's control at the setting with this place
    more: dict[str, Any] = field(default_factory=dict)  # for the script of this kind of control
    files: dict[str, str] = field(default_factory=dict)  # that the control itself fetches


def settings_of(control: Any) -> Settings | None:
    """Returns None for a control with no list of settings, such as a box for text."""
    label, start, options = made_with(control)
    match control:
        case Scrubber():
            label = paragraph(control.widget.track["label"])
            choose = _sending(control, [{"index": k} for k in range(len(control.grid))])
            return Settings("scrubber", label, control.grid.tolist(), control.position, choose)
        case Draws():
            choose = _sending(control, [{"seed": seed} for seed in range(SEEDS)])
            more = {"setup": {"start": control.start, "run": control.count}}
            return Settings("draws", control.widget.setup["html"], [*range(SEEDS)], 0, choose, more)
        case DrawAgain():
            return Settings("again", label, [*range(SEEDS)], 0, lambda k: _press(control, k))
        case Design():
            return _designs(control)
        case Points():
            choose = _sending(control, list(control.ready.values()))
            more_points = {"lost": control.live_only}
            label = paragraph(control.label)
            return Settings("menu", label, list(control.ready), 0, choose, more_points)
        case mo.ui.dropdown() | mo.ui.radio():
            return _menu(control)
        case mo.ui.checkbox() | mo.ui.switch():
            ticks = [False, True]
            return Settings("tick", label, ticks, ticks.index(start), _sending(control, ticks))
        case mo.ui.slider():
            stops = _stops(options["start"], options["stop"], options["step"] or 1, start)
            names = [in_figures(number) for number in options["steps"] or stops]
            place = min(range(len(stops)), key=lambda k: abs(stops[k] - start))
            return Settings("slider", label, names, place, _sending(control, stops))
    return None


def _sending(control: Any, values: Sequence[Any]) -> Callable[[int], None]:
    """Returns a function that sends the control its kth value, as marimo's front end would."""
    return lambda k: send(control, values[k])


def _menu(control: mo.ui.dropdown | mo.ui.radio) -> Settings:
    """A control that starts with nothing chosen gets an empty first entry."""
    label, start, options = made_with(control)
    names = list(options["options"])
    values: list[Any] = list(names)
    nothing: Any = None
    if isinstance(control, mo.ui.dropdown):  # marimo sends its choice in a list
        values, nothing = [[name] for name in names], []
    if not start:
        return Settings("menu", label, ["", *names], 0, _sending(control, [nothing, *values]))
    return Settings("menu", label, names, values.index(start), _sending(control, values))


def _stops(low: float, high: float, step: float, start: float) -> list[float]:
    """Returns a slider's values. If it starts between two steps, it can stop there too."""
    steps = grid(low, high, step)
    stops: list[float] = steps[steps <= high].tolist()
    if any(isclose(start, stop, abs_tol=1e-12) for stop in stops):
        return stops
    return sorted([*stops, start])


def _designs(control: Design) -> Settings:
    """The settings are the named designs, for cells that read `doses`.

    The pictures of all the other designs are in one file, which the control fetches itself.
    """
    setup, drawn = control.widget.setup, control.widget.drawn
    ready = [doses for _, doses in setup["ready"]]
    files: dict[str, str] = {}
    file = add_json(files, drawn) if drawn else ""
    choose = _sending(control, [{"doses": doses} for doses in ready])
    more = {"setup": setup, "file": file}
    return Settings("design", control.widget.html, ready, 0, choose, more, files)


def _press(button: DrawAgain, times: int) -> None:
    """Resets the button, which marimo does when it is sent 0, and presses it so many times."""
    for press in range(times + 1):
        send(button, press)
