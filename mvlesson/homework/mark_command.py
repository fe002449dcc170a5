"""The steps of `mvlesson mark`: mark the hand-ins, then write the marks and the report."""

from collections.abc import Iterator
from pathlib import Path

from mvlesson.errors import LessonError
from mvlesson.homework import gradebook, history, marks, private, report, setting


def mark(
    file: Path,
    handins: tuple[Path, ...],
    course: str | None,
    earlier: tuple[Path, ...],
    export: Path | None,
    id_column: str | None,
) -> Iterator[str]:
    """Does the work, and meanwhile yields each line to tell the lecturer.

    `course` is the address of their site, and `export` is the file from their gradebook.
    """
    site = setting.address(course) if course else ""
    private.refuse_if_published(file)
    assignment = history.load(file, earlier)
    for fault in setting.level_faults(assignment):
        yield f"Check {fault}"
    marked = marks.mark(assignment, handins)
    yield report.summary(marked)
    if not marked.results:
        raise LessonError("There is no hand-in to mark, so nothing was written.")

    texts = {"marks.csv": report.marks_csv(marked), "report.html": report.report(marked, site)}
    if export:
        scores = {result.handin.student: result.score for result in marked.results}
        out_of = max(result.out_of for result in marked.results)
        filled = gradebook.fill(export, assignment.title, scores, out_of, id_column)
        yield report.for_a_terminal(filled.remarks)
        texts["gradebook.csv"] = filled.text
    for path in private.write_beside(file, texts):
        yield f"Wrote {path}"
