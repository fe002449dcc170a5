"""The mock exam: sat on screen and marked at the end, or printed with its key."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from mvlesson.common.words import counted, joined
from mvlesson.course import LESSONS
from mvlesson.errors import LessonError
from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request, parsed, token
from mvlesson.practice import Marked, Part, Problem, Verdict
from mvlesson.practice.hints import steps_to
from mvlesson.practice.kinds import KINDS, Kind
from mvlesson.practice.marking.rule import RULE
from mvlesson.practice.marking.script import mark_all
from mvlesson.practice.pages.asides import ASIDES, aside
from mvlesson.practice.pages.pieces import notice, solution, verdict
from mvlesson.practice.pages.record import Record
from mvlesson.practice.papers import MOST_QUESTIONS, MOST_VARIANTS, Paper, whole
from mvlesson.practice.path import Path
from mvlesson.practice.problem import Numbered
from mvlesson.practice.progress import attempt

_MOST_OFFERED = 3  # unfinished papers
_MOST_LISTED = 6  # blank answers


@dataclass(frozen=True)
class Entry(Numbered):
    """One part of a paper, and the answer to it."""

    typed: str
    marked: Marked | None

    @property
    def earned(self) -> int:
        return self.part.marks if self.marked and self.marked.earns_marks else 0

    @property
    def is_unread(self) -> bool:
        return bool(self.marked and self.marked.verdict == Verdict.UNREADABLE)

    @property
    def is_mistyped(self) -> bool:
        return self.is_unread or bool(self.marked and self.marked.misshapen)

    @property
    def verdict(self) -> Markup:
        return verdict(self.marked, self.typed)

    @property
    def solution(self) -> Markup:
        return solution(self.problem, self.part)

    @property
    def lines(self) -> int:
        """Of room to work it on paper."""
        steps, (rows, _) = steps_to(self.problem, self.part), self.problem.shape(self.part)
        return 0 if self.part.options else self.part.marks + len(steps) + rows


def questions(paper: Paper, given: dict[str, str]) -> Iterator[list[Entry]]:
    for number, problem in enumerate(paper.problems, 1):
        typed = {part.name: given.get(f"q{number}-{part.name}", "") for part in problem.parts}
        marked = mark_all(problem, {name: text for name, text in typed.items() if text.strip()})
        yield [Entry(number, problem, p, typed[p.name], marked.get(p.name)) for p in problem.parts]


class ExamPage:
    def __init__(self) -> None:
        self._drawn = lru_cache(maxsize=1)(lambda paper: paper)  # keeps its problems drawn

    def respond(self, request: Request) -> Reply:
        if request.action in ASIDES:
            return aside(request, self._boxes(request))
        record = Record(request)
        return record.closing(self._reply(request, record))

    def _boxes(self, request: Request) -> list[tuple[str, Problem, Part]]:
        try:
            paper = self._drawn(Paper.from_query(request.query, request.seed))
        except LessonError:
            return []
        return [(e.box, e.problem, e.part) for question in questions(paper, {}) for e in question]

    def _reply(self, request: Request, record: Record) -> Reply:
        action, page = request.action, macros("paper.html")
        try:
            query: Mapping[str, Sequence[str]] = request.query
            if action == "set":
                query = _settings(request.typed)
            if not query.keys() & {"seed", "kinds"}:  # a new paper, which no link has fixed
                query = {**query, "kinds": _kinds(record.path, "met")}
            paper = self._drawn(Paper.from_query(query, request.seed))
        except LessonError as error:  # a fault in the settings leaves the paper as it is
            if action == "open":
                usual = Paper(request.seed, _kinds(record.path, "met"))
                settings = page.settings(
                    usual, _offered(usual, record.path), MOST_QUESTIONS, str(error)
                )
                return Reply({"page": settings})
            return Reply({"fault": notice(str(error))})
        if action == "set" or paper.query != request.address:
            return Reply({"fault": ""}, address=paper.query, focus="title" * (action == "set"))
        if action == "another":
            kinds = _kinds(record.path, request.on) if request.on else paper.kinds
            another = Paper(request.seed, kinds, paper.questions)
            return Reply(address=another.query, focus="title")
        if action == "resume":
            return Reply(address=request.on, focus="title")
        if action == "variants":
            how_many = whole(request.on, "The number of variants", 1, MOST_VARIANTS)
            return Reply({"printed": _printed(paper.variants(how_many))})
        if action == "mark" and not request.notes.get("finished"):
            return _hand_in(paper, request, record)
        if action == "again":
            blank = {entry.box: "" for question in questions(paper, {}) for entry in question}
            notes = {"solved": request.notes.get("finished") or request.notes.get("solved")}
            sitting = _sitting(paper, None)
            return Reply({"sitting": sitting}, typed=blank, notes=notes, focus="title")
        if action != "open":
            return Reply()
        given = request.notes["checked"] if request.notes.get("finished") else None
        settings = page.settings(paper, _offered(paper, record.path), MOST_QUESTIONS)
        regions: dict[str, str] = {
            "page": page.page(
                paper,
                _covered(paper),
                _other_scopes(paper, record.path),
                settings,
                _unfinished(request),
                MOST_VARIANTS,
            ),
            "sitting": _sitting(paper, given),
            "printed": _printed([paper]),
        }
        return Reply(regions, focus=request.on)


def _kinds(path: Path, scope: str) -> tuple[str, ...]:
    """Of the lessons "met", of the "route", or of "all". With none met, it is the route's."""
    scopes = {"met": path.met, "route": path.route.lessons}
    kinds = path.kinds(scopes.get(scope, path.course.slugs))
    ours = tuple(id for id, kind in KINDS.items() if kind in kinds)
    return _kinds(path, "route") if scope == "met" and not ours else ours


