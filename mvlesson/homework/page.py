"""A student's two pages: the one that asks for an id, and the homework."""

from hashlib import sha256
from typing import Any

from mvlesson.errors import LessonError
from mvlesson.homework import ids
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.desk import Sources
from mvlesson.homework.drawing import regions
from mvlesson.homework.scorm import Launch
from mvlesson.homework.sitting import Sitting
from mvlesson.homework.turn import Turn
from mvlesson.markup.exchange import Reply, Request
from mvlesson.practice.pages.asides import ASIDES, aside
from mvlesson.practice.pages.pieces import notice


class IdPage:
    def respond(self, request: Request) -> Reply:
        """The reply's value has the id as it is shown, and a name for its work in the browser."""
        if request.action == "open":
            return Reply()  # The page asks only so that Python starts while the id is typed.
        typed = request.typed.get("id", "")
        try:
            key = sha256(ids.compared(typed).encode()).hexdigest()[:16]
            return Reply(value={"id": ids.shown(typed), "key": key})
        except LessonError as error:
            return Reply({"fault": notice(str(error))}, focus="id")


class HomeworkPage:
    def __init__(
        self,
        plan: dict[str, Any],
        student: str,
        launch: dict[str, Any] | None = None,
        records: list[dict[str, Any]] | None = None,
    ) -> None:
        """`plan` is the assignment's, and `launch` has a Launch's fields. See also `Sources`."""
        launched = Launch(**launch) if launch else None
        assignment = Assignment.from_plan(plan)
        self.sources = Sources(assignment, ids.shown(student), launched, records or [])

    def respond(self, request: Request) -> Reply:
        if request.action in ASIDES:
            parts = Sitting(self.sources.assignment, self.sources.student).parts
            boxes = [(box, asked.problem, asked.part) for box, asked in parts.items()]
            return aside(request, boxes)
        turn = Turn(self.sources, request)
        reply = turn.act()
        reply.regions = regions(turn)
        return reply
