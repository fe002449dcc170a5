"""A student on a route: what they have met, what is due, what comes next, and the finish."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from mvlesson.course import WHOLE, Course, Route
from mvlesson.practice.kinds import LAST_SEED, Kind, all_kinds, kinds_within, skills_of
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.mastery import MASTERED
from mvlesson.practice.problem import Problem
from mvlesson.practice.standing import Standing

_SEEDS_TRIED = 12  # This many problems are searched for one in which a mistake can be made again.


@dataclass(frozen=True)
class Path:
    standing: Standing
    chosen: str = ""  # This is the id of the route that the student chose, if they have.
    course: Course = WHOLE

    @property
    def route(self) -> Route:
        """Returns the chosen route, or else the shortest with every lesson that was touched."""
        if self.chosen in self.course.routes:
            return self.course.routes[self.chosen]
        tried = [kind.lesson for kind in all_kinds(self.course).values() if self._is_tried(kind)]
        return self.course.route_with([*self.standing.read, *tried])

    @property
    def met(self) -> list[str]:
        """Returns the route's lessons that were read to the end, or practised."""
        kinds = all_kinds(self.course)
        practised = [kinds[id].lesson for id in self.standing.practised]
        met = {*self.standing.read, *practised}
        return [slug for slug in self.route.lessons if slug in met]

    def kinds(self, lessons: Collection[str]) -> list[Kind]:
        """Returns what those lessons teach. A kind from "Going further" joins once it is tried."""
        taught = kinds_within(self.course.slugs, self.course)
        wanted = [kind for kind in taught if kind.lesson in lessons]
        return [kind for kind in wanted if not kind.is_further or self._is_tried(kind)]

    def kinds_on(self, route: Route) -> list[Kind]:
        return kinds_within(route.lessons, self.course)

    def due(self, at: int) -> list[Kind]:
        """Returns the route's skills that are due at that time, the longest overdue first."""
        skills = self.standing.skills
        due = [kind for kind in self.kinds_on(self.route) if skills[kind.id].is_due(at)]
        return sorted(due, key=lambda kind: skills[kind.id].due or 0)

    def reviews(self, route: Route) -> list[int]:
        """Returns when each skill that was tried next comes before new work, the soonest first."""
        times = (self.standing.skills[kind.id].review for kind in self.kinds_on(route))
        return sorted(time for time in times if time is not None)

    def has_finished(self, route: Route) -> bool:
        """Returns whether no mistake is open, and every skill that is not optional is mastered."""
        kinds = self.kinds_on(route)
        if not kinds:
            return False
        for kind in kinds:
            if self.standing.open_mistakes(kind.id):
                return False
            is_optional = kind.is_further or kind.lesson in self.course.optional
            if not is_optional and not self.standing.skills[kind.id].is_mastered:
                return False
        return True

    def next_kind(self, kinds: Sequence[Kind], draw: Draw, current: str, at: int) -> Kind:
        """Returns a kind drawn by lot. Weak and due kinds hold the most tickets.

        Only one new kind holds any, so new kinds come in order. `current` is the last kind's id.
        """
        ids = [kind.id for kind in kinds]
        start = ids.index(current) + 1 if current in ids else 0
        tickets: list[Kind] = []
        for kind in [*kinds[start:], *kinds[:start]]:
            if kind.id not in self.standing.practised and kind.id != current:
                tickets += [kind] * 10
                break
        for kind in kinds:
            if kind.id in self.standing.practised:
                tickets += [kind] * self._tickets(kind.id, current, at)
        return draw.one(tickets or kinds)

    def _tickets(self, kind: str, current: str, at: int) -> int:
        """Returns how many tickets a kind holds once it has been practised."""
        need = round(10 * self.standing.weakness(kind))
        if self.standing.skills[kind].is_due(at):
            need += 5
        if kind == current:
            return need // 2  # One kind should seldom come twice in a row.
        return need + 1  # Even a strong kind comes now and then.

    def problem_id(self, kind: Kind, seed: int) -> str:
        """Returns the id of the first problem from `seed` on that allows an open mistake again."""
        mistakes = self.standing.open_mistakes(kind.id)
        if mistakes:
            for step in range(_SEEDS_TRIED):
                later = (seed + step) % (LAST_SEED + 1)
                if self._invites(kind.problem(later), mistakes[0]):
                    return kind.id_for(later)
        return kind.id_for(seed)

    def reason(self, kind: str, at: int) -> str:
        """Returns why a kind is worth doing, without giving away what to avoid in it."""
        if kind not in self.standing.practised:
            return "new to you"
        if self.standing.weakness(kind) >= 0.5:
            return "difficult for you"
        if self.standing.skills[kind].is_due(at):
            return "due for review"
        return "more practice"

    def outline(self) -> dict[str, Any]:
        """Returns all that a page with no Python needs. assets/js/record.js keeps it."""
        return {
            "route": self.chosen,
            "routes": {
                id: {"reviews": self.reviews(route), "finished": self.has_finished(route)}
                for id, route in self.course.routes.items()
            },
            "lessons": {slug: self._in_lesson(slug) for slug in sorted(self.course.slugs)},
            "mistakes": [id for id, habit in self.standing.worst_first if not habit.cleared],
        }

    def _in_lesson(self, slug: str) -> dict[str, Any]:
        """Returns a lesson's standing. `share` is the part of all the days needed that count."""
        kinds = skills_of(slug, self.course)
        skills = [self.standing.skills[kind.id] for kind in kinds]
        days = sum(min(skill.days, MASTERED) for skill in skills)
        times = [self.standing.skills[kind.id].due for kind in self.kinds([slug])]
        return {
            "skills": len(kinds),
            "practised": sum(kind.id in self.standing.practised for kind in kinds),
            "mastered": sum(skill.is_mastered for skill in skills),
            "share": days / max(MASTERED * len(skills), 1),
            "due": min((time for time in times if time is not None), default=None),
        }

    def _is_tried(self, kind: Kind) -> bool:
        return self.standing.scores[kind.id].tried > 0

    def _invites(self, problem: Problem, mistake: str) -> bool:
        """Returns whether the mistake can be made in this problem, as it was made before."""
        habit = self.standing.habits[mistake]
        if habit.was_chosen:
            offered = [option.mistake for part in problem.parts for option in part.options]
            return mistake in offered
        if not habit.part:
            return True
        return any(part.name == habit.part for part in problem.parts)
