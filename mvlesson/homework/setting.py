"""Reads an assignment's TOML file, and reports every fault with its question and key."""

import re
from pathlib import Path
from typing import Any

from mvlesson import questions
from mvlesson.errors import LessonError
from mvlesson.homework.assignment import Assignment
from mvlesson.practice.own import Question
from mvlesson.questions import Faults, toml_text
from mvlesson.questions import faults as check

MOST_QUESTIONS = 20
MOST_TRIES = 9
MOST_VARIANTS = 1000

_KEYS = ("title", "question", "checked", "tries", "solutions", "variants", "course")
# In TOML, a key that is written below [[question]] belongs to that question.
_ADVICE_IF_MISPLACED = dict.fromkeys(
    _KEYS, " Put it at the top of the file, before the first question."
)
_ADDRESS = re.compile(r"https?://[\w.:@%~+=/-]+", re.ASCII)


def load(file: Path) -> Assignment:
    return _assignment(toml_text.read(file), file.parent)


def loads(text: str) -> Assignment:
    return _assignment(toml_text.parsed(text), Path())


def _assignment(table: dict[str, Any], folder: Path) -> Assignment:
    faults = Faults()
    faults.unknown(table, _KEYS, "")
    settings = _settings(table, faults)
    asked = _questions(table, folder, faults)
    faults.refuse("Nothing was written. Mend the assignment's file:")
    return Assignment(questions=tuple(asked), **settings)


def _settings(table: dict[str, Any], faults: Faults) -> dict[str, Any]:
    """The title, and whichever other fields of an Assignment the top of the file gives."""
    settings: dict[str, Any] = {}
    with faults.at("title"):
        settings["title"] = check.line(table.get("title"))
    checks = {
        "checked": check.tick,
        "solutions": check.tick,
        "tries": lambda value: check.whole(value, MOST_TRIES),
        "variants": lambda value: check.whole(value, MOST_VARIANTS),
        "course": address,
    }
    for key, checked in checks.items():
        if key in table:
            with faults.at(key):
                settings[key] = checked(table[key])
    return settings


def _questions(table: dict[str, Any], folder: Path, faults: Faults) -> list[Question]:
    asked = []
    with faults.at("question"):
        advice = "Start each question with the line [[question]]."
        tables = check.tables(table.get("question"), advice)
        if len(tables) > MOST_QUESTIONS:
            raise LessonError(f"There are {len(tables)}, and the most is {MOST_QUESTIONS}.")
        for number, keys in enumerate(tables, 1):
            place = f"question {number}"
            asked.append(questions.question(keys, folder, faults, place, _ADVICE_IF_MISPLACED))
    return asked


def level_faults(assignment: Assignment) -> list[str]:
    """The places where a question's words ask for another level than its key is worked at.

    `load` does not refuse such a file, since students may have answered it already.
    """
    faults = []
    for number, question in enumerate(assignment.questions, 1):
        faults += questions.level_faults(question, f"question {number}")
    return faults


def address(value: Any) -> str:
    """The address of the lecturer's site, checked, and with no closing slash."""
    if isinstance(value, str) and _ADDRESS.fullmatch(value):
        return value.removesuffix("index.html").rstrip("/")
    advice = "Give your site's address in full, as in 'https://example.edu/course'."
    if str(value).lower().endswith(".toml"):
        advice += " A course file is given to `homework --course`, and `mark` then follows it too."
    raise LessonError(advice)
