"""The mock exam: sat on screen and marked at the end, or printed with its key."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from mvlesson.common.words import counted, joined
from mvlesson.course import WHOLE, Course
from mvlesson.errors import LessonError
from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request, parsed, token
from mvlesson.practice import Part, Problem
from mvlesson.practice.kinds import Kind, all_kinds, kind_of
from mvlesson.practice.marking.rule import RULE
from mvlesson.practice.pages.asides import ASIDES, aside
from mvlesson.practice.pages.entries import Entry, all_entries, by_question
from mvlesson.practice.pages.pieces import notice
from mvlesson.practice.pages.record import Record
from mvlesson.practice.papers import MOST_QUESTIONS, MOST_VARIANTS, Paper, whole
from mvlesson.practice.path import Path
from mvlesson.practice.progress import attempt

_MOST_OFFERED = 3  # The page offers to resume only this many unfinished papers.
_MOST_LISTED = 6  # A warning names the blank answers only if there are no more than this.


class ExamPage:
    """One visitor's page. The browser keeps a paper's state, as the notes of the last reply.

    `checked` has the answers as they were last handed in, and `finished` says that they were
    marked. `solved` says that an earlier sitting of this paper has shown every solution.
    """

    def __init__(self) -> None:
        # Given a paper equal to the last, this returns the last, whose problems are drawn already.
        self._drawn = lru_cache(maxsize=1)(lambda paper: paper)

    def respond(self, request: Request) -> Reply:
        if request.action in ASIDES:
            return aside(request, self._boxes(request))
        record = Record(request)
        return record.closing(self._reply(request, record))

    def _boxes(self, request: Request) -> list[tuple[str, Problem, Part]]:
        course = Course.from_json(request.course)
        try:
            paper = self._drawn(Paper.from_query(request.query, request.seed, course))
        except LessonError:
            return []
        return [(entry.box, entry.problem, entry.part) for entry in all_entries(paper, {})]

    def _reply(self, request: Request, record: Record) -> Reply:
        action = request.action
        try:
            paper = self._drawn(_paper_asked_for(request, record.path))
        except LessonError as error:
            return _refusal(request, record.path, str(error))

        if action == "set":
            return Reply({"fault": ""}, address=paper.query, focus="title")
        if paper.query != request.address:  # The address left something out, and is completed.
            return Reply({"fault": ""}, address=paper.query)
        if action == "open":
            return _opened(paper, request, record.path)
        if action == "another":
            kinds = _kinds(record.path, request.on) if request.on else paper.kinds
            another = replace(paper, seed=request.seed, kinds=kinds)
            return Reply(address=another.query, focus="title")
        if action == "resume":
            return Reply(address=request.on, focus="title")
        if action == "variants":
            how_many = whole(request.on, "The number of variants", 1, MOST_VARIANTS)
            return Reply({"printed": _printed(paper.variants(how_many))})
        if action == "mark" and not request.notes.get("finished"):
            return _hand_in(paper, request, record)
        if action == "again":
            blank = {entry.box: "" for entry in all_entries(paper, {})}
            notes = {"solved": request.notes.get("finished") or request.notes.get("solved")}
            return Reply({"sitting": _to_sit(paper)}, typed=blank, notes=notes, focus="title")
        return Reply()


def _paper_asked_for(request: Request, path: Path) -> Paper:
    """Returns the paper that the settings or the address name, or else a new one."""
    query: Mapping[str, Sequence[str]] = request.query
    if request.action == "set":
        typed = request.typed
        ticked = [kind for kind in all_kinds(path.course) if typed.get(f"kind-{kind}")]
        query = {"seed": [typed["seed"]], "questions": [typed["questions"]], "kinds": ticked}
    if "seed" not in query and "kinds" not in query:
        query = {**query, "kinds": _kinds(path, "met")}
    return Paper.from_query(query, request.seed, path.course)


def _refusal(request: Request, path: Path, why: str) -> Reply:
    """A bad link shows the settings alone. A fault in the settings leaves the paper as it is."""
    if request.action != "open":
        return Reply({"fault": notice(why)})
    usual = Paper(request.seed, _kinds(path, "met"), course=path.course)
    return Reply({"page": _settings(usual, path, why)})


def _opened(paper: Paper, request: Request, path: Path) -> Reply:
    page = macros("paper.html").page(
        paper,
        _lessons_covered(paper),
        _other_scopes(paper, path),
        _settings(paper, path),
        _unfinished(request, path.course),
        MOST_VARIANTS,
    )
    if request.notes.get("finished"):
        sitting = _script(paper, request.notes["checked"])
    else:
        sitting = _to_sit(paper)
    return Reply({"page": page, "sitting": sitting, "printed": _printed([paper])}, focus=request.on)


def _kinds(path: Path, scope: str) -> tuple[str, ...]:
    """Returns the ids of the kinds in a scope: the lessons "met", the "route", or "all".

    If the lessons that have been met teach no kind, "met" means the whole route.
    """
    if scope == "met":
        kinds = path.kinds(path.met) or path.kinds(path.route.lessons)
    elif scope == "route":
        kinds = path.kinds(path.route.lessons)
    else:
        kinds = path.kinds(path.course.slugs)
    ids = {kind.id for kind in kinds}
    return tuple(id for id in all_kinds(path.course) if id in ids)


def _other_scopes(paper: Paper, path: Path) -> list[str]:
    """Returns the scopes that are worth a button, the narrowest first.

    Each gives other kinds than this paper's. Of two that give the same, the later here is kept.
    """
    scopes = {_kinds(path, scope): scope for scope in ("met", "all", "route")}
    return [scopes[kinds] for kinds in sorted(scopes, key=len) if kinds != paper.kinds]


def _lessons_covered(paper: Paper) -> list[int]:
    """Returns the numbers of the lessons that teach the paper's kinds."""
    kinds = all_kinds(paper.course)
    pages = WHOLE.pages | paper.course.pages  # A link may name a kind that the course leaves out.
    numbers = {pages[kinds[id].lesson].number for id in paper.kinds}
    return sorted(number for number in numbers if number is not None)


