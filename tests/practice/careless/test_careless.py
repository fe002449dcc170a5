"""The careless student sits practice, the solver and homework: 200 seeds with --thorough, or 10.

Marking takes milliseconds, so each question gets a seeded sample of the wrong answers. A
script costs far more, so only the first 50 seeds have one, or 5.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pytest

from mvlesson.homework.setting import loads
from mvlesson.practice import check
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.solver import solve
from tests.practice.careless import questions, student, working
from tests.practice.kinds import student as careful

WORK = {work.__name__: work for work in careful.MISTAKES}
SITTINGS = [("practice", kind) for kind in WORK]
SITTINGS += [(place, kind) for place in ("solver", "homework") for kind in questions.KINDS]
CHAIN = ("fitted", "h0", "mean_cov", "mean_var", "prediction_cov", "prediction_var")
TRIES = {"practice": 2, "solver": 3, "homework": 3}  # wrong answers to each question


@dataclass
class Paper:
    seed: int
    label: str  # enough to set the question again
    answers: dict[str, working.Answer]
    mark_all: Callable  # takes texts by name
    choices: tuple = ()


def check_all(problem, texts):
    return {name: check(problem, name, text, texts) for name, text in texts.items()}


def practice_paper(kind, seed):
    problem = KINDS[kind].problem(seed)
    givens = {
        name: np.array(value.tolist(), dtype=float) if value.is_Matrix else float(value)
        for name, value in problem.givens.items()
    }
    true = working.for_practice(WORK[kind], givens)
    answers = {part.name: true[part.name] for part in problem.parts if not part.options}
    choices = tuple(part for part in problem.parts if part.options)
    return Paper(seed, problem.id, answers, partial(check_all, problem), choices)


def asked(names, draw):
    """As a book would: the noise, one case's main results, an interval, and any other result."""
    case = draw.choice([name.removesuffix("fitted") for name in names if name.endswith("fitted")])
    intervals = [name for name in names if name.startswith(case) and "_interval" in name]
    chosen = {"S", "s2", *(case + name for name in CHAIN), draw.choice(names)}
    chosen |= {draw.choice(intervals)} if intervals else set()
    return [name for name in names if name in chosen]


@cache
def own_question(kind, seed):
    boxes = questions.question(kind, seed)
    return boxes, solve(kind, boxes), working.for_solver(boxes)


def own_paper(place, kind, seed):
    boxes, solution, true = own_question(kind, seed)
    names = [part.name for part in solution.problem.parts]
    if place == "homework" or seed % 21:  # now and then, every box that the solver has
        names = asked(names, np.random.default_rng(seed))
    mark_all = solution.mark_all
    if place == "homework":
        (problem,) = loads(questions.as_homework(kind, boxes, names)).problems(1)
        mark_all = partial(check_all, problem)
    label = f"questions.question({kind!r}, {seed})"
    return Paper(seed, label, {name: true[name] for name in names}, mark_all)


@pytest.fixture(scope="module", params=SITTINGS, ids="-".join)
def sitting(request):
    place, kind = request.param
    make = practice_paper if place == "practice" else partial(own_paper, place)
    seeds = range(200 if request.config.getoption("--thorough") else 10)
    return place, [make(kind, seed) for seed in seeds]


def report(faults, tried):
    return f"{len(faults)} of {tried}:\n" + "\n".join(faults[:20])


def fault(paper, name, text, marked):
    answer = paper.answers.get(name)
    true = student.typed(answer, answer.value, 6) if answer else "another option"
    return f"{paper.label}: {name} = {text} is {marked.verdict}, for {true}"


def test_the_true_value_to_six_figures_is_correct(sitting):
    """So the student's own working is right, and its typing can be read."""
    faults, tried = [], 0
    for paper in sitting[1]:
        texts = {name: student.typed(each, each.value, 6) for name, each in paper.answers.items()}
        marks = paper.mark_all(texts)
        tried += len(texts)
        faults += [
            fault(paper, name, text, marks[name])
            for name, text in texts.items()
            if marks[name].verdict != "correct"
        ]
    assert not faults, report(faults, tried)


def test_no_answer_that_is_a_tenth_of_its_scale_out_is_correct(sitting, record_property):
    place, papers = sitting
    faults, tried = [], 0
    for paper in papers:
        draw = np.random.default_rng([paper.seed, *place.encode()])
        answers = list(paper.answers.values())
        sample = np.resize(draw.permutation(len(answers)), TRIES[place])
        texts = [(answers[i].name, student.spoilt(answers[i], draw)) for i in sample]
        texts += [(each.name, student.from_rounded_coefficients(each)) for each in answers]
        for name, text in texts:
            if text:
                marked = paper.mark_all({name: text})[name]
                tried += marked.verdict != "unreadable" and not marked.misshapen
                if marked.earns_marks:
                    faults.append(fault(paper, name, text, marked))
    record_property("passed", f"{len(faults)}/{tried}")
    assert tried >= 0.6 * TRIES[place] * len(papers)
    assert not faults, report(faults, tried)


def test_a_script_of_zeros_ones_or_identities_earns_nothing(sitting, record_property):
    papers = sitting[1][: max(5, len(sitting[1]) // 4)]
    faults, tried = [], 0
    for paper in papers:
        # Styles come round every five seeds, and each must meet every script.
        script = student.SCRIPTS[(paper.seed + paper.seed // 5) % len(student.SCRIPTS)]
        values = {name: student.idle(answer, script) for name, answer in paper.answers.items()}
        texts = {name: student.typed(paper.answers[name], value) for name, value in values.items()}
        for part in paper.choices:
            texts[part.name] = next(option.id for option in part.options if not option.right)
        for name, marked in paper.mark_all(texts).items():
            tried += marked.verdict != "unreadable"
            if marked.earns_marks and not is_excused(paper.answers.get(name), values, marked):
                faults.append(f"{fault(paper, name, texts[name], marked)} ({script})")
    record_property("passed", f"{len(faults)}/{tried}")
    assert tried >= 0.9 * sum(len(paper.answers) for paper in papers)
    assert not faults, report(faults, tried)


def is_excused(answer, values, marked):
    if answer is None:  # a wrong option
        return False
    value = values[answer.name]
    mistaken = marked.verdict == "carried" and student.is_a_named_mistake(answer, value)
    return mistaken or student.happens_to_be_right(answer, value)


@pytest.mark.parametrize("kind", questions.KINDS)
def test_the_questions_go_where_allowances_grow(kind):
    papers = [own_question(kind, seed)[2] for seed in range(10)]
    h0 = [each.value.item() for true in papers for name, each in true.items() if "h0" in name]
    assert min(h0) < 0.03 and max(h0) > 3
    assert any(true["x0"].value.max() > 1900 for true in papers)
    shapes = {(len(true["x0"].value) > 1, true["B"].value.shape[1]) for true in papers}
    assert len(shapes) == (2 if kind.startswith("line") else 4)
