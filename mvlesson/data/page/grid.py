"""A grid of coefficients for the visitor to correct, when output is not recognised or is misread.

Its text is in ordinary boxes: "intercept", and then "term.0" with "coefficient.0", and so on. The
source's notes hold the rest, under "grid":

    guess       the boxes' text as the reader first filled them
    size        how many rows of boxes there are
    is_checked  whether the visitor has said that the grid is right
    digest      of the output that the grid was filled from
    why         a sentence on why the grid is shown
"""

from hashlib import blake2s
from typing import Any

from mvlesson.common.names import quoted, tidy
from mvlesson.data import Printout
from mvlesson.data.numerals import plain, typed_number
from mvlesson.data.output.reader import printout_of
from mvlesson.data.page.work import Work
from mvlesson.errors import LessonError
from mvlesson.output import Coefficient, Summary
from mvlesson.output.figures import printed
from mvlesson.output.guess import Guess
from mvlesson.output.summary import MOST_COEFFICIENTS, Reading

_INTERCEPT = "(Intercept)"
_CHANGED = "The output has changed since you corrected these coefficients."


def start(work: Work, text: str, guess: Guess, why: str) -> None:
    """Fills the grid with the reader's best guess."""
    discard(work)
    boxes = {"intercept": guess.intercept}
    slopes = guess.slopes[:MOST_COEFFICIENTS]
    for i, (name, estimate) in enumerate(slopes):
        boxes |= {f"term.{i}": name, f"coefficient.{i}": estimate}
    work.typed |= boxes
    work.own["grid"] = {
        "guess": boxes,
        "size": max(1, len(slopes)),
        "is_checked": False,
        "digest": _digest(text),
        "why": why,
    }


def discard(work: Work) -> None:
    if "grid" in work.own:
        work.typed |= dict.fromkeys(boxes(work), "")
        del work.own["grid"]


def follow_text(work: Work, text: str) -> None:
    """In a new version of the output, a corrected grid must be checked again. Any other goes."""
    grid: dict[str, Any] | None = work.own.get("grid")
    if grid is None or grid["digest"] == _digest(text):
        return
    if any(work.typed.get(box, "") != grid["guess"].get(box, "") for box in boxes(work)):
        grid |= {"is_checked": False, "digest": _digest(text), "why": _CHANGED}
    else:
        discard(work)
        work.own.pop("remark", None)


def act(work: Work) -> None:
    """Does what the request asks of the grid. A request that comes twice acts once."""
    grid = work.own["grid"]
    if work.action == "add":
        grid["size"] = max(grid["size"], min(int(work.on), MOST_COEFFICIENTS))
    elif work.action == "empty":
        work.typed |= {f"term.{work.on}": "", f"coefficient.{work.on}": ""}
    elif work.action == "check":
        grid["is_checked"] = True


def boxes(work: Work) -> list[str]:
    names = ["intercept"]
    for i in range(work.own["grid"]["size"]):
        names += [f"term.{i}", f"coefficient.{i}"]
    return names


def printout(work: Work) -> Printout:
    """Returns the equation in the grid, with a box for each of its terms."""
    estimates = {}
    if intercept := tidy(work.typed.get("intercept", "")):
        estimates[_INTERCEPT] = _figure("Intercept", intercept)
    for i in range(work.own["grid"]["size"]):
        name, estimate = _row(work, i)
        if not (name or estimate):
            continue
        if not name:
            raise LessonError(f"The coefficient {quoted(estimate)} needs its predictor's name.")
        if not estimate:
            raise LessonError(f"{quoted(name)} has no coefficient. Type one, or empty the row.")
        if name in estimates:
            raise LessonError(f"Two rows are called {quoted(name)}. Empty one, or rename it.")
        estimates[name] = _figure(name, estimate)
    if not estimates:
        raise LessonError("Type the intercept, and each predictor's name and coefficient.")

    rows = tuple(Coefficient(name, estimate) for name, estimate in estimates.items())
    figures = {name: [estimate] for name, estimate in estimates.items()}
    reading = Reading(figures, 0, _INTERCEPT if intercept else "", ())
    why = "The coefficients alone give only the fitted value."
    return printout_of(Summary("", "y", rows, reading, not_ordinary=why), infer=False)


def _row(work: Work, i: int) -> tuple[str, str]:
    return tidy(work.typed.get(f"term.{i}", "")), tidy(work.typed.get(f"coefficient.{i}", ""))


def _figure(name: str, typed: str) -> str:
    """Returns a typed number as a figure. A plain one keeps its digits, which show its rounding."""
    figure = typed if printed(typed) else plain(typed_number(name, typed))
    if not printed(figure):
        raise LessonError(f"The coefficient of {quoted(name)} is too large or too small to use.")
    return figure


def _digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=6).hexdigest()