def _offered(paper: Paper, path: Path) -> dict[str, Kind]:
    """The course's kinds, and any others that the link to this paper names."""
    return {id: k for id, k in KINDS.items() if k.lesson in path.course.slugs or id in paper.kinds}


def _other_scopes(paper: Paper, path: Path) -> list[str]:
    """Those that give other kinds than this paper's, and than each other's."""
    scopes = {_kinds(path, scope): scope for scope in ("met", "all", "route")}
    return [scopes[kinds] for kinds in sorted(scopes, key=len) if kinds != paper.kinds]


def _covered(paper: Paper) -> list[int | None]:
    lessons = {KINDS[kind].lesson for kind in paper.kinds}
    return [page.number for page in LESSONS if page.slug in lessons]


def _settings(typed: dict[str, str]) -> dict[str, list[str]]:
    """As a query. A paper's full name overrules the other settings."""
    kinds = [kind for kind in KINDS if typed.get(f"kind-{kind}")]
    return {"seed": [typed["seed"]], "questions": [typed["questions"]], "kinds": kinds or [""]}


def _unfinished(request: Request) -> list[Paper]:
    papers = []
    for address in request.unfinished:
        with suppress(LessonError):
            papers += [Paper.from_query(parsed(address), 0)] * (address != request.address)
    return papers[:_MOST_OFFERED]


def _sitting(paper: Paper, given: dict[str, str] | None) -> Markup:
    """The paper to answer or, with the answers that were handed in, the paper marked."""
    page, asked = macros("paper.html"), list(questions(paper, given or {}))
    return page.to_sit(paper, asked, RULE) if given is None else page.script(paper, asked)


def _printed(papers: list[Paper]) -> Markup:
    asked = [(paper, list(questions(paper, {}))) for paper in papers]
    return macros("printed.html").papers(asked)


def _hand_in(paper: Paper, request: Request, record: Record) -> Reply:
    """Blank and mistyped answers are pointed out, before anything is given away.

    Only the button that is drawn with that warning hands those answers in.
    """
    entries = [entry for question in questions(paper, request.typed) for entry in question]
    given = {entry.box: entry.typed for entry in entries}
    unread = [entry.box for entry in entries if entry.is_mistyped]
    blank = [entry.place for entry in entries if entry.marked is None]
    warned = token(paper.query, given)
    solved = bool(request.notes.get("solved"))  # an earlier sitting has shown every solution
    notes = {"checked": given, "solved": solved}
    if (unread or blank) and request.on != warned:
        regions = {f"said-{e.box}": e.verdict if e.is_mistyped else "" for e in entries}
        counts = [(len(unread), "could not be read as what is asked"), (len(blank), "left blank")]
        said = ", and ".join(f"{counted(k, 'answer')} {what}" for k, what in counts if k)
        if 0 < len(blank) <= _MOST_LISTED:
            said += f": {joined(blank)}"
        regions["warning"] = notice(f"{said}. Go back, or press again to mark it now.")
        regions["hand-in"] = macros("paper.html").hand_in(warned)
        return Reply(regions, notes=notes, focus=f"box-{unread[0]}" if unread else "")
    record.add(
        attempt(entry.problem, entry.part.name, entry.marked, request.now, helped=solved)
        for entry in entries
        if entry.marked and not entry.is_unread
    )
    notes |= {"finished": True}
    return Reply({"sitting": _sitting(paper, given)}, typed=given, notes=notes, focus="title")
