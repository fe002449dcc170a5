"""Reads the lecturer's TOML file, and reports every fault with its question and key."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from difflib import get_close_matches
from inspect import cleandoc
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from mvlesson.errors import LessonError
from mvlesson.homework import levels, own, toml_text
from mvlesson.homework.assignment import Alternatives, Assignment, Question
from mvlesson.practice import solver
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.solver.boxes import Box
from mvlesson.words import joined, shortened

MOST_QUESTIONS, MOST_PARTS, MOST_TRIES = 20, 12, 9
MOST_VARIANTS, MOST_COMBINATIONS = 1000, 500
LARGEST = 1_000_000  # bytes

_TOP = ("title", "question", "checked", "tries", "solutions", "variants", "course")
_OURS, _OWN = ("kind", "version"), ("kind", "story", "givens", "together", "ask")


class Faults(list[str]):
    @contextmanager
    def at(self, *place: str) -> Iterator[None]:
        """Notes a refusal, and goes on to find the next."""
        try:
            yield
        except LessonError as fault:
            self.append(f"{', '.join(filter(None, place))}: {fault}")


def load(file: Path) -> Assignment:
    try:
        if file.stat().st_size > LARGEST:
            raise LessonError(f"{file} is over 1 MB, so it is not an assignment.")
        return loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise LessonError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise LessonError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None


def loads(text: str) -> Assignment:
    table, faults = toml_text.parsed(text), Faults()
    escaped = toml_text.with_escapes_marked(text)
    _refuse_unknown(table, _TOP, faults, "")
    settings: dict[str, Any] = {}
    with faults.at("title"):
        settings["title"] = " ".join(_text(table.get("title"), escaped.get("title")).split())
    for key in sorted(table.keys() & {"checked", "solutions"}):
        with faults.at(key):
            settings[key] = _tick(table[key])
    for key, most in (("tries", MOST_TRIES), ("variants", MOST_VARIANTS)):
        with faults.at(key):
            settings[key] = _whole(table.get(key, getattr(Assignment, key)), most)
    with faults.at("course"):
        settings["course"] = address(table["course"]) if "course" in table else ""
    questions = []
    with faults.at("question"):
        tables = _tables(table.get("question"), "Start each question with the line [[question]].")
        if len(tables) > MOST_QUESTIONS:
            raise LessonError(f"There are {len(tables)}, and the most is {MOST_QUESTIONS}.")
        for number, pair in enumerate(zip(tables, escaped["question"], strict=True), 1):
            questions.append(_question(*pair, faults, f"question {number}"))
    if faults:
        lines = "".join(f"\n  {fault}" for fault in dict.fromkeys(faults))
        raise LessonError(f"Nothing was written. Mend the assignment's file:{lines}")
    return Assignment(questions=tuple(questions), **settings)


def level_faults(assignment: Assignment) -> list[str]:
    """Where a question's words ask for one level, and its key would use another.

    These do not stop a file from opening, since students may have answered it already.
    """
    found = []
    for number, question in enumerate(assignment.questions, 1):
        texts = {"story": question.story} | {f"ask.{n}": t for n, t in question.prompts.items()}
        stating = {key: text for key, text in texts.items() if levels.stated_in(text)}
        for typed in _one_for_each_level(question) if stating else ():
            working = solver.solve(question.kind, typed).working
            if levels.needs_level(working, *question.marks):
                whys = {key: levels.fault(text, working["level"]) for key, text in stating.items()}
                found += [f"question {number}, {key}: {why}" for key, why in whys.items() if why]
    return found


def _one_for_each_level(question: Question) -> Iterable[dict[str, str]]:
    return {typed.get("level"): typed for typed in _combinations(question)}.values()


def _combinations(question: Question) -> Iterator[dict[str, str]]:
    for chosen in product(*question.givens):
        yield {name: text for each in chosen for name, text in each.items()}


def address(value: Any) -> str:
    if not (isinstance(value, str) and re.fullmatch(r"https?://[\w.:@%~+=/-]+", value, re.ASCII)):
        raise LessonError("Give your site's address in full, as in 'https://example.edu/course'.")
    return value.removesuffix("index.html").rstrip("/")


def _question(table: dict[str, Any], escaped: Any, faults: Faults, place: str) -> Question:
    kind, kinds, before = table.get("kind"), [*KINDS, *solver.KINDS], len(faults)
    if kind not in kinds:
        _refuse_unknown(table, (*_OURS, *_OWN), faults, place)
        why = "It is missing." if kind is None else f"There is no “{kind}”.{_nearest(kind, kinds)}"
        faults.append(
            f"{place}, kind: {why} The course's kinds are {joined(list(KINDS))}. "
            f"For your own question they are {joined(list(solver.KINDS))}."
        )
        return Question("")
    _refuse_unknown(table, _OURS if kind in KINDS else _OWN, faults, place)
    if kind in KINDS:
        with faults.at(place, "version"):
            return Question(kind, _whole(table.get("version", 1), len(KINDS[kind].versions)))
        return Question("")
    story, boxes = "", solver.KINDS[kind].boxes
    with faults.at(place, "story"):
        story = cleandoc(_text(table.get("story"), escaped.get("story")))
    givens = _givens(table, dict(boxes), faults, place)
    marks, prompts = _asked(table.get("ask"), escaped.get("ask"), faults, place)
    question = Question(kind, 1, story, givens, marks, prompts)
    if len(faults) == before:
        named = [name for group in givens for name in group[0] if boxes[name].sort != "tick"]
        for key, text in {"story": story, **{f"ask.{n}": t for n, t in prompts.items()}}.items():
            unknown = [name for name in own.PLACEHOLDER.findall(text) if name not in named]
            halved = [name for name in own.in_single_braces(text) if name in named]
            whys = [f"{{{{{name}}}}} has no given.{_nearest(name, named)}" for name in unknown]
            whys += [f"To show {name}, double its braces: {{{{{name}}}}}." for name in halved]
            faults += [f"{place}, {key}: {why}" for why in whys]
        _try_every_combination(question, faults, place)
    return question


def _givens(
    table: dict[str, Any], boxes: dict[str, Box], faults: Faults, place: str
) -> list[Alternatives]:
    """In the order of their names, so that the order of the file's lines does not matter."""
    groups: list[Alternatives] = []
    singly = table.get("givens", {})
    if not isinstance(singly, dict) or not (singly or "together" in table):
        faults.append(f"{place}, givens: Put them under [question.givens], as in n = 10.")
        return []
    _refuse_unknown(singly, boxes, faults, place, "givens.")
    for name in sorted(singly.keys() & boxes.keys()):
        with faults.at(place, f"givens.{name}"):
            groups.append([{name: text} for text in _alternatives(singly[name], boxes[name])])
    if "together" in table:
        with faults.at(place, "together"):
            sets = _tables(table["together"], "Start each set with [[question.together]].")
            if any(each.keys() != sets[0].keys() or not each for each in sets):
                raise LessonError("Every set must have the same givens.")
            if twice := sorted(sets[0].keys() & singly.keys()):
                raise LessonError(f"[question.givens] has {joined(twice)} too.")
            _refuse_unknown(sets[0], boxes, faults, place, "together.")
            groups.append([{} for _ in sets])
            for name in sorted(sets[0].keys() & boxes.keys()):
                with faults.at(place, f"together.{name}"):
                    for texts, each in zip(groups[-1], sets, strict=True):
                        texts[name] = _given(each[name], boxes[name])
    return groups


