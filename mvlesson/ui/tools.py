"""The pages that take input, each on the one form."""

from collections.abc import Callable
from typing import Any

import marimo as mo
from markupsafe import Markup

from mvlesson.exact import Working
from mvlesson.figures.solver import panels
from mvlesson.markup import render
from mvlesson.practice import Problem
from mvlesson.practice.pages.exam import ExamPage
from mvlesson.practice.pages.practice import PracticePage
from mvlesson.practice.pages.question import QuestionPage, from_recipe
from mvlesson.practice.solver.page import SolverPage
from mvlesson.ui.form import Form, PlainForm
from mvlesson.ui.lab import picture
from mvlesson.ui.text import id_of, live, output


def practice() -> mo.Html:
    return _form(PracticePage, "practice", routed=True, extras=["progress"])


def mock_exam() -> mo.Html:
    return _form(ExamPage, "paper", routed=True, extras=["progress", "print"])


def solver() -> mo.Html:
    return _form(SolverPage, "solver")


def your_data() -> mo.Html:
    return _form(data_page, "your-data", extras=["files", "sliders"])


def solver_page() -> SolverPage:
    """Returns the solver with its pictures, which the browser's Python cannot draw."""

    def draw(working: Working, pair: tuple[int, int], outcome: str) -> Markup:
        drawn = panels(working, pair, outcome)
        return Markup(picture(*drawn).text if drawn else "")

    return SolverPage(draw)


def data_page() -> Any:
    from mvlesson.data.page import DataPage  # here, so that no other page waits for pandas
    from mvlesson.ui import data_pictures

    return DataPage(data_pictures)


# What each tool's light page names, and what answers it where the whole library is installed.
TOOLS: dict[Callable[..., Any], Callable[[], Any]] = {
    PracticePage: PracticePage,
    ExamPage: ExamPage,
    SolverPage: solver_page,
    data_page: data_page,
}


def _form(factory: Callable[..., Any], id: str, **options: Any) -> mo.Html:
    if live():
        return Form(TOOLS[factory]().respond, id, **options)
    return PlainForm(factory, id, **options)


class TypedQuestion(mo.Html):
    """A lesson's question with a box. `prompt` replaces the problem's own story and prompt.

    Give it a name in its cell, since marimo lets go of a control that has none.
    """

    def __init__(
        self, problem: Problem, part: str, prompt: str = "", *, label: str = "Your turn"
    ) -> None:
        self.page = page = QuestionPage(problem, problem.part(part))
        story = ""
        if not prompt:
            story, prompt = problem.story, page.part.prompt
        asked = [story, prompt, *(" ".join(row) for row in problem.data)]
        asked += [option.text for option in page.part.options]
        id = id_of("\n\n".join(filter(None, asked)))  # A question that changes starts afresh.
        self.form: mo.Html | None = None
        if live():
            self.form = Form(page.respond, id, html=page.box, extras=["lesson"])
        elif page.recipe:
            self.form = PlainForm(
                from_recipe, id, args=page.recipe, html=page.box, extras=["lesson"]
            )
        box = Markup("" if self.form is None else self.form.text)
        html = render(
            "typed_question.html",
            id=id,
            page=page,
            label=label,
            story=story,
            prompt=prompt,
            box=box,
        )
        super().__init__(output(html).text)
