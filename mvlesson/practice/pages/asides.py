"""What a page is asked while an answer is typed: how it is read, and what goes in each box.

Neither is a try. The reply has no verdict, changes nothing, and holds no value that was not typed.
"""

from collections.abc import Iterable

from markupsafe import Markup

from mvlesson import reading
from mvlesson.errors import LessonError
from mvlesson.exact import tex
from mvlesson.exact.intervals import TO
from mvlesson.exact.typeset import pmatrix
from mvlesson.markup import macros, markdown
from mvlesson.markup.exchange import Reply, Request
from mvlesson.practice import Part, Problem, Verdict, check
from mvlesson.practice.marking.answer import Answer, readings
from mvlesson.practice.pages.cutting import cut_answer

ASIDES = ("read", "cut")  # These are the actions of the two requests.


def aside(request: Request, boxes: Iterable[tuple[str, Problem, Part]]) -> Reply:
    """Returns the reply about the box named `request.on`, or an empty one if that box has gone.

    Each of `boxes` has the name of a box on the page, and the problem and part that it answers.
    """
    typed = request.typed.get(request.on, "")
    for name, problem, part in boxes:
        if name != request.on or part.options or not typed.strip():
            continue
        if request.action == "cut":
            return Reply(aside={"cells": cut_answer(problem, part, typed)})
        return Reply(aside={"html": str(_live_reading(problem, part, typed))})
    return Reply(aside={})


def _live_reading(problem: Problem, part: Part, typed: str) -> Markup:
    page = macros("answers.html")
    if part.formula:
        marked = check(problem, part.name, typed)
        if marked.verdict == Verdict.UNREADABLE:
            return page.not_yet_read(markdown(marked.feedback))
        return page.read_as(marked.read_as)
    if unfinished := _unfinished(problem, part, typed):
        return page.read_as(unfinished)
    try:
        answers = readings(problem, part, typed, {})
    except reading.Unreadable as error:
        # Matrices that do not fit together were read all the same, and to say so is a verdict.
        if formula := getattr(error, "tex", ""):
            return page.read_as(formula)
        error.locate(typed)
        return page.not_yet_read(markdown(str(error)))
    likely = [answer for answer in answers if answer.has_shape]
    if not likely:
        likely = [answers[0]]
    distinct = dict.fromkeys(_as_typed(answer) for answer in likely)
    return page.read_as(r"\quad\text{or}\quad ".join(distinct))


def _as_typed(answer: Answer) -> str:
    """Returns its TeX. Symbols are not worked out, as they may be the answers to other parts."""
    return answer.expression.tex if answer.expression.names else answer.shown()


def _unfinished(problem: Problem, part: Part, typed: str) -> str:
    """Returns the TeX of a grid that still has an empty box, or "" for any other text."""
    rows, columns = problem.shape(part)
    cells = [line.split("\t") for line in typed.split("\n")]
    is_grid = columns > 1 and len(cells) == rows and all(len(row) == columns for row in cells)
    if not is_grid or problem.asks_size(part) or len(typed) > reading.LONGEST:
        return ""
    if all(cell.strip() for row in cells for cell in row):
        return ""
    shown = [[_cell(cell) for cell in row] for row in cells]
    return TO.join(shown[0]) if problem.is_interval(part) else pmatrix(shown)


def _cell(typed: str) -> str:
    """Returns one box's TeX: its number, a square if it is empty, or else a question mark."""
    if not typed.strip():
        return r"\square"
    try:
        value = reading.read(typed, reading.NUMBER)
    except LessonError:
        return r"\text{?}"
    return r"\text{?}" if value.is_Matrix else tex(value)
