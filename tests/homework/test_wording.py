"""What a lecturer's own question shows: its level, its prices and its negative numbers."""

import pytest
from click.testing import CliRunner

from mvlesson.cli import main
from mvlesson.course import ROOT
from mvlesson.errors import LessonError
from mvlesson.homework.setting import level_faults, loads
from mvlesson.markup import markdown


def question(story="A line.", ask="['mean_interval']", more=""):
    return loads(f"""title = 'T'
        [[question]]
        kind = 'line-summary'
        story = '''{story}'''
        ask = {ask}
        [question.givens]
        n = 10
        xbar = 6
        Sxx = 40
        intercept = 45
        slope = -1.5
        s = 2
        x_at = 8
        {more}""")


@pytest.mark.parametrize(
    "words",
    [
        "Give a 99% interval.",
        r"Give a $99\%$ two-sided confidence interval.",
        "Find the 99 per cent CI.",
        "Use a confidence level of 99%.",
        "Give a **99%** interval.",
        "Give the interval at 99%.",
        "Give 99% limits for the mean.",
        "Use a confidence level of 0.99.",
        r"Give an interval with $\alpha = 0.01$.",
    ],
)
def test_words_that_ask_for_another_level_than_the_keys_are_a_fault(words):
    in_a_prompt = f"{{ mean_interval = {{ prompt = '{words}' }} }}"
    [fault] = level_faults(question(ask=in_a_prompt))
    assert "question 1, ask.mean_interval: It says 99%, but the key would be worked at 95%" in fault
    assert len(level_faults(question(words, more="level = ['99%', '90%']"))) == 1
    assert level_faults(question(words, in_a_prompt, "level = 0.99")) == []
    assert level_faults(question(words, "['h0']")) == []


@pytest.mark.parametrize(
    "story",
    [
        "About 80% of the loaves rise, so give an interval.",
        "The moisture level is 84%. Give an interval.",
        "Test the slope at the 10% significance level, and give a 95% interval.",
    ],
)
def test_another_percentage_is_not_taken_for_a_level(story):
    assert level_faults(question(story)) == []


def test_each_part_that_needs_the_level_shows_it():
    ask = "{ h0 = 1, mean_interval = 1, prediction_interval = { prompt = 'At {{level}}?' } }"
    assignment = question(ask=ask, more="level = ['90%', '99%']")
    for variant in range(1, 6):
        [problem] = assignment.problems(variant)
        level = rf"{100 * problem.givens['level']}\%"
        assert [level in part.prompt for part in problem.parts] == [False, True, True]
    assert r"95\%" in question().problems(1)[0].parts[0].prompt


@pytest.mark.parametrize(
    ("story", "shown"),
    [
        ("$y = {{intercept}} + {{slope}} x$", "$y = {45} - {1.5} x$"),
        ("$y = {{intercept}}-{{slope}} x$", "$y = {45}+{1.5} x$"),
        ("It is {{intercept}} + {{slope}} x.", "It is ${45}$ − ${1.5}$ x."),
        ("$1 + {{slope}}^2$", "$1 + {(-1.5)}^2$"),
        (r"$8 \times {{slope}}$", r"$8 \times {(-1.5)}$"),
        ("$2{{slope}}$", "$2{(-1.5)}$"),
        ("$b = {{slope}}$, and $2 - {{s}}$", "$b = {-1.5}$, and $2 - {2}$"),
        ("From $5-$10, for {{n}} loaves.", "From $5-$10, for ${10}$ loaves."),
    ],
)
def test_a_story_is_filled_in_as_one_would_write_it(story, shown):
    assert question(story).problems(1)[0].story.startswith(shown)


def test_prices_are_not_mathematics():
    assert "From $5-$10, or $7/$8." in markdown("From $5-$10, or $7/$8.")
    assert "$" not in markdown("It is $5-x$, at 10.")


def test_toml_that_is_nested_too_deeply_is_refused_in_words():
    with pytest.raises(LessonError, match="nested too deeply"):
        loads("title = " + "[" * 2000 + "]" * 2000)


def test_homework_whose_words_and_key_disagree_is_not_written(tmp_path):
    example = (ROOT / "examples/week5.toml").read_text(encoding="utf-8")
    (file := tmp_path / "w.toml").write_text(example.replace("{{level}}", "99%"), encoding="utf-8")
    done = CliRunner().invoke(main, ["homework", str(file), str(tmp_path / "w")])
    assert done.exit_code == 1 and "It says 99%" in done.output
    assert list(tmp_path.iterdir()) == [file]
