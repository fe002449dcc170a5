"""What the attempts say of each kind and each mistake, and so which kind should come next."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from mvlesson.mistakes import MISTAKES
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.progress import Attempt

RECENT = 10  # parts of a kind that count towards steering
TO_CLEAR = 2  # times that a part must then be right, unaided, before its mistake is behind you


@dataclass
class Habit:
    """A mistake: how often it was made, where last, and how often it has been avoided since."""

    times: int = 0
    where: tuple[str, str] = ("", "")  # a kind and a part
    avoided: int = 0

    @property
    def cleared(self) -> bool:
        return self.avoided >= TO_CLEAR


@dataclass
class Standing:
    """`firsts` has, by kind, how each part went at the first try: right, helped or missed."""

    firsts: dict[str, list[str]] = field(default_factory=lambda: {kind: [] for kind in KINDS})
    habits: dict[str, Habit] = field(default_factory=dict)

    def open_mistakes(self, kind: str) -> list[str]:
        return [id for id, h in self.habits.items() if h.where[0] == kind and not h.cleared]

    def weakness(self, kind: str) -> float:
        """0 for a kind that is going well, and 3 at most."""
        recent = self.firsts[kind][-RECENT:]
        missed = recent.count("missed") + recent.count("helped") / 2
        return 2 * missed / max(len(recent), 1) + min(len(self.open_mistakes(kind)), 2) / 2


def standing(attempts: Sequence[Attempt]) -> Standing:
    found, tried, made = Standing(), set(), set()
    for attempt in attempts:
        part, where = (attempt.problem, attempt.part), (attempt.kind, attempt.part)
        if part not in tried and attempt.kind in KINDS:
            tried.add(part)
            right = attempt.verdict in ("correct", "carried")
            went = ("helped" if attempt.helped else "right") if right else "missed"
            found.firsts[attempt.kind].append(went)
            for habit in found.habits.values():
                habit.avoided += went == "right" and habit.where == where
        if attempt.mistake in MISTAKES and (part, attempt.mistake) not in made:
            made.add((part, attempt.mistake))
            times = found.habits.get(attempt.mistake, Habit()).times
            found.habits[attempt.mistake] = Habit(times + 1, where)
    return found


def next_kind(now: Standing, draw: Draw, current: str = "") -> str:
    """Weak kinds are likeliest. New ones come in the course's order; strong ones, now and then."""
    order = list(KINDS)
    start = order.index(current) + 1 if current in KINDS else 0
    untried = [k for k in order[start:] + order[:start] if not now.firsts[k] and k != current]
    tickets = untried[:1] * 10
    for kind in filter(now.firsts.get, order):
        weak = round(10 * now.weakness(kind))
        tickets += [kind] * (weak // 2 if kind == current else weak + 1)
    return draw.one(tickets)


def reason(now: Standing, kind: str) -> str:
    """Why a kind is worth doing, without giving away what to avoid in it."""
    if not now.firsts[kind]:
        return "new to you"
    return "a weak spot" if now.weakness(kind) >= 0.5 else "to keep it fresh"
