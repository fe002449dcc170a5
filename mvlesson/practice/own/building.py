"""From a lecturer's question and one choice of its givens to a problem that can be marked."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from string import ascii_lowercase
from typing import NamedTuple

from mvlesson import mistakes, reading
from mvlesson.errors import LessonError
from mvlesson.exact import Step, Value, Working
from mvlesson.exact.notation import symbol
from mvlesson.exact.steps import forms_of
from mvlesson.exact.terms import Term
from mvlesson.exact.transforms import Transform
from mvlesson.practice import solver
from mvlesson.practice.own import formulas
from mvlesson.practice.own.question import PLAIN, Choice, Question
from mvlesson.practice.own.story import Teller
from mvlesson.practice.problem import Option, Part, Problem
from mvlesson.practice.solver.missing import Need
from mvlesson.reading.wanted import ANY_UNIT


class Faulty(LessonError):
    """A fault in the lecturer's table, with its key."""

    def __init__(self, key: str, why: str) -> None:
        super().__init__(f"{key}: {why}")
        self.key, self.why = key, why


@contextmanager
def _at(key: str) -> Iterator[None]:
    """Any refusal inside this block becomes a fault at that key of the lecturer's table."""
    try:
        yield
    except LessonError as why:
        raise Faulty(key, str(why)) from None


class Solved(NamedTuple):
    """A question that has been worked for one choice of its givens."""

    problem: Problem  # It has the solver's parts, and a working with the lecturer's results too.
    read: dict[str, Value]  # The givens, as they were understood.
    needs: list[Need]  # What further givens would allow.
    transform: Transform | None = None


def problem(question: Question, typed: Mapping[str, str]) -> Problem:
    """The problem for the givens in `typed`. It raises `Faulty`, or the solver's `Refused`."""
    return as_asked(question, typed, solved(question, typed))


def solved(question: Question, typed: Mapping[str, str]) -> Solved:
    """What the solver makes of its own givens, followed by the lecturer's givens and results."""
    boxes = {} if question.kind == PLAIN else solver.KINDS[question.kind].boxes
    others = [name for name in typed if name not in boxes]
    if boxes:
        solution = solver.solve(question.kind, {n: typed[n] for n in typed if n in boxes})
        # If the lecturer has an R2 or a slope_interval of their own, it replaces the solver's.
        own_names = [*others, *(name for name, _ in question.results), *question.choices]
        solution = solution.without(own_names)
        found = Solved(
            solution.problem, dict(solution.read), solution.needs, solution.givens.transform
        )
    else:
        found = Solved(Problem("homework", "", "", {}, (), ()), {}, [])

    working, own_givens = found.problem.working, {}
    for name in others:
        with _at(f"givens.{name}"):
            _refuse_if_taken(name, working)
            own_givens[name] = reading.read(typed[name])
    working = _with_results(question, replace(working, values={**own_givens, **working.values}))
    return found._replace(problem=found.problem.with_working(working), read=found.read | own_givens)


def as_asked(question: Question, typed: Mapping[str, str], found: Solved) -> Problem:
    """The problem with the lecturer's story, parts and mistakes.

    Its givens count as exact. A book's may have been rounded, but these are the question itself.
    """
    working = found.problem.working
    teller = Teller(question, typed, found.read, working, found.transform)
    named = {}
    for name, slips in question.mistakes.items():
        for number, slip in enumerate(slips, 1):
            mistake = mistakes.own(slip["name"], teller.filled(slip.get("why", "")))
            with _at(f"ask.{name}.mistakes.{number}"):
                working = _with_slip(working, name, mistake.id, slip["formula"])
            named[mistake.id] = mistake
    for id, mistake in found.problem.mistakes.items():  # The lecturer's are the likelier.
        named.setdefault(id, mistake)
    built = replace(
        found.problem,
        story=teller.story(),
        parts=_parts(question, found.problem, teller),
        slack={},
        in_numbers=True,
        mistakes=named,
        data=question.data,
        after_data=teller.after_data(),
    )
    return built.with_working(working)


def _with_results(question: Question, working: Working) -> Working:
    """Each of the lecturer's results may use the givens and all the results before it."""
    for name, text in question.results:
        with _at(f"results.{name}"):
            _refuse_if_taken(name, working)
            intervals = [step.name for step in working.steps if step.is_interval]
            step = formulas.step(name, text, working.values, intervals)
        values = {**working.values, name: step.formula.value(working.values)}
        working = replace(working, steps=(*working.steps, step), values=values)
    return working


def _refuse_if_taken(name: str, working: Working) -> None:
    if name in working.values:
        raise LessonError("This name already has a value here. Choose another.")


def slip_term(working: Working, name: str, text: str) -> Term:
    """A mistake's formula may use whatever the right one could, and the right value itself."""
    order = list(working.values)
    known = {each: working[each] for each in order[: order.index(name) + 1]}
    return formulas.slip(text, working.step(name), known)


def _with_slip(working: Working, name: str, id: str, text: str) -> Working:
    step, wrong = working.step(name), slip_term(working, name, text)
    forms = (*forms_of(step.slips.get(id, ())), wrong)
    slipped = replace(step, slips={**step.slips, id: forms})
    return replace(working, steps=tuple(slipped if s is step else s for s in working.steps))


def _parts(question: Question, worked: Problem, teller: Teller) -> tuple[Part, ...]:
    """A choice stays where it was written. Values fill the other places in the working's order.

    That is because each value may follow from those before it.
    """
    offered = {part.name: part for part in worked.parts}
    values = (step for step in worked.working.steps if step.name in question.marks)
    parts = []
    for name in question.marks:
        if name in question.choices:
            part = Part(name, "", options=_options(question.choices[name], teller), is_own=True)
        else:
            step = next(values)
            part = offered.get(step.name) or _own_part(step)
        prompt = teller.prompt(part.name, question.prompts.get(part.name, part.prompt))
        unit = question.units.get(part.name, part.unit)
        parts.append(replace(part, marks=question.marks[part.name], prompt=prompt, unit=unit))
    return tuple(parts)


def _own_part(step: Step) -> Part:
    return Part(step.name, f"Find ${symbol(step.name)}$.", unit=ANY_UNIT, is_own=True)


def _options(choices: list[Choice], teller: Teller) -> tuple[Option, ...]:
    options = []
    for letter, choice in zip(ascii_lowercase, choices, strict=False):
        mistake = mistakes.own(choice["mistake"]).id if "mistake" in choice else None
        text, feedback = teller.filled(choice["text"]), teller.filled(choice["feedback"])
        options.append(Option(letter, text, choice.get("right", False), mistake, feedback))
    return tuple(options)
