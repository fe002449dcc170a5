"""The mock exam: sat on screen and marked at the end, or printed with its key."""

from functools import lru_cache

import marimo as mo

from mvlesson.errors import LessonError
from mvlesson.practice import Marked, Part, Problem, Verdict
from mvlesson.practice.kinds import KINDS, LAST_SEED
from mvlesson.practice.marking.script import mark_all
from mvlesson.practice.papers import MOST_QUESTIONS, MOST_VARIANTS, Paper, marks, whole
from mvlesson.practice.progress import attempt
from mvlesson.ui.answers import verdict
from mvlesson.ui.practice import problems
from mvlesson.ui.practice.printing import RUBRIC, heading, printed, summary
from mvlesson.ui.practice.problems import button, notice
from mvlesson.ui.practice.progress import damage
from mvlesson.ui.practice.sheet import Log, Reply, Request, parsed, sheet
from mvlesson.words import counted


def hall() -> mo.ui.anywidget:
    return sheet(Hall().respond)


class Hall:
    def __init__(self) -> None:
        self._drawn = lru_cache(maxsize=1)(lambda paper: paper)  # keeps its problems drawn

    def respond(self, request: Request) -> Reply:
        setting = request.action == "set"
        try:
            query = {"kinds": [""]} | parsed(request.on) if setting else request.query
            paper = self._drawn(Paper.from_query(query, request.seed))
        except LessonError as error:
            return _refusal(request, str(error))
        if setting or paper.query != request.address:
            return Reply({"fault": ""}, address=paper.query, focus="title" * setting)
        if request.action == "another":
            another = Paper(request.seed, paper.kinds, paper.questions)
            return Reply(address=another.query, focus="title")
        if request.action == "variants":
            how_many = whole(request.on, "The number of variants", 1, MOST_VARIANTS)
            return Reply({"printed": printed(paper.variants(how_many))})

        log, reply = Log(request), Reply()
        if request.action == "mark" and not request.notes.get("handed_in"):
            reply = _hand_in(paper, request, log)
        elif request.action == "again":
            reply = Reply({"sitting": _sitting(paper, None)}, notes={}, focus="title")
        elif request.action == "open":
            given = request.notes["checked"] if request.notes.get("handed_in") else None
            regions = {"page": _page(paper), "sitting": _sitting(paper, given)}
            reply = Reply(regions | {"printed": printed([paper])}, focus=request.on)
        reply.regions["damage"], reply.stored = damage(log), log.text
        return reply


def _refusal(request: Request, fault: str) -> Reply:
    """A fault in the settings leaves the paper as it is. One in the link offers the settings."""
    if request.action != "open":
        return Reply({"fault": notice(fault)} if request.action == "set" else {})
    return Reply({"page": _settings(Paper(request.seed), fault)})


def _name(number: int, part: Part) -> str:
    return f"q{number}-{part.name}"


def _marked(paper: Paper, given: dict[str, str]) -> dict[str, Marked]:
    """By box, leaving out those that are blank."""
    found: dict[str, Marked] = {}
    for number, problem in enumerate(paper.problems, 1):
        typed = {p.name: t for p in problem.parts if (t := given.get(_name(number, p), "")).strip()}
        found |= {_name(number, problem.part(n)): m for n, m in mark_all(problem, typed).items()}
    return found


def _hand_in(paper: Paper, request: Request, log: Log) -> Reply:
    """Blank and unreadable answers are pointed out once, before anything is given away."""
    given, marked = request.typed, _marked(paper, request.typed)
    boxes = {
        _name(n, part): (problem, part)
        for n, problem in enumerate(paper.problems, 1)
        for part in problem.parts
    }
    unread = [name for name, m in marked.items() if m.verdict == Verdict.UNREADABLE]
    blank = len(boxes) - len(marked)
    if (unread or blank) and request.notes.get("checked") != given:
        regions = {
            f"said-{name}": verdict(marked[name], given[name]) if name in unread else ""
            for name in boxes
        }
        counts = [(len(unread), "could not be read"), (blank, "left blank")]
        said = ", and ".join(f"{counted(k, 'answer')} {what}" for k, what in counts if k)
        regions["warning"] = notice(f"{said}. Go back, or press again to be marked as it stands.")
        return Reply(regions, notes={"checked": given}, focus=f"box-{unread[0]}" if unread else "")
    log.add(
        attempt(boxes[name][0], boxes[name][1].name, result, request.now, helped=False)
        for name, result in marked.items()
        if name not in unread
    )
    notes = {"checked": given, "handed_in": True}
    return Reply({"sitting": _sitting(paper, given)}, notes=notes, focus="title")


