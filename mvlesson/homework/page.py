"""A student's two pages: the one that asks for an id, and the homework."""

import re
from base64 import b64encode
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from markupsafe import Markup

from mvlesson.errors import LessonError
from mvlesson.homework import ids, scorm
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.handin import HandIn
from mvlesson.homework.sitting import AskedPart, Counts, Sitting
from mvlesson.homework.work import Work, last_of_each
from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request
from mvlesson.mistakes import MISTAKES
from mvlesson.practice import Marked, Verdict
from mvlesson.practice.marking.rule import RULE
from mvlesson.practice.pages.asides import ASIDES, aside
from mvlesson.practice.pages.pieces import notice, solution, verdict
from mvlesson.reading import LONGEST


class IdPage:
    def respond(self, request: Request) -> Reply:
        """The value is the id as it is shown, and the name under which a browser keeps its work."""
        if request.action == "open":  # which starts Python while the id is typed
            return Reply()
        typed = request.typed.get("id", "")
        try:
            key = sha256(ids.compared(typed).encode()).hexdigest()[:16]
            return Reply(value={"id": ids.shown(typed), "key": key})
        except LessonError as error:
            return Reply({"fault": notice(str(error))}, focus="id")


@dataclass(frozen=True)
class Launch:
    """What a learning system held when it opened the page."""

    mode: str  # normal, review or browse
    state: str
    score: float


class HomeworkPage:
    def __init__(self, plan: dict[str, Any], student: str, launch: Any = None) -> None:
        self.assignment, self.student = Assignment.from_plan(plan), ids.shown(student)
        self.launch = Launch(**launch) if launch else None
        self.resumed = scorm.resumed(self.assignment, self.launch.state) if self.launch else None

    def respond(self, request: Request) -> Reply:
        if request.action in ASIDES:
            parts = Sitting(self.assignment, self.student).parts
            return aside(request, [(box, each.problem, each.part) for box, each in parts.items()])
        return _Turn(self, request).reply()


