"""What `mark` gives the lecturer: the CSV of marks, a summary, and the report on the class."""

import csv
from collections import Counter, defaultdict
from dataclasses import dataclass
from io import StringIO
from statistics import median
from typing import NamedTuple

from mvlesson import mistakes
from mvlesson.common.words import counted, inert
from mvlesson.course import DEFAULT_PORT, PAGES
from mvlesson.homework.collecting import PACKING, Listed
from mvlesson.homework.marks import MARKED, Marks
from mvlesson.homework.result import Outcome, Result
from mvlesson.markup import render

_MOST_BARS = 21  # in the histogram of totals
_MOST_NAMED = 3  # of the hand-ins that share a note. The CSV of marks has every one's notes.


def marks_csv(marks: Marks) -> str:
    """A row for each student, with their total, and their marks and answer for each part."""
    boxes = marks.boxes
    text = StringIO()
    text.write("\ufeff")  # Without this mark, Excel would not take the file for UTF-8.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    totals = ["id", "id as text", "mark", "out of", "percent", "variant"]
    answers = [f"{box} answer" for box in boxes]
    writer.writerow([*totals, *boxes, *answers, "file", "notes"])
    writer.writerows(_row(result, boxes) for result in marks.results)
    return text.getvalue()


def _row(result: Result, boxes: list[str]) -> list[object]:
    """An apostrophe makes a spreadsheet keep a cell as text, with its leading zeros.

    A gradebook needs the id without one, so the id is given in both ways.
    """
    id = result.handin.student
    percent = round(100 * result.score / result.out_of, 2)
    totals = [inert(id), f"'{id}", result.score, result.out_of, percent, result.variant]
    earned = []
    answers = []
    for box in boxes:
        part = result.parts.get(box)
        earned.append(part.earned if part else "")
        answers.append(f"'{part.typed}" if part and part.typed else "")
    return [*totals, *earned, *answers, inert(result.file), " ".join(result.notes)]


def summary(marks: Marks) -> str:
    """The lines for the terminal: each file that needs a word, and how many were marked."""
    lines = [f"{file.sort.capitalize()}: {file.name}: {file.why}" for file in _to_look_at(marks)]
    if packing := _packing(marks):
        lines.append(f"Passed over {counted(len(packing), 'file')} that came with the export.")
    lines.append(f"Marked {counted(len(marks.results), 'student')}.")
    return for_a_terminal(lines)


def _packing(marks: Marks) -> list[Listed]:
    return [file for file in marks.listed if file.sort == PACKING]


def _to_look_at(marks: Marks) -> list[Listed]:
    """The files that need a word. Many that are marked with the same notes are listed as one.

    After a correction, most of a class has the same note, which would bury the few that matter.
    """
    to_look_at = []
    names_by_note = defaultdict(list)
    for file in marks.listed:
        if file.sort == MARKED:
            names_by_note[file.why].append(file.name)
        elif file.sort != PACKING:
            to_look_at.append(file)
    for note, names in names_by_note.items():
        if len(names) > _MOST_NAMED and "Check:" not in note:
            names = [f"{names[0]} and {len(names) - 1} more"]
        to_look_at += [Listed(name, MARKED, note) for name in names]
    return to_look_at


def for_a_terminal(lines: list[str]) -> str:
    """The lines with no control characters, by which a student's text could drive a terminal."""
    printable = []
    for line in lines:
        printable.append("".join(c if c.isprintable() else " " for c in line))
    return "\n".join(printable)


@dataclass(frozen=True)
class Share:
    """The students who made one mistake in a try that counted."""

    id: str  # the mistake's
    students: int
    percent: int  # of the students who were marked
    boxes: list[str]  # where it was made


@dataclass(frozen=True)
class PartTally:
    """How the class did at one part."""

    box: str
    asked: int  # how many students had this part
    counts: list[int]  # of those students, for each Outcome in order
    percent: int  # of its marks that were earned


class Bar(NamedTuple):
    """How many students have a total from `low` to `high`."""

    low: int
    high: int
    students: int


def shares(marks: Marks) -> list[Share]:
    """A share for each mistake that was made, the commonest first."""
    students: Counter[str] = Counter()
    made_in = defaultdict(set)
    for result in marks.results:
        made = set()
        for box, part in result.parts.items():
            for id in part.mistakes:
                made.add(id)
                made_in[id].add(box)
        students.update(made)
    every_box = marks.boxes
    found = []
    for id, count in students.items():
        boxes = [box for box in every_box if box in made_in[id]]
        found.append(Share(id, count, _percent(count, len(marks.results)), boxes))
    return sorted(found, key=lambda share: (-share.students, share.id))


def report(marks: Marks, course: str) -> str:
    """The report, as one HTML file. `course` overrides the assignment's address for the lessons."""
    assignment = marks.assignment
    scores = [result.score for result in marks.results]
    out_of = max((result.out_of for result in marks.results), default=0)
    return render(
        "homework_report.html",
        assignment=assignment,
        scores=scores,
        middle=median(scores or [0]),
        out_of=out_of,
        bars=_bars(scores, out_of),
        parts=[_tally(marks, box) for box in marks.boxes],
        outcomes=list(Outcome),
        shares=shares(marks),
        mistake_of=lambda id: mistakes.within(id, assignment.lessons),
        pages=PAGES,
        course=course or assignment.course or f"http://127.0.0.1:{DEFAULT_PORT}",
        listed=_to_look_at(marks),
        packing=_packing(marks),
    )


def _tally(marks: Marks, box: str) -> PartTally:
    answers = [result.parts[box] for result in marks.results if box in result.parts]
    outcomes = Counter(answer.outcome for answer in answers)
    earned = sum(answer.earned for answer in answers)
    out_of = sum(answer.out_of for answer in answers)
    counts = [outcomes[outcome] for outcome in Outcome]
    return PartTally(box, len(answers), counts, _percent(earned, out_of))


def _bars(scores: list[int], out_of: int) -> list[Bar]:
    """The histogram of the totals. A bar spans as few marks as keeps them to `_MOST_BARS`."""
    width = out_of // _MOST_BARS + 1
    bars = []
    for low in range(0, out_of + 1, width):
        high = min(low + width - 1, out_of)
        students = sum(low <= score <= high for score in scores)
        bars.append(Bar(low, high, students))
    return bars


def _percent(part: int, whole: int) -> int:
    """100 × part / whole, with a half rounded up. Python's `round` takes it to the even number."""
    return (200 * part + whole) // (2 * whole)
