"""A student's answers to one problem, each marked in the light of those before it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from mvlesson.exact import Value
from mvlesson.exact.notation import named_for
from mvlesson.exact.values import Matrix, flat
from mvlesson.practice.marking import feedback, nearness
from mvlesson.practice.marking.answer import Answer, readings
from mvlesson.practice.marking.formulas import WrongFormula, mark_formula
from mvlesson.practice.marking.rounding import agree, entries
from mvlesson.practice.marking.values import Judged, correct, judge, right_way
from mvlesson.practice.marking.ways import Way
from mvlesson.practice.problem import Marked, Option, Part, Problem, Verdict
from mvlesson.reading import LONGEST, Unreadable
from mvlesson.reading.arithmetic import shape_of
from mvlesson.reading.text import Mismatch

_DOTS = re.compile(r"\.\.\.|…|\\[lc]?dots")
_EQUALS = re.compile(r"=|≈|\\approx")


def mark_all(problem: Problem, typed: Mapping[str, str]) -> dict[str, Marked]:
    """The verdict on each part that has an answer. `typed` has the answers, by part name."""
    return Script(problem, typed).mark_all()


class Script:
    """A problem and what was typed for its parts. Each part is judged once, when it is needed."""

    def __init__(self, problem: Problem, typed: Mapping[str, str]) -> None:
        self.problem, self.typed = problem, typed
        self._done: dict[str, Judged] = {}

    def changed_to(self, typed: Mapping[str, str]) -> "Script":
        """Other answers to the same problem. Those before the first change are not judged again."""
        script = Script(self.problem, typed)
        for name in (part.name for part in self.problem.parts):
            if typed.get(name) != self.typed.get(name):
                break
            if name in self._done:
                script._done[name] = self._done[name]
        return script

    def mark_all(self) -> dict[str, Marked]:
        """The verdict on each part that has an answer, by name."""
        names = (part.name for part in self.problem.parts)
        return {name: self.mark(name) for name in names if name in self.typed}

    def mark(self, name: str) -> Marked:
        return self._judged(name).marked

    def _judged(self, name: str) -> Judged:
        if name not in self._done:
            part, typed = self.problem.part(name), self.typed[name]
            if part.options:
                self._done[name] = Judged(self._choice(part, typed))
            elif part.formula:
                self._done[name] = Judged(self._formula(part, typed))
            else:
                self._done[name] = self._value(part, typed)
        return self._done[name]

    def _earlier(self, part: Part) -> list[Part]:
        """The parts before this one that have an answer."""
        before = takewhile(lambda each: each is not part, self.problem.parts)
        return [each for each in before if self.typed.get(each.name)]

    def _before(self, part: Part) -> dict[str, Judged]:
        """The verdicts on the earlier answers that are values, and not choices or formulas."""
        values = (each for each in self._earlier(part) if not (each.options or each.formula))
        return {each.name: self._judged(each.name) for each in values}

    def _choice(self, part: Part, typed: str) -> Marked:
        option = _chosen(part, typed)
        if option is None:
            return Marked(Verdict.UNREADABLE, "Choose one of the options.")
        if option.right:
            return Marked(Verdict.CORRECT, option.reason)
        if carried := self._carried_choice(part, option):
            return carried
        why = option.reason
        if option.mistake:
            entry = self.problem.mistake(option.mistake)
            why = feedback.joined(why, feedback.named(entry, self.problem.lessons))
        return Marked(Verdict.INCORRECT, why, option.mistake)

    def _carried_choice(self, part: Part, option: Option) -> Marked | None:
        """The verdict on a wrong option that the student's own values lead to, if they do."""
        if part.follows is None:
            return None
        before = self._before(part)
        own = {name: judged.value for name, judged in before.items() if judged.value is not None}
        if part.follows({**self.problem.working.values, **own}) != option.id:
            return None
        wrong = [name for name in own if before[name].is_wrong]
        mistakes = [before[name].marked.mistake for name in own]
        first = next((mistake for mistake in mistakes if mistake), None)
        said = feedback.carried(wrong or own, only_rounded=not wrong)
        return Marked(Verdict.CARRIED, said, first)

    def _formula(self, part: Part, typed: str) -> Marked:
        assert part.formula
        wrong = [
            WrongFormula(each.formula, self.typed[each.name], self.mark(each.name).mistake)
            for each in self._earlier(part)
            if each.formula and self.mark(each.name).verdict == Verdict.INCORRECT
        ]
        return mark_formula(part.formula, typed, wrong, self.problem.lessons)

    def _value(self, part: Part, typed: str) -> Judged:
        """If the text can be read in several ways, the student gets the best verdict."""
        try:
            answers = self._in_own_terms(part, typed)
        except Mismatch as error:
            return Judged(Marked(Verdict.INCORRECT, error.why, read_as=error.tex))
        except Unreadable as error:
            return Judged(self._unreadable(part, typed, error))
        shaped = _distinct([answer for answer in answers if answer.has_shape])
        if not shaped:
            return Judged(self._misshapen(part, answers[0]))
        right = right_way(self.problem, part.name)
        if len(shaped) > 1:  # Of readings with like verdicts, the nearest is shown.
            shaped.sort(key=lambda answer: nearness.distance(right, answer.typed, right.scales))
        tried = [(self._reading(part, typed, answer, right), answer) for answer in shaped]
        judged, answer = min(tried, key=lambda pair: _rank(pair[0].marked))
        return _with_value_to_carry(judged, answer, right)

    def _unreadable(self, part: Part, typed: str, error: Unreadable) -> Marked:
        """After an unknown word, it offers the matrices that the answer may name."""
        offered = []
        if not self.problem.in_numbers:
            inputs = self.problem.working.behind(part.name) - {part.name}
            offered = [name for name in ("Sigma", "S", "E") if name in inputs]
        return Marked(Verdict.UNREADABLE, feedback.unreadable(error, typed, offered), at=error.at)

    def _in_own_terms(self, part: Part, typed: str) -> list[Answer]:
        """The readings. In 0.45S, S is the student's own if they gave a wrong but possible one."""
        answers = readings(self.problem, part, typed, {})
        case = self.problem.working.step(part.name).case
        named = {named_for(case, name) for answer in answers for name in answer.expression.names}
        own = {}
        for each in self._earlier(part):
            if each.name in named:
                judged = self._judged(each.name)
                if judged.is_wrong and judged.value is not None:
                    own[each.name] = judged.value
        return readings(self.problem, part, typed, own) if own else answers

    def _misshapen(self, part: Part, answer: Answer) -> Marked:
        """The verdict on an answer of the wrong shape. It may be one that the part also accepts."""
        if any(answer.typed.entries == entries(other) for other in part.also):
            return Marked(Verdict.CORRECT, "", read_as=answer.shown())
        problem = self.problem
        shapes = shape_of(answer.amount), problem.shape(part)
        # Where the size is part of the question, no example of that size is given.
        example = "" if problem.asks_size(part) else problem.example(part)
        said = feedback.wrong_shape(*shapes, problem.is_interval(part), example)
        return Marked(Verdict.INCORRECT, said, read_as=answer.shown(), misshapen=True)

    def _reading(self, part: Part, typed: str, answer: Answer, right: Way) -> Judged:
        """The verdict on one reading that has the right shape."""
        others = [right.given({part.name: other}) for other in part.also]
        for way in [right, *filter(None, others)]:
            # With dots after it, as in 0.666…, a number may be cut off and not rounded.
            goes_on = _DOTS.search(typed) and way.cuts_off_to(answer.typed)
            if goes_on or way.rounds_to(answer.typed):
                return Judged(correct(self.problem, part.name, answer))
        if agree(answer.typed.entries, right.entries, figures=1):
            # In 64.58 ≈ 65, a last rounding that goes too far does not undo the answer before it.
            fuller = self._before_last_equals(part, typed)
            if fuller and fuller.verdict == Verdict.CORRECT:
                return Judged(fuller)
        return judge(self.problem, part.name, answer, self._before(part))

    def _before_last_equals(self, part: Part, typed: str) -> Marked | None:
        """The verdict on what stands before the last equals sign, if there is one."""
        sides = _EQUALS.split(typed)
        if len(sides) == 1:
            return None
        return Script(self.problem, {part.name: sides[-2]}).mark(part.name)


