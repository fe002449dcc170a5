"""The steps of `mvlesson homework`: check the assignment, then write its pages and its key."""

from collections.abc import Iterator
from pathlib import Path

from mvlesson.errors import LessonError
from mvlesson.homework import history, private, setting
from mvlesson.homework.assignment import Assignment
from mvlesson.lecturer import course_file
from mvlesson.lecturer.whole_key import whole_key
from mvlesson.site.assignment import package_of, write_homework


def write(
    file: Path, folder: Path, same: bool, replace: bool, was: tuple[str, ...], course: Path | None
) -> Iterator[str]:
    """Does the work, and meanwhile yields each line to tell the lecturer."""
    if same and replace:
        raise LessonError("Give either --same or --replace.")
    edit = history.edit(file, [package_of(folder), folder], same, replace, was)
    assignment = edit.assignment
    if course:
        assignment = assignment.for_lessons(course_file.load(course).slugs)
    _refuse_faults(assignment, file, folder)
    if edit.consequences:
        yield "For students who have begun:"
        for consequence in edit.consequences:
            yield f"  {consequence}"
        yield "  All other numbers, work and marks stay as they are."

    yield f"Working out {assignment.variants:,} variants, and preparing the pages."
    key = whole_key(assignment)
    package = write_homework(assignment, folder)
    yield f"Wrote {history.record(file, assignment)}. Keep it beside {file.name}."
    yield f"Wrote {package}, for a learning system."
    yield f"Wrote {folder}. To try it: python -m http.server -b 127.0.0.1 -d {folder}"
    [key_file] = private.write_beside(file, {"key.md": key})
    yield f"Wrote {key_file}, for you alone."


def _refuse_faults(assignment: Assignment, file: Path, folder: Path) -> None:
    """Refuses a file that students could get, or a question whose level is not its key's."""
    if file.parent.resolve().is_relative_to(folder.resolve()):
        raise LessonError(f"Students get all of {folder}. Name a folder that does not hold {file}.")
    private.refuse_if_published(file)
    if faults := setting.level_faults(assignment):
        lines = ["Nothing was written. Mend the assignment's file:", *faults]
        raise LessonError("\n  ".join(lines))
