"""Gathers a student's work: from this page's notes, other editions' and a learning system."""

from dataclasses import replace
from typing import Any

from mvlesson.homework import notes, scorm
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.work import Work, by_slot
from mvlesson.markup.exchange import Request
from mvlesson.reading import LONGEST

CARRY_ON, AFRESH = "carry-on", "afresh"  # the actions that choose what an attempt starts from


class Sources:
    """What there was when the page was opened."""

    def __init__(
        self,
        assignment: Assignment,
        student: str,
        launch: scorm.Launch | None,
        records: list[dict[str, Any]],
    ) -> None:
        """`records` are the browser's, for other editions of the page. The latest is first."""
        self.assignment, self.student, self.launch = assignment, student, launch
        if self.mode == "browse":  # Moodle gives a preview the state of the real attempt
            launch, records = None, []
        opened = [notes.opened(assignment, student, record) for record in records]
        self.others = [work for work in opened if work]
        self.resumed = scorm.resumed(assignment, student, launch) if launch else None
        has_typed = any(
            work is None and any(record.get("typed", {}).values())
            for work, record in zip(opened, records, strict=True)
        )
        self.has_unfit_work = has_typed or bool(launch and launch.state and not self.resumed)

    @property
    def mode(self) -> str:
        """Empty on a web host."""
        return self.launch.mode if self.launch else ""


class Desk:
    """The work that one request finds.

    If the browser's work is not from the learning system's attempt, then the saves were lost, or
    the attempt is a new one. Only the student knows which, so nothing is sent until they choose.
    """

    def __init__(self, sources: Sources, request: Request) -> None:
        launch, now = sources.launch, request.now // 1000
        held = sources.resumed.work if sources.resumed else None
        self.own = Work.from_json(request.notes["work"]) if request.notes else Work()
        self.chosen_in = request.notes.get("chosen_in")  # the launch that began the attempt
        self.must_choose = False
        texts = {box: text[: LONGEST + 1] for box, text in request.typed.items()}
        typed = self.own.unlike(by_slot(texts, sources.assignment.keys(sources.student)))

        if sources.mode == "review":
            work, typed = Work(attempt=(held or [*sources.others, self.own][0]).attempt), {}
        elif request.notes or not sources.others:
            work = self.own
        else:
            work = Work(attempt=sources.others[0].attempt)
        for other in sources.others:
            if other.attempt == work.attempt:
                work = work.merged(other)

        if launch and launch.mode == "normal":
            is_this_attempt = held.attempt == work.attempt if held else self.chosen_in == launch.id
            is_blank = work.is_blank and not (request.notes and any(typed.values()))
            if not is_this_attempt and (is_blank or request.action in (CARRY_ON, AFRESH)):
                attempt = held.attempt if held else max(now, work.attempt + 1)
                if request.action == AFRESH:
                    work, typed = Work(), {}
                work, self.chosen_in = replace(work, attempt=attempt), launch.id
            elif not is_this_attempt:
                self.must_choose, held = True, None

        self.work = work.merged(held or Work())
        self.work.draft(now, typed)