class _Turn:
    """One action. The notes hold the work, each box's text as last checked, and any warning."""

    def __init__(self, page: HomeworkPage, request: Request) -> None:
        self.page, self.request, self.assignment = page, request, page.assignment
        self.mode, self.now = page.launch.mode if page.launch else "", request.now // 1000
        self.here = Work.from_json(request.notes["work"]) if request.notes else Work()
        self.checked: dict[str, str] = dict(request.notes.get("checked", {}))
        self.work = self.here.merged(page.resumed or Work())
        self.checked |= {e.box: e.typed for e in self.work.tries if e not in self.here.tries}
        self.typed = {box: text[: LONGEST + 1] for box, text in request.typed.items()}
        self.notice = ""
        self.warned: list[dict[str, str]] | None = None  # the texts that the warning was about
        if request.action == "afresh" and self._is_only_here:
            self.work, self.checked = Work(since=self.work.entry(self.now, "", "").at), {}
        elif not self.is_closed:
            known = self.here.texts
            for box, text in self.typed.items():
                if text != known.get(box, ""):
                    self.work.draft(self.work.entry(self.now, box, text))
        self._replay()

    @property
    def is_closed(self) -> bool:
        return self.work.finished or self.mode == "review"

    @property
    def is_final(self) -> bool:
        """Whether handing in ends the work."""
        return bool(self.mode) or self.assignment.solutions

    @property
    def shows_marks(self) -> bool:
        return self.assignment.checked or (self.is_final and self.work.finished)

    @property
    def shows_solutions(self) -> bool:
        return self.assignment.solutions and self.work.finished

    @property
    def _is_only_here(self) -> bool:
        """The learning system has no record. It lost the saves, or has begun a new attempt."""
        return self.mode == "normal" and not self.page.resumed and bool(self.here.tries)

    def _replay(self) -> None:
        if not self.assignment.checked:
            self.work.tries = last_of_each(self.work.tries)
        self.sitting = Sitting(self.assignment, self.page.student, self.work.tries)

    def reply(self) -> Reply:
        action, on, reply = self.request.action, self.request.on, Reply()
        self.counted = action == "check" and self._check(on, self.typed.get(on, ""))
        if action in ("hand-in", "download"):
            self._hand_in(final=action == "hand-in" and self.is_final)
            reply.focus = "closing"
        if self.assignment.checked and not any(each.left for each in self.sitting.parts.values()):
            self.work.finished = True
        if action == "download" or (action == "hand-in" and not (self.mode or self.warned)):
            reply.download = self._file()
        texts = self.work.texts
        if action in ("open", "afresh") or not self.is_closed:
            every = {box: texts.get(box, "") for box in self.sitting.parts}
            reply.typed = {box: t for box, t in every.items() if t != self.typed.get(box, "")}
        warned = self.warned or (self.request.notes.get("warned") if action == "keep" else None)
        reply.notes = {"work": self.work.to_json(), "checked": self.checked, "warned": warned}
        reply.regions = {} if action == "keep" else self._regions()
        if self.mode == "normal":
            reply.value = self._for_the_learning_system()
        return reply

    def _check(self, box: str, typed: str) -> bool:
        """Whether it counts."""
        asked = self.sitting.parts[box]
        if self.is_closed and not self.assignment.checked:
            return False
        self.checked[box] = typed
        if self.is_closed:
            return False
        checked = self.assignment.checked
        counts = self.sitting.send(box, typed) if checked else bool(asked.read(typed))
        if counts:
            self.work.add(self.work.entry(self.now, box, typed))
        if counts and not checked:
            self._replay()
        return counts

    def _hand_in(self, final: bool) -> None:
        """Checks whatever is typed and unchecked. Before the end, it warns once of marks left."""
        if self.is_closed:
            return
        texts, late = self.work.texts, []
        for box, asked in self.sitting.parts.items():
            text = texts.get(box, "")
            is_open = asked.left or not self.assignment.checked
            if text.strip() and text != asked.typed and is_open and self._check(box, text):
                late.append(asked.place)
        parts = self.sitting.parts.values()
        waiting = [each for each in parts if each.left or not self.assignment.checked]
        unread = [e for e in waiting if texts.get(e.box, "").strip() and not e.read(texts[e.box])]
        blank = [each for each in waiting if not each.tries and each not in unread]
        wrong = [each for each in waiting if each.left and each.tries and each not in unread]
        if final and (unread or blank or wrong) and self.request.notes.get("warned") != [texts]:
            self.warned = [texts]
        self.work.finished = final and not self.warned
        if not self.work.finished:
            self.notice = macros("homework.html").handed(
                self, late, unread, blank, wrong, self._name
            )

    @property
    def _name(self) -> str:
        words = re.findall(r"\w+", f"{self.assignment.title[:40]} {self.page.student[:40]}")
        return "-".join(words).lower() + ".json"

    def _file(self) -> dict[str, str]:
        assignment, work = self.assignment, self.work
        handin = HandIn(
            assignment.title,
            assignment.identity,
            assignment.wording,
            self.page.student,
            work.entry(self.now, "", "").at,
            tuple(work.tries),
            tuple(draft for draft in work.drafts if draft.typed.strip()),
            self.sitting.score if self.shows_marks else None,
        )
        content = b64encode(handin.dumps().encode()).decode()
        return {"name": self._name, "type": "application/json", "base64": content}

    def _for_the_learning_system(self) -> dict[str, Any]:
        state = scorm.suspended(self.assignment, self.work)
        least = self.page.launch.score if self.page.launch and self.page.resumed else 0
        settings = scorm.settings(self.assignment, self.sitting, self.work, state, least)
        return {"settings": settings, "fits": state is not None}

    def _regions(self) -> dict[str, str]:
        page, action, regions = macros("homework.html"), self.request.action, {}
        if action in ("open", "afresh") or (self.is_closed and not self.assignment.checked):
            regions["page"] = page.page(self, RULE)
        changed = bool(self.page.launch and self.page.launch.state and not self.page.resumed)
        regions["resumed"] = page.resumed(action == "open" and self._is_only_here, changed)
        for box, asked in self.sitting.parts.items():
            typed = self.checked.get(box)
            pressed = action == "check" and box == self.request.on and not self.counted
            counts = None
            if typed is not None and (pressed or typed != asked.typed or not typed):
                counts = Counts.LATE if self.is_closed else self.sitting.counts(box, typed)
            worked = solution(asked.problem, asked.part) if self.shows_solutions else ""
            regions[f"said-{box}"] = Markup() if typed is None else self._said(asked, typed)
            regions[f"help-{box}"] = page.tries(self, asked, counts and counts.name, worked)
        return regions | {"closing": page.closing(self), "score": page.score(self)}

    def _said(self, asked: AskedPart, typed: str) -> Markup:
        if not self.shows_marks and (reading := asked.read(typed)):
            return macros("homework.html").saved(reading.tex)
        if asked.tries and typed == asked.typed:
            marked = asked.tries[-1][1]
        else:
            marked = self.sitting.marked(asked.box, typed)
        return verdict(replace(marked, feedback=self._feedback(asked, marked)), typed)

    def _feedback(self, asked: AskedPart, marked: Marked) -> str:
        """To explain a wrong choice or formula is to give the right one, so it is only named."""
        part, course = asked.part, self.assignment.course
        tells = part.options or (part.formula and marked.mistake)
        if tells and marked.verdict == Verdict.INCORRECT and not self.shows_solutions:
            return f"**{MISTAKES[marked.mistake].name}.**" if marked.mistake else ""
        return re.sub(
            r"\[([^\[\]]+)\]\(\.\.(/[^)]*)\)",
            lambda link: f"[{link[1]}]({course}{link[2]})" if course else link[1],
            marked.feedback,
        )