def _alternatives(value: Any, box: Box) -> list[str]:
    if not isinstance(value, list):
        return [_given(value, box)]
    if not value:
        raise LessonError("The list of alternatives is empty.")
    if box.sort in ("list", "table", "symmetric") and not all(isinstance(v, str) for v in value):
        raise LessonError(
            "A TOML list holds alternatives. Put a row or a matrix in quotes, as in '1, 4' or "
            "'[1 2; 3 4]', and alternatives as in ['1, 4', '1, 6']."
        )
    return [_given(each, box) for each in value]


def _given(value: Any, box: Box) -> str:
    if box.sort == "tick":
        return "yes" * _tick(value)
    if type(value) not in (int, Decimal, str) or not str(value).strip():
        raise LessonError("It must be a number, or text in quotes such as '1/3' or '[1 2; 3 4]'.")
    return "\n".join(line.strip() for line in str(value).strip().splitlines())


def _asked(
    ask: Any, escaped: Any, faults: Faults, place: str
) -> tuple[dict[str, int], dict[str, str]]:
    marks: dict[str, int] = {}
    prompts: dict[str, str] = {}
    if isinstance(ask, list) and all(isinstance(name, str) for name in ask):
        ask = dict.fromkeys(ask, 1)
    if not (isinstance(ask, dict) and 0 < len(ask) <= MOST_PARTS):
        how = "as in ask = { h0 = 1, fitted = 2 }"
        faults.append(f"{place}, ask: Name 1 to {MOST_PARTS} results with their marks, {how}.")
        return marks, prompts
    for name, value in ask.items():
        part = value if isinstance(value, dict) else {"marks": value}
        _refuse_unknown(part, ("marks", "prompt"), faults, place, f"ask.{name}.")
        with faults.at(place, f"ask.{name}"):
            marks[name] = _whole(part.get("marks", 1), 100)
            if "prompt" in part:
                prompts[name] = _text(part["prompt"], escaped[name]["prompt"])
    return marks, prompts


