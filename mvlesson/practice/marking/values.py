"""The verdict on a value: which way it fits best, and what that means."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from mvlesson.exact import Value
from mvlesson.mistakes import MISTAKES
from mvlesson.practice.marking import feedback
from mvlesson.practice.marking.answer import Answer
from mvlesson.practice.marking.rule import Target
from mvlesson.practice.marking.ways import Slip, Way
from mvlesson.practice.problem import Marked, Problem, Verdict

_AS_NEAR = Fraction(1, 200)  # of the scale: two mistakes this close are both offered


@dataclass(frozen=True)
class Judged:
    """A verdict, and what later parts may follow from."""

    marked: Marked
    value: Value | None = None  # the answer, if it is a possible value other than the true one
    slips: tuple[Slip, ...] = ()  # that gave it
    charged: frozenset[str] = field(default_factory=frozenset)  # the mistakes that it may be


def right_way(problem: Problem, name: str, *also: str) -> Way:
    return Way(problem.working.to(name, *also), name, slack=problem.slack)


def judge(problem: Problem, name: str, answer: Answer, before: Mapping[str, Judged]) -> Judged:
    """For an answer that is not just the right value rounded."""
    typed, right = answer.typed, right_way(problem, name, *before)
    rights = [right, *filter(None, map(right.given, problem.variants))]
    honest, slipped = _ways(rights, before)

    def distance(way: Way) -> Fraction:
        return way.distance(typed, right.scales)

    def earns(way: Way) -> bool:
        """Within 2%, no mistake takes the marks. A harmless slip does not widen the tolerance."""
        nearest = not slipped or distance(way) <= distance(slipped[0])
        if way.slips and way.mistake not in _charged(before):
            return nearest and distance(way) <= 2 * _AS_NEAR
        return nearest or way.is_near(typed.entries)

    slipped = sorted((way for way in slipped if way.fits(typed)), key=distance)
    earning = [way for way in honest if way.fits(typed) and earns(way)]
    if not earning:
        nearest = [way for way in slipped if distance(way) <= distance(slipped[0]) + _AS_NEAR]
        return _incorrect(problem, right, answer, nearest, before)

    def at_fault(way: Way) -> bool:
        wrong = any(before[own].marked.verdict != Verdict.CORRECT for own in way.own)
        return wrong or any(slip.mistake in _charged(before) for slip in way.slips)

    best = min(earning, key=lambda way: (distance(way), len(way.own), len(way.slips)))
    unaided = [way for way in earning if not way.own and not at_fault(way)]
    if unaided and not at_fault(best):
        hidden = [way.mistake for way in unaided if best.slips and way.slips and not distance(way)]
        by_givens = not Target(right.working, name).fits(typed) and not unaided[0].slips
        remark = feedback.tolerated(list(dict.fromkeys(hidden))[:2], by_givens)
        return Judged(correct(problem, name, answer, remark))
    mistakes = [before[own].marked.mistake for own in best.own]
    mistakes += [slip.mistake for slip in best.slips if slip.mistake in MISTAKES]
    again = any(slip.mistake in _charged(before) for slip in best.slips)
    said = feedback.carried(best.own, not at_fault(best), again)
    marked = Marked(Verdict.CARRIED, said, next(filter(None, mistakes), None), answer.shown())
    return Judged(marked, slips=best.slips)


def correct(problem: Problem, name: str, answer: Answer, remark: str = "") -> Marked:
    remarks = [remark, feedback.in_full(problem.working[name], answer, problem.part(name))]
    if answer.turned and not problem.is_interval(name):
        wrote, usual = ("column", "row") if answer.wanted.shape[0] == 1 else ("row", "column")
        remarks.append(f"You wrote a {wrote}; in this course it is a {usual}.")
    return Marked(Verdict.CORRECT, " ".join(filter(None, remarks)), read_as=answer.shown())


def _charged(before: Mapping[str, Judged]) -> set[str]:
    return {mistake for judged in before.values() for mistake in judged.charged}


def _ways(rights: list[Way], before: Mapping[str, Judged]) -> tuple[list[Way], list[Way]]:
    """Those that earn the marks, and those with a slip that is new and that matters."""
    own = {name: judged.value for name, judged in before.items() if judged.value is not None}
    wrong = [name for name in own if before[name].marked.verdict != Verdict.CORRECT]
    slips = dict.fromkeys(slip for judged in before.values() for slip in judged.slips)
    right, charged = rights[0], _charged(before)
    in_full = right.slipped([slip for slip in slips if slip.name in right.uses])
    honest, bases = list(rights), [right]
    for start in [right, *([in_full] if in_full and in_full.slips else [])]:
        ways = [way for way in start.following(own, wrong) if way.own]
        honest += [start] * (start is not right) + ways
        bases += [start] * (start is not right) + ways[:1]
    slipped: list[Way] = []
    for base in bases:
        for way in base.with_a_slip():
            if way.entries != base.entries:
                free = way.mistake in charged or base.hides(way.entries)
                (honest if free else slipped).append(way)
    return honest, slipped


def _incorrect(
    problem: Problem, right: Way, answer: Answer, nearest: list[Way], before: Mapping[str, Judged]
) -> Judged:
    """`nearest` are the slips that fit about equally well, and the likeliest gives the id."""
    order = [*MISTAKES, *feedback.SHORTCUTS]
    sound = right.working.behind(*(n for n, judged in before.items() if judged.marked.earns_marks))
    nearest = sorted(nearest, key=lambda w: (w.slips[-1].name in sound, order.index(w.mistake)))
    causes: dict[str, Way] = {}
    for way in nearest:
        mistake = way.mistake
        again = any(way.entries == other.entries for other in causes.values())
        if mistake != "miscounted" or not again:  # which may be a named mistake's other name
            causes.setdefault(mistake, way)
    shape = problem.shape(right.name)
    fine = right.rounded(answer.typed)
    certain = any(all(way.rounded(answer.typed)) for way in causes.values())
    said = feedback.joined(
        feedback.causes(list(causes), or_rounding=bool(causes) and right.fits(answer.typed))
        or feedback.pattern(answer.typed.entries, right, shape),
        "" if certain else feedback.early_rounding(answer.typed, right),
        feedback.wrong_entries(fine, shape, problem.is_interval(right.name)),
    )
    said = said or "No common mistake gives this. Check each step again."
    marked = Marked(Verdict.INCORRECT, said, read_as=answer.shown(fine))
    if not causes:
        return Judged(marked)
    first = next(iter(causes))
    marked = replace(marked, mistake=first if first in MISTAKES else None)
    return Judged(marked, slips=causes[first].slips, charged=frozenset(causes))
