"""What to say about an answer, as Markdown. None of it holds the student's own text."""

import math
from collections.abc import Collection
from fractions import Fraction

from mvlesson.common import words
from mvlesson.course import PAGES
from mvlesson.exact import Value, tex
from mvlesson.exact.elimination import is_covariance
from mvlesson.exact.intervals import ends
from mvlesson.exact.notation import symbol
from mvlesson.exact.typeset import decimals, with_decimals
from mvlesson.exact.values import nonnegative, positive
from mvlesson.mistakes import Mistake
from mvlesson.practice.marking.answer import Answer
from mvlesson.practice.marking.by_hand import two_decimals
from mvlesson.practice.marking.result import Typed
from mvlesson.practice.marking.rounding import agree, cut_off, entries, place
from mvlesson.practice.marking.rule import Target
from mvlesson.practice.problem import Part
from mvlesson.reading.tables import Table
from mvlesson.reading.text import UnknownWord, Unreadable

Shape = tuple[int, ...]

ROUNDED_TOO_FAR = (
    "Rounding the coefficients gives this, but it has moved the fitted value outside the interval "
    "for the mean. Keep more figures in the coefficients."
)
_INVERSES = ("XtX_inv", "cov_B", "S_inv", "Sigma_inv")
_SQUARED = ("radius2", "mean_distance2", "prediction_distance2", "average_distance2")
_MOST_LISTED = 4  # wrong entries


def joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def named(entry: Mistake, lessons: Collection[str] = ()) -> str:
    """The mistake, and a link to the section that teaches it, if that is among the lessons."""
    if not entry.lesson or (lessons and entry.lesson not in lessons):
        return f"**{entry.name}.** {entry.explanation}".strip()
    page = PAGES[entry.lesson]
    link = f"[Lesson {page.number}: {page.title}](..{page.address}#{entry.section})"
    return f"**{entry.name}.** {entry.explanation} See {link}."


def causes(mistakes: list[Mistake], lessons: Collection[str], or_rounding: bool) -> str:
    rounding = "Rounding could give this too, so carry more figures and see if it stays the same."
    several = "More than one mistake gives about this answer. Check for each."
    each = [named(mistake, lessons) for mistake in mistakes]
    return joined(several * (len(mistakes) > 1), *each, rounding * or_rounding)


def tolerated(mistakes: list[Mistake], by_givens: bool) -> str:
    """Why an answer that is a little off is right. `mistakes` give it too, but are harmless."""
    why = "If the question's numbers were rounded, their last digits allow this." * by_givens
    if not mistakes:
        return why or "Rounding along the way can give this."
    slips = " or ".join(f"“{mistake.name}”" for mistake in mistakes)
    return f"{why or 'It is near enough.'} But the slip {slips} gives it too, so check for that."


def carried(own: Collection[str], only_rounded: bool, slipped: bool = False) -> str:
    if not own:
        return "This repeats the slip in an earlier part, which loses marks only once."
    symbols = words.joined([f"${symbol(name)}$" for name in own] + ["earlier slip"] * slipped)
    advice = "Carry more figures" if only_rounded else "Put that right"
    return f"This follows rightly from your own {symbols}. {advice}, and this will be right too."


def early_rounding(typed: Typed, target: Target) -> str:
    """Books print an inverse to a few places and work on from it, which can move a result far."""
    for name in target.working.behind(target.name) & set(_INVERSES) - {target.name}:
        errors = [max(place(v), Fraction(1, 10**4)) for v in entries(target.working[name])]
        pairs = zip(entries(target.working[name]), errors, strict=True)
        if target.could_come_from(typed, {name: [e / 2 * bool(v % e) for v, e in pairs]}):
            return (
                f"A rounded inverse may be why: rounding ${symbol(name)}$ can move the answer this "
                "far, in your working or in a book's. Keep it in fractions, or to more figures."
            )
    if target.could_come_from(typed, two_decimals(target.working, target.name)):
        return "Check each step. If you kept only two decimals along the way, that may be why."
    if target.could_come_from(typed, target.slack):
        return (
            "This is too far from what these givens lead to. If they were rounded, a book that "
            "worked from its full data could still have this answer."
        )
    return ""


def unreadable(error: Unreadable, typed: str, names: Collection[str]) -> str:
    error.locate(typed)
    if isinstance(error, UnknownWord) and names:
        return f"{error} You can use " + ", ".join(f"${symbol(name)}$" for name in names) + "."
    return str(error)


def described(shape: Shape) -> str:
    rows, columns = shape
    if shape == (1, 1):
        return "one number"
    if 1 in shape:
        return f"a {'row' if rows == 1 else 'column'} of {rows * columns} numbers"
    return f"a {rows} by {columns} matrix"


