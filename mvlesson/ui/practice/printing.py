"""Mock exams for the printer: every paper, and then every key, each from a new page."""

from collections.abc import Sequence
from math import ceil

from mvlesson.practice import Part, Problem
from mvlesson.practice.hints import steps_to
from mvlesson.practice.papers import Paper, marks
from mvlesson.ui.practice import problems
from mvlesson.ui.practice.problems import lettered, text
from mvlesson.words import counted

RUBRIC = "Give exact answers, or three significant figures."
_MINUTES_A_MARK = 1.5


def summary(paper: Paper) -> str:
    minutes = 5 * ceil(paper.marks * _MINUTES_A_MARK / 5)
    questions = counted(paper.questions, "question")
    return f"{questions}, {paper.marks} marks, about {minutes} minutes."


def heading(number: int, aside: str) -> str:
    return (
        f'<div class="mv-heading"><h3>Question {number}</h3><span class="mv-quiet">'
        f"{aside}</span></div>"
    )


def printed(papers: Sequence[Paper]) -> str:
    return "".join([*map(_paper, papers), *map(_key, papers)])


def _paper(paper: Paper) -> str:
    questions = "".join(
        f"<section>{heading(number, f'{marks(problem)} marks')}{problems.story(problem)}"
        f"{''.join(_with_room(problem, part) for part in problem.parts)}</section>"
        for number, problem in enumerate(paper.problems, 1)
    )
    return (
        f'<article><div class="mv-heading"><h2>Paper {paper.seed}</h2><span class="mv-name">'
        "Name</span></div>"
        f'<p class="mv-quiet">{summary(paper)} {RUBRIC} Show your working.</p>{questions}</article>'
    )


def _with_room(problem: Problem, part: Part) -> str:
    options = "".join(
        f'<div class="mv-square">{text(option.text)}</div>' for option in part.options
    )
    prompt = lettered(problem, part, text(part.prompt) + options, f"[{part.marks}]")
    lines = part.marks + len(steps_to(problem, part)) + problem.shape(part)[0]
    return f'<div class="mv-room" style="--lines:{0 if options else lines}">{prompt}</div>'


def _key(paper: Paper) -> str:
    questions = "".join(
        f"<section>{heading(number, problem.title)}"
        + "".join(
            lettered(problem, part, problems.solution(problem, part), f"[{part.marks}]")
            for part in problem.parts
        )
        + "</section>"
        for number, problem in enumerate(paper.problems, 1)
    )
    return (
        f'<article class="mv-key"><h2>Key to paper {paper.seed}</h2><p class="mv-quiet">A '
        "part worked rightly from an earlier wrong answer has its marks.<br>In the course: "
        f'<span class="mv-address">/paper/{paper.query.replace("&", "&amp;")}</span></p>'
        f"{questions}</article>"
    )
