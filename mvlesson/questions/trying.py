"""Works a question at every combination of its givens, so that no student meets a fault first."""

from collections.abc import Iterator
from math import prod

from mvlesson.common.words import joined, shortened
from mvlesson.exact.typeset import plain
from mvlesson.practice import check, own, solver
from mvlesson.practice.own import building
from mvlesson.practice.problem import Problem
from mvlesson.questions.faults import Faults, nearest

MOST_COMBINATIONS = 500


def every_combination(
    question: own.Question, faults: Faults, place: str, can_be_told: bool
) -> None:
    """Each key's fault is told once, with the first alternatives that show it.

    Unless its words `can_be_told`, only its numbers are tried.
    """
    if (count := prod(map(len, question.givens))) > MOST_COMBINATIONS:
        faults.append(
            f"{place}, givens: The alternatives make {count:,} combinations. "
            f"Each is checked, and the most is {MOST_COMBINATIONS}."
        )
        return
    varied = {name for group in question.givens if len(group) > 1 for name in group[0]}
    found: dict[str, str] = {}
    for typed in question.combinations():
        which = [
            f"{n} = {shortened(' '.join(t.split()), 40)}" for n, t in typed.items() if n in varied
        ]
        for key, why in _refusals(question, typed, can_be_told):
            found.setdefault(key, why + f" That is with {joined(which)}." * bool(which))
    faults += [f"{place}, {key}: {why}" for key, why in found.items()]


def _refusals(
    question: own.Question, typed: dict[str, str], can_be_told: bool
) -> list[tuple[str, str]]:
    try:
        if found := list(_not_offered(question, typed)):
            return found
        if can_be_told and (question.mistakes or question.choices):
            return list(_unfair(question, own.problem(question, typed)))
    except own.Faulty as fault:
        return [(fault.key, fault.why)]
    except solver.Refused as refused:
        return [
            (
                joined([_key_of(n, question) for n in each.names if n in typed]) or "givens",
                str(each),
            )
            for each in refused.refusals
        ]
    return []


def _key_of(given: str, question: own.Question) -> str:
    return f"data.{given}" if given in question.from_data else f"givens.{given}"


def _not_offered(question: own.Question, typed: dict[str, str]) -> Iterator[tuple[str, str]]:
    solved = building.solved_part(question, typed)
    working = building.with_results(question, solved.problem.working)
    offered = [part.name for part in solved.problem.parts] + [name for name, _ in question.results]
    needs = [f" For {n.goal}, add {joined(n.ways[0])}." for n in solved.needs]
    can = "".join([f" They give {joined(offered) or 'nothing'}.", *needs])
    for name in question.marks:
        if name in question.choices:
            if name in working.values:
                yield f"ask.{name}", "A given or a result has this name. Give the choice another."
        elif name not in offered:
            why = "It is a given." if name in solved.read else "The givens do not give it."
            meant = first if (first := f"case1_{name}") in offered else name
            yield f"ask.{name}", why + nearest(meant, offered) + can
            can = ""  # the list is long, so a question has it once


def _unfair(question: own.Question, problem: Problem) -> Iterator[tuple[str, str]]:
    """Where a student who is wrong would get the marks."""
    for name in question.choices:
        texts = [" ".join(option.text.split()) for option in problem.part(name).options]
        if len(set(texts)) < len(texts):
            yield f"ask.{name}.options", "Two options say the same."
    for name, slips in question.mistakes.items():
        for number, slip in enumerate(slips, 1):
            wrong = building.slip_term(problem.working, name, slip["formula"])
            typed = plain(wrong.value(problem.working.values))
            if check(problem, name, typed).earns_marks:
                yield (
                    f"ask.{name}.mistakes.{number}",
                    f"It gives {typed}, which is marked right, since the answer is "
                    f"{problem.key(name)}. Choose givens that set the two further apart.",
                )