def wrong_shape(got: Shape, wanted: Shape, interval: bool, example: str) -> str:
    asked = "an interval, with two ends" if interval else described(wanted)
    said = f"The shape is wrong: this is {described(got)}, and the answer is {asked}."
    if wanted == (1, 1) or not example:
        return said
    if got == (1, math.prod(wanted)):
        return f"{said} Put a semicolon between the rows, as in `{example}`."
    return f"{said} Type it like `{example}`."


def wrong_entries(fine: list[bool], shape: Shape, interval: bool) -> str:
    wrong = [i for i, good in enumerate(fine) if not good]
    if len(wrong) in (0, len(fine)):
        return ""
    if interval:
        return f"Check the {('lower', 'upper')[wrong[0]]} end; the other is right."
    if len(wrong) > _MOST_LISTED:
        return f"Check the {len(wrong)} boxed entries; the rest are right."
    if 1 in shape:
        places = [f"entry {i + 1}" for i in wrong]
    else:
        places = [f"row {i // shape[1] + 1}, column {i % shape[1] + 1}" for i in wrong]
    listed = words.joined(places, "; ")
    return f"Check {listed}. The rest {'is' if len(fine) - len(wrong) == 1 else 'are'} right."


def in_full(true: Value, answer: Answer, part: Part) -> str:
    """In a form that can be compared with a rounded answer; or nothing, if that would repeat it."""
    found = answer.typed.entries
    interval = answer.wanted.interval
    if (
        len(found) > 9
        or found == entries(true)
        or answer.shown() in (tex(true), (ends if interval else decimals)(true))
    ):
        return ""
    both = f"${decimals(true[0])}$ to ${decimals(true[1])}$" if interval else ""
    shown = f"{both or f'${with_decimals(true)}$'} {part.unit * part.has_unit}"
    return f"In full it is {shown.strip()}."


def pattern(answer: Typed, target: Target, shape: Shape) -> str:
    """What can be seen of a wrong answer that no known mistake explains."""
    typed, true, working = answer.entries, target.entries, target.working
    kind = target.step.kind
    if target.is_count:
        return ""
    table = Table.filled(typed, shape[1])
    is_spread = target.step.possible in (is_covariance, nonnegative, positive)
    if target.step.is_interval and shape == (1, 2) and (said := _interval_pattern(answer, target)):
        return said
    if target.step.is_interval and typed[0] == typed[1] and agree(typed, true):
        return "Both ends round to the same number. Give more figures."
    if target.step.least and min(typed) >= 0 and not target.is_possible(answer):
        return "This is impossible: with an intercept, $h_0$ is never below $1/n$."
    if agree(typed, true, figures=2):
        return "This has too few digits. Give at least three significant figures, or a fraction."
    for step in working.to(target.name).steps[:-1]:
        earlier = entries(working[step.name])
        if len(earlier) == len(typed) and typed != [1] and agree(typed, earlier):
            return f"That is ${symbol(step.name)}$, which is only a step on the way."
    if agree(typed, true, figures=1):
        return (
            "If you rounded, this has too few digits: give at least three significant figures. "
            "If not, check each step again."
        )
    if kind in _SQUARED and abs(typed[0] ** 2 - true[0]) < true[0] / 100:
        return "That is the square root of what was asked for."
    if cut_off(typed, true):
        return "The last digit was cut off. Round it instead, or give a fraction."
    if agree([abs(t) for t in typed], [abs(v) for v in true]):
        return "Only a sign is wrong."
    if len(true) > 1 and kind != "x0" and agree(sorted(typed), sorted(true)):
        return "These are the right numbers in the wrong order."
    if is_spread and min(typed[:: shape[1] + 1]) < 0:
        return "This cannot be negative." if table.size == 1 else "A variance cannot be negative."
    if is_spread and shape[0] == shape[1] and table != table.T:
        return "A covariance matrix is symmetric, and this is not."
    if all(
        abs(t - v) <= scale / 100 for t, v, scale in zip(typed, true, target.scales, strict=True)
    ):
        return "This is close. Check the arithmetic, and round only at the end."
    if len(true) > 2 and true[0] and (ratio := typed[0] / true[0]):
        scaled = zip(typed, (ratio * v for v in true), strict=True)
        if all(abs(t - v) <= abs(v) * Fraction(1, 100) for t, v in scaled):
            return "Every entry is out by the same factor. Check the multiplier."
    return ""


def _interval_pattern(typed: Typed, target: Target) -> str:
    """Where just one of the centre and the half-width is wrong, by more than rounding."""
    low, high = typed.entries
    if low >= high or agree(typed.entries, target.entries, figures=2):
        return ""
    is_centred, is_wide_enough = target.centre_and_width(typed)
    if is_centred and not is_wide_enough:
        how = "wide" if high - low > 2 * target.scales[0] else "narrow"
        return (
            f"The centre is right, but the interval is too {how}. "
            "Check the quantile (its level and degrees of freedom) and the standard error."
        )
    return "The width is right. Check the centre." if is_wide_enough and not is_centred else ""
