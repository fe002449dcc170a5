"""A student's standing in words, for templates/progress.html."""

from dataclasses import dataclass, replace

from mvlesson.course import Page, Route
from mvlesson.mistakes import Mistake, within
from mvlesson.practice.kinds import Kind, skills_of
from mvlesson.practice.mastery import MASTERED
from mvlesson.practice.pages.topics import REVIEW
from mvlesson.practice.path import Path
from mvlesson.practice.progress import day_of
from mvlesson.practice.standing import Habit


@dataclass(frozen=True)
class View:
    path: Path
    topic: str
    at: int  # This is the time now, in milliseconds since 1970.
    zone: int  # The student's clock is this many minutes ahead of UTC.

    needed = MASTERED

    @property
    def routes(self) -> list[Route]:
        return list(self.path.course.routes.values())

    @property
    def lessons(self) -> list[tuple[Page, list[Kind]]]:
        """Returns the route's lessons that have something to practise, each with its kinds."""
        lessons = []
        for slug in self.path.route.lessons:
            if kinds := self.path.kinds([slug]):
                lessons.append((self.path.course.pages[slug], kinds))
        return lessons

    @property
    def mistakes(self) -> list[tuple[Mistake, Habit]]:
        """Returns the mistakes that were last made in one of the route's kinds, the worst first."""
        route = self.path.route
        taught_in = {kind.id: kind.lesson for kind in self.path.kinds_on(route)}
        found = []
        for id, habit in self.path.standing.worst_first:
            if habit.kind not in taught_in:
                continue
            mistake = within(id, route.lessons)
            if not mistake.lesson:  # A lecturer's own mistake is taught with its skill.
                mistake = replace(mistake, lesson=taught_in[habit.kind])
            found.append((mistake, habit))
        return found

    @property
    def has_finished(self) -> bool:
        return self.path.has_finished(self.path.route)

    @property
    def has_done_lesson(self) -> bool:
        """Returns whether the topic is a lesson, and each of its skills has been practised."""
        skills = skills_of(self.topic, self.path.course)
        return bool(skills) and all(kind.id in self.path.standing.practised for kind in skills)

    @property
    def has_done_review(self) -> bool:
        """Returns whether the topic is the review, and all that is due has been tried today."""
        reviews = self.path.reviews(self.path.route)
        return self.topic == REVIEW and all(time > self.at for time in reviews)

    @property
    def next_review(self) -> str:
        reviews = self.path.reviews(self.path.route)
        return self._when(reviews[0]) if reviews else ""

    def state(self, kind: str) -> str:
        """Returns a few words on a skill that has been tried, such as "review tomorrow"."""
        skill = self.path.standing.skills[kind]
        review = "due now" if skill.is_due(self.at) else f"review {self._when(skill.due or 0)}"
        return f"mastered, {review}" if skill.is_mastered else review

    def of_skill(self, kind: str) -> str:
        """Returns the sentences on a skill that are shown when one of its problems is done."""
        skill = self.path.standing.skills[kind]
        if skill.due is None or skill.is_due(self.at):
            return "This skill is due for review until a whole problem is right, with no hint."
        if skill.is_mastered:
            so_far = "This skill is mastered."
        else:
            so_far = f"You have had this skill right on {skill.days} of the {MASTERED} days needed."
        return f"{so_far} It comes back for review {self._when(skill.due)}."

    def _when(self, time: int) -> str:
        days = day_of(time, self.zone) - day_of(self.at, self.zone)
        if days <= 0:
            return "today"
        if days == 1:
            return "tomorrow"
        return f"in {days} days"
