"""One [[question]] table: one of practice's kinds, the lecturer's own, or a file that holds one."""

from inspect import cleandoc
from pathlib import Path
from typing import Any

from mvlesson.common.words import joined
from mvlesson.errors import LessonError
from mvlesson.practice import solver
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.own import PLAIN, Question, building, levels, story
from mvlesson.practice.solver.boxes import Box
from mvlesson.questions import faults as check
from mvlesson.questions import givens, toml_text, trying
from mvlesson.questions.asked import asked
from mvlesson.questions.faults import Faults, nearest

_OURS = ("kind", "version")
_OWN = ("kind", "story", "givens", "together", "data", "results", "ask")
_OWN_KINDS = (*solver.KINDS, PLAIN)
_FIRST = dict.fromkeys(_OWN, " Put it straight after [[question]], before the question's tables.")


def question(
    table: dict[str, Any], folder: Path, faults: Faults, place: str, advice: dict[str, str]
) -> Question:
    """`folder` holds the files that it names. `advice` is for keys that belong outside it."""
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
    if (
        len(tables) > 1
        or len(whole) > 1
        or "file" in tables[0]
        or tables[0].get("kind") in [*KINDS]
    ):
        raise LessonError(advice)
    return question(
        tables[0], file.parent, faults, f"{place}, in {file.name}" if place else file.name, {}
    )


def _own(
    table: dict[str, Any], folder: Path, faults: Faults, place: str, advice: dict[str, str]
) -> Question:
    kind, before, told = table["kind"], len(faults), ""
    faults.unknown(table, _OWN, place, advice=advice)
    with faults.at(place, "story"):
        told = cleandoc(check.text(table.get("story")))
    parts = asked(table, faults, place, _FIRST | advice)
    boxes = {} if kind == PLAIN else dict(solver.KINDS[kind].boxes)
    written = {*_keys(table.get("givens")), *_keys(table.get("together"))}
    own_givens = written if kind == PLAIN else written & givens.named_in(parts.formulas)
    known = {name: Box(name, name, "") for name in sorted(own_givens - {*_FIRST, *advice})} | boxes
    if boxes and not (table.get("givens") or table.keys() & {"together", "data"}):
        faults.append(f"{place}, givens: Put them under [question.givens], as in n = 10.")
    groups = givens.listed(table, known, faults, place, _FIRST | advice)
    columns: dict[str, str] = {}
    data: list[list[str]] = []
    if "data" in table:
        columns, data = givens.from_file(table["data"], boxes, folder, faults, place)
        faults += [
            f"{place}, data.{name}: The givens have it too." for name in columns.keys() & written
        ]
        groups.append([columns])
    found = Question(kind, 1, told, groups, **vars(parts), data=data, from_data=list(columns))
    if len(faults) == before:
        named = [name for group in groups for name in group[0] if known[name].sort != "tick"]
        for key, text in _texts(found).items():
            faults += [f"{place}, {key}: {why}" for why in _bad_placeholders(text, named)]
        trying.every_combination(found, faults, place, can_be_told=len(faults) == before)
    return found


def _keys(value: Any) -> list[str]:
    """Of a table, or of the first in a list of tables."""
    first = value[0] if isinstance(value, list) and value else value
    return list(first) if isinstance(first, dict) else []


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
    unknown = [name for name in story.PLACEHOLDER.findall(text) if name not in named]
    halved = [name for name in story.in_single_braces(text) if name in named]
    whys = [f"{{{{{name}}}}} has no given.{nearest(name, named)}" for name in unknown]
    return whys + [f"To show {name}, double its braces: {{{{{name}}}}}." for name in halved]


def level_faults(found: Question, place: str) -> list[str]:
    """Where a question's words ask for one level, and its key would use another."""
    texts = {"story": found.story} | {f"ask.{n}": text for n, text in found.prompts.items()}
    stating = {key: text for key, text in texts.items() if levels.stated_in(text)}
    if not stating or found.kind == PLAIN:
        return []
    faults = []
    for typed in {typed.get("level"): typed for typed in found.combinations()}.values():
        working = building.with_results(found, building.solved_part(found, typed).problem.working)
        if levels.needs_level(working, *found.marks):
            whys = {key: levels.fault(text, working["level"]) for key, text in stating.items()}
            faults += [f"{place}, {key}: {why}" for key, why in whys.items() if why]
    return faults
