"""The lecturer's key: each question as its student sees it, with the answers, as Markdown."""

from collections.abc import Iterable

from mvlesson.homework.assignment import Assignment
from mvlesson.practice import Problem
from mvlesson.practice.kinds.stories import table
from mvlesson.practice.own.story import without_idle_braces


def key(assignment: Assignment, variant: int) -> str:
    """The key to one variant."""
    questions = [to_a_question(problem) for problem in assignment.problems(variant)]
    return put_together(assignment.title, variant, questions)


def put_together(title: str, variant: int, questions: Iterable[str]) -> str:
    """The key to one variant, from the keys to its questions."""
    paragraphs = [f"# {title}: key to variant {variant}"]
    for number, question in enumerate(questions, 1):
        paragraphs += [f"## Question {number}", question]
    return "\n\n".join(paragraphs) + "\n\n"


def to_a_question(problem: Problem) -> str:
    paragraphs = [problem.story.strip()]
    if problem.data:
        paragraphs.append(table(*problem.data).strip())
    if problem.after_data:
        paragraphs.append(problem.after_data)
    for part in problem.parts:
        answer = problem.key(part)
        if part.options:
            answer += f": {part.right.text}"
        paragraphs.append(f"({problem.letter(part)}) {part.prompt} [{part.marks}]")
        paragraphs.append(f"    {part.name} = {answer}")
    return without_idle_braces("\n\n".join(paragraphs))
