"""What a question asks: its own results, and each part's marks, prompt, mistakes or options."""

import re
from dataclasses import dataclass, field
from typing import Any

from mvlesson.errors import LessonError
from mvlesson.practice.own.question import Choice, Slip
from mvlesson.questions import faults as check
from mvlesson.questions.faults import Faults

MOST_PARTS, MOST_RESULTS, MOST_OPTIONS, MOST_MISTAKES = 12, 20, 8, 8
LONGEST_NAME = 80  # A mistake's name has at most this many characters.

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*")
_OF_A_VALUE, _OF_A_CHOICE = ("marks", "prompt", "unit", "mistakes"), ("marks", "prompt", "options")


@dataclass
class Asked:
    """These are fields of a `Question`."""

    marks: dict[str, int] = field(default_factory=dict)
    prompts: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    mistakes: dict[str, list[Slip]] = field(default_factory=dict)
    choices: dict[str, list[Choice]] = field(default_factory=dict)
    results: list[list[str]] = field(default_factory=list)

    @property
    def formulas(self) -> list[str]:
        """The formulas of the results, and then those of the mistakes."""
        wrong = [slip["formula"] for slips in self.mistakes.values() for slip in slips]
        return [formula for _, formula in self.results] + wrong


def asked(table: dict[str, Any], faults: Faults, place: str, advice: dict[str, str]) -> Asked:
    """Reads a question's `results` and `ask`. `advice` is for keys that belong somewhere else."""
    found = Asked(results=_results(table.get("results", {}), faults, place))
    ask = table.get("ask")
    if isinstance(ask, list) and all(isinstance(name, str) for name in ask):
        ask = dict.fromkeys(ask, 1)
    if not (isinstance(ask, dict) and 0 < len(ask) <= MOST_PARTS):
        how = "as in ask = { h0 = 1, fitted = 2 }"
        faults.append(f"{place}, ask: Name 1 to {MOST_PARTS} results with their marks, {how}.")
        return found
    for name, value in ask.items():
        key = f"ask.{name}"
        part = value if isinstance(value, dict) else {"marks": value}
        is_choice = "options" in part
        elsewhere = advice | {"formula": f" Put it under [question.results], as {name} = '…'."}
        keys = _OF_A_CHOICE if is_choice else _OF_A_VALUE
        faults.unknown(part, keys, place, f"{key}.", elsewhere)
        with faults.at(place, key):
            found.marks[name] = check.whole(part.get("marks", 1), 100)
            if "prompt" in part:
                found.prompts[name] = check.text(part["prompt"])
        if "unit" in part:
            with faults.at(place, f"{key}.unit"):
                found.units[name] = check.line(part["unit"])
        if is_choice:
            with faults.at(place, key):
                _refuse_bad_name(name)
                if "prompt" not in part:
                    raise LessonError("A choice needs a prompt.")
            found.choices[name] = _choices(part["options"], faults, place, f"{key}.options")
        elif "mistakes" in part:
            found.mistakes[name] = _slips(part["mistakes"], faults, place, f"{key}.mistakes")
    return found


def _refuse_bad_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise LessonError("A name starts with a letter, and has only letters, digits and _.")


def _results(table: Any, faults: Faults, place: str) -> list[list[str]]:
    if not isinstance(table, dict) or len(table) > MOST_RESULTS:
        how = "as in x_hat = '(y0 - intercept)/slope'"
        faults.append(
            f"{place}, results: Put up to {MOST_RESULTS} under [question.results], {how}."
        )
        return []
    found = []
    for name, formula in table.items():
        with faults.at(place, f"results.{name}"):
            _refuse_bad_name(name)
            found.append([name, check.line(formula)])
    return found


def _numbered(value: Any, most: int, faults: Faults, place: str, key: str) -> dict[str, Any]:
    """Each table of a list, by its own key, such as ask.which.options.2."""
    with faults.at(place, key):
        each = check.tables(value, f"Start each one with [[question.{key}]].")
        if len(each) > most:
            raise LessonError(f"There are {len(each)}, and the most is {most}.")
        return {f"{key}.{number}": table for number, table in enumerate(each, 1)}
    return {}


def _mistake_name(value: Any) -> str:
    name = check.line(value).removesuffix(".")
    if not 0 < len(name) <= LONGEST_NAME or re.search(r"\$|\{\{", name):
        raise LessonError(f"Give plain words with no TeX, in {LONGEST_NAME} characters at most.")
    return name


def _slips(value: Any, faults: Faults, place: str, key: str) -> list[Slip]:
    found = []
    for own_key, table in _numbered(value, MOST_MISTAKES, faults, place, key).items():
        faults.unknown(table, ("name", "formula", "why"), place, f"{own_key}.")
        slip = Slip(name="", formula="")
        with faults.at(place, f"{own_key}.name"):
            slip["name"] = _mistake_name(table.get("name"))
        with faults.at(place, f"{own_key}.formula"):
            slip["formula"] = check.line(table.get("formula"))
        with faults.at(place, f"{own_key}.why"):
            if "why" in table:
                slip["why"] = check.text(table["why"])
        found.append(slip)
    return found


def _choices(value: Any, faults: Faults, place: str, key: str) -> list[Choice]:
    found = []
    for own_key, table in _numbered(value, MOST_OPTIONS, faults, place, key).items():
        faults.unknown(table, ("text", "feedback", "right", "mistake"), place, f"{own_key}.")
        choice = Choice(text="", feedback="")
        with faults.at(place, f"{own_key}.text"):
            choice["text"] = check.text(table.get("text"))
        with faults.at(place, f"{own_key}.feedback"):
            choice["feedback"] = check.text(table.get("feedback"))
        with faults.at(place, f"{own_key}.right"):
            choice["right"] = check.tick(table.get("right", False))
        with faults.at(place, f"{own_key}.mistake"):
            if "mistake" in table and choice.get("right"):
                raise LessonError("The right option is no mistake.")
            if "mistake" in table:
                choice["mistake"] = _mistake_name(table["mistake"])
        found.append(choice)
    right = [choice for choice in found if choice.get("right")]
    if found and (len(found) < 2 or len(right) != 1):
        faults.append(f"{place}, {key}: Give two or more, and mark exactly one with right = true.")
    return found
