"""Students who round as they go, in floats: the honest are right, and no mistake passes."""

import math
import random
import re

import pytest

from mvlesson.practice import check
from mvlesson.practice.kinds import KINDS, find
from tests.practice.test_marking import to_figures

SLIPS = (None, "target", "one-sided-t", "variance-for-sd", "dropped-intercept")


def interval(draw, problem, new, slip):
    g = {name: float(value) for name, value in problem.givens.items()}

    def maybe(number):
        return to_figures(number, draw.choice([3, 3, 4, 12]))

    h0 = (slip != "dropped-intercept") / g["n"] + (g["x_at"] - g["xbar"]) ** 2 / g["Sxx"]
    k = maybe((new != (slip == "target")) + maybe(h0))
    if slip == "variance-for-sd":
        se = maybe(k * g["s2"])
    elif draw.random() < 0.5:
        se = maybe(math.sqrt(maybe(k * g["s2"])))
    else:
        se = maybe(math.sqrt(g["s2"])) * maybe(math.sqrt(k))
    half = maybe(maybe(g["t_one_sided" if slip == "one-sided-t" else "t"]) * se)
    centre, figures = g["intercept"] + g["slope"] * g["x_at"], draw.choice([3, 4, 6])
    if draw.random() < 0.3:
        return f"{centre} ± {to_figures(half, figures)}"
    return f"{to_figures(centre - half, figures)} to {to_figures(centre + half, figures)}"


def sit(seed):
    """Each answer's part, text, slip and outcome."""
    draw, problem = random.Random(seed), KINDS["line"].problem(seed)
    for new, part in enumerate(("mean_interval", "prediction_interval")):
        for slip in SLIPS:
            typed = interval(draw, problem, new, slip)
            marked = check(problem, part, typed)
            slip = ("added-new-error", "forgot-new-error")[new] if slip == "target" else slip
            yield part, typed, slip, (marked.verdict, marked.mistake)


@pytest.mark.parametrize("seed", range(8))
def test_rounding_is_never_taken_for_a_mistake_nor_a_mistake_for_rounding(seed):
    for part, typed, slip, outcome in sit(seed):
        assert outcome == ("incorrect" if slip else "correct", slip), (part, typed)


def first(kind, words):
    problems = (KINDS[kind].problem(seed) for seed in range(200))
    return next(problem for problem in problems if re.search(words, problem.story))


@pytest.mark.parametrize(
    ("kind", "words", "part", "form"),
    [
        ("table", r"regresses porosity", "fitted", "{}%"),
        ("table", r"regresses \w+ score", "fitted", "{} pts"),
        ("line", r"\(minutes\)", "fitted", "{} mins"),
        ("line", r"\(minutes\)", "mean_var", "{} min^2"),
        ("known", r"regresses height \(mm\)", "fitted", "{}mm, {} N"),
        ("known", r"regresses strength", "fitted", "({} MPa, {}%)"),
    ],
)
def test_an_answer_may_have_the_storys_units(kind, words, part, form):
    problem = first(kind, words)
    typed = form.format(*problem.key(part).strip("()").split(", "))
    assert check(problem, part, typed).verdict == "correct"


def test_the_whole_row_may_be_given_for_its_last_entry():
    problem = find("estimable-v1-9042")  # the two columns add up to 12
    verdicts = [check(problem, "last_entry", t).verdict for t in ("(1, 2, 10)", "(1, 2, 9)", "ten")]
    assert verdicts == ["correct", "incorrect", "correct"]


@pytest.mark.parametrize(
    ("id", "part", "typed", "verdict", "said"),
    [
        ("average-v1-9042", "mean_cov", "[0 0; 0 0]", "incorrect", "Divided the whole variance"),
        ("average-v1-731", "mean_cov", "0", "incorrect", "Divided the whole variance"),
        ("estimated-v1-9042", "S", "E/8", "incorrect", "Miscounted"),  # n = 10 and p = 3
        ("estimable-v1-9042", "fitted", "30 min", "correct", ""),
        ("table-v1-731", "contrast", "falls by 8.8", "correct", ""),
        ("table-v1-731", "contrast", "a rise of 8.8", "incorrect", "sign"),
    ],
)
def test_natural_answers_are_understood(id, part, typed, verdict, said):
    marked = check(find(id), part, typed)
    assert marked.verdict == verdict
    assert said in marked.feedback


def test_a_name_stands_for_the_students_own_wrong_value():
    assert check("plug-in", "mean_cov", "h0 S", {"h0": "0.55"}).verdict == "carried"
    assert "2.2" in check("plug-in", "mean_cov", "h0 S", {"h0": "0.55"}).read_as
    assert check("plug-in", "mean_cov", "h0 S", {"h0": "0.45", "S": "?"}).verdict == "correct"
