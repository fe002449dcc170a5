"""The verdict on a value: which way to the result it fits best, and what that means.

An *honest* way earns the marks. It is the right way; or it goes on rightly from the student's own
earlier answers; or its slip has been charged already, or is too small to matter. A *slipped* way
has a new slip that matters.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from mvlesson.exact import Value
from mvlesson.mistakes import MISTAKES
from mvlesson.practice.marking import clues, feedback, nearness
from mvlesson.practice.marking.answer import Answer
from mvlesson.practice.marking.rounding import agree
from mvlesson.practice.marking.rule import Target
from mvlesson.practice.marking.ways import Own, Slip, Way
from mvlesson.practice.problem import Marked, Problem, Verdict

# Both are distances, so they are shares of the scale.
_AS_NEAR = Fraction(1, 200)  # Two mistakes that fit this nearly alike are both offered.
_FROM_A_HARMLESS_SLIP = Fraction(1, 100)  # An answer may be this far from such a slip's value.
_MOST_MENTIONED = 2  # harmless slips, in the remark on a correct answer


@dataclass(frozen=True)
class Judged:
    """A verdict, and what later parts may follow from."""

    marked: Marked
    value: Value | None = None  # the answer, if it is not the true value and may be carried on
    slips: tuple[Slip, ...] = ()  # the slips that most likely gave it
    charged: frozenset[str] = field(default_factory=frozenset)  # the ids of the mistakes named
    is_certain: bool = False  # One of those gives just this answer, and not merely one near it.

    @property
    def is_wrong(self) -> bool:
        return self.marked.verdict != Verdict.CORRECT


def right_way(problem: Problem, name: str, *also: str) -> Way:
    """The right way to a result. Its working keeps the steps that lead to `also` as well."""
    working = problem.working
    return Way(working.to(name, *also), working.step(name), slack=problem.slack)


def judge(problem: Problem, name: str, answer: Answer, before: Mapping[str, Judged]) -> Judged:
    """The verdict on an answer that is not just the right value rounded.

    `before` has the verdicts on the student's earlier values, by name.
    """
    return _Judge(problem, name, answer, before).verdict()


def correct(problem: Problem, name: str, answer: Answer, remark: str = "") -> Marked:
    """A correct verdict, with the remark and then the value in full."""
    remarks = [remark, feedback.in_full(problem.working[name], answer, problem.part(name))]
    if answer.turned and not problem.is_interval(name):
        if answer.wanted.shape[0] == 1:
            remarks.append("You wrote a column; in this course it is a row.")
        else:
            remarks.append("You wrote a row; in this course it is a column.")
    return Marked(Verdict.CORRECT, " ".join(filter(None, remarks)), read_as=answer.shown())


class _Judge:
    """Compares one answer with every way to its result."""

    def __init__(
        self, problem: Problem, name: str, answer: Answer, before: Mapping[str, Judged]
    ) -> None:
        self.problem, self.answer, self.typed, self.before = problem, answer, answer.typed, before
        self.right = right_way(problem, name, *before)
        self.charged = {mistake for judged in before.values() for mistake in judged.charged}
        self._distances: dict[Way, Fraction] = {}

    def verdict(self) -> Judged:
        honest, slipped = self._ways()
        slipped = sorted((way for way in slipped if way.fits(self.typed)), key=self._distance)
        earning = [way for way in honest if way.fits(self.typed) and self._earns(way, slipped)]
        if not earning:
            return self._incorrect(slipped)
        # Of ways that fit equally well, the simplest is the likeliest.
        best = min(earning, key=lambda way: (self._distance(way), len(way.own), len(way.slips)))
        unaided = [way for way in earning if not way.own and not self._is_at_fault(way)]
        if unaided and not self._is_at_fault(best):
            return self._correct(best, unaided)
        return self._carried(best)

    def _distance(self, way: Way) -> Fraction:
        if way not in self._distances:
            self._distances[way] = nearness.distance(way, self.typed, self.right.scales)
        return self._distances[way]

    # The ways

    def _ways(self) -> tuple[list[Way], list[Way]]:
        """The honest ways and the slipped ones."""
        own = {
            name: Own(self.problem.working.step(name), judged.value, judged.is_wrong)
            for name, judged in self.before.items()
            if judged.value is not None
        }
        honest: list[Way] = []
        bases: list[Way] = []  # the ways in which a new slip is looked for
        for start in self._starts():
            honest.append(start)
            bases.append(start)
            if start is self.right:
                honest += self._variants()
            following = [way for way in start.following(own) if way.own]
            honest += following
            if following:
                bases.append(following[0])  # It uses the most of their earlier answers.
        slipped = []
        for base in bases:
            for way in base.with_a_slip():
                if way.entries == base.entries:
                    continue
                if way.mistake in self.charged or base.is_near(way.entries):
                    honest.append(way)
                else:
                    slipped.append(way)
        return honest, slipped

    def _starts(self) -> list[Way]:
        """The right way, and the way with the student's earlier slips but no rounding."""
        earlier = dict.fromkeys(slip for judged in self.before.values() for slip in judged.slips)
        relevant = [slip for slip in earlier if slip.name in self.right.uses]
        if relevant and (with_earlier_slips := self.right.slipped(relevant)):
            return [self.right, with_earlier_slips]
        return [self.right]

    def _variants(self) -> list[Way]:
        """The right way from each of the other values that a book's rounded givens allow."""
        ways = [self.right.given(values) for values in self.problem.variants]
        return [way for way in ways if way and nearness.is_centred_alike(self.right, way)]

    # Whether the answer earns the marks

    def _earns(self, way: Way, slipped: list[Way]) -> bool:
        """Whether an honest way that accepts the answer keeps it from the slips that do too.

        It does if no slip explains the answer better. Within 2%, it does in any case.
        """
        if self._is_at_fault(way) and set(self.typed.entries) <= {0, 1}:
            # Zeros and ones take no work, so a wrong working must give just those.
            return way.rounds_to(self.typed)
        rivals = [slip for slip in slipped if self._distance(slip) < self._distance(way)]
        is_best = all(self._may_be_the_givens(rival) for rival in rivals)
        if way.slips and way.mistake not in self.charged:
            # A harmless slip costs nothing, but it must not add its own 2% to the tolerance.
            furthest = _FROM_A_HARMLESS_SLIP if self.right.has_tolerance else 0
            return is_best and self._distance(way) <= furthest
        return is_best or way.is_near(self.typed.entries)

    def _may_be_the_givens(self, slip: Way) -> bool:
        """Whether the givens' last digits explain the answer as well as this slip does."""
        if slip.rounds_to(self.typed):
            return nearness.givens_could_give(self.right, slip.entries)
        return nearness.could_come_from(self.right, self.typed, self.problem.slack)

    def _repeats_a_slip(self, way: Way) -> bool:
        return any(slip.mistake in self.charged for slip in way.slips)

    def _is_at_fault(self, way: Way) -> bool:
        """Whether it rests on something that was wrong, and not merely rounded."""
        return self._repeats_a_slip(way) or any(self.before[name].is_wrong for name in way.own)

    # The three verdicts

    def _correct(self, best: Way, unaided: list[Way]) -> Judged:
        """`unaided` are the ways that earn the marks with no help from an earlier answer."""
        harmless: list[str] = []
        if best.slips:
            exactly = [way for way in unaided if way.slips and self._distance(way) == 0]
            harmless = list(dict.fromkeys(way.mistake for way in exactly))
        mistakes = [self.problem.mistake(id) for id in harmless[:_MOST_MENTIONED]]
        with_exact_givens = Target(self.right.working, self.right.step)
        by_givens = not unaided[0].slips and not with_exact_givens.fits(self.typed)
        remark = feedback.tolerated(mistakes, by_givens)
        return Judged(correct(self.problem, self.right.name, self.answer, remark))

    def _carried(self, best: Way) -> Judged:
        """It keeps the id of the first mistake that it rests on."""
        mistakes = [self.before[name].marked.mistake for name in best.own]
        mistakes += [slip.mistake for slip in best.slips]
        first = next((mistake for mistake in mistakes if mistake), None)
        said = feedback.carried(
            best.own, only_rounded=not self._is_at_fault(best), slipped=self._repeats_a_slip(best)
        )
        return Judged(Marked(Verdict.CARRIED, said, first, self.answer.shown()), slips=best.slips)

    def _incorrect(self, slipped: list[Way]) -> Judged:
        """`slipped` are the slipped ways that accept the answer, from the nearest."""
        problem, right, typed = self.problem, self.right, self.typed
        causes = self._causes(slipped)
        is_certain = any(way.rounds_to(typed) for way in causes.values())
        if not is_certain and nearness.is_rounded_too_far(right, typed):
            said = feedback.ROUNDED_TOO_FAR
            return Judged(Marked(Verdict.INCORRECT, said, read_as=self.answer.shown()))

        fine, shape = right.accepted(typed), problem.shape(right.name)
        if causes:
            mistakes = [problem.mistake(id) for id in causes]
            paragraphs = [feedback.causes(mistakes, problem.lessons, or_rounding=right.fits(typed))]
        else:
            paragraphs = [clues.pattern(typed, right, shape)]
        if not is_certain:
            paragraphs.append(clues.early_rounding(typed, right))
        paragraphs.append(feedback.wrong_entries(fine, shape, problem.is_interval(right.name)))
        said = (
            feedback.joined(*paragraphs) or "No common mistake gives this. Check each step again."
        )

        likeliest = next(iter(causes), None)
        wrong = tuple(i for i, is_fine in enumerate(fine) if not is_fine)
        marked = Marked(Verdict.INCORRECT, said, likeliest, self.answer.shown(fine), wrong=wrong)
        slips = causes[likeliest].slips if likeliest else ()
        return Judged(marked, slips=slips, charged=frozenset(causes), is_certain=is_certain)

    def _causes(self, slipped: list[Way]) -> dict[str, Way]:
        """The mistakes to name, from the likeliest: each one's id, and the way that has it."""
        right, typed = self.right, self.typed
        is_right_to_two_figures = agree(typed.entries, right.entries, figures=2)
        causes: dict[str, Way] = {}
        for way in self._likeliest_first(self._nearest(slipped)):
            # An answer with too few digits is blamed only on a slip that rounds to just that.
            is_in_doubt = is_right_to_two_figures or not nearness.can_tell_apart(
                right, way.entries, typed
            )
            if is_in_doubt and not way.rounds_to(typed):
                continue
            is_explained = any(way.entries == other.entries for other in causes.values())
            if is_explained and self.problem.mistake(way.mistake).is_general:
                continue
            causes.setdefault(way.mistake, way)
        return causes

    def _nearest(self, slipped: list[Way]) -> list[Way]:
        """Of the slips that fit better than the right value, the best and any about as good."""
        nearer = [way for way in slipped if self._distance(way) < self._distance(self.right)]
        return [
            way for way in nearer if self._distance(way) <= self._distance(nearer[0]) + _AS_NEAR
        ]

    def _likeliest_first(self, ways: list[Way]) -> list[Way]:
        """In the catalogue's order, but last of all a slip in a step that they have shown right."""
        earned = [name for name, judged in self.before.items() if judged.marked.earns_marks]
        shown_right = self.right.working.behind(*earned)
        order = [*self.problem.mistakes, *MISTAKES]
        return sorted(
            ways, key=lambda way: (way.slips[-1].name in shown_right, order.index(way.mistake))
        )
