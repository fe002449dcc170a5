"""One action on a student's page: what it does to their work, and what is then kept and sent."""

import re
from base64 import b64encode
from typing import Any

from mvlesson.common.words import shortened
from mvlesson.errors import LessonError
from mvlesson.homework import handin, ids, notes, scorm
from mvlesson.homework.desk import AFRESH, CARRY_ON, Desk, Sources
from mvlesson.homework.handing import Handing, handing
from mvlesson.homework.sitting import AskedPart, Sitting
from mvlesson.homework.work import Work, last_of_each
from mvlesson.markup.exchange import Reply, Request
from mvlesson.reading import LONGEST


class Turn:
    """Only "check", and "hand-in" with the token of its list, ever spend a try."""

    def __init__(self, sources: Sources, request: Request) -> None:
        self.sources, self.request, self.now = sources, request, request.now // 1000
        self.assignment, self.student, self.mode = sources.assignment, sources.student, sources.mode
        self.desk = Desk(sources, request)
        self.work = self.desk.work
        self.typed = {box: text[: LONGEST + 1] for box, text in request.typed.items()}
        self.checked: dict[str, str] = {}  # each box's text as it was last checked
        if request.action != AFRESH:
            self.checked |= request.notes.get("checked", {})
        self.counted = False  # whether this action was a check that counted
        self.warning: Handing | None = None  # what a second press will do
        self.handed: Handing | None = None  # what was still open in a hand-in that was just saved
        self.refusal = ""  # why a copy was not opened
        if request.action == "load" and not self.mode:
            self._load(request.on)
        self._replay()
        boxes = {asked.slot: box for box, asked in self.sitting.parts.items()}
        for entry in self.work.tries:
            if entry.slot in boxes and entry not in self.desk.own.tries:
                self.checked[boxes[entry.slot]] = entry.typed

    @property
    def is_finished(self) -> bool:
        return all(asked.slot in self.work.closed for asked in self.sitting.parts.values())

    @property
    def is_final(self) -> bool:
        """Whether handing in ends the work."""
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
        """Whether the work may be other than what the page shows."""
        return self.request.action in ("open", "load", CARRY_ON, AFRESH)

    @property
    def file_name(self) -> str:
        words = re.findall(r"\w+", f"{self.assignment.title[:40]} {self.student[:40]}")
        return "-".join(words).lower() + ".json"

    @property
    def unsent(self) -> dict[str, str]:
        """The tries that the learning system lacked at the start, each with its part's place."""
        held = self.sources.resumed.work.tries if self.sources.resumed else []
        places = {asked.slot: asked.place for asked in self.sitting.parts.values()}
        tries = [entry for entry in self.work.tries if entry not in held and entry.slot in places]
        return {f"{entry.at} {entry.slot}": places[entry.slot] for entry in tries}

    def is_closed(self, asked: AskedPart) -> bool:
        return asked.slot in self.work.closed or not self.can_hand_in

    def act(self) -> Reply:
        action, on, reply = self.request.action, self.request.on, Reply()
        parts = self.sitting.parts
        if action == "check":
            self.counted = self._check(on, self.typed.get(on, ""))
        if action == "hand-in" and self.can_hand_in:
            self._hand_in()
        is_used_up = self.assignment.checked and not any(asked.left for asked in parts.values())
        if is_used_up and self.is_final and self.can_hand_in:
            self._close()
        # The form stores its notes only when an action after "open" has changed them.
        if action != "open":
            self.work.seen |= set(self.assignment.keys(self.student))

        if action == "download" or (action == "hand-in" and not (self.mode or self.warning)):
            reply.download = self._file()
        if action in ("hand-in", "download") or self.refusal:
            reply.focus = "closing"
        elif action in ("load", CARRY_ON, AFRESH):
            reply.focus = "title"
        texts = self.work.texts
        for box, asked in parts.items():
            text = texts.get(asked.slot, "")
            if text != self.typed.get(box, "") and (self.is_opening or not self.is_closed(asked)):
                reply.typed[box] = text
        reply.notes = notes.written(self.assignment, self.student, self.work)
        reply.notes |= {"checked": self.checked, "chosen_in": self.desk.chosen_in}
        if self.mode == "normal":
            reply.value = self._for_the_learning_system()
        return reply

    def _replay(self) -> None:
        if not self.assignment.checked:  # only the last answer to a part counts, or takes up room
            keys, last = self.assignment.keys(self.student), last_of_each(self.work.tries)
            self.work.tries = [e for e in self.work.tries if e in last or e.key not in keys]
        self.sitting = Sitting(self.assignment, self.student, self.work.tries)

    def _check(self, box: str, typed: str) -> bool:
        """Whether it counts."""
        asked, is_checked = self.sitting.parts[box], self.assignment.checked
        if is_checked or not self.is_closed(asked):
            self.checked[box] = typed
        if self.is_closed(asked) or not asked.read(typed):
            return False
        if is_checked and not self.sitting.question_of(asked).send(asked, typed):
            return False
        self.work.add(self.work.entry(self.now, asked.slot, typed))
        self._replay()
        return True

    def _hand_in(self) -> None:
        listed = handing(self.sitting, self.work, self.assignment.checked)
        if (listed.unchecked or self.is_final) and self.request.on != listed.token:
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
        """Adds the work in a saved copy. Tries that were used since then stay used."""
        try:
            copy = handin.loads(text.encode(errors="replace"))
            if not copy.is_for(self.assignment):
                raise LessonError(f"It is for “{shortened(copy.title, 80)}”.")
            if ids.compared(copy.student) != ids.compared(self.student):
                raise LessonError(f"It is for the id {copy.student}.")
            if not (work := copy.work(self.assignment)):
                raise LessonError("It is for other questions. Give it to your lecturer.")
        except LessonError as error:
            self.refusal = str(error)
        else:
            self.work = self.work.merged(work)

    def _file(self) -> dict[str, str]:
        assignment, work = self.assignment, self.work
        saved = handin.HandIn(
            assignment.title,
            assignment.first_title,
            assignment.identity,
            assignment.wording,
            self.student,
            work.entry(self.now, "", "").at,
            tuple(work.tries),
            tuple(draft for draft in work.drafts if draft.typed.strip()),
            tuple(sorted(work.closed)),
            self.sitting.score if self.shows_marks else None,
        )
        content = b64encode(saved.dumps().encode()).decode()
        return {"name": self.file_name, "type": "application/json", "base64": content}

    def _for_the_learning_system(self) -> dict[str, Any]:
        """assets/homework/scorm.js calls this a Report."""
        resumed, settings, fits = self.sources.resumed, [], True
        held = resumed.work if resumed else Work()
        if not (self.desk.must_choose or (self.work.is_blank and held.is_blank)):
            percent = scorm.percent(self.sitting)
            state = scorm.suspended(self.assignment, self.work, percent)
            score = None
            if self.shows_marks and (self.work.tries or self.is_finished):
                score = max(percent, resumed.least if resumed else 0)
            settings = scorm.settings(self.sitting, state, score, self.is_finished)
            fits = state is not None
        return {
            "settings": settings,
            "fits": fits,
            "tries": self.unsent,
            "finished": self.is_finished,
        }
