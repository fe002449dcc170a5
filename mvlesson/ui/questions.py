"""Multiple choice in plain HTML, so that it works with no Python behind it."""

import zlib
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
