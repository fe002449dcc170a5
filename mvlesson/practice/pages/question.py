"""One part of a problem, asked in a lesson."""

from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from mvlesson.course import Course
from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request, token
from mvlesson.practice import Part, Problem, Verdict, check, lessons
from mvlesson.practice.marking.rule import RULE
from mvlesson.practice.pages.asides import ASIDES, aside
from mvlesson.practice.pages.pieces import solution, verdict
from mvlesson.practice.pages.record import Record
from mvlesson.practice.progress import attempt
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
        """Returns the arguments of `from_recipe`, or None if no lesson of ours has the problem."""
        if self.problem in MADE:
            return [self.part.name, *MADE[self.problem]]
        for name, value in vars(lessons).items():
            if value is self.problem:
                return [self.part.name, name]
        return None

    def respond(self, request: Request) -> Reply:
        if request.action in ASIDES:
            return aside(request, [(self.part.name, self.problem, self.part)])
        name = self.part.name
        checked = request.notes.get("checked", {})
        if request.action == "check":
            checked = {name: request.typed.get(name, "")}
        course = Course.from_json(request.course)
        problem = replace(self.problem, lessons=course.leading_to(request.lesson))
        marked = check(problem, name, checked[name]) if checked else None
        said = verdict(marked, checked.get(name, ""))
        reply = Reply({f"said-{name}": said}, notes={"checked": checked})
        if request.action != "check" or not marked or marked.verdict == Verdict.UNREADABLE:
            return reply

        record = Record(request)
        id = f"{request.lesson}/{self._digest}"
        # The same answer is recorded again only if the progress has been erased since.
        is_repeat = checked == request.notes.get("checked") and record.standing.has_tried(id, name)
        if request.lesson and not is_repeat:
            made = attempt(problem, name, marked, request.now, request.helped)
            kind = self._topic_in(course) or made.kind
            record.add([replace(made, problem=id, kind=kind, parts=1, lesson=request.lesson)])
        return record.closing(reply)

    def _topic_in(self, course: Course) -> str:
        """Returns the id of the lecturer's topic that has this same question, or else ""."""
        for topic in course.topics:
            if MADE.get(self.problem) == ["lecturers_own", [topic.question], {}]:
                return topic.id
        return ""

    @property
    def _digest(self) -> str:
        """Returns a name made from the words, since two questions may share a problem's id."""
        return token(self.problem.story, self.part.prompt)[:8]


def from_recipe(part: str, name: str, args: Any = None, named: Any = None) -> QuestionPage:
    """Returns the page for `lessons.NAME`, which is a problem, or a function that makes one."""
    found = getattr(lessons, name)
    problem = found if args is None else found(*args, **named)
    return QuestionPage(problem, problem.part(part))
