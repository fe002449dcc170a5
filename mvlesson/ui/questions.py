"""Multiple choice in plain HTML, so that it works with no Python behind it."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import marimo as mo

from mvlesson.markup import render
from mvlesson.ui.text import filled, output


@dataclass(frozen=True)
class Option:
    text: str
    feedback: str
    correct: bool


def right(text: str, feedback: str) -> Option:
    return Option(text, feedback, True)


def wrong(text: str, feedback: str) -> Option:
    return Option(text, feedback, False)


def estimates(
    truth: float,
    offered: Sequence[float],
    form: str,
    *,
    right: str,
    over: str,
    under: str,
    traps: Mapping[float, str] | None = None,
) -> list[Option]:
    """Options such as "About {:.0%}.". The truth, to two figures, replaces the nearest offered.

    `right`, `over` and `under` are the feedback. `traps` has that of particular wrong values.
    """
    truth = float(truth)
    nearest = min(offered, key=lambda value: abs(value - truth))
    answer = Option(form.format(float(f"{truth:.2g}")), right, True)

    def rival(value: float) -> Option:
        return wrong(form.format(value), (traps or {}).get(value, over if value > truth else under))

    return [answer if value == nearest else rival(value) for value in offered]


def guess(prompt: str, *options: Option, **values: Any) -> mo.Html:
    """A commitment before the picture that settles it."""
    check = "Try the next picture, then check here"
    return question(prompt, *options, label="Guess first", check=check, **values)


def question(
    prompt: str,
    *options: Option,
    label: str = "Question",
    check: str = "Check",
    anchor: str = "",
    **values: Any,
) -> mo.Html:
    """`values` fill each `<name>`, as in `md`."""
    html = render(
        "question.html",
        name=f"q{zlib.crc32(prompt.encode()):x}",
        prompt=filled(prompt, values),
        options=[
            Option(filled(option.text, values), filled(option.feedback, values), option.correct)
            for option in options
        ],
        label=label,
        check=check,
        anchor=anchor,
    )
    return output(html)
