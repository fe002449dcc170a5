"""Checks an x̄ that was found from SE(intercept), and says what that assumed.

x̄² is a difference of two rounded numbers, so near 0 their last digits decide it.
"""

import sympy as sp

from mvlesson.exact import Step, Value, Working, rational, work
from mvlesson.exact.terms import s
from mvlesson.exact.textbook import XBAR_SQUARED, from_intercept_se, with_known_noise
from mvlesson.exact.values import root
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
    It then tells only the sign of x̄, and not even that if it could be 0.
    """
    if not givens.values.keys() >= {"intercept_se", "ybar"} or "xbar" in givens.values:
        return resorts
    by_ybar = work((*steps, *resorts), givens.values)
    if not any(step.name == "xbar" and step in resorts for step in by_ybar.steps):
        return resorts
    slack = {name: givens.slack(name) for name in givens.in_use}
    [looseness] = reach(by_ybar, "xbar", slack)
    is_sign_known = not is_from_intercept_se(by_ybar) and abs(by_ybar["xbar"]) > looseness
    is_negative = by_ybar["xbar"] < 0 if is_sign_known else "negative_xbar" in givens.values
    route = from_intercept_se(bool(is_negative))[:1]
    if is_known(givens.values):
        route = with_known_noise(route)
    by_se = work((*steps, *route, *resorts), givens.values)
    if not is_from_intercept_se(by_se) or reach(by_se, "xbar", slack)[0] >= looseness:
        return resorts
    givens.is_sign_from_ybar = bool(is_sign_known)
    return (*route, *resorts)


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
            room += abs(formula.value(moved.values) - square)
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
