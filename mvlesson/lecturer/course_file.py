"""Reads a lecturer's course file, and reports every fault with its key."""

import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from mvlesson import questions
from mvlesson.course import LESSONS, WHOLE, Course, Page, Topic
from mvlesson.errors import LessonError
from mvlesson.lecturer import copies
from mvlesson.practice.kinds import KINDS
from mvlesson.questions import Faults, toml_text
from mvlesson.questions import faults as check

MOST_TOPICS, MOST_MINUTES = 40, 600

_TOP = ("title", "lessons", "question")
_OF_A_LESSON = ("lesson", "summary", "aims", "minutes")
_AT_THE_TOP = {"lessons": " Put it at the top of the file, before the first question."}
_A_LESSON = f"Give a lesson's number, from 1 to {len(LESSONS)}, or a notebook's file in quotes."


def course_of(file: Path | None, notebooks: Iterable[Path] = ()) -> Course:
    """What `--course` and `--with` ask for."""
    course = load(file) if file else WHOLE
    return course.including(copies.place(notebooks, course))


def load(file: Path) -> Course:
    table, faults, title = toml_text.read(file), Faults(), ""
    faults.unknown(table, _TOP, "")
    with faults.at("title"):
        title = check.line(table.get("title"))
    before = len(faults)
    pages = _pages(table.get("lessons"), file.parent, faults)
    is_whole = len(faults) == before
    course = Course(title, lessons=(), optional=()).including(pages)
    topics: list[Topic] = []
    with faults.at("question"):
        advice = "Start each question with the line [[question]]."
        tables = check.tables(table["question"], advice) if "question" in table else []
        if len(tables) > MOST_TOPICS:
            raise LessonError(f"There are {len(tables)}, and the most is {MOST_TOPICS}.")
        for number, each in enumerate(tables, 1):
            place = f"question {number}"
            topic = _topic(each, file.parent, faults, place)
            if topic.title and topic.id in [earlier.id for earlier in topics]:
                faults.append(f"{place}, title: An earlier question has the same one.")
            with faults.at(place, "lesson"):
                if is_whole:  # or else its lesson may be the one that has a fault
                    topic = replace(topic, lesson=_slug(each.get("lesson"), file.parent, course))
            topics.append(topic)
    faults.refuse(f"Mend the course's file, {file}:")
    return replace(course, topics=tuple(topics))


def _pages(entries: Any, folder: Path, faults: Faults) -> list[Page]:
    if not (entries and isinstance(entries, list)):
        faults.append("lessons: List them in their order, as in lessons = [1, 8, 2].")
        return []
    pages: list[Page] = []
    before = len(faults)
    for number, entry in enumerate(entries, 1):
        place = f"lessons, entry {number}"
        table = entry if isinstance(entry, dict) else {"lesson": entry}
        faults.unknown(table, _OF_A_LESSON, place)
        with faults.at(place, "lesson" if table is entry else ""):
            page = _page(table.get("lesson"), folder, pages)
            if page.slug in [earlier.slug for earlier in pages]:
                raise LessonError(f"An earlier entry is at {page.address} too. Give one of them.")
            pages.append(_described(page, table, faults, place))
    if len(faults) == before and not any(page.number for page in pages):
        faults.append(f"lessons: None of them is a lesson. {_A_LESSON}")
    return pages


def _page(value: Any, folder: Path, earlier: Sequence[Page]) -> Page:
    if type(value) is int and 1 <= value <= len(LESSONS):
        return LESSONS[value - 1]
    if isinstance(value, str) and value.endswith(".py"):
        return copies.page_of(folder / check.text(value), earlier)
    raise LessonError(_A_LESSON)


def _described(page: Page, table: dict[str, Any], faults: Faults, place: str) -> Page:
    with faults.at(place, "summary"):
        if "summary" in table:
            page = replace(page, summary=check.line(table["summary"]))
    with faults.at(place, "aims"):
        if not isinstance(table.get("aims", []), list):
            raise LessonError('Give a list, as in aims = ["estimate x from a new y"].')
        if "aims" in table:
            page = replace(page, aims=tuple(map(check.line, table["aims"])))
    with faults.at(place, "minutes"):
        if "minutes" in table:
            page = replace(page, minutes=check.whole(table["minutes"], MOST_MINUTES))
    return page


def _slug(value: Any, folder: Path, course: Course) -> str:
    """A lesson of the course, by its number or its notebook."""
    file = str((folder / check.text(value)).resolve()) if isinstance(value, str) else ""
    for page in course.lessons:
        if page.file == file or (type(value) is int and page.number == value):
            return page.slug
    raise LessonError("Name one of the course's lessons, as it is written under lessons.")


def _topic(table: dict[str, Any], folder: Path, faults: Faults, place: str) -> Topic:
    """It has no lesson yet."""
    title = ""
    with faults.at(place, "title"):
        title = check.line(table.get("title"))
    before = len(faults)
    rest = {key: value for key, value in table.items() if key not in ("title", "lesson")}
    question = questions.question(rest, folder, faults, place, _AT_THE_TOP)
    if question.kind in KINDS:
        faults.append(f"{place}, kind: It comes with its lesson. Give a question of your own.")
    if len(faults) == before:
        faults += questions.level_faults(question, place)
    return Topic(_id(title), title, "", json.loads(json.dumps(asdict(question))))


def _id(title: str) -> str:
    """Links and saved progress hold it, so this rule may never change."""
    words = copies.plain_words(title)
    if not title.isascii():  # two titles may then have the same plain words, or none
        words.append(f"{zlib.crc32(title.lower().encode()):x}")
    return "_".join(["own", *words])