def _settings(paper: Paper, path: Path, fault: str = "") -> Markup:
    """Returns the form. It lists the course's kinds, and any others that this paper has."""
    offered: dict[str, Kind] = {}
    for id, kind in all_kinds(path.course).items():
        if kind.lesson in path.course.slugs or id in paper.kinds:
            offered[id] = kind
    return macros("paper.html").settings(paper, offered, MOST_QUESTIONS, fault)


def _unfinished(request: Request, course: Course) -> list[Paper]:
    """Returns the latest other papers that have answers and have not been handed in."""
    papers = []
    for address in request.unfinished:
        if address == request.address:
            continue
        try:
            papers.append(Paper.from_query(parsed(address), 0, course))
        except LessonError:
            continue
    return papers[:_MOST_OFFERED]


def _to_sit(paper: Paper) -> Markup:
    return macros("paper.html").to_sit(paper, by_question(paper, {}), RULE)


def _script(paper: Paper, given: dict[str, str]) -> Markup:
    """Returns the paper with these answers marked, and links to practise what lost marks."""
    questions = by_question(paper, given)
    to_practise = {}
    for entries in questions:
        kind = all_kinds(paper.course)[kind_of(entries[0].problem)]
        has_lost_marks = any(entry.earned < entry.part.marks for entry in entries)
        if has_lost_marks and kind.lesson in paper.course.slugs:
            to_practise[kind.id] = kind.title
    return macros("paper.html").script(paper, questions, to_practise)


def _printed(papers: list[Paper]) -> Markup:
    asked = [(paper, by_question(paper, {})) for paper in papers]
    return macros("printed.html").papers(asked)


def _hand_in(paper: Paper, request: Request, record: Record) -> Reply:
    """Marks the paper, or first warns of blank and mistyped answers, giving nothing away.

    Only the button that is drawn with that warning hands those answers in.
    """
    entries = all_entries(paper, request.typed)
    given = {entry.box: entry.typed for entry in entries}
    solved = bool(request.notes.get("solved"))
    notes = {"checked": given, "solved": solved}
    warning_token = token(paper.query, given)
    needs_warning = any(entry.marked is None or entry.is_mistyped for entry in entries)
    if needs_warning and request.on != warning_token:
        warning = _warning(entries, warning_token)
        warning.notes = notes
        return warning

    for entry in entries:
        if entry.marked and not entry.is_unread:
            record.add([attempt(entry.problem, entry.part.name, entry.marked, request.now, solved)])
    notes["finished"] = True
    return Reply({"sitting": _script(paper, given)}, typed=given, notes=notes, focus="title")


def _warning(entries: list[Entry], warning_token: str) -> Reply:
    mistyped = [entry for entry in entries if entry.is_mistyped]
    blank = [entry.place for entry in entries if entry.marked is None]
    clauses = []
    if mistyped:
        clauses.append(f"{counted(len(mistyped), 'answer')} could not be read as what is asked")
    if blank:
        clauses.append(f"{counted(len(blank), 'answer')} left blank")
    said = ", and ".join(clauses)
    if 0 < len(blank) <= _MOST_LISTED:
        said += f": {joined(blank)}"

    reply = Reply()
    for entry in entries:
        reply.regions[f"said-{entry.box}"] = entry.verdict if entry.is_mistyped else ""
    reply.regions["warning"] = notice(f"{said}. Go back, or press again to mark it now.")
    reply.regions["hand-in"] = macros("paper.html").hand_in(warning_token)
    if mistyped:
        reply.focus = f"box-{mistyped[0].box}"
    return reply
