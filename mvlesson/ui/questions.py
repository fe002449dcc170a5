"""Multiple choice in plain HTML, so that it works with no Python behind it."""

import zlib
from dataclasses import dataclass
from typing import Any

import marimo as mo

from mvlesson.ui.text import anchored, md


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
    """`values` fill each `<name>`, as in `md`.

    The style sheet shows the check once an option is chosen, and then that option's feedback.
    """
    name = f"q{zlib.crc32(prompt.encode()):x}"
    choices = "".join(
        f'<div class="mv-option mv-{"right" if option.correct else "wrong"}"><label>'
        f'<input type="radio" name="{name}"><span class="sr-only">Option {number}:</span>'
        f"{md(option.text, **values).text}</label>"
        f'<div class="mv-why"><b>{"✓ Right." if option.correct else "✗ Not so."}</b> '
        f"{md(option.feedback, **values).text}</div></div>"
        for number, option in enumerate(options, start=1)
    )
    return mo.Html(
        f'<div class="mv-question"{anchored(anchor)}><div class="mv-label">{label}</div>'
        f'<div id="{name}">{md(prompt, **values).text}</div>'
        f'<div role="radiogroup" aria-labelledby="{name}">{choices}</div>'
        f'<details class="mv-check"><summary>{check}</summary></details></div>'
    )