def _try_every_combination(question: Question, faults: Faults, place: str) -> None:
    """Each key's fault is told once, with the first alternatives that show it."""
    if (count := prod(map(len, question.givens))) > MOST_COMBINATIONS:
        faults.append(
            f"{place}, givens: The alternatives make {count:,} combinations. "
            f"Each is checked, and the most is {MOST_COMBINATIONS}."
        )
        return
    varied = {name for group in question.givens if len(group) > 1 for name in group[0]}
    found: dict[str, str] = {}
    for typed in _combinations(question):
        which = [
            f"{n} = {shortened(' '.join(t.split()), 40)}" for n, t in typed.items() if n in varied
        ]
        for key, why in _refusals(question, typed):
            found.setdefault(key, why + f" That is with {joined(which)}." * bool(which))
    faults += [f"{place}, {key}: {why}" for key, why in found.items()]


def _refusals(question: Question, typed: dict[str, str]) -> Iterator[tuple[str, str]]:
    try:
        solution = solver.solve(question.kind, typed)
    except solver.Refused as refused:
        for refusal in refused.refusals:
            keys = [f"givens.{name}" for name in refusal.names if name in typed]
            yield joined(keys) or "givens", str(refusal)
        return
    offered = [part.name for part in solution.problem.parts]
    needs = [f" For {n.goal}, add {joined(n.ways[0])}." for n in solution.needs]
    can = "".join([f" They give {joined(offered) or 'nothing'}.", *needs])
    for name in (name for name in question.marks if name not in offered):
        why = "It is a given." if name in solution.read else "The givens do not give it."
        meant = first if (first := f"case1_{name}") in offered else name
        yield f"ask.{name}", why + _nearest(meant, offered) + can
        can = ""  # the list is long, so a question has it once


def _refuse_unknown(
    table: dict[str, Any], known: Collection[str], faults: Faults, place: str, within: str = ""
) -> None:
    for key in (key for key in table if key not in known):
        advice = f"{_nearest(key, known)} The keys here are {joined(list(known))}."
        if place and key in _TOP:
            advice = " Put it at the top of the file, before the first question."
        elif within and key in _OWN:
            advice = " Put it straight after [[question]], before the question's tables."
        elif known == _OURS and key in _OWN:
            advice = f" It is for your own question, of kind {' or '.join(solver.KINDS)}."
        with faults.at(place, within + key):
            raise LessonError(f"There is no such key here.{advice}")


def _nearest(name: object, known: Collection[str]) -> str:
    lower = {each.lower(): each for each in known} | ({"x0": "x_at"} if "x_at" in known else {})
    near = get_close_matches(str(name).lower(), lower, 1)
    return f" Did you mean {lower[near[0]]}?" if near else ""


def _tables(value: Any, advice: str) -> list[dict[str, Any]]:
    if not (value and isinstance(value, list) and all(isinstance(each, dict) for each in value)):
        raise LessonError(advice)
    return value


def _text(value: Any, escaped: Any) -> str:
    if not (isinstance(value, str) and value.strip()):
        raise LessonError("It is missing." if value is None else "It must be text, in quotes.")
    if "\0" in escaped or re.search(r"[\0-\x08\x0b-\x1f]", value):
        raise LessonError(toml_text.LITERAL)
    return value


def _tick(value: Any) -> bool:
    if not isinstance(value, bool):
        raise LessonError("It must be true or false, with no quotes.")
    return value


def _whole(value: Any, most: int) -> int:
    if type(value) is not int or not 1 <= value <= most:
        raise LessonError(f"It must be {f'a whole number from 1 to {most:,}' if most > 1 else 1}.")
    return value
