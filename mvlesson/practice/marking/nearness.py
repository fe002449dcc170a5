"""How well an answer fits a result, so that the best of several explanations can be chosen.

`rule` says only whether an answer is accepted. Often several results would accept it: the right
one, one with a slip, and one from the student's own earlier answers.
"""

from fractions import Fraction

from mvlesson.exact.notation import named_for
from mvlesson.practice.marking.by_hand import Errors
from mvlesson.practice.marking.result import NEAR, Typed
from mvlesson.practice.marking.rounding import ZERO, Entries, entries
from mvlesson.practice.marking.rule import Target


def distance(target: Target, typed: Typed, scales: Entries) -> Fraction:
    """The largest of the entries' misses, each as a share of its scale.

    A miss is what is left beyond the answer's own rounding, and beyond what rounded coefficients
    explain. Give the right result's scales, so that different targets can be compared.
    """
    misses = target.misses(typed)
    for row, places in enumerate(target.rows_by_outcome):
        is_near = all(misses[i] <= NEAR * target.scales[i] for i in places)
        if is_near or not target.listed_matches(typed, row):
            continue
        # The short list explains the centre, so only an interval's half-width can still miss.
        left = ZERO
        if target.step.is_interval:
            _, half_width = places
            gap = target.gaps(typed.entries)[half_width]
            left = max(gap - target.measure_rounding(typed, half_width), ZERO)
        for i in places:
            misses[i] = left
    in_place_of_zero = max(scales) or 1
    pairs = zip(misses, scales, strict=True)
    return max(miss / (scale or in_place_of_zero) for miss, scale in pairs)


def can_tell_apart(target: Target, other: Entries, typed: Typed) -> bool:
    """Whether the answer has enough digits to show that it is `other`, and not the target."""
    for i, (entry, true) in enumerate(zip(other, target.entries, strict=True)):
        if abs(entry - true) > target.own_rounding(typed, i):
            return True
    return False


def is_rounded_too_far(target: Target, typed: Typed) -> bool:
    """Whether rounded coefficients give it, but have moved it out of the interval for the mean."""
    fine = target.accepted(typed)
    rows = enumerate(target.rows_by_outcome)
    wrong = [row for row, places in rows if not all(fine[i] for i in places)]
    return bool(wrong) and all(target.is_listed(typed, row, anywhere=True) for row in wrong)


def could_come_from(target: Target, typed: Typed, errors: Errors) -> bool:
    """Whether such errors in earlier values could give the answer, with no ceiling of 5%."""
    gaps, moved = target.gaps(typed.entries), target.moved_by(errors)
    return all(gap <= moved[i] + target.measure_rounding(typed, i) for i, gap in enumerate(gaps))


def givens_could_give(target: Target, other: Entries) -> bool:
    """Whether the givens' last digits could move the target to `other`, with no ceiling of 5%."""
    pairs = zip(target.gaps(other), target.moved_by_givens, strict=True)
    return all(gap <= moved for gap, moved in pairs)


def is_centred_alike(target: Target, other: Target) -> bool:
    """Whether the other's fitted value lies inside the target's interval for the mean.

    It is true wherever there is no fitted value or no interval to compare.
    """
    name = named_for(target.step.case, "fitted")
    if not (target.rests_on_fitted and target.margins and name in other.working.values):
        return True
    gaps = entries(other.working[name] - target.working[name])
    return all(abs(gap) <= margin for gap, margin in zip(gaps, target.margins, strict=True))
