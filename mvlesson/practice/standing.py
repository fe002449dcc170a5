"""What the attempts say of each skill, each mistake and each lesson."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from mvlesson.mistakes import is_known
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.mastery import Mastery
from mvlesson.practice.progress import READ, Attempt

RECENT = 10  # Only this many of a kind's latest parts say how weak it is.
TO_CLEAR = 2  # A mistake is cleared when it has been avoided this many times, unaided.
_REMEMBERED = 150  # A summary remembers only this many of the latest parts, and of the problems.

# An attempt from version 1 does not say how many parts its problem has. Most have three. These are
# the most parts that the others have, by kind or by a worked example's id.
_USUAL_PARTS = 3
_OLD_PARTS = {
    **dict.fromkeys(["formula", "faulty"], 2),
    **dict.fromkeys(["known", "estimated", "combination", "formulas"], 4),
    **dict.fromkeys(["line", "estimable", "simultaneous", "plug-in"], 5),
}


@dataclass
class Habit:
    """A mistake: how often it was made, where last, and how often it has been avoided since.

    One that was made in a lesson's question has no part, and is avoided by getting a whole problem
    of its kind right. One that `was_chosen` among options is avoided only where it is offered.
    """

    times: int = 0
    kind: str = ""
    part: str = ""
    was_chosen: bool = False
    avoided: int = 0

    @property
    def cleared(self) -> bool:
        return self.avoided >= TO_CLEAR


@dataclass
class Score:
    """How a kind's parts went at the first try. `recent` has "right", "helped" or "missed"."""

    right: int = 0
    tried: int = 0
    recent: list[str] = field(default_factory=list)


