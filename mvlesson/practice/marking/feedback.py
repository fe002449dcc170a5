"""What to say about an answer, as Markdown. None of it holds the student's own text."""

import math
from collections.abc import Collection

from mvlesson.common import words
from mvlesson.course import PAGES
from mvlesson.exact import Value, tex
from mvlesson.exact.intervals import ends
from mvlesson.exact.notation import symbol
from mvlesson.exact.typeset import decimals, with_decimals
from mvlesson.mistakes import Mistake
from mvlesson.practice.marking.answer import Answer
from mvlesson.practice.marking.rounding import entries
from mvlesson.practice.problem import Part
from mvlesson.reading.text import UnknownWord, Unreadable

Shape = tuple[int, ...]

ROUNDED_TOO_FAR = (
    "Rounding the coefficients gives this, but it has moved the fitted value outside the interval "
    "for the mean. Keep more figures in the coefficients."
)
_MOST_LISTED = 4  # wrong entries that are named one by one
_MOST_IN_FULL = 9  # entries of a value that is repeated in full


def joined(*paragraphs: str) -> str:
    """The paragraphs that are not empty, as one text."""
    return "\n\n".join(filter(None, paragraphs))


def named(entry: Mistake, lessons: Collection[str] = ()) -> str:
    """The mistake, and a link to the section that teaches it, if that is among the lessons."""
    said = f"**{entry.name}.** {entry.explanation}"
    is_left_out = bool(lessons) and entry.lesson not in lessons
    if not entry.lesson or is_left_out:
        return said.strip()
    page = PAGES[entry.lesson]
    return f"{said} See [Lesson {page.number}: {page.title}](..{page.address}#{entry.section})."


def causes(mistakes: list[Mistake], lessons: Collection[str], or_rounding: bool) -> str:
    """The mistakes that give this answer. `or_rounding` says that rounding alone could give it."""
    paragraphs = []
    if len(mistakes) > 1:
        paragraphs.append("More than one mistake gives about this answer. Check for each.")
    paragraphs += [named(mistake, lessons) for mistake in mistakes]
    if or_rounding:
        paragraphs.append(
            "Rounding could give this too, so carry more figures and see if it stays the same."
        )
    return joined(*paragraphs)


def tolerated(mistakes: list[Mistake], by_givens: bool) -> str:
    """Why an answer that is a little off is right. `mistakes` give it too, but are harmless."""
    if by_givens:
        why = "If the question's numbers were rounded, their last digits allow this."
    elif mistakes:
        why = "It is near enough."
    else:
        why = "Rounding along the way can give this."
    if not mistakes:
        return why
    slips = " or ".join(f"“{mistake.name}”" for mistake in mistakes)
    return f"{why} But the slip {slips} gives it too, so check for that."


def carried(own: Collection[str], only_rounded: bool, slipped: bool = False) -> str:
    """Why a wrong answer earns its marks. `own` names the earlier answers that it follows from."""
    if not own:
        return "This repeats the slip in an earlier part, which loses marks only once."
    sources = [f"${symbol(name)}$" for name in own]
    if slipped:
        sources.append("earlier slip")
    advice = "Carry more figures" if only_rounded else "Put that right"
    return (
        f"This follows rightly from your own {words.joined(sources)}. "
        f"{advice}, and this will be right too."
    )


def unreadable(error: Unreadable, typed: str, names: Collection[str]) -> str:
    """Where reading stopped, and why. After an unknown word, it offers these names."""
    error.locate(typed)
    if isinstance(error, UnknownWord) and names:
        return f"{error} You can use " + ", ".join(f"${symbol(name)}$" for name in names) + "."
    return str(error)


def described(shape: Shape) -> str:
    """A shape in words, as in "a row of 3 numbers"."""
    rows, columns = shape
    if shape == (1, 1):
        return "one number"
    if rows == 1:
        return f"a row of {columns} numbers"
    if columns == 1:
        return f"a column of {rows} numbers"
    return f"a {rows} by {columns} matrix"


def wrong_shape(got: Shape, wanted: Shape, interval: bool, example: str) -> str:
    """Both shapes in words, and how to type the one that is wanted."""
    asked = "an interval, with two ends" if interval else described(wanted)
    said = f"The shape is wrong: this is {described(got)}, and the answer is {asked}."
    if wanted == (1, 1) or not example:
        return said
    if got == (1, math.prod(wanted)):
        return f"{said} Put a semicolon between the rows, as in `{example}`."
    return f"{said} Type it like `{example}`."


def wrong_entries(fine: list[bool], shape: Shape, interval: bool) -> str:
    """Which entries to check, if some are right and some are not. Otherwise it is empty."""
    if all(fine) or not any(fine):
        return ""
    if interval:
        end = "upper" if fine[0] else "lower"
        return f"Check the {end} end; the other is right."
    wrong = [i for i, is_fine in enumerate(fine) if not is_fine]
    if len(wrong) > _MOST_LISTED:
        return f"Check the {len(wrong)} boxed entries; the rest are right."
    if 1 in shape:
        places = [f"entry {i + 1}" for i in wrong]
    else:
        places = [f"row {i // shape[1] + 1}, column {i % shape[1] + 1}" for i in wrong]
    verb = "is" if sum(fine) == 1 else "are"
    return f"Check {words.joined(places, '; ')}. The rest {verb} right."


def in_full(true: Value, answer: Answer, part: Part) -> str:
    """The true value, to compare with a rounded answer. It is empty if it adds nothing."""
    typed = answer.typed.entries
    if len(typed) > _MOST_IN_FULL or typed == entries(true):
        return ""
    if answer.wanted.interval:
        rounded, shown = ends(true), f"${decimals(true[0])}$ to ${decimals(true[1])}$"
    else:
        rounded, shown = decimals(true), f"${with_decimals(true)}$"
    if answer.shown() in (tex(true), rounded):
        return ""
    if part.has_unit:
        shown += f" {part.unit}"
    return f"In full it is {shown}."
