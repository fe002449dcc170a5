"""One part of a problem, asked in a lesson."""

from dataclasses import dataclass

from markupsafe import Markup

from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request
from mvlesson.practice import Part, Problem, check
from mvlesson.practice.marking.rule import RULE
from mvlesson.practice.pages.pieces import solution, verdict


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

    def respond(self, request: Request) -> Reply:
        name, checked = self.part.name, request.notes.get("checked", {})
        if request.action == "check":
            checked = {name: request.typed.get(name, "")}
        marked = check(self.problem, name, checked[name]) if checked else None
        said = verdict(marked, checked.get(name, ""))
        return Reply({f"said-{name}": said}, notes={"checked": checked})
