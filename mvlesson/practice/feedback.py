"""What to say about an answer, as Markdown. None of it holds the student's own text."""

import math
from collections.abc import Collection
from fractions import Fraction

import numpy as np

from mvlesson.course import PAGES
from mvlesson.exact import Value, tex
from mvlesson.mistakes import MISTAKES
from mvlesson.practice.reading.names import symbol
from mvlesson.practice.reading.text import Unreadable
from mvlesson.practice.reading.tokens import UnknownWord
from mvlesson.practice.rounding import Entries, agree, cut_off, place
from mvlesson.practice.routes import Route, entries
from mvlesson.words import joined

Shape = tuple[int, ...]

_MOST_LISTED = 4  # wrong entries


def named(mistake: str) -> str:
    """The mistake, and a link to the section that teaches it."""
    entry = MISTAKES[mistake]
    page = PAGES[entry.lesson]
    link = f"[Lesson {page.number}: {page.title}]({page.address}#{entry.section})"
    return f"**{entry.name}.** {entry.explanation} See {link}."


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
    if wanted == (1, 1):
        return said
    if got == (1, math.prod(wanted)):
        return f"{said} Put a semicolon between the rows, as in `{example}`."
    return f"{said} Type it like `{example}`."


def wrong_entries(fine: list[bool], shape: Shape, interval: bool) -> str:
    wrong = [i for i, good in enumerate(fine) if not good]
    if len(fine) == 1 or len(wrong) == len(fine):
        return ""
    if interval:
        return f"Check the {('lower', 'upper')[wrong[0]]} end; the other is right."
    if len(wrong) > _MOST_LISTED:
        return f"Check the {len(wrong)} boxed entries; the rest are right."
    if 1 in shape:
        places = [f"entry {i + 1}" for i in wrong]
    else:
        places = [f"row {i // shape[1] + 1}, column {i % shape[1] + 1}" for i in wrong]
    listed = joined(places, "; ")
    return f"Check {listed}. The rest {'is' if len(fine) - len(wrong) == 1 else 'are'} right."


def in_full(value: Value, interval: bool) -> str:
    """In a form that can be compared with a rounded answer."""
    if interval:
        return f"${tex(value[0])}$ to ${tex(value[1])}$"
    if not value.is_Matrix and "frac" in tex(value):
        return rf"${tex(value)} \approx {float(value):.6g}$"
    return f"${tex(value)}$"


def pattern(typed: Entries, route: Route, shape: Shape) -> str:
    """What can be seen of a wrong answer that no known mistake explains."""
    true, name = route.result, route.name
    table = np.array(typed).reshape(shape)
    is_spread = name in ("S", "E", "s2", "h0") or name.endswith(("_cov", "_var"))
    is_squared = name.endswith(("radius2", "distance2"))
    if route.is_interval and (said := _interval_pattern(typed, true)):
        return said
    if agree(typed, true, figures=2):
        return "This has too few digits. Give at least three significant figures, or a fraction."
    for step in route.steps[:-1]:
        earlier = entries(route.values[step.name])
        if len(earlier) == len(typed) and typed != [1] and agree(typed, earlier):
            return f"That is ${symbol(step.name)}$, which is only a step on the way."
    if agree(typed, true, figures=1):
        return (
            "If you rounded, this has too few digits: give at least three significant figures. "
            "If not, check each step again."
        )
    if is_squared and abs(typed[0] ** 2 - true[0]) < true[0] / 100:
        return "That is the square root of what was asked for."
    if cut_off(typed, true):
        return "The last digit was cut off. Round it instead, or give a fraction."
    if agree([abs(t) for t in typed], [abs(v) for v in true]):
        return "Only a sign is wrong."
    if len(true) > 1 and agree(sorted(typed), sorted(true)):
        return "These are the right numbers in the wrong order."
    if is_spread and min(table.diagonal()) < 0:
        return "This cannot be negative." if table.size == 1 else "A variance cannot be negative."
    if is_spread and len(table) == len(table.T) and (table != table.T).any():
        return "A covariance matrix is symmetric, and this is not."
    if all(abs(t - v) <= abs(v) / 100 for t, v in zip(typed, true, strict=True)):
        return "This is close. Check the arithmetic, and round only at the end."
    if len(true) > 2 and true[0] and (ratio := typed[0] / true[0]):
        scaled = zip(typed, (ratio * v for v in true), strict=True)
        if all(abs(t - v) <= abs(v) * Fraction(1, 100) for t, v in scaled):
            return "Every entry is out by the same factor. Check the multiplier."
    return ""


def _interval_pattern(typed: Entries, true: Entries) -> str:
    """Where just one of the centre and the half-width is wrong, by more than rounding."""
    if typed[0] > typed[1] or agree(typed, true, figures=2):
        return ""
    (low, high), rounding = (t - v for t, v in zip(typed, true, strict=True)), place(true[1])
    allowed = rounding + (true[1] - true[0]) / 100
    centred, wide_enough = abs(high + low) <= allowed, abs(high - low) <= allowed
    if centred and not wide_enough:
        return (
            f"The centre is right, but the interval is too {'wide' if high > low else 'narrow'}. "
            "Check the quantile (its level and degrees of freedom) and the standard error."
        )
    return "The width is right. Check the centre." if wide_enough and not centred else ""
