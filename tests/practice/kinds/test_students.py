"""The simulated student sits every kind with numbers: 200 seeds with --thorough, or else 15."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from mvlesson.mistakes import MISTAKES
from mvlesson.practice import check
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.marking.script import mark_all
from tests.practice.kinds import student
from tests.practice.kinds.student import HABITS, exactly, is_interval, scale, typed

ROUTES = (0, 1)
FOLLOWING = {"prediction_var", "mean_interval", "prediction_interval", "prediction_multiplier"}
FOLLOWING |= {"mean_cov", "prediction_cov", "average_cov", "contrast", "df", "fitted"}
FOLLOWING |= {"working_hotelling", "bonferroni_mean", "bonferroni_prediction", "scheffe_prediction"}
FOLLOWING |= {f"{case}_{name}" for case in ("total", "difference") for name in FOLLOWING}


@pytest.fixture(scope="module", params=student.MISTAKES, ids=lambda work: work.__name__)
def sitting(request):
    """The student's way of working a kind, and each problem with its givens and true answers."""
    work, papers = request.param, []
    for seed in range(200 if request.config.getoption("--thorough") else 15):
        problem = KINDS[work.__name__].problem(seed)
        givens = {
            name: np.array(value.tolist(), dtype=float) if value.is_Matrix else float(value)
            for name, value in problem.givens.items()
        }
        true = work(givens, exactly, 0, None)
        papers.append(
            (problem, givens, {p.name: true[p.name] for p in problem.parts if p.name in true})
        )
    return work, papers


def out_by(name, answer, true):
    """As a share of the scale, at the worst entry."""
    return np.max(abs(answer - true) / np.maximum(scale(name, true), 1e-9))


def test_right_work_earns_its_marks(sitting, record_property):
    work, papers = sitting
    within = {0.02: [], 0.05: []}
    for problem, givens, true in papers:
        answers = {
            (name, typed(name, found[name])): out_by(name, found[name], true[name])
            for r, route in product(HABITS.values(), ROUTES)
            for found in [work(givens, r, route, None)]
            for name in true
        }
        for (name, text), share in answers.items():
            if share <= 0.05:
                refused = check(problem, name, text).verdict != "correct"
                within[0.02 if share <= 0.02 else 0.05].append(refused and (problem.id, name, text))
    near, further = ([each for each in band if each] for band in within.values())
    record_property(
        "refused", f"{len(near)}/{len(within[0.02])} {len(further)}/{len(within[0.05])}"
    )
    assert near == []
    assert len(further) <= 0.03 * sum(map(len, within.values())), further


def test_what_follows_from_a_rounded_answer_earns_its_marks(sitting):
    """However far the rounding has taken it, so long as each step was written down."""
    work, papers = sitting
    lost = []
    for (problem, givens, true), r in product(papers, HABITS.values()):
        found = work(givens, r, 0, None)
        marked = mark_all(problem, {name: typed(name, found[name]) for name in true})
        assert marked.keys() == true.keys()
        lost += [
            (problem.id, name) for name in FOLLOWING & true.keys() if not marked[name].earns_marks
        ]
    assert lost == []


@pytest.mark.parametrize(("habit", "share"), [("three figures", 0.99), ("two decimals", 0.9)])
def test_each_mistake_is_named(sitting, habit, share, record_property):
    work, papers = sitting
    made, missed = Counter(), {}
    for turn, (problem, givens, true) in enumerate(papers):
        for mistake in student.MISTAKES[work].split():
            in_full = work(givens, exactly, turn % 2, mistake)
            for name in in_full.keys() & true.keys():
                if out_by(name, in_full[name], true[name]) > 1e-9:
                    text = typed(name, HABITS[habit](in_full[name]))
                    marked = check(problem, name, text)
                    made[mistake] += 1
                    harmless = out_by(name, in_full[name], true[name]) <= 0.02
                    named = MISTAKES[mistake].name in marked.feedback
                    if marked.earns_marks != harmless or not named:
                        missed.setdefault(mistake, []).append((problem.id, name, text))
    record_property("missed", f"{sum(map(len, missed.values()))}/{made.total()}")
    assert made.keys() == set(student.MISTAKES[work].split())
    assert {m: each for m, each in missed.items() if len(each) > (1 - share) * made[m]} == {}


def test_no_answer_that_is_a_tenth_out_is_correct(sitting):
    passed = []
    for turn, (problem, _, true) in enumerate(sitting[1]):
        for (name, value), sign in product(true.items(), (-1, 1)):
            error = sign * 0.1 * scale(name, value)
            one = np.arange(np.size(value)).reshape(np.shape(value)) == turn % np.size(value)
            wider = error * np.array([-1, 1]) if is_interval(name) else error
            for text in {typed(name, value + moved) for moved in (error, error * one, wider)}:
                if text != typed(name, value) and check(problem, name, text).earns_marks:
                    passed.append((problem.id, name, text))
    assert passed == []


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("132.45 to 146.55", True),
        ("140 ± 7.05", True),
        ("132.9 to 147.1", True),
        ("139 ± 7.05", True),  # a tie goes either way
        ("139.15 ± 7.05", False),
        ("131.74 to 146.55", False),
    ],
)
def test_a_centre_may_be_rounded_but_not_merely_out_by_as_much(text, right):
    """By hand: 68 + 71.5 = 139.5, and 2.306 × √(0.425 × 22) = 7.05."""
    assert check("combination-v1-134", "total_mean_interval", text).earns_marks == right
