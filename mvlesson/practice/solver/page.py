"""The solver's page: the givens, how they were read, the student's answers, and the solution."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from markupsafe import Markup

from mvlesson.course import ROUTES, Course, routes_with
from mvlesson.exact import Working
from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request
from mvlesson.practice import Part
from mvlesson.practice.marking.rule import RULE
from mvlesson.practice.pages.asides import ASIDES, aside
from mvlesson.practice.pages.cutting import cut_given
from mvlesson.practice.pages.pieces import verdict
from mvlesson.practice.solver import KINDS, Refused, Solution, TooLarge, showing, solve
from mvlesson.practice.solver.parts import is_main
from mvlesson.practice.solver.sheet import Sheet
from mvlesson.practice.solver.tables import Table, tables

Pair = tuple[int, int]  # The two outcomes to draw, counted from 0.
Draw = Callable[[Working, Pair, str], Markup]  # The text names the scale that was fitted.
Result = Solution | Refused | None
Regions = dict[str, str]

# These actions change neither the givens nor the solution, so those are not drawn again.
_SMALL_ACTIONS = ("check", "pair")


@dataclass(frozen=True)
class Section:
    """The main part of the solution, whose id is "", or one of the folds below it."""

    id: str
    heading: str
    parts: list[Part]  # The answers that are asked for here. The main ones are above them all.
    steps: list[str]
    inequalities: list[showing.Inequality]
    tables: list[Table]
    sentences: list[str]


class SolverPage:
    """The pictures need matplotlib, so whoever has it passes `draw`."""

    def __init__(self, draw: Draw | None = None) -> None:
        self.draw = draw
        self.solve = lru_cache(maxsize=1)(_result)

    def respond(self, request: Request) -> Reply:
        sheet = Sheet(request)
        if request.action in ASIDES:
            return self._aside(request, sheet)
        focus = sheet.act(request.action, request.on)
        changed = {box: text for box, text in sheet.typed.items() if text != request.typed.get(box)}
        return Reply(self._regions(request, sheet), typed=changed, notes=sheet.notes, focus=focus)

    def _result(self, sheet: Sheet) -> Result:
        if sheet.bad_output:
            return Refused([sheet.bad_output], {})
        return self.solve(sheet.id, tuple(sheet.worked().items()))

    def _aside(self, request: Request, sheet: Sheet) -> Reply:
        given = sheet.kind.boxes.get(request.on.removeprefix(sheet.prefix))
        if given and request.action == "cut":
            cells = cut_given(sheet.typed.get(request.on, ""), given.sort == "list")
            return Reply(aside={"cells": cells})
        result = self._result(sheet)
        if not isinstance(result, Solution):
            return aside(request, [])
        problem, prefix = result.problem, f"{sheet.prefix}own."
        return aside(request, [(prefix + part.name, problem, part) for part in problem.parts])

    def _regions(self, request: Request, sheet: Sheet) -> Regions:
        action, result = request.action, self._result(sheet)
        regions = {}
        if action == "open":
            regions["page"] = macros("solver.html").page(KINDS, sheet.id)
        regions |= _form(sheet, result)
        if action not in _SMALL_ACTIONS:
            regions["result"] = _as_read(sheet, result)
        if not isinstance(result, Solution) or not result.problem.parts:
            return regions

        if action not in _SMALL_ACTIONS:
            regions |= _answers_and_solution(sheet, result)
        if action != "check" and self.draw and "g" not in result.working.values:
            pair = _pairs(result).get(sheet.typed.get("pair", ""), (0, 1))
            transform = result.givens.transform
            regions["drawn"] = self.draw(
                result.working, pair, transform.words if transform else "y"
            )
        return regions | _verdicts(request, sheet, result)


def _result(kind: str, givens: tuple[tuple[str, str], ...]) -> Result:
    if not givens:
        return None
    try:
        return solve(kind, dict(givens))
    except Refused as refused:
        return refused


def _form(sheet: Sheet, result: Result) -> Regions:
    page, kind = macros("solver.html"), sheet.kind
    refusals = result.refusals if isinstance(result, Refused) else []
    faulty = {name for refusal in refusals for name in refusal.names}
    return {
        "boxes": page.boxes(kind, sheet.prefix, kind.shown, faulty),
        "more": page.more(kind, sheet.added),
        "added": page.boxes(kind, sheet.prefix, sheet.added, faulty),
        "undo": page.undo(sheet.id in sheet.notes["aside"]),
    }


def _as_read(sheet: Sheet, result: Result) -> str:
    """The givens as they were read, with what was refused, assumed or missing."""
    solution = result if isinstance(result, Solution) else None
    refusals = result.refusals if isinstance(result, Refused) else []
    faults = [(str(refusal), isinstance(refusal, TooLarge)) for refusal in refusals]
    read = showing.givens(result.read) if result else []
    if solution:
        read += showing.transformed(solution)
    about = [sheet.prefix + name for name in sheet.in_view]
    is_dropped = not sheet.worked().keys() <= set(sheet.in_view)
    printed = sheet.notes_on_output()
    return macros("solver.html").result(faults, printed, read, solution, about, is_dropped)


def _pairs(solution: Solution) -> dict[str, Pair]:
    """Each pair of outcomes that can be drawn, by its words in the menu."""
    values = solution.working.values
    if "g" in values:
        return {}
    outcomes = range(int(values.get("q", 1)))
    return {f"{i + 1} and {j + 1}": (i, j) for i, j in combinations(outcomes, 2)}


def _answers_and_solution(sheet: Sheet, solution: Solution) -> Regions:
    page, problem = macros("solver.html"), solution.problem
    main = [part for part in problem.parts if is_main(part, solution.working)]
    shared = _section(solution, "", "", main)
    folds = [_section(solution, *heading, main) for heading in showing.headings(solution).items()]
    fold_id = f"shown-{sheet.notes['question']['number']}"
    cards = showing.summary(solution)
    return {
        "answers": page.answers(problem, main, shared.parts, folds, f"{sheet.prefix}own.", RULE),
        "solution": page.solution(
            solution.working, fold_id, cards, shared, folds, _pairs(solution)
        ),
    }


def _section(solution: Solution, id: str, heading: str, main: list[Part]) -> Section:
    steps = [step for step in solution.working.steps if solution.section_of(step) == id]
    names = {step.name for step in steps} - {part.name for part in main}
    return Section(
        id,
        heading,
        parts=[part for part in solution.problem.parts if part.name in names],
        steps=[step.name for step in steps if step.outcome is None],
        inequalities=showing.inequalities(solution, id),
        tables=tables(solution, id),
        sentences=showing.conclusions(solution, id),
    )


def _verdicts(request: Request, sheet: Sheet, solution: Solution) -> Regions:
    answers = sheet.answers()
    cited = Course.from_json(request.course).slugs
    if solution.working.values.get("q", 1) == 1:  # This student may not have met Σ.
        cited = tuple(slug for slug in cited if ROUTES["one"] in routes_with([slug]))
    marked = solution.mark_all(
        {name: text for name, text in answers.items() if text.strip()}, cited
    )
    regions: Regions = {}
    for part in solution.problem.parts:
        box = f"{sheet.prefix}own.{part.name}"
        if part.name in answers:
            regions[f"said-{box}"] = verdict(marked.get(part.name), answers[part.name])
        elif request.action in _SMALL_ACTIONS:
            continue  # The student may be half-way through typing it.
        elif sheet.typed.get(box, "").strip():
            regions[f"said-{box}"] = macros("solver.html").unchecked(box)
        else:
            regions[f"said-{box}"] = ""
    return regions
