"""Gathers a student's work from the three places that may hold some.

They are this page's own notes, the browser's records of other editions of the page, and a learning
system. An edition is the page as one run of `mvlesson homework` wrote it.
"""

from dataclasses import replace
from typing import Any

from mvlesson.homework import notes, scorm
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.work import Work, by_slot
from mvlesson.markup.exchange import Request
from mvlesson.reading import LONGEST

# These two actions choose whether an attempt starts from the work that is in the browser.
CARRY_ON = "carry-on"
AFRESH = "afresh"


class Sources:
    """The work that there was outside this page when it was opened."""

    def __init__(
        self,
        assignment: Assignment,
        student: str,
        launch: scorm.Launch | None,
        records: list[dict[str, Any]],
    ) -> None:
        """`records` are the browser's, for other editions of the page. The latest is first."""
        self.assignment = assignment
        self.student = student
        self.launch = launch
        self.others: list[Work] = []  # the work in those records
        self.resumed: scorm.Resumed | None = None  # the work that the learning system holds
        self.has_unfit_work = False  # whether there is work that is not for these questions
        if self.mode == "browse":
            return  # Moodle gives a preview the state of the real attempt, which it must not use.

        for record in records:
            if work := notes.opened(assignment, student, record):
                self.others.append(work)
            elif any(record.get("typed", {}).values()):
                self.has_unfit_work = True
        if launch:
            self.resumed = scorm.resumed(assignment, student, launch)
            if launch.state and not self.resumed:
                self.has_unfit_work = True

    @property
    def mode(self) -> str:
        """The learning system's "normal", "review" or "browse". It is empty on a web host."""
        return self.launch.mode if self.launch else ""


class Desk:
    """All the `work` that one request finds, with the text in the page's boxes as its drafts.

    The browser's work may not belong to the learning system's attempt. Then either the saves were
    lost, or the attempt is a new one. Only the student knows which, so they `must_choose`, and
    nothing is sent until they have.
    """

    def __init__(self, sources: Sources, request: Request) -> None:
        self._sources = sources
        self._request = request
        self._held = sources.resumed.work if sources.resumed else None  # by the learning system
        self._now = request.now // 1000
        self.own = Work.from_json(request.notes["work"]) if request.notes else Work()
        self.chosen_in = request.notes.get("chosen_in")  # the id of the launch that began it
        self.must_choose = False

        # These are the texts, by slot, that have been typed since the page's notes were written.
        self._newly_typed: dict[str, str] = {}
        if sources.mode != "review":
            keys = sources.assignment.keys(sources.student)
            self._newly_typed = self.own.unlike(by_slot(texts_of(request), keys))

        self.work = self._in_the_browser()
        if sources.launch and sources.mode == "normal":
            self._join_the_attempt(sources.launch)
        if self._held and not self.must_choose:
            self.work = self.work.merged(self._held)
        self.work.draft(self._now, self._newly_typed)

    def _in_the_browser(self) -> Work:
        """The browser's work on one attempt, from all editions of the page."""
        others = self._sources.others
        latest = others[0] if others else self.own
        if self._sources.mode == "review":
            # Nothing that is typed in a review counts, so the page's own notes are left out.
            attempt = (self._held or latest).attempt
            found = others
        else:
            attempt = self.own.attempt if self._request.notes else latest.attempt
            found = [self.own, *others]
        work = Work(attempt=attempt)
        for edition in found:
            if edition.attempt == attempt:
                work = work.merged(edition)
        return work

    def _join_the_attempt(self, launch: scorm.Launch) -> None:
        """Makes the work that of the learning system's attempt, unless the student must choose."""
        if self._held:
            is_this_attempt = self._held.attempt == self.work.attempt
        else:
            is_this_attempt = self.chosen_in == launch.id
        if is_this_attempt:
            return

        has_typed = bool(self._request.notes) and any(self._newly_typed.values())
        has_work = has_typed or not self.work.is_blank
        if has_work and self._request.action not in (CARRY_ON, AFRESH):
            self.must_choose = True
            return

        attempt = self._held.attempt if self._held else max(self._now, self.work.attempt + 1)
        if self._request.action == AFRESH:
            self.work = Work()
            self._newly_typed = {}
        self.work = replace(self.work, attempt=attempt)
        self.chosen_in = launch.id


def texts_of(request: Request) -> dict[str, str]:
    """Each box's text. One that is too long to read is cut, but stays too long to read."""
    return {box: text[: LONGEST + 1] for box, text in request.typed.items()}
