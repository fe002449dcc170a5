"""Works a question at every combination of its givens, so that no student meets a fault first."""

from collections.abc import Iterator
from math import prod

from mvlesson.common.words import joined, shortened
from mvlesson.exact.typeset import plain
from mvlesson.practice import check, own, solver
from mvlesson.practice.own import building
from mvlesson.practice.problem import Problem
from mvlesson.practice.solver.boxes import Refusal, nearest
from mvlesson.questions.faults import Faults

MOST_COMBINATIONS = 500

Fault = tuple[str, str]  # A key of the lecturer's table, and what is wrong there.


def every_combination(
    question: own.Question, faults: Faults, place: str, can_be_told: bool
) -> None:
    """Adds each key's fault once, with the first alternatives that show it.

    If its words have faults of their own, `can_be_told` is false and only its numbers are tried.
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
        for key, why in _faults_with(question, typed, can_be_told):
            found.setdefault(key, why + _which_alternatives(typed, varied))
    faults += [f"{place}, {key}: {why}" for key, why in found.items()]


def _which_alternatives(typed: dict[str, str], varied: set[str]) -> str:
    """A sentence that names them, after a space. It is empty if no given has alternatives."""
    chosen = []
    for name, text in typed.items():
        if name in varied:
            on_one_line = " ".join(text.split())
            chosen.append(f"{name} = {shortened(on_one_line, 40)}")
    return f" That is with {joined(chosen)}." if chosen else ""


def _faults_with(question: own.Question, typed: dict[str, str], can_be_told: bool) -> list[Fault]:
    try:
        solved = building.solved(question, typed)
        if found := list(_not_offered(question, solved)):
            return found
        if can_be_told and (question.mistakes or question.choices):
            return list(_unfair(question, building.as_asked(question, typed, solved)))
    except own.Faulty as fault:
        return [(fault.key, fault.why)]
    except solver.Refused as refused:
        return [(_keys_of(each, question, typed), str(each)) for each in refused.refusals]
    return []


def _keys_of(refusal: Refusal, question: own.Question, typed: dict[str, str]) -> str:
    """Where the givens that the solver refused stand in the lecturer's table."""
    keys = []
    for name in refusal.names:
        if name in question.from_data:
            keys.append(f"data.{name}")
        elif name in typed:
            keys.append(f"givens.{name}")
    return joined(keys) or "givens"


def _not_offered(question: own.Question, solved: building.Solved) -> Iterator[Fault]:
    """The faults of parts that ask for what the givens do not give, or that reuse a name."""
    working = solved.problem.working
    offered = [part.name for part in solved.problem.parts] + [name for name, _ in question.results]
    advice = f" They give {joined(offered) or 'nothing'}."
    for need in solved.needs:
        advice += f" For {need.goal}, add {joined(need.ways[0])}."
    for name in question.marks:
        if name in question.choices:
            if name in working.values:
                yield f"ask.{name}", "A given or a result has this name. Give the choice another."
        elif name not in offered:
            if name in solved.read:
                why = "It is a given."
            elif name in working.reasons:
                why = f"The givens do not give it. {working.reasons[name]}"
            else:
                why = "The givens do not give it."
            meant = f"case1_{name}" if f"case1_{name}" in offered else name
            yield f"ask.{name}", why + nearest(meant, offered) + advice
            advice = ""  # The list is long, so a question has it only once.


def _unfair(question: own.Question, problem: Problem) -> Iterator[Fault]:
    """The faults by which a student who is wrong would get the marks."""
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
