"""What the templates need to show a part, a verdict and a solution."""

from string import ascii_letters

from markupsafe import Markup

from mvlesson.markup import macros, markdown
from mvlesson.practice import Marked, Part, Problem, Verdict
from mvlesson.practice.conclusions import conclusion
from mvlesson.practice.hints import steps_to
from mvlesson.reading.text import cell_at

_CONTEXT = 24  # This many characters are shown on each side of the place where reading stopped.


def notice(words: str) -> Markup:
    return macros("answers.html").notice(words)


def verdict(marked: Marked | None, typed: str, in_paper: bool = False) -> Markup:
    """Returns the verdict, how the answer was read, where reading stopped if it did, and why."""
    if marked is None:
        return Markup()
    stopped = None
    cell = None
    if marked.at is not None:
        character = typed[marked.at : marked.at + 1]
        if character.strip():
            stopped = _around(typed, marked.at)
        if "\t" in typed:  # The text comes from a grid of boxes.
            cell = cell_at(typed, marked.at)
    # A lesson opens beside the problem, so that the student keeps their place.
    why = markdown(marked.feedback).replace(
        Markup('<a href="'), Markup('<a target="_blank" href="')
    )
    headline = _headline(marked, typed, in_paper)
    return macros("answers.html").verdict(marked, headline, stopped, cell or (), why)


def _headline(marked: Marked, typed: str, in_paper: bool) -> str:
    if marked.verdict == Verdict.CORRECT:
        return "✓ Right."
    if marked.verdict == Verdict.CARRIED:
        return "✓ Right, given your earlier answer."
    if marked.verdict == Verdict.INCORRECT:
        return "✗ Not right."
    if not typed.strip():
        return "That was not a try."
    if in_paper:  # Elsewhere it costs nothing, since the student can try again.
        return "This could not be read, so it earns no marks."
    return "This could not be read, so it does not count."


def solution(problem: Problem, part: Part) -> Markup:
    steps = [step.name for step in steps_to(problem, part)]
    return macros("answers.html").solution(problem, part, steps, conclusion(problem, part))


def _around(typed: str, at: int) -> tuple[str, str, str]:
    """Returns a line's text before `at`, the word or the character there, and the text after."""
    line_start = typed.rfind("\n", 0, at) + 1
    before = typed[max(at - _CONTEXT, line_start) : at]
    rest, _, _ = typed[at : at + _CONTEXT].partition("\n")
    letters = len(rest) - len(rest.lstrip(ascii_letters))
    end = max(letters, 1)
    return before, rest[:end], rest[end:]
