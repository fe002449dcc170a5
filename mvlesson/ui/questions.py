"""Multiple choice in plain HTML, so that it works with no Python behind it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

import marimo as mo

from mvlesson.markup import render
from mvlesson.ui.text import filled, id_of, output


@dataclass(frozen=True)
class Option:
    text: str
    feedback: str
    correct: bool


@dataclass(frozen=True)
class Asked:
    id: str
    prompt: str
    options: dict[str, Option]  # by letter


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
    options = []
    for value in offered:
        if value == nearest:
            options.append(Option(form.format(float(f"{truth:.2g}")), right, True))
        elif traps and value in traps:
            options.append(wrong(form.format(value), traps[value]))
        else:
            options.append(wrong(form.format(value), over if value > truth else under))
    return options


class Guess(mo.Html):
    """A question that a lab settles, and that `verdict` answers."""

    def __init__(self, asked: Asked) -> None:
        html = render("question.html", asked=asked, label="Guess first", anchor="", guess=True)
        super().__init__(str(html))
        self.asked = asked


def guess(prompt: str, *options: Option, **values: Any) -> Guess:
    """A question to answer before its lab is uncovered.

    Its id is made from the prompt without the values, so a guess stays made when the data change.
    """
    return Guess(_asked(prompt, prompt, options, values))


def verdict(guess: Guess) -> mo.Html:
    """The answer after its lab, for a lecture and for a reader who has skipped the guess."""
    return output(render("verdict.html", asked=guess.asked))


def question(
    prompt: str, *options: Option, label: str = "Question", anchor: str = "", **values: Any
) -> mo.Html:
    """A multiple-choice question. `values` fill each `<name>`, as in `md`."""
    texts = [prompt, *(option.text for option in options)]
    wording = "\n".join(filled(text, values) for text in texts)
    asked = _asked(wording, prompt, options, values)
    return output(render("question.html", asked=asked, label=label, anchor=anchor))


def _asked(wording: str, prompt: str, options: Sequence[Option], values: dict[str, Any]) -> Asked:
    lettered = {
        letter: Option(filled(option.text, values), filled(option.feedback, values), option.correct)
        for letter, option in zip(ascii_uppercase, options, strict=False)
    }
    return Asked(f"q{id_of(wording)}", filled(prompt, values), lettered)
