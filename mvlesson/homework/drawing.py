"""Draws the regions of a student's page, after an action."""

import re
from dataclasses import dataclass, replace

from markupsafe import Markup

from mvlesson import mistakes
from mvlesson.homework import scorm
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.sitting import AskedPart, Counts
from mvlesson.homework.turn import Turn
from mvlesson.markup import macros
from mvlesson.practice import Marked, Verdict
from mvlesson.practice.marking.rule import RULE
from mvlesson.practice.pages.pieces import solution, verdict

# Feedback is Markdown, and links to a lesson as in [lesson 4](../new-observation/#theorem).
_LINK = re.compile(r"\[(?P<words>[^\[\]]+)\]\(\.\./(?P<slug>[\w-]*)(?P<rest>[^)]*)\)")


@dataclass(frozen=True)
class Edits:
    """The lecturer's edits to questions that this student had already seen."""

    changed: list[int]  # the numbers of the questions that they saw with other givens
    has_removed: bool  # whether a question that they saw is gone


def regions(turn: Turn) -> dict[str, str]:
    """The HTML to put into the page, by each element's id."""
    page = macros("homework.html")
    closing = macros("homework_closing.html")
    if turn.desk.must_choose:
        return {"page": page.choice(turn)}
    if turn.request.action == "keep":
        return {}
    html = {}
    # Unchecked homework has its boxes disabled when it is finished, which takes a whole new page.
    if turn.is_opening or (turn.is_finished and not turn.assignment.checked):
        html["page"] = page.page(turn, _edits(turn), RULE)
    for box, asked in turn.sitting.parts.items():
        typed = turn.checked.get(box)
        worked = solution(asked.problem, asked.part) if turn.shows_solutions else ""
        html[f"said-{box}"] = Markup() if typed is None else _verdict(turn, asked, typed)
        html[f"help-{box}"] = page.tries(turn, asked, _why_uncounted(turn, asked, typed), worked)
    html["closing"] = closing.closing(turn, scorm.percent(turn.sitting))
    html["score"] = closing.score(turn)
    return html


def _edits(turn: Turn) -> Edits:
    changed = []
    known_keys = set()
    for number, history in enumerate(turn.assignment.histories, 1):
        keys = [version.key(turn.student) for version in history]
        earlier_keys = set(keys) - {keys[-1]}
        if turn.work.seen & earlier_keys:
            changed.append(number)
        known_keys.update(keys)
    return Edits(changed, has_removed=not turn.work.seen <= known_keys)


def _why_uncounted(turn: Turn, asked: AskedPart, typed: str | None) -> str:
    """Why the text that was last checked is no try, as a name in `Counts`. Empty if it is one."""
    if typed is None:
        return ""
    was_just_checked = turn.request.action == "check" and turn.request.on == asked.box
    was_just_refused = was_just_checked and not turn.counted
    is_the_last_try = typed != "" and typed == asked.typed
    if is_the_last_try and not was_just_refused:
        return ""
    if turn.is_closed(asked):
        return Counts.LATE.name
    return turn.sitting.question_of(asked).counts(asked, typed).name


def _verdict(turn: Turn, asked: AskedPart, typed: str) -> Markup:
    """The verdict on a text. While marks are not shown, it says only how the text was read."""
    if not turn.shows_marks and (reading := asked.read(typed)):
        return macros("homework.html").saved(reading.tex)
    best = asked.best
    if best.key == asked.key and best.tries and typed == best.typed:
        marked = best.last_marked  # A try keeps its verdict, whatever is sent to other parts.
    else:
        marked = turn.sitting.question_of(asked).marked(asked, typed)
    return verdict(replace(marked, feedback=_feedback(turn, asked, marked)), typed)


def _feedback(turn: Turn, asked: AskedPart, marked: Marked) -> str:
    """Practice's feedback, without anything that would give a part's answer away.

    To explain why a choice or a formula is wrong is to give the right one. So until solutions
    show, such a mistake is only named.
    """
    part = asked.part
    would_give_the_answer = part.options or (part.formula and marked.mistake)
    if would_give_the_answer and marked.verdict == Verdict.INCORRECT and not turn.shows_solutions:
        if not marked.mistake:
            return ""
        return f"**{mistakes.find(marked.mistake).name}.**"
    return _linked_to_the_site(marked.feedback, turn.assignment)


def _linked_to_the_site(feedback: str, assignment: Assignment) -> str:
    """Each link leads to the lecturer's site. If that lacks the lesson, the link is plain words."""

    def relinked(link: re.Match[str]) -> str:
        if assignment.course and assignment.has_lesson(link["slug"]):
            return f"[{link['words']}]({assignment.course}/{link['slug']}{link['rest']})"
        return link["words"]

    return _LINK.sub(relinked, feedback)
