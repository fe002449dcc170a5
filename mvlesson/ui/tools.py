"""The pages that take input, each on the one form."""

import json

import marimo as mo
from markupsafe import Markup

from mvlesson.exact import Working
from mvlesson.figures.solver import panels
from mvlesson.markup import render
from mvlesson.practice import Problem
from mvlesson.practice.pages.exam import ExamPage
from mvlesson.practice.pages.practice import PracticePage
from mvlesson.practice.pages.question import QuestionPage
from mvlesson.practice.solver.page import SolverPage
from mvlesson.ui.form import Form
from mvlesson.ui.lab import picture
from mvlesson.ui.text import has_python, id_of, live, output


def practice() -> Form:
    return Form(PracticePage().respond, "practice", routed=True, extras=["js/progress.js"])


def mock_exam() -> Form:
    scripts = ["js/progress.js", "js/print.js"]
    return Form(ExamPage().respond, "paper", routed=True, extras=scripts)


def solver() -> Form:
    def draw(working: Working, pair: tuple[int, int]) -> Markup:
        drawn = panels(working, pair)
        return Markup(picture(*drawn).text if drawn else "")

    return Form(SolverPage(draw).respond, "solver")


def your_data() -> Form:
    from mvlesson.data.page import DataPage  # here, so that no other page waits for pandas
    from mvlesson.ui import data_pictures

    scripts = ["js/files.js", "js/scrubber.js", "js/sliders.js"]
    return Form(DataPage(data_pictures).respond, "your-data", extras=scripts)


class TypedQuestion(mo.Html):
    """A lesson's question with a box. `prompt` replaces the problem's own story and prompt.

    Give it a name in its cell, since marimo lets go of a control that has none.
    """

    def __init__(
        self, problem: Problem, part: str, prompt: str = "", *, label: str = "Your turn"
    ) -> None:
        self.page = page = QuestionPage(problem, problem.part(part))
        prompt = prompt or f"{problem.story}\n\n{page.part.prompt}"
        id = id_of(prompt)  # so a question that changes starts afresh
        self.form = Form(page.respond, id, html=page.box) if live() else None
        box = Markup("" if self.form is None else self.form.text)
        if not live() and has_python() and page.recipe:
            form = json.dumps({"id": id, "html": page.box, "recipe": page.recipe})
            box = Markup('<mv-question-box data-form="{}"></mv-question-box>').format(form)
        html = render("typed_question.html", page=page, label=label, prompt=prompt, box=box)
        super().__init__(output(html).text)
