"""Warns of a result that the last digits of the givens decide.

That happens where it is a small difference of large terms, as Σx² − nx̄² is far from the origin.
"""

from mvlesson.exact import Working
from mvlesson.practice.marking.by_hand import reach
from mvlesson.practice.marking.rounding import entries
from mvlesson.practice.solver.centre import is_from_intercept_se
from mvlesson.practice.solver.givens import SINGLE, Givens
from mvlesson.practice.solver.impossible import INVERSES

_WATCHED = {"h0": "h₀", "s2": "s²", "fitted": "the fitted value"}


def note_fragile_results(givens: Givens, working: Working) -> None:
    """Names the givens whose rounding could move h₀, s² or the fitted value by over a quarter."""
    for kind, words in _WATCHED.items():
        if kind == "h0" and is_from_intercept_se(working):  # centre.py has a stricter warning.
            continue
        results = [step.name for step in working.steps if step.kind == kind]
        deciding = set()
        for result in results:
            deciding |= _deciding(givens, working, result)
        if deciding:
            verb = "was rounded, its" if len(deciding) == 1 else "were rounded, their"
            givens.note(
                f"If {givens.named(*deciding)} {verb} last digits could change {words} by over a "
                "quarter. An answer worked from the full data may then differ from ours."
            )


def _deciding(givens: Givens, working: Working, result: str) -> set[str]:
    """If all the givens together could move this result by a quarter, those that matter most."""
    moves = {}
    for name in working.behind(result) & givens.in_use:
        # To move each entry of any other matrix would mean inverting it many times.
        if name in INVERSES or givens.boxes[name].sort in SINGLE:
            moves[name] = reach(working, result, {name: givens.slack(name, cut=name in INVERSES)})
    found = set()
    for i, entry in enumerate(entries(working[result])):
        total = sum(move[i] for move in moves.values())
        if total > abs(entry) / 4:
            found |= {name for name, move in moves.items() if move[i] > total / 10}
    return found
