"""An assignment, and the variant of it that each student gets."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from mvlesson.homework.question import History, Version, digest
from mvlesson.practice import Problem
from mvlesson.practice.own import Question


@dataclass(frozen=True, eq=False)
class Assignment:
    title: str
    questions: tuple[Question, ...]
    checked: bool = True  # whether a student is told at once if an answer is right
    tries: int = 2
    solutions: bool = False
    variants: int = 500
    course: str = ""  # the address of the lessons, with no closing slash
    # The TOML file gives the fields above. A course file gives the slugs of the lessons that the
    # class has. If there are none, the class has all of ours.
    lessons: tuple[str, ...] = ()
    # edits.py adds these two, from what was given out before.
    edited: tuple[History, ...] = ()  # the history of each of `questions`
    removed: tuple[History, ...] = ()  # the histories of questions that are no longer asked

    def plan(self) -> dict[str, Any]:
        """The assignment as JSON. It has no answers, because the browser works them out."""
        return asdict(self)

    @classmethod
    def from_plan(cls, plan: dict[str, Any]) -> "Assignment":
        fields = dict(plan)
        fields["questions"] = tuple(Question(**question) for question in plan["questions"])
        fields["lessons"] = tuple(plan.get("lessons", ()))
        fields["edited"] = tuple(map(_history_from_plan, plan.get("edited", ())))
        fields["removed"] = tuple(map(_history_from_plan, plan.get("removed", ())))
        return cls(**fields)

    @cached_property
    def histories(self) -> tuple[History, ...]:
        """Each question's versions. One that is given out for the first time has only one."""
        if self.edited:
            return self.edited
        histories = []
        for place, question in enumerate(self.questions, 1):
            first = Version(
                question,
                first_title=self.title,
                first_place=place,
                variants=self.variants,
                tries=self.tries,
                checked=self.checked,
                old_names=[f"{self.identity}:q{place}"],
            )
            histories.append((first,))
        return tuple(histories)

    @property
    def every_history(self) -> tuple[History, ...]:
        """The histories of the present questions, and then those of the removed ones."""
        return self.histories + self.removed

    @property
    def present(self) -> list[Version]:
        """Each question as it is now asked."""
        return [history[-1] for history in self.histories]

    @property
    def every_version(self) -> list[Version]:
        return [version for history in self.every_history for version in history]

    @property
    def first_title(self) -> str:
        """The title under which the assignment was first given out. It decides the numbers."""
        return self.present[0].first_title

    @cached_property
    def identity(self) -> str:
        """A digest of the questions, marks and rules. Hand-ins store it, so it may not change."""
        questions = [[q.kind, q.version, q.givens, q.marks, *q.own_key] for q in self.questions]
        return digest([self.title, self.checked, self.tries, self.variants, questions])

    @cached_property
    def wording(self) -> str:
        """A digest of the stories and prompts, by which `mark` notices a rewording."""
        return digest([question.words for question in self.questions])

    def for_lessons(self, slugs: tuple[str, ...]) -> "Assignment":
        """The same assignment, for a class whose course has only these lessons."""
        return replace(self, lessons=slugs)

    def has_lesson(self, slug: str) -> bool:
        """Whether the class's course has this lesson, so that a link to it leads somewhere."""
        return not self.lessons or slug in self.lessons

    def variant_of(self, student: str) -> int:
        return self.present[0].variant_of(student)

    def problems(self, variant: int) -> tuple[Problem, ...]:
        return tuple(version.problem(variant) for version in self.present)

    def keys(self, student: str) -> list[str]:
        """The names under which this student's work on each question is kept."""
        return [version.key(student) for version in self.present]


def _history_from_plan(versions: list[dict[str, Any]]) -> History:
    return tuple(Version.from_plan(version) for version in versions)
