"""Checks an x̄ that was found from SE(intercept), and says what that assumed.

x̄² is a difference of two rounded numbers, so near 0 their last digits decide it.
"""

import sympy as sp

from mvlesson.exact import Step, Value, Working, rational, work
from mvlesson.exact.terms import s
from mvlesson.exact.textbook import XBAR_SQUARED, from_intercept_se, with_known_noise
from mvlesson.exact.values import is_finite, root
from mvlesson.practice.marking.by_hand import nudged, reach
from mvlesson.practice.solver.boxes import Refusal
from mvlesson.practice.solver.calculation import is_known
from mvlesson.practice.solver.givens import Givens
from mvlesson.practice.solver.reconciling import Others


def is_from_intercept_se(working: Working) -> bool:
    return "xbar" in working.values and "intercept_se" in working.behind("xbar")


def tighter_route_first(
    steps: tuple[Step, ...], resorts: tuple[Step, ...], givens: Givens
) -> tuple[Step, ...]:
    """The last resorts, led by the route to x̄ from SE(intercept) if it is surer than that from ȳ.

    With a small slope, the last digits of ȳ and the intercept can decide (ȳ − intercept)/slope.
    It then tells only the sign of x̄, and not even that if both signs are within its rounding.
    """
    if not givens.values.keys() >= {"intercept_se", "ybar"} or "xbar" in givens.values:
        return resorts
    by_ybar = work((*steps, *resorts), givens.values)
    is_a_resort = any(step.name == "xbar" and step in resorts for step in by_ybar.steps)
    if not is_a_resort or is_from_intercept_se(by_ybar):
        return resorts
    slack = {name: givens.slack(name) for name in givens.in_use}
    [looseness] = reach(by_ybar, "xbar", slack)
    # The route from ȳ goes last, as it would be ready before a last resort had found s².
    rest = sorted(resorts, key=lambda step: step.name == "xbar")
    by_se = work((*steps, _route_to_xbar(givens, False), *rest), givens.values)
    if not is_from_intercept_se(by_se):
        return resorts
    [looseness_by_se] = reach(by_se, "xbar", slack)
    if looseness_by_se >= looseness:
        return resorts

    gap_to_other_sign = abs(by_ybar["xbar"]) + by_se["xbar"]
    givens.is_sign_from_ybar = bool(gap_to_other_sign > looseness + looseness_by_se)
    if givens.is_sign_from_ybar:
        is_negative = bool(by_ybar["xbar"] < 0)
    else:
        is_negative = "negative_xbar" in givens.values
    return (_route_to_xbar(givens, is_negative), *rest)


def _route_to_xbar(givens: Givens, is_negative: bool) -> Step:
    routes = from_intercept_se(is_negative)
    if is_known(givens.values):
        routes = with_known_noise(routes)
    return routes[0]


def check_xbar(givens: Givens, working: Working) -> Others:
    """Returns x̄ = 0 as another right value, if rounding cannot tell x̄ from that."""
    is_negative = "negative_xbar" in givens.values
    if not is_from_intercept_se(working):
        if is_negative:
            givens.note("x̄ does not come from SE(intercept) here, so “Negative x̄” is not used.")
        return {}

    square, room = _square_and_its_rounding(givens, working)
    if square < -room:
        sources = working.behind("xbar") & givens.in_use
        noise = "σ" if is_known(givens.values) else "s"
        raise Refusal(
            f"SE(intercept) is never below {noise}/√n, and here it is, by more than rounding. "
            f"Check {givens.named(*sources)}.",
            *sorted(sources),
        )
    if square <= 0:
        givens.note("To within rounding, SE(intercept) is as small as it can be, so x̄ is 0.")
    elif givens.is_sign_from_ybar:
        givens.note("SE(intercept) gives the size of x̄, and ȳ gives its sign.")
    else:
        sign = "negative" if is_negative else "positive"
        said = f"SE(intercept) gives the size of x̄ but not its sign, so x̄ is taken to be {sign}."
        givens.note(said, "negative_xbar")
    _note_if_loose(givens, working, square, room)
    if 0 < square <= room:
        return {"xbar": [sp.S.Zero]}
    return {}


def _square_and_its_rounding(givens: Givens, working: Working) -> tuple[Value, Value]:
    """x̄² as the givens have it, and how far their last digits together could move that."""
    formula = XBAR_SQUARED.where(s2=s.sigma2) if is_known(givens.values) else XBAR_SQUARED
    square = formula.value(working.values)
    slack = {name: givens.slack(name) for name in working.behind("xbar") & givens.in_use}
    room = abs(square) / 10**9
    for moved in nudged(working.to("xbar"), slack):
        if moved.values.keys() >= set(formula.names):
            move = formula.value(moved.values) - square
            # R² = 0.999 may stand for 1, where s is 0. Then nothing is sure of x̄².
            room += abs(move) if is_finite(move) else abs(square)
    return square, room


def _note_if_loose(givens: Givens, working: Working, square: Value, room: Value) -> None:
    """Warns if x̄ could be so far out that h₀ would change by more than the marking allows."""
    furthest = root(square + room)
    if working["xbar"] < 0 or (working["xbar"] == 0 and "negative_xbar" in givens.values):
        furthest = -furthest
    moved = working.given({"xbar": furthest})
    for step in working.steps:
        if step.kind == "h0":
            h0 = working[step.name]
            if abs(moved[step.name] - h0) > rational(0.05) * h0:
                givens.note(
                    "The last digits of the givens leave x̄ loose enough to change h₀ by over 5%. "
                    "If the question gives x̄ itself, enter that.",
                    "xbar",
                )