@dataclass
class Standing:
    """The sum of a student's attempts, which are added one at a time in their order."""

    scores: dict[str, Score] = field(default_factory=lambda: {kind: Score() for kind in KINDS})
    skills: dict[str, Mastery] = field(default_factory=lambda: {kind: Mastery() for kind in KINDS})
    habits: dict[str, Habit] = field(default_factory=dict)  # The keys are mistakes' ids.
    # For each part that was tried, this has the mistakes that were made in it.
    seen: dict[str, list[str]] = field(default_factory=dict)
    # For each problem, this counts the parts that were right at the first try, with no help.
    unaided: dict[str, int] = field(default_factory=dict)
    read: list[str] = field(default_factory=list)  # These lessons' main paths were read to the end.
    practised: list[str] = field(default_factory=list)  # These kinds were tried outside a lesson.

    def has_tried(self, problem: str, part: str) -> bool:
        return _key(problem, part) in self.seen

    def add(self, attempt: Attempt) -> None:
        if attempt.verdict == READ and attempt.lesson not in self.read:
            self.read.append(attempt.lesson)
        key = _key(attempt.problem, attempt.part)
        is_first_try = key not in self.seen
        mistakes_made = self.seen.setdefault(key, [])
        if attempt.kind not in self.scores:
            return  # It counts for no skill that this course knows.
        if is_first_try:
            self._first_try(attempt)
        if is_known(attempt.mistake) and attempt.mistake not in mistakes_made:
            mistakes_made.append(attempt.mistake)
            self._open_mistake(attempt)

    def _open_mistake(self, attempt: Attempt) -> None:
        times = self.habits.get(attempt.mistake, Habit()).times + 1
        part = "" if attempt.lesson else attempt.part
        self.habits[attempt.mistake] = Habit(times, attempt.kind, part, bool(attempt.offered))
        self.skills[attempt.kind].miss(attempt)

    def _first_try(self, attempt: Attempt) -> None:
        score = self.scores[attempt.kind]
        skill = self.skills[attempt.kind]
        score.tried += 1
        skill.begin(attempt)
        if not attempt.lesson and attempt.kind not in self.practised:
            self.practised.append(attempt.kind)
        if attempt.verdict not in ("correct", "carried"):
            went = "missed"
            skill.miss(attempt)
        elif attempt.helped:
            went = "helped"
            score.right += 1
        else:
            went = "right"
            score.right += 1
            self._avoid_in_part(attempt)
            self._count(attempt)
        score.recent = [*score.recent, went][-RECENT:]

    def _count(self, attempt: Attempt) -> None:
        """Counts a part that is right and unaided. The last of a problem makes its day count."""
        unaided = self.unaided.get(attempt.problem, 0) + 1
        self.unaided[attempt.problem] = unaided
        if unaided != _parts_in_problem(attempt):
            return
        skill = self.skills[attempt.kind]
        if not attempt.lesson:
            self._avoid_in_whole_problem(attempt.kind)
        elif skill.days:
            return  # A lesson's question is only one part, so it can give only the first day.
        skill.succeed(attempt, bool(self.open_mistakes(attempt.kind)))

    def _avoid_in_part(self, attempt: Attempt) -> None:
        """Credits a right answer to each mistake that could have been made in its part."""
        for id, habit in self.habits.items():
            if habit.kind != attempt.kind:
                continue
            was_possible = id in attempt.traps if habit.was_chosen else habit.part == attempt.part
            if was_possible:
                habit.avoided += 1

    def _avoid_in_whole_problem(self, kind: str) -> None:
        """Credits a whole right problem to each mistake that was typed in a lesson's question."""
        for habit in self.habits.values():
            if habit.kind == kind and not habit.part and not habit.was_chosen:
                habit.avoided += 1

    def summary(self) -> dict[str, Any]:
        """Returns JSON that more attempts can be added to. It is small however many there were."""
        return asdict(replace(self, seen=_latest(self.seen), unaided=_latest(self.unaided)))

    @classmethod
    def from_summary(cls, summary: dict[str, Any], kinds: Collection[str] = KINDS) -> "Standing":
        return cls(
            {kind: Score(**summary["scores"].get(kind, {})) for kind in kinds},
            {kind: Mastery(**summary["skills"].get(kind, {})) for kind in kinds},
            {id: Habit(**habit) for id, habit in summary["habits"].items() if is_known(id)},
            {part: list(made) for part, made in summary["seen"].items()},
            dict(summary["unaided"]),
            list(summary["read"]),
            list(summary["practised"]),
        )

    @property
    def has_begun(self) -> bool:
        return bool(self.seen)

    @property
    def worst_first(self) -> list[tuple[str, Habit]]:
        """Returns the open mistakes and then the cleared ones, each with the commonest first."""

        def rank(item: tuple[str, Habit]) -> tuple[bool, int]:
            _, habit = item
            return (habit.cleared, -habit.times)

        return sorted(self.habits.items(), key=rank)

    def open_mistakes(self, kind: str) -> list[str]:
        return [id for id, habit in self.habits.items() if habit.kind == kind and not habit.cleared]

    def weakness(self, kind: str) -> float:
        """Returns a number from 0, for a kind that is going well, to 3.

        It is twice the share of recent parts that were missed, where a hint counts as half a miss,
        plus a half for each of up to two open mistakes.
        """
        recent = self.scores[kind].recent
        missed = recent.count("missed") + recent.count("helped") / 2
        share_missed = missed / max(len(recent), 1)
        open_mistakes = min(len(self.open_mistakes(kind)), 2)
        return 2 * share_missed + open_mistakes / 2


def _key(problem: str, part: str) -> str:
    return f"{problem} {part}"


def _latest(items: dict[str, Any]) -> dict[str, Any]:
    """Returns the items that were added last, as many as a summary remembers."""
    return dict(list(items.items())[-_REMEMBERED:])


def _parts_in_problem(attempt: Attempt) -> int:
    if attempt.parts:
        return attempt.parts
    if attempt.problem in _OLD_PARTS:
        return _OLD_PARTS[attempt.problem]
    return _OLD_PARTS.get(attempt.kind, _USUAL_PARTS)


def standing(attempts: Iterable[Attempt], kinds: Collection[str] = KINDS) -> Standing:
    """Returns the sum of these attempts, for a course whose kinds have the ids `kinds`."""
    found = Standing({kind: Score() for kind in kinds}, {kind: Mastery() for kind in kinds})
    for attempt in attempts:
        found.add(attempt)
    return found
