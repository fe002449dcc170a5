"""One part of a problem, asked in a lesson."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request
from mvlesson.practice import Part, Problem, check, lessons
from mvlesson.practice.marking.rule import RULE
from mvlesson.practice.pages.asides import ASIDES, aside
from mvlesson.practice.pages.pieces import solution, verdict
from mvlesson.practice.recipes import MADE


@dataclass(frozen=True)
class QuestionPage:
    problem: Problem
    part: Part

    @property
    def box(self) -> Markup:
        return macros("answers.html").alone(self.problem, self.part, RULE)

    @property
    def solution(self) -> Markup:
        return solution(self.problem, self.part)

    @property
    def recipe(self) -> list[Any] | None:
        """The arguments of `from_recipe`. None for a problem that is not one of the lessons'."""
        named = ([name] for name, value in vars(lessons).items() if value is self.problem)
        made = MADE.get(self.problem) or next(named, None)
        return made and [self.part.name, *made]

    def respond(self, request: Request) -> Reply:
        if request.action in ASIDES:
            return aside(request, [(self.part.name, self.problem, self.part)])
        name, checked = self.part.name, request.notes.get("checked", {})
        if request.action == "check":
            checked = {name: request.typed.get(name, "")}
        marked = check(self.problem, name, checked[name]) if checked else None
        said = verdict(marked, checked.get(name, ""))
        return Reply({f"said-{name}": said}, notes={"checked": checked})


def from_recipe(part: str, name: str, args: Any = None, named: Any = None) -> QuestionPage:
    found = getattr(lessons, name)
    problem = found if args is None else found(*args, **named)
    return QuestionPage(problem, problem.part(part))
