from collections import Counter

import pytest

from mvlesson.practice import check
from mvlesson.practice.kinds import KINDS
from tests.practice.kinds import proofreader


@pytest.fixture(scope="module")
def problems():
    return [KINDS["faulty"].problem(seed) for seed in range(200)]


@pytest.mark.parametrize("name", ["derivation", "report"])
def test_the_student_finds_one_faulty_line_and_it_earns_the_marks(problems, name):
    for problem in problems:
        part = problem.part(name)
        sound = getattr(proofreader, name)(part.prompt, [option.text for option in part.options])
        assert sound.count(False) == 1, problem.id
        verdicts = [check(problem, name, letter).verdict for letter in "ABCDEF"[: len(sound)]]
        assert verdicts == ["incorrect" if fine else "correct" for fine in sound], problem.id


@pytest.mark.parametrize("name", ["derivation", "report"])
def test_neither_memory_nor_a_favourite_line_finds_it(problems, name):
    parts = [problem.part(name) for problem in problems]
    assert len({tuple(option.text for option in part.options) for part in parts}) > 100
    assert max(Counter(part.right.id for part in parts).values()) < len(parts) / 3
