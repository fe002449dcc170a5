"""One [[question]] table: one of practice's kinds, the lecturer's own, or a file that holds one."""

from inspect import cleandoc
from pathlib import Path
from typing import Any

from mvlesson.common.words import joined
from mvlesson.errors import LessonError
from mvlesson.practice import solver
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.own import PLAIN, Question, building, levels, story
from mvlesson.practice.solver.boxes import Box, nearest
from mvlesson.questions import faults as check
from mvlesson.questions import givens, toml_text, trying
from mvlesson.questions.asked import asked
from mvlesson.questions.faults import Faults

_OURS = ("kind", "version")
_OWN = ("kind", "story", "givens", "together", "data", "results", "ask")
_OWN_KINDS = (*solver.KINDS, PLAIN)
_FIRST = dict.fromkeys(_OWN, " Put it straight after [[question]], before the question's tables.")


def question(
    table: dict[str, Any], folder: Path, faults: Faults, place: str, advice: dict[str, str]
) -> Question:
    """The question in this table. If it adds to `faults`, what it returns must not be used.

    `folder` holds the files that it names. `advice` is for keys that belong outside it.
    """
    if "file" in table:
        faults.unknown(table, ["file"], place, advice=advice)
        with faults.at(place, "file"):
            return _in_file(folder / check.text(table["file"]), faults, place)
        return Question("")
    kind, kinds = table.get("kind"), [*KINDS, *_OWN_KINDS]
    if kind not in kinds:
        faults.unknown(table, (*_OURS, *_OWN), place, advice=advice)
        why = "It is missing." if kind is None else f"There is no “{kind}”.{nearest(kind, kinds)}"
        faults.append(
            f"{place}, kind: {why} The course's kinds are {joined(list(KINDS))}. "
            f"For your own question they are {joined(_OWN_KINDS)}."
        )
        return Question("")
    if kind in _OWN_KINDS:
        return _own(table, folder, faults, place, advice)
    for_own = f" It is for your own question, of kind {' or '.join(_OWN_KINDS)}."
    faults.unknown(table, _OURS, place, advice=dict.fromkeys(_OWN, for_own) | advice)
    with faults.at(place, "version"):
        return Question(kind, check.whole(table.get("version", 1), len(KINDS[kind].versions)))
    return Question("")


def from_file(file: Path) -> Question:
    """The lecturer's own question that a file holds."""
    faults = Faults()
    found = _in_file(file, faults, "")
    if not faults:
        faults += level_faults(found, file.name)
    faults.refuse("Mend the question's file:")
    return found


def _in_file(file: Path, faults: Faults, place: str) -> Question:
    whole = toml_text.read(file, name_it=True)
    advice = f"{file} must hold one question of your own, which starts with the line [[question]]."
    tables = check.tables(whole.get("question"), advice)
    table = tables[0]
    is_alone = len(tables) == 1 and len(whole) == 1
    is_own = "file" not in table and table.get("kind") not in list(KINDS)
    if not (is_alone and is_own):
        raise LessonError(advice)
    place = f"{place}, in {file.name}" if place else file.name
    return question(table, file.parent, faults, place, {})


def _own(
    table: dict[str, Any], folder: Path, faults: Faults, place: str, advice: dict[str, str]
) -> Question:
    """The lecturer's own question. It is tried out only if its table has no faults."""
    kind, faults_before = table["kind"], len(faults)
    faults.unknown(table, _OWN, place, advice=advice)
    told = ""
    with faults.at(place, "story"):
        told = cleandoc(check.text(table.get("story")))
    advice = _FIRST | advice
    parts = asked(table, faults, place, advice)

    boxes = {} if kind == PLAIN else solver.KINDS[kind].boxes
    written = {*_keys(table.get("givens")), *_keys(table.get("together"))}
    # A given that is not the solver's must be in a formula, so that a mistyped one is noticed.
    own_givens = written if kind == PLAIN else written & givens.named_in(parts.formulas)
    known = {name: Box(name, name, "") for name in sorted(own_givens - advice.keys())}
    known.update(boxes)
    if boxes and not (table.get("givens") or table.keys() & {"together", "data"}):
        faults.append(f"{place}, givens: Put them under [question.givens], as in n = 10.")
    groups = givens.listed(table, known, faults, place, advice)

    columns: dict[str, str] = {}
    data: list[list[str]] = []
    if "data" in table:
        columns, data = givens.from_file(table["data"], boxes, folder, faults, place)
        for name in sorted(columns.keys() & written):
            faults.append(f"{place}, data.{name}: The givens have it too.")
        groups.append([columns])
    found = Question(kind, 1, told, groups, **vars(parts), data=data, from_data=list(columns))
    if len(faults) == faults_before:
        named = [name for group in groups for name in group[0] if known[name].sort != "tick"]
        if boxes and not written & {"level", "t", "z"}:
            named.append("level")  # The solver then supplies the usual one.
        for key, text in _texts(found).items():
            faults += [f"{place}, {key}: {why}" for why in _bad_placeholders(text, named)]
        trying.every_combination(found, faults, place, can_be_told=len(faults) == faults_before)
    return found


def _keys(value: Any) -> list[str]:
    """The keys of a table, or of the first in a list of tables. Anything else has none."""
    if isinstance(value, list) and value:
        value = value[0]
    return list(value) if isinstance(value, dict) else []


def _texts(found: Question) -> dict[str, str]:
    """All that may hold a placeholder, by its key."""
    texts = {"story": found.story} | {f"ask.{name}": text for name, text in found.prompts.items()}
    for name, choices in found.choices.items():
        for number, choice in enumerate(choices, 1):
            texts[f"ask.{name}.options.{number}"] = f"{choice['text']}\n\n{choice['feedback']}"
    for name, slips in found.mistakes.items():
        for number, slip in enumerate(slips, 1):
            texts[f"ask.{name}.mistakes.{number}"] = slip.get("why", "")
    return texts


def _bad_placeholders(text: str, named: list[str]) -> list[str]:
    """A sentence for each placeholder that names no given, or that has only single braces."""
    whys = []
    for name in story.PLACEHOLDER.findall(text):
        if name not in named:
            whys.append("{{" + name + "}} has no given." + nearest(name, named))
    for name in story.in_single_braces(text):
        if name in named:
            whys.append(f"To show {name}, double its braces: " + "{{" + name + "}}.")
    return whys


def level_faults(found: Question, place: str) -> list[str]:
    """A fault wherever a question's words ask for one level, and its key would use another."""
    texts = {"story": found.story} | {f"ask.{n}": text for n, text in found.prompts.items()}
    stating = {key: text for key, text in texts.items() if levels.stated_in(text)}
    if not stating or found.kind == PLAIN:
        return []
    one_for_each_level = {typed.get("level"): typed for typed in found.combinations()}
    faults = []
    for typed in one_for_each_level.values():
        working = building.solved(found, typed).problem.working
        if not levels.needs_level(working, *found.marks):
            continue
        for key, text in stating.items():
            if why := levels.fault(text, working["level"]):
                faults.append(f"{place}, {key}: {why}")
    return faults