def _sitting(paper: Paper, given: dict[str, str] | None) -> str:
    """The paper to answer or, with the answers that were handed in, the paper marked."""
    marked = None if given is None else _marked(paper, given)
    questions, total = [], 0
    for number, problem in enumerate(paper.problems, 1):
        if marked is None or given is None:
            score = f"{marks(problem)} marks"
            parts = [
                problems.asked(problem, p, _name(number, p), f"[{p.marks}]") for p in problem.parts
            ]
        else:
            names = {_name(number, part): part for part in problem.parts}
            earned = sum(_earned(part, marked.get(name)) for name, part in names.items())
            score, total = f"{earned} of {marks(problem)}", total + earned
            parts = [
                _returned(problem, part, name, marked.get(name), given.get(name, ""))
                for name, part in names.items()
            ]
        questions.append(
            f"<section>{heading(number, score)}{problems.story(problem)}{''.join(parts)}</section>"
        )

    if marked is None:
        top = f'<p class="mv-quiet">{summary(paper)} {RUBRIC} Nothing is marked until the end.</p>'
        end = (
            '<div id="warning" role="status"></div>'
            f"{button('Mark my paper', 'mark', style='mv-primary', id='mark')}"
        )
        title = f"Paper {paper.seed}"
    else:
        top = (
            '<p class="mv-quiet">A part worked rightly from your own earlier answer has its '
            "marks.</p>"
        )
        end = button("Another paper", "another", style="mv-primary") + button(
            "Clear it and sit it again", "again"
        )
        title = f"Paper {paper.seed}: {total} of {paper.marks} marks"
    return (
        f'<h2 id="title" tabindex="-1" data-top>{title}</h2>{top}'
        f'{"".join(questions)}<div class="mv-row mv-closing">{end}</div>'
    )


def _earned(part: Part, marked: Marked | None) -> int:
    return part.marks if marked and marked.earns_marks else 0


def _returned(problem: Problem, part: Part, name: str, marked: Marked | None, typed: str) -> str:
    said = verdict(marked, typed) or '<p class="mv-quiet">Not answered.</p>'
    shown = "" if marked and marked.verdict == Verdict.CORRECT else " open"
    worked = (
        f'<details class="mv-reveal"{shown}><summary>Solution</summary>'
        f"{problems.solution(problem, part)}</details>"
    )
    score = f"{_earned(part, marked)}/{part.marks}"
    return problems.asked(problem, part, name, score, below=said + worked, locked=True)


def _page(paper: Paper) -> str:
    variants = "".join(
        f'<option value="{k}">{"this paper" if k == 1 else f"{k} variants"}</option>'
        for k in range(1, MOST_VARIANTS + 1)
    )
    return (
        f'<div class="mv-screen"><div class="mv-row">{button("Another paper", "another")}'
        '<span class="mv-row">'
        f'{button("Print", "print")}<select data-do="variants" aria-label="What to print">'
        f"{variants}</select></span>"
        f"{button('Copy link', 'copy', paper.query, 'mv-plain')}</div>"
        f'{_settings(paper)}<div id="sitting"></div></div>'
        '<div id="printed" class="mv-printout"></div>'
    )


def _settings(paper: Paper, fault: str = "") -> str:
    kinds = "".join(
        "<label>"
        f'<input type="checkbox" name="kinds" value="{kind.id}"'
        f"{' checked' * (kind.id in paper.kinds)}>{kind.title}</label>"
        for kind in KINDS.values()
    )

    def number(label: str, name: str, value: int, low: int, high: int) -> str:
        return (
            f"<label>{label} "
            f'<input type="number" name="{name}" value="{value}" '
            f'min="{low}" max="{high}" required></label>'
        )

    return (
        f'<details class="mv-reveal mv-settings"{" open" * bool(fault)}><summary>Choose the '
        "kinds, length and seed</summary>"
        f'<form data-submit="set"><div id="fault" role="alert">{notice(fault)}</div>'
        f'<fieldset aria-label="Kinds of question">{kinds}</fieldset><div class="mv-row">'
        + number("Questions", "questions", paper.questions, 1, MOST_QUESTIONS)
        + number("Seed", "seed", paper.seed, 0, LAST_SEED)
        + '<button class="mv-primary">Make this paper</button>'
        + f"{button('Untick all', 'untick', style='mv-plain')}</div></form></details>"
    )
