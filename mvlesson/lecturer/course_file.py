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

MOST_TOPICS = 40
MOST_MINUTES = 600

_KEYS = ("title", "lessons", "question")
_KEYS_OF_A_LESSON = ("lesson", "summary", "aims", "minutes")
_ADVICE_IF_MISPLACED = {"lessons": " Put it at the top of the file, before the first question."}
_HOW_TO_NAME = f"Give a lesson's number, from 1 to {len(LESSONS)}, or a notebook's file in quotes."


def course_of(file: Path | None, notebooks: Iterable[Path] = ()) -> Course:
    """The course that `--course` and `--with` ask for."""
    course = load(file) if file else WHOLE
    return course.including(copies.place(notebooks, course))


def load(file: Path) -> Course:
    table = toml_text.read(file)
    faults = Faults()
    faults.unknown(table, _KEYS, "")
    title = ""
    with faults.at("title"):
        title = check.line(table.get("title"))

    lesson_faults = Faults()
    pages = _pages(table.get("lessons"), file.parent, lesson_faults)
    faults += lesson_faults
    course = Course(title, lessons=(), optional=()).including(pages)

    topics: list[Topic] = []
    for number, keys in enumerate(_question_tables(table, faults), 1):
        place = f"question {number}"
        topic = _topic(keys, file.parent, faults, place)
        if topic.title and any(earlier.id == topic.id for earlier in topics):
            faults.append(f"{place}, title: An earlier question has the same one.")
        # A lesson with a fault is missing from the course. Its questions are not blamed for that.
        if not lesson_faults:
            with faults.at(place, "lesson"):
                topic = replace(topic, lesson=_slug(keys.get("lesson"), file.parent, course))
        topics.append(topic)
    faults.refuse(f"Mend the course's file, {file}:")
    return replace(course, topics=tuple(topics))


def _pages(entries: Any, folder: Path, faults: Faults) -> list[Page]:
    """The pages that `lessons` lists. `faults` starts empty, and gets those of its entries."""
    if not (entries and isinstance(entries, list)):
        faults.append("lessons: List them in their order, as in lessons = [1, 8, 2].")
        return []
    pages: list[Page] = []
    for number, entry in enumerate(entries, 1):
        place = f"lessons, entry {number}"
        is_a_table = isinstance(entry, dict)
        table = entry if is_a_table else {"lesson": entry}
        faults.unknown(table, _KEYS_OF_A_LESSON, place)
        with faults.at(place, "lesson" if is_a_table else ""):
            page = _page(table.get("lesson"), folder, pages)
            if any(earlier.slug == page.slug for earlier in pages):
                raise LessonError(f"An earlier entry is at {page.address} too. Give one of them.")
            pages.append(_described(page, table, faults, place))
    if not faults and not any(page.number for page in pages):
        faults.append(f"lessons: None of them is a lesson. {_HOW_TO_NAME}")
    return pages


def _page(value: Any, folder: Path, earlier: Sequence[Page]) -> Page:
    """The page that a lesson's number or a notebook's file names."""
    if type(value) is int and 1 <= value <= len(LESSONS):
        return LESSONS[value - 1]
    if isinstance(value, str) and value.endswith(".py"):
        return copies.page_of(folder / check.text(value), earlier)
    raise LessonError(_HOW_TO_NAME)


def _described(page: Page, table: dict[str, Any], faults: Faults, place: str) -> Page:
    """The page, with the summary, aims and minutes that its entry gives."""
    if "summary" in table:
        with faults.at(place, "summary"):
            page = replace(page, summary=check.line(table["summary"]))
    if "aims" in table:
        with faults.at(place, "aims"):
            if not isinstance(table["aims"], list):
                raise LessonError('Give a list, as in aims = ["estimate x from a new y"].')
            page = replace(page, aims=tuple(check.line(aim) for aim in table["aims"]))
    if "minutes" in table:
        with faults.at(place, "minutes"):
            page = replace(page, minutes=check.whole(table["minutes"], MOST_MINUTES))
    return page


def _question_tables(table: dict[str, Any], faults: Faults) -> list[dict[str, Any]]:
    """The file's [[question]] tables. There are none if they have a fault."""
    if "question" in table:
        with faults.at("question"):
            advice = "Start each question with the line [[question]]."
            tables = check.tables(table["question"], advice)
            if len(tables) > MOST_TOPICS:
                raise LessonError(f"There are {len(tables)}, and the most is {MOST_TOPICS}.")
            return tables
    return []


def _slug(value: Any, folder: Path, course: Course) -> str:
    """The slug of the course's lesson that has this number, or this notebook."""
    file = str((folder / check.text(value)).resolve()) if isinstance(value, str) else ""
    for page in course.lessons:
        if page.file == file or (type(value) is int and page.number == value):
            return page.slug
    raise LessonError("Name one of the course's lessons, as it is written under lessons.")


def _topic(table: dict[str, Any], folder: Path, faults: Faults, place: str) -> Topic:
    """The topic that a [[question]] table gives, as yet without its lesson."""
    title = ""
    with faults.at(place, "title"):
        title = check.line(table.get("title"))
    faults_before = len(faults)
    its_own_keys = {key: value for key, value in table.items() if key not in ("title", "lesson")}
    question = questions.question(its_own_keys, folder, faults, place, _ADVICE_IF_MISPLACED)
    if question.kind in KINDS:
        faults.append(f"{place}, kind: It comes with its lesson. Give a question of your own.")
    if len(faults) == faults_before:
        faults += questions.level_faults(question, place)
    # A course travels as JSON, and should be the same when it arrives: with lists, and no tuples.
    fields = json.loads(json.dumps(asdict(question)))
    return Topic(_id(title), title, lesson="", question=fields)


def _id(title: str) -> str:
    """A topic's id. Links and saved progress hold it, so this rule may never change."""
    words = copies.plain_words(title)
    if not title.isascii():
        # Two such titles may have the same plain words, or none, so a checksum tells them apart.
        words.append(f"{zlib.crc32(title.lower().encode()):x}")
    return "_".join(["own", *words])
