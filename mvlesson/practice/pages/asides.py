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

ASIDES = ("read", "cut")  # the actions


def aside(request: Request, boxes: Iterable[tuple[str, Problem, Part]]) -> Reply:
    """`boxes` are the page's answers, by name. The one that is asked about may have gone since."""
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
    likely = [answer for answer in answers if answer.has_shape] or answers[:1]
    return page.read_as(r"\quad\text{or}\quad ".join(dict.fromkeys(map(_as_typed, likely))))


def _as_typed(answer: Answer) -> str:
    """Symbols are not worked out, since their values may be the answers to other parts."""
    return answer.expression.tex if answer.expression.names else answer.shown()


def _unfinished(problem: Problem, part: Part, typed: str) -> str:
    """A grid that still has an empty box, read box by box. For any other text, nothing."""
    rows, columns = problem.shape(part)
    cells = [line.split("\t") for line in typed.split("\n")]
    is_grid = columns > 1 and [len(row) for row in cells] == [columns] * rows
    if not is_grid or problem.asks_size(part) or len(typed) > reading.LONGEST:
        return ""
    if all(cell.strip() for row in cells for cell in row):
        return ""
    shown = [[_cell(cell) for cell in row] for row in cells]
    return TO.join(shown[0]) if problem.is_interval(part) else pmatrix(shown)


def _cell(typed: str) -> str:
    if not typed.strip():
        return r"\square"
    try:
        value = reading.read(typed, reading.NUMBER)
    except LessonError:
        return r"\text{?}"
    return r"\text{?}" if value.is_Matrix else tex(value)
