"""One action on a student's page: what it does to their work, and what is then kept and sent."""

import re
from base64 import b64encode
from typing import Any

from mvlesson.common.words import shortened
from mvlesson.errors import LessonError
from mvlesson.homework import handin, ids, notes, scorm
from mvlesson.homework.desk import AFRESH, CARRY_ON, Desk, Sources, texts_of
from mvlesson.homework.handing import Handing, handing
from mvlesson.homework.sitting import AskedPart, Sitting
from mvlesson.homework.work import Work, last_of_each
from mvlesson.markup.exchange import Reply, Request


class Turn:
    """One request. Only "check", and the second press of "hand-in", ever spend a try."""

    def __init__(self, sources: Sources, request: Request) -> None:
        self.sources = sources
        self.request = request
        self.assignment = sources.assignment
        self.student = sources.student
        self.mode = sources.mode
        self.now = request.now // 1000  # in seconds
        self.typed = texts_of(request)
        self.desk = Desk(sources, request)
        self.work = self.desk.work

        # The action leaves its outcome in these, for the templates to show.
        self.counted = False  # whether it was a check that counted
        self.warning: Handing | None = None  # what a second press of "hand-in" will do
        self.handed: Handing | None = None  # what was still open in a hand-in that was just saved
        self.refusal = ""  # why a saved copy was not opened

        if request.action == "load" and not self.mode:
            self._load(request.on)
        self._replay()
        self.checked = self._last_checked()

    @property
    def is_finished(self) -> bool:
        return all(asked.slot in self.work.closed for asked in self.sitting.parts.values())

    @property
    def is_final(self) -> bool:
        """Whether handing in ends the work, as it does in a learning system or with solutions."""
        return bool(self.mode) or self.assignment.solutions

    @property
    def can_hand_in(self) -> bool:
        return not (self.is_finished or self.mode == "review" or self.desk.must_choose)

    @property
    def shows_marks(self) -> bool:
        return self.assignment.checked or (self.is_final and self.is_finished)

    @property
    def shows_solutions(self) -> bool:
        return self.assignment.solutions and self.is_finished

    @property
    def is_opening(self) -> bool:
        """Whether this action may bring other work than the page shows, so that all is redrawn."""
        return self.request.action in ("open", "load", CARRY_ON, AFRESH)

    @property
    def file_name(self) -> str:
        words = re.findall(r"\w+", f"{self.assignment.title[:40]} {self.student[:40]}")
        return "-".join(words).lower() + ".json"

    def is_closed(self, asked: AskedPart) -> bool:
        return asked.slot in self.work.closed or not self.can_hand_in

    def act(self) -> Reply:
        """Does what the request asks. The reply is whole, except that it has no regions yet."""
        action = self.request.action
        if action == "check":
            box = self.request.on
            self.counted = self._check(box, self.typed.get(box, ""))
        if action == "hand-in" and self.can_hand_in:
            self._hand_in()
        if self._is_used_up() and self.is_final and self.can_hand_in:
            self._close()
        # The form stores its notes only when an action after "open" has changed them. So the
        # questions are noted as seen by the "keep" that the page sends once it is drawn.
        if action != "open":
            self.work.seen |= set(self.assignment.keys(self.student))
        return self._reply()

    def _reply(self) -> Reply:
        action = self.request.action
        reply = Reply(typed=self._texts_to_put_back())
        has_handed_in_a_file = action == "hand-in" and not self.mode and not self.warning
        if action == "download" or has_handed_in_a_file:
            reply.download = self._file()
        if action in ("hand-in", "download") or self.refusal:
            reply.focus = "closing"
        elif action in ("load", CARRY_ON, AFRESH):
            reply.focus = "title"
        reply.notes = notes.written(self.assignment, self.student, self.work)
        reply.notes |= {"checked": self.checked, "chosen_in": self.desk.chosen_in}
        if self.mode == "normal":
            reply.value = self._for_the_learning_system()
        return reply

    def _last_checked(self) -> dict[str, str]:
        """Each box's text as it was last checked, on this page or in work from elsewhere."""
        checked: dict[str, str] = {}
        if self.request.action != AFRESH:
            checked |= self.request.notes.get("checked", {})
        box_of = {asked.slot: box for box, asked in self.sitting.parts.items()}
        for entry in self.work.tries:
            if entry.slot in box_of and entry not in self.desk.own.tries:
                checked[box_of[entry.slot]] = entry.typed
        return checked

    def _texts_to_put_back(self) -> dict[str, str]:
        """The work's text for each box that shows something else.

        A student may go on checking answers to a closed part, so its box is left as it is.
        """
        texts = self.work.texts
        differing = {}
        for box, asked in self.sitting.parts.items():
            text = texts.get(asked.slot, "")
            may_be_changed = self.is_opening or not self.is_closed(asked)
            if may_be_changed and text != self.typed.get(box, ""):
                differing[box] = text
        return differing

    def _is_used_up(self) -> bool:
        """Whether every part is right or out of tries, so that nothing more can be earned."""
        has_a_try_left = any(asked.left for asked in self.sitting.parts.values())
        return self.assignment.checked and not has_a_try_left

    def _replay(self) -> None:
        """Marks the work afresh, into `sitting`."""
        if not self.assignment.checked:
            # Only the last answer to a part counts, and a learning system has little room for more.
            present_keys = self.assignment.keys(self.student)
            last = last_of_each(self.work.tries)
            self.work.tries = [
                entry for entry in self.work.tries if entry in last or entry.key not in present_keys
            ]
        self.sitting = Sitting(self.assignment, self.student, self.work.tries)

    def _check(self, box: str, typed: str) -> bool:
        """Checks or saves a box's text, and returns whether it counts as a try."""
        asked = self.sitting.parts[box]
        if self.assignment.checked or not self.is_closed(asked):
            self.checked[box] = typed
        if self.is_closed(asked) or not asked.read(typed):
            return False
        if self.assignment.checked and not self.sitting.question_of(asked).send(asked, typed):
            return False
        self.work.add_try(self.now, asked.slot, typed)
        self._replay()
        return True

    def _hand_in(self) -> None:
        """If handing in would spend a try or end the work, the first press only warns of that."""
        listed = handing(self.sitting, self.work, self.assignment.checked)
        has_seen_the_list = self.request.on == listed.token
        if (listed.unchecked or self.is_final) and not has_seen_the_list:
            self.warning = listed
            return
        for asked, text in listed.unchecked:
            self._check(asked.box, text)
        if self.is_final:
            self._close()
        self.handed = handing(self.sitting, self.work, self.assignment.checked)

    def _close(self) -> None:
        self.work.closed |= {asked.slot for asked in self.sitting.parts.values()}

    def _load(self, text: str) -> None:
        """Adds the work in a saved copy. Tries that were used since it was saved stay used."""
        try:
            self.work = self.work.merged(self._work_in(text))
        except LessonError as error:
            self.refusal = str(error)

    def _work_in(self, text: str) -> Work:
        """The work in a saved copy, which must be this student's and for this assignment."""
        copy = handin.loads(text.encode(errors="replace"))
        if not copy.is_for(self.assignment):
            raise LessonError(f"It is for “{shortened(copy.title, 80)}”.")
        if ids.compared(copy.student) != ids.compared(self.student):
            raise LessonError(f"It is for the id {copy.student}.")
        work = copy.work(self.assignment)
        if work is None:
            raise LessonError("It is for other questions. Give it to your lecturer.")
        return work

    def _file(self) -> dict[str, str]:
        """The hand-in, as a reply's `download`."""
        saved = handin.HandIn(
            title=self.assignment.title,
            first_title=self.assignment.first_title,
            assignment=self.assignment.identity,
            wording=self.assignment.wording,
            student=self.student,
            at=self.work.next_time(self.now),
            tries=tuple(self.work.tries),
            drafts=tuple(draft for draft in self.work.drafts if draft.typed.strip()),
            closed=tuple(sorted(self.work.closed)),
            score_shown=self.sitting.score if self.shows_marks else None,
        )
        content = b64encode(saved.dumps().encode()).decode()
        return {"name": self.file_name, "type": "application/json", "base64": content}

    def _for_the_learning_system(self) -> dict[str, Any]:
        """What the page is to send. assets/homework/scorm.js calls this a Report."""
        resumed = self.sources.resumed or scorm.Resumed(Work(), least=0)
        report = {
            "settings": [],
            "fits": True,
            "tries": self._tries_missing_from(resumed.work),
            "finished": self.is_finished,
        }
        if self.desk.must_choose or (self.work.is_blank and resumed.work.is_blank):
            return report

        percent = scorm.percent(self.sitting)
        state = scorm.suspended(self.assignment, self.work, percent)
        score = None
        if self.shows_marks and (self.work.tries or self.is_finished):
            score = max(percent, resumed.least)
        report["settings"] = scorm.settings(self.sitting, state, score, self.is_finished)
        report["fits"] = state is not None
        return report

    def _tries_missing_from(self, held: Work) -> dict[str, str]:
        """The place, such as 2(b), of each try that the system lacked, by a name for the try."""
        place_of = {asked.slot: asked.place for asked in self.sitting.parts.values()}
        return {
            f"{entry.at} {entry.slot}": place_of[entry.slot]
            for entry in self.work.tries
            if entry.slot in place_of and entry not in held.tries
        }
