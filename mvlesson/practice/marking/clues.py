"""What can be seen in a wrong answer that no known mistake explains. Each clue is Markdown."""

from dataclasses import replace
from fractions import Fraction

from mvlesson.exact.elimination import is_covariance
from mvlesson.exact.notation import symbol
from mvlesson.exact.values import nonnegative, positive
from mvlesson.practice.marking.by_hand import two_decimals
from mvlesson.practice.marking.nearness import could_come_from
from mvlesson.practice.marking.result import Typed
from mvlesson.practice.marking.rounding import ZERO, Entries, agree, cut_off, entries, place
from mvlesson.practice.marking.rule import Target
from mvlesson.reading.tables import Table

_INVERSES = ("XtX_inv", "cov_B", "S_inv", "Sigma_inv")
_SQUARED = ("R2", "radius2", "mean_distance2", "prediction_distance2", "average_distance2")
_CLOSE = Fraction(1, 100)
_FOURTH_DECIMAL = Fraction(1, 10**4)


def pattern(answer: Typed, target: Target, shape: tuple[int, ...]) -> str:
    """The first pattern that the answer shows, or "" if it shows none."""
    typed, true, step = answer.entries, target.entries, target.step
    if target.is_count:
        return ""
    if step.is_interval and shape == (1, 2) and typed[0] > typed[1]:
        return _upper_end_first(answer, target)
    if step.is_interval and shape == (1, 2) and (said := _centre_or_width(answer, target)):
        return said
    if step.is_interval and typed[0] == typed[1] and agree(typed, true):
        return "Both ends round to the same number. Give more figures."
    if step.least and min(typed) >= 0 and not target.is_possible(answer):
        return "This is impossible: with an intercept, $h_0$ is never below $1/n$."
    if step.kind == "R2" and agree([entry / 100 for entry in typed], true, figures=2):
        return "$R^2$ is between 0 and 1. If you mean a percentage, type % after it."
    if agree(typed, true, figures=2):
        return "This has too few digits. Give at least three significant figures, or a fraction."
    if name := _step_on_the_way(typed, target):
        return f"That is ${symbol(name)}$, which is only a step on the way."
    if agree(typed, true, figures=1):
        return (
            "If you rounded, this has too few digits: give at least three significant figures. "
            "If not, check each step again."
        )
    if step.kind in _SQUARED and abs(typed[0] ** 2 - true[0]) < _CLOSE * true[0]:
        return "That is the square root of what was asked for."
    if cut_off(typed, true):
        return "The last digit was cut off. Round it instead, or give a fraction."
    if agree(list(map(abs, typed)), list(map(abs, true))):
        return "Only a sign is wrong."
    if len(true) > 1 and step.kind != "x0" and agree(sorted(typed), sorted(true)):
        return "These are the right numbers in the wrong order."
    if step.possible in (is_covariance, nonnegative, positive) and (
        said := _no_variance(typed, shape)
    ):
        return said
    rows = zip(typed, true, target.scales, strict=True)
    if all(abs(entry - right) <= _CLOSE * scale for entry, right, scale in rows):
        return "This is close. Check the arithmetic, and round only at the end."
    if _is_a_multiple(typed, true):
        return "Every entry is out by the same factor. Check the multiplier."
    return ""


def _upper_end_first(answer: Typed, target: Target) -> str:
    """The rule for an interval's order, and whether that is all that is wrong."""
    rule = "An interval starts with its lower end"
    if target.fits(replace(answer, entries=answer.entries[::-1])):
        return f"These are the right ends in the wrong order. {rule}."
    return f"{rule}, and this starts with its upper end. Check the numbers too."


def _centre_or_width(typed: Typed, target: Target) -> str:
    """What to check, if just one of an interval's centre and half-width is wrong."""
    low, high = typed.entries
    if low >= high or agree(typed.entries, target.entries, figures=2):
        return ""
    is_centred = target.is_within_allowance(typed, 0) or bool(target.listed_matches(typed, 0))
    has_right_width = target.is_within_allowance(typed, 1)
    if is_centred and not has_right_width:
        how = "wide" if high - low > 2 * target.scales[0] else "narrow"
        return (
            f"The centre is right, but the interval is too {how}. "
            "Check the quantile (its level and degrees of freedom) and the standard error."
        )
    if has_right_width and not is_centred:
        return "The width is right. Check the centre."
    return ""


def _step_on_the_way(typed: Entries, target: Target) -> str:
    """The name of an earlier step whose value this is, or "". A lone 1 is more likely a guess."""
    if typed == [1]:
        return ""
    for step in target.working.to(target.name).steps[:-1]:
        earlier = entries(target.working[step.name])
        if len(earlier) == len(typed) and agree(typed, earlier):
            return step.name
    return ""


def _no_variance(typed: Entries, shape: tuple[int, ...]) -> str:
    """Why this cannot be a variance or a covariance matrix, if that can be seen at a glance."""
    rows, columns = shape
    diagonal = typed[:: columns + 1]
    if min(diagonal) < 0:
        return "This cannot be negative." if len(typed) == 1 else "A variance cannot be negative."
    table = Table.filled(typed, columns)
    if rows == columns and table != table.T:
        return "A covariance matrix is symmetric, and this is not."
    return ""


def _is_a_multiple(typed: Entries, true: Entries) -> bool:
    """Whether three or more entries are all out by about the same factor as the first is."""
    if len(true) < 3 or true[0] == 0 or typed[0] == 0:
        return False
    scaled = [typed[0] / true[0] * entry for entry in true]
    return all(abs(a - b) <= _CLOSE * abs(b) for a, b in zip(typed, scaled, strict=True))


def early_rounding(typed: Typed, target: Target) -> str:
    """Which rounding on the way could have moved the answer this far, or "" if none could."""
    working = target.working
    inputs = working.behind(target.name) - {target.name}
    for name in _INVERSES:
        if name in inputs and could_come_from(
            target, typed, {name: _as_printed(entries(working[name]))}
        ):
            return (
                f"A rounded inverse may be why: rounding ${symbol(name)}$ can move the answer this "
                "far, in your working or in a book's. Keep it in fractions, or to more figures."
            )
    if could_come_from(target, typed, two_decimals(working, target.name)):
        return "If you kept only two decimals along the way, that may be why."
    if could_come_from(target, typed, target.slack):
        return (
            "This is too far from what these givens lead to. If they were rounded, a book that "
            "worked from its full data could still have this answer."
        )
    return ""


def _as_printed(inverse: Entries) -> Entries:
    """How far each entry may be out, where a book prints it to three figures or four decimals."""
    errors = []
    for entry in inverse:
        unit = max(place(entry), _FOURTH_DECIMAL)
        errors.append(ZERO if entry % unit == 0 else unit / 2)
    return errors
