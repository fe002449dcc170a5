"""A question that has been solved, and the marking of a student's answers to it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from mvlesson.exact import Step, Value, Working
from mvlesson.exact.intervals import TARGETS
from mvlesson.exact.values import flat
from mvlesson.mistakes.solving import SOLVING
from mvlesson.practice import Marked, Problem, Verdict
from mvlesson.practice.marking.script import Script
from mvlesson.practice.problem import About, Measure
from mvlesson.practice.solver.givens import Givens
from mvlesson.practice.solver.missing import Need
from mvlesson.practice.solver.parts import parts
from mvlesson.practice.solver.reconciling import Others


@dataclass(frozen=True, eq=False)
class Solution:
    givens: Givens
    read: Mapping[str, Value]  # Each box's value, once it has been made to fit the others.
    working: Working
    needs: list[Need]
    others: Others  # Values that differ from the working's only by rounding.
    sections: Mapping[str, str]  # For each of further.py's results, its section of the page.

    @property
    def notes(self) -> list[str]:
        """What was assumed, in plain text that gives no answer away."""
        return self.givens.notes

    @cached_property
    def problem(self) -> Problem:
        givens, working = self.givens, self.working
        slips = {id for step in working.steps for id in (*step.slips, *step.last_slips)}
        problem = Problem(
            "homework",
            "",
            "",
            working.givens,
            working.steps,
            parts(working, self.read, givens.transform),
            slack={name: givens.slack(name, cut=False) for name in givens.in_use},
            variants=self._variants(),
            about=self._about(),
            mistakes={id: mistake for id, mistake in SOLVING.items() if id in slips},
        )
        return problem.with_working(working)

    def _variants(self) -> tuple[dict[str, Value], ...]:
        """A student may have used any one of the other values, or the first of each together."""
        variants = [{name: value} for name, values in self.others.items() for value in values]
        if len(self.others) > 1:
            variants.append({name: values[0] for name, values in self.others.items()})
        return tuple(variants)

    def _about(self) -> About:
        """With a transform, the closing sentences must not call what was fitted the response."""
        if self.givens.transform is None:
            return About()
        q = int(self.working.values.get("q", 1))
        if q == 1:
            return About((Measure("transformed response"),))
        return About(tuple(Measure(f"transformed outcome {j + 1}") for j in range(q)))

    def section_of(self, step: Step) -> str:
        """Its case, or a key of `further.HEADINGS`, or "" for the main part of the page."""
        return self.sections.get(step.name, step.case)

    def without(self, names: Collection[str]) -> "Solution":
        """The solution less any further results of these names, and all that follows from them."""
        unwanted = self.sections.keys() & set(names)
        if not unwanted:
            return self
        working = self.working
        dropped = {name for name in self.sections if working.behind(name) & unwanted}
        steps = tuple(step for step in working.steps if step.name not in dropped)
        values = {name: value for name, value in working.values.items() if name not in dropped}
        sections = {name: place for name, place in self.sections.items() if name not in dropped}
        return replace(self, working=Working(steps, values, working.reasons), sections=sections)

    def inside(self) -> dict[str, bool]:
        """For each target, whether y₀ lies in its region, or for one outcome in its interval."""
        values, verdicts = self.working.values, {}
        if "y0" not in values:
            return {}
        for target in TARGETS:
            if values.keys() >= {f"{target}_distance2", "radius2"}:
                verdicts[target] = bool(values[f"{target}_distance2"] <= values["radius2"])
            elif values.get("q", 1) == 1 and f"{target}_interval" in values:
                low, high = values[f"{target}_interval"]
                verdicts[target] = bool(low <= flat(values["y0"])[0] <= high)
        return verdicts

    def mark(self, part: str, typed: str, earlier: Mapping[str, str] | None = None) -> Marked:
        """The verdict on one answer, which may follow from the student's `earlier` ones."""
        return self._marked(Script(self.problem, {**(earlier or {}), part: typed}), part)

    def mark_all(self, typed: Mapping[str, str], cited: tuple[str, ...] = ()) -> dict[str, Marked]:
        """The verdict on each answer. If `cited` has lessons, feedback refers only to those."""
        problem = self.problem
        if cited:
            problem = replace(problem, lessons=cited).with_working(self.working)
        script = Script(problem, typed)
        names = [part.name for part in problem.parts if part.name in typed]
        return {name: self._marked(script, name) for name in names}

    def _marked(self, script: Script, part: str) -> Marked:
        """A right answer is also told of any table's quantile that it depends on."""
        marked = script.mark(part)
        if marked.verdict != Verdict.CORRECT:
            return marked
        inputs = self.working.behind(part)
        remarks = [remark for name, remark in self.givens.remarks.items() if name in inputs]
        return replace(marked, feedback=" ".join([marked.feedback, *remarks]).strip())
