"""What the lecturer gets: the key, the CSV of marks, and the report on the class."""

import csv
from collections import Counter
from dataclasses import dataclass
from io import StringIO
from statistics import median

from mvlesson import mistakes
from mvlesson.common.words import counted, inert
from mvlesson.course import DEFAULT_PORT, PAGES
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.collecting import PACKING
from mvlesson.homework.marks import OUTCOMES, Marks
from mvlesson.markup import render
from mvlesson.practice import Part, Problem
from mvlesson.practice.kinds.stories import table

_MOST_BARS = 21


def key(assignment: Assignment, variant: int) -> str:
    """One variant as its student sees it, with the answers, as Markdown."""
    lines = [f"# {assignment.title}: key to variant {variant}"]
    for number, problem in enumerate(assignment.problems(variant), 1):
        lines += [f"## Question {number}", problem.story.strip()]
        if problem.data:
            lines.append(table(*problem.data).strip())
        if problem.after_data:
            lines.append(problem.after_data)
        lines += [
            f"({problem.letter(part)}) {part.prompt} [{part.marks}]\n\n"
            f"    {part.name} = {_answer(problem, part)}"
            for part in problem.parts
        ]
    return "\n\n".join(lines) + "\n\n"


def _answer(problem: Problem, part: Part) -> str:
    return problem.key(part) + (f": {part.right.text}" if part.options else "")


def marks_csv(marks: Marks) -> str:
    """The first column is the id as a gradebook needs it. The second survives a spreadsheet."""
    out, boxes = StringIO(), marks.boxes
    rows = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    answers = [f"{box} answer" for box in boxes]
    heads = ["id", "id as text", "mark", "out of", "percent", "variant"]
    rows.writerow([*heads, *boxes, *answers, "file", "notes"])
    for result in marks.results:
        id, parts = result.handin.student, [result.parts.get(box) for box in boxes]
        rows.writerow(
            [inert(id), f"'{id}", result.score, result.out_of]
            + [round(100 * result.score / result.out_of, 2), result.variant]
            + [part.earned if part else "" for part in parts]
            + [f"'{part.typed}" if part and part.typed else "" for part in parts]
            + [inert(result.file), " ".join(result.notes)]
        )
    return "\ufeff" + out.getvalue()  # or Excel would not take it for UTF-8


@dataclass(frozen=True)
class Share:
    """Of the students marked, those who made one mistake in a try that counted."""

    id: str
    students: int
    percent: int
    boxes: list[str]


def shares(marks: Marks) -> list[Share]:
    """The commonest first."""
    students: Counter[str] = Counter()
    where: dict[str, set[str]] = {}
    for result in marks.results:
        students.update({id for part in result.parts.values() for id in part.mistakes})
        for box, part in result.parts.items():
            for id in part.mistakes:
                where.setdefault(id, set()).add(box)
    return [
        Share(id, k, _percent(k, len(marks.results)), [b for b in marks.boxes if b in where[id]])
        for id, k in sorted(students.items(), key=lambda pair: (-pair[1], pair[0]))
    ]


def summary(marks: Marks) -> str:
    listed = [each for each in marks.listed if each.sort != PACKING]
    lines = [f"{each.sort.capitalize()}: {each.name}: {each.why}" for each in listed]
    if packing := len(marks.listed) - len(listed):
        lines.append(f"Passed over {counted(packing, 'file')} that came with the export.")
    lines.append(f"Marked {counted(len(marks.results), 'student')}.")
    return for_a_terminal(lines)


def for_a_terminal(lines: list[str]) -> str:
    """A student's text must not be able to control the terminal."""
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


def report(marks: Marks, course: str) -> str:
    scores = [result.score for result in marks.results]
    out_of = max((result.out_of for result in marks.results), default=0)
    width = out_of // _MOST_BARS + 1
    bars = Counter(score // width for score in scores)
    parts = []
    for box in marks.boxes:
        asked = [result.parts[box] for result in marks.results if box in result.parts]
        outcomes = Counter(part.outcome for part in asked)
        earned = _percent(sum(p.earned for p in asked), sum(p.out_of for p in asked))
        parts.append((asked[0], len(asked), [outcomes[each] for each in OUTCOMES], earned))
    return render(
        "homework_report.html",
        title=marks.assignment.title,
        scores=scores,
        middle=median(scores or [0]),
        out_of=out_of,
        bars=[
            (k * width, min(k * width + width - 1, out_of), bars[k])
            for k in range(out_of // width + 1)
        ],
        parts=parts,
        outcomes=OUTCOMES,
        shares=shares(marks),
        mistake_of=mistakes.find,
        pages=PAGES,
        course=course or marks.assignment.course or f"http://127.0.0.1:{DEFAULT_PORT}",
        listed=[each for each in marks.listed if each.sort != PACKING],
        packing=[each for each in marks.listed if each.sort == PACKING],
    )


def _percent(part: int, whole: int) -> int:
    return (200 * part + whole) // (2 * whole)