def _chosen(part: Part, typed: str) -> Option | None:
    """The option with just this id; or else with this id or text, whatever its letter case."""
    for option in part.options:
        if option.id == typed:
            return option
    said = typed[:LONGEST].strip().removesuffix(".").casefold()
    for option in part.options:
        if said in (option.id.casefold(), option.text.removesuffix(".").casefold()):
            return option
    return None


def _distinct(answers: list[Answer]) -> list[Answer]:
    """The readings, without those that give the same numbers as an earlier one."""
    distinct: list[Answer] = []
    for answer in answers:
        if all(answer.typed != other.typed for other in distinct):
            distinct.append(answer)
    return distinct


def _with_value_to_carry(judged: Judged, answer: Answer, right: Way) -> Judged:
    """The verdict, with the answer as a value if later parts may follow from it.

    They may not follow from an answer that is impossible, or that takes their work away.
    """
    true = right.working[right.name]
    value = answer.like(true)
    if value == true:
        return judged
    if judged.marked.earns_marks:
        return replace(judged, value=value)
    if _saves_work(value) and not judged.is_certain:
        return Judged(judged.marked)
    could_arise = bool(judged.marked.mistake) or right.is_possible(answer.typed)
    if could_arise and right.step.possible(value):
        return replace(judged, value=value)
    return judged


def _saves_work(value: Value) -> bool:
    """Whether it leaves nothing to calculate: all zeros and ones, or a multiple of the identity."""
    if set(flat(value)) <= {0, 1}:
        return True
    is_square = value.is_Matrix and value.rows == value.cols > 1
    return is_square and value == value[0] * Matrix.eye(value.rows)


def _rank(marked: Marked) -> tuple[bool, bool, bool]:
    """A key that sorts the best verdict first: correct, carried, a named mistake, any other."""
    return marked.verdict != Verdict.CORRECT, not marked.earns_marks, not marked.mistake
