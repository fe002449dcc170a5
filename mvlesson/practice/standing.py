"""What the attempts say of each kind and each mistake, and so which kind should come next."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from mvlesson.mistakes import MISTAKES
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.progress import Attempt

RECENT = 10  # parts of a kind that count towards choosing the next
TO_CLEAR = 2  # times that a part must then be right, unaided, before its mistake is behind you
_REMEMBERED = 150  # parts that a summary knows to have been tried


@dataclass
class Habit:
    """A mistake: how often it was made, where last, and how often it has been avoided since."""

    times: int = 0
    kind: str = ""
    part: str = ""
    avoided: int = 0

    @property
    def cleared(self) -> bool:
        return self.avoided >= TO_CLEAR


@dataclass
class Score:
    """How a kind's parts went at the first try. The recent ones are right, helped or missed."""

    right: int = 0
    tried: int = 0
    recent: list[str] = field(default_factory=list)


@dataclass
class Standing:
    scores: dict[str, Score] = field(default_factory=lambda: {kind: Score() for kind in KINDS})
    habits: dict[str, Habit] = field(default_factory=dict)
    seen: dict[str, list[str]] = field(default_factory=dict)  # each part tried, and its mistakes

    def add(self, attempt: Attempt) -> None:
        part, where = f"{attempt.problem} {attempt.part}", (attempt.kind, attempt.part)
        if part not in self.seen and (score := self.scores.get(attempt.kind)):
            right = attempt.verdict in ("correct", "carried")
            went = ("helped" if attempt.helped else "right") if right else "missed"
            score.right, score.tried = score.right + right, score.tried + 1
            score.recent = [*score.recent, went][-RECENT:]
            for habit in self.habits.values():
                habit.avoided += went == "right" and (habit.kind, habit.part) == where
        made = self.seen.setdefault(part, [])
        if attempt.mistake in MISTAKES and attempt.mistake not in made:
            made.append(attempt.mistake)
            times = self.habits.get(attempt.mistake, Habit()).times
            self.habits[attempt.mistake] = Habit(times + 1, *where)

    def summary(self) -> dict[str, Any]:
        """Enough to add more attempts to, and small however many there have been."""
        return asdict(Standing(self.scores, self.habits, dict([*self.seen.items()][-_REMEMBERED:])))

    @classmethod
    def from_summary(cls, summary: dict[str, Any]) -> "Standing":
        return cls(
            {kind: Score(**summary["scores"].get(kind, {})) for kind in KINDS},
            {id: Habit(**habit) for id, habit in summary["habits"].items() if id in MISTAKES},
            {part: list(made) for part, made in summary["seen"].items()},
        )

    @property
    def has_begun(self) -> bool:
        return bool(self.seen)

    @property
    def worst_first(self) -> list[tuple[str, Habit]]:
        return sorted(self.habits.items(), key=lambda each: (each[1].cleared, -each[1].times))

    def open_mistakes(self, kind: str) -> list[str]:
        return [id for id, h in self.habits.items() if h.kind == kind and not h.cleared]

    def weakness(self, kind: str) -> float:
        """0 for a kind that is going well, and 3 at most."""
        recent = self.scores[kind].recent
        missed = recent.count("missed") + recent.count("helped") / 2
        return 2 * missed / max(len(recent), 1) + min(len(self.open_mistakes(kind)), 2) / 2


def standing(attempts: Iterable[Attempt]) -> Standing:
    found = Standing()
    for attempt in attempts:
        found.add(attempt)
    return found


def next_kind(now: Standing, draw: Draw, current: str) -> str:
    """Weak kinds are likeliest. New ones come in the course's order; strong ones, now and then."""
    order = list(KINDS)
    start = order.index(current) + 1 if current in KINDS else 0
    tried = [kind for kind in order if now.scores[kind].tried]
    untried = [k for k in order[start:] + order[:start] if k not in tried and k != current]
    tickets = untried[:1] * 10
    for kind in tried:
        weak = round(10 * now.weakness(kind))
        tickets += [kind] * (weak // 2 if kind == current else weak + 1)
    return draw.one(tickets)


def reason(now: Standing, kind: str) -> str:
    """Why a kind is worth doing, without giving away what to avoid in it."""
    if not now.scores[kind].tried:
        return "new to you"
    return "a weak spot" if now.weakness(kind) >= 0.5 else "to keep it fresh"
