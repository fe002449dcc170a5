"""A lecturer's own results, mistakes, choices and data. Right values are worked by hand or by R."""

import json
import math
from dataclasses import asdict
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pytest

from mvlesson import questions, reading
from mvlesson.errors import LessonError
from mvlesson.exact.notation import symbol
from mvlesson.homework import answer_key, edits
from mvlesson.homework.consequences import consequences
from mvlesson.homework.setting import load, loads
from mvlesson.markup import macros
from mvlesson.practice import check, own
from mvlesson.practice.hints import hints
from mvlesson.practice.marking.script import mark_all
from mvlesson.practice.pages.pieces import solution

CALIBRATION = r"""
[[question]]
kind = "line-summary"
story = 'The line is ${{intercept}} + {{slope}} x$, and a new reading is {{reading}}.'

[question.givens]
intercept = 3
slope = 1.5
reading = 16
s = 2
n = 12
xbar = 6
Sxx = 40

[question.results]
x_hat = '(reading - intercept)/slope'
x_se = 's/slope * sqrt(1 + 1/n + (x_hat - xbar)^2/Sxx)'
x_interval = 'x_hat ± 2.228 x_se'

[question.ask]
x_interval = 2

[question.ask.which]
prompt = 'What makes the interval narrower?'
options = [
  { text = 'A steeper slope', right = true, feedback = 'The error is divided by {{slope}}.' },
  { text = 'A larger $s$', feedback = 'That is more noise.', mistake = 'Took noise for signal' },
]

[question.ask.x_hat]
unit = 'hours'
mistakes = [
  { name = 'Added the intercept', formula = '(reading + intercept)/slope', why = 'Subtract it.' },
]
"""


def made(tmp_path, text):
    (file := tmp_path / "question.toml").write_text(text, encoding="utf-8")
    question = questions.from_file(file)
    question = own.Question(**json.loads(json.dumps(asdict(question))))  # as a browser gets it
    return own.problem(question, next(question.combinations()))


def refusal(tmp_path, text):
    with pytest.raises(LessonError) as refused:
        made(tmp_path, text)
    return str(refused.value)


def plain(formula, givens="a = 2\nb = 8"):
    return (
        f"[[question]]\nkind = 'own'\nstory = 'Work it out.'\nask = ['result']\n"
        f"[question.givens]\n{givens}\n[question.results]\nresult = '''{formula}'''\n"
    )


def interval_at(x):
    half = 2.228 * 2 / 1.5 * math.sqrt(1 + 1 / 12 + (x - 6) ** 2 / 40)
    return f"{x - half:.3f} to {x + half:.3f}"


def test_own_results_are_marked_and_values_keep_the_order_of_the_working(tmp_path):
    problem = made(tmp_path, CALIBRATION)
    assert [part.name for part in problem.parts] == ["x_hat", "which", "x_interval"]
    for typed in ("26/3", "8.67", "8.667 hours"):
        assert check(problem, "x_hat", typed).verdict == "correct"
    for typed in ("8", "9", "8.2", "-8.67", "0"):
        assert check(problem, "x_hat", typed).verdict == "incorrect"
    assert check(problem, "x_interval", interval_at(26 / 3)).verdict == "correct"
    assert check(problem, "x_interval", interval_at(9.2)).verdict == "incorrect"


def test_an_own_mistake_is_named_and_then_followed_through(tmp_path):
    problem = made(tmp_path, CALIBRATION)
    marked = mark_all(problem, {"x_hat": "12.67", "x_interval": interval_at(12.67)})
    assert marked["x_hat"].verdict == "incorrect"
    assert marked["x_hat"].feedback.startswith("**Added the intercept.** Subtract it.")
    assert marked["x_interval"].verdict == "carried"
    unnamed = mark_all(problem, {"x_hat": "7.1", "x_interval": interval_at(7.1)})
    assert (unnamed["x_hat"].mistake, unnamed["x_interval"].verdict) == (None, "carried")
    unrelated = mark_all(problem, {"x_hat": "7.1", "x_interval": interval_at(5)})
    assert unrelated["x_interval"].verdict == "incorrect"


def test_each_option_has_its_feedback(tmp_path):
    problem = made(tmp_path, CALIBRATION)
    right, wrong = check(problem, "which", "a"), check(problem, "which", "b")
    assert (right.verdict, right.feedback) == ("correct", "The error is divided by ${1.5}$.")
    assert wrong.verdict == "incorrect"
    assert wrong.feedback == "That is more noise.\n\n**Took noise for signal.**"


def test_hints_and_solutions_use_the_symbols_and_end_with_the_unit(tmp_path):
    problem = made(tmp_path, CALIBRATION)
    [hint] = hints(problem, problem.part("x_hat"))
    assert hint.startswith(r"$$\hat{x} = \frac{\mathrm{reading} - \hat\alpha}{\hat\beta}")
    assert hints(problem, problem.part("which")) == []
    assert " hours." in solution(problem, problem.part("x_hat"))


def test_a_mistake_may_be_added_to_a_result_of_the_solver(tmp_path):
    text = CALIBRATION.replace("reading = 16", "reading = 16\nx_at = 8") + (
        "[question.ask.h0]\n"
        "mistakes = [{ name = 'Did not square', formula = '1/n + (x0 - xbar)/Sxx' }]"
    )
    assert "Did not square" in check(made(tmp_path, text), "h0", "0.1333").feedback


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("ln(b)/ln(a)", 3),
        ("exp(a) - 1", math.e**2 - 1),
        ("-a^2 + b", 4),
        ("b/a/2", 2),
        ("2 a b - a - 1", 29),
        ("b^(1/3) + 10%", 2.1),
        ("1e-1 b + 2a", 4.8),
        ("sqrt(a b)", 4),
    ],
)
def test_formulas_have_their_usual_meaning(tmp_path, formula, value):
    assert float(made(tmp_path, plain(formula)).working["result"]) == pytest.approx(value)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("a x (1 - x)", 2 * 5 * -4),
        ("a + b x a", 2 + 8 * 5 * 2),
        ("(1 + a)^t", 27),
        ("a^T", 16),
        ("(a) (b)", 16),
        ("a/b * x", 1.25),
    ],
)
def test_a_name_is_never_taken_for_a_sign_or_a_label(tmp_path, formula, value):
    problem = made(tmp_path, plain(formula, "a = 2\nb = 8\nx = 5\nt = 3\nT = 4"))
    assert float(problem.working["result"]) == value


def test_plus_or_minus_may_be_typed_with_no_spaces(tmp_path):
    assert list(made(tmp_path, plain("b+-a")).working["result"]) == [6, 10]


@pytest.mark.parametrize("formula", ["ln(b) - 3 ln(a)", "sqrt(a) sqrt(b) - 4"])
def test_a_result_that_cancels_is_zero(tmp_path, formula):
    problem = made(tmp_path, plain(formula))
    assert [check(problem, "result", typed).earns_marks for typed in ("0", "0.1")] == [True, False]


def test_matrices_may_be_multiplied_and_inverted(tmp_path):
    problem = made(tmp_path, plain("1 + g inv(M) g'", "g = '1, 2'\nM = '[2 0; 0 4]'"))
    assert float(problem.working["result"]) == 2.5


def test_a_function_of_an_interval_is_an_interval_with_its_ends_in_order(tmp_path):
    text = plain("a ± 1").replace("result =", "first =") + "result = 'exp(-first)'"
    problem = made(tmp_path, text)
    assert problem.is_interval("result")
    assert check(problem, "result", "0.0498 to 0.368").verdict == "correct"
    assert check(problem, "result", "-3 to -1").verdict == "incorrect"


def test_after_exp_the_low_end_is_marked_against_its_own_size(tmp_path):
    """exp(1) = 2.718 and exp(5) = 148.4."""
    problem = made(tmp_path, plain("exp(3 ± a)"))
    for typed in ("2.72 to 148", "2.69 to 149.9", "2.7 to 148.4"):
        assert check(problem, "result", typed).verdict == "correct"
    for typed in ("2 to 148", "3.9 to 148", "1.5 to 149"):
        assert check(problem, "result", typed).verdict == "incorrect"
    assert "between 2.718 and 148.4" in solution(problem, problem.part("result"))


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        ("ab", "It has no “ab”"),
        ("A + b", "It has no “A”"),
        ("__import__('os')", "It has no “os”"),
        ("log(a)", "It has no “log”. Write ln(a)"),
        ("result = a", "It has no “result”"),
        ("a/(b - 8)", "divides by zero"),
        ("ln(a - b)", "above zero"),
        ("sqrt(a - b)", "negative"),
        ("b^b^b^b", "between 1e-100 and 1e100"),
        ("exp(1000 b)", "too large"),
        ("(a ± 1) + b", "do not fit together"),
        ("a, b, a", "one expression"),
        ("|a - b|", "cannot use “|”"),
        ("a: b", "cannot use “:”"),
        ("1.96 2", "between two numbers"),
        ("3 1/a", "between two numbers"),
        ("a/2b", "two meanings"),
        ("a + ", "Something must come after this"),
    ],
)
def test_a_faulty_formula_is_refused_with_its_key(tmp_path, formula, why):
    said = refusal(tmp_path, plain(formula))
    assert "question.toml, results.result: " in said and why in said


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("(reading + intercept)", "(reading - 1.001 intercept)", "mistakes.1: It gives 8.66"),
        ("(reading + intercept)/slope", "x_se", "mistakes.1: It has no “x_se”"),
        ("right = true", "right = True", "Write true or false in small letters"),
        ("reading = 16", "reading = ", "In question.toml, question 1, reading: This is not TOML"),
        ("right = true, ", "", "options: Give two or more, and mark exactly one"),
        ("'A larger $s$'", "'A steeper  slope'", "options: Two options say the same"),
        ("feedback = 'That is more noise.', ", "", "options.2.feedback: It is missing"),
        ("by {{slope}}", "by {{x_hat}}", "options.1: {{x_hat}} has no given"),
        ("reading = 16", "reading = 16\nsxx = 4", "givens.sxx: There is no such key here"),
        ("x_se = ", "s2 = ", "results.s2: This name already has a value"),
        ("ask.which", "ask.slope", "ask.slope: A given or a result has this name"),
        ("unit = 'hours'", "formula = 's'", "Put it under [question.results]"),
    ],
)
def test_a_faulty_table_is_refused_with_its_key(tmp_path, old, new, why):
    assert why in refusal(tmp_path, CALIBRATION.replace(old, new))


WITH_DATA = """
[[question]]
kind = "line-data"
story = 'Six plants.'
data = { file = 'plants.csv', x = 'Dose', y = '=height' }
givens = { x_at = 5 }
ask = ['fitted']
"""
ROWS = [(1, 3.1), (2, 4.4), (3, 7.9), (4, 10.2), (5, 19.5), (6, 26)]
CLEAN = "dose,=height,name\n" + "".join(f"{x},{y},secret\n" for x, y in ROWS)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n").encode("utf-8-sig"),
        f"The plants\n\n{CLEAN}\n\n".replace(",", "\t").encode("utf-16"),
    ],
    ids=["clean", "continental", "titled"],
)
def test_givens_come_from_a_file_and_only_the_named_columns_are_shown(tmp_path, saved):
    (tmp_path / "plants.csv").write_bytes(saved)
    problem = made(tmp_path, WITH_DATA)
    assert check(problem, "fitted", "18.797").verdict == "correct"  # R: 18.79714
    html = macros("answers.html").story(problem)
    assert "secret" not in html and "<td>19.5</td>" in html and "19.5" not in problem.story
    assert "data-copy=\"dose\t'=height\n1\t3.1\n" in unescape(html)
    assert "\ufeffdose,'=height\n1,3.1\n2,4.4\n" in unquote(html)


@pytest.mark.parametrize(
    ("saved", "why"),
    [
        (None, "data.file: "),
        (CLEAN.replace("dose", "feed"), "data.x: "),
        (CLEAN.replace("7.9", ""), "has no number in row 4"),
        (CLEAN.replace("7.9", "7.9?"), "data.y: "),
        (CLEAN + "".join(f"{k},{k % 7},a\n" for k in range(200)), "the most is 200"),
    ],
    ids=["no file", "no column", "a gap", "a stray mark", "too long"],
)
def test_a_faulty_data_file_is_refused_with_its_key(tmp_path, saved, why):
    if saved:
        (tmp_path / "plants.csv").write_text(saved, encoding="utf-8")
    assert why in refusal(tmp_path, WITH_DATA)


def test_homework_takes_the_same_table_or_names_its_file(tmp_path):
    (tmp_path / "calibration.toml").write_text(CALIBRATION, encoding="utf-8")
    (file := tmp_path / "week.toml").write_text(
        "title = 'Week'\n[[question]]\nfile = 'calibration.toml'"
    )
    assert load(file).plan() == loads(f"title = 'Week'\n{CALIBRATION}").plan()


@pytest.mark.parametrize(
    ("old", "new", "is_fresh"),
    [
        ("2.228", "2.23", True),
        ("A steeper slope", "A flatter slope", True),
        ("x_hat ± 2.228", "x_hat  ±  2.228", False),
        ("That is more noise", "That adds noise", False),
        ("Added the intercept", "Wrong sign", False),
    ],
)
def test_work_is_kept_apart_only_when_the_right_answers_may_have_changed(old, new, is_fresh):
    before = loads(f"title = 'Week'\n{CALIBRATION}")
    after = edits.following(before, loads(f"title = 'Week'\n{CALIBRATION.replace(old, new)}"))
    assert (before.keys("s1") != after.keys("s1")) == is_fresh
    assert ("fresh tries, and keep" in " ".join(consequences(before, after))) == is_fresh


@pytest.mark.parametrize(
    ("name", "tex"),
    [
        ("x_hat", r"\hat{x}"),
        ("beta1_hat", r"\hat{\beta}_1"),
        ("y_bar_new", r"\bar{y}_{\text{new}}"),
        ("h_c", "h_c"),
        ("cost", r"\mathrm{cost}"),
        ("h0", "h_0"),
    ],
)
def test_a_name_is_printed_as_a_symbol(name, tex):
    assert symbol(name) == tex


def test_answers_and_givens_may_use_ln_and_exp():
    assert float(reading.read_number("ln(20) + exp(-1)")) == pytest.approx(
        math.log(20) + 1 / math.e
    )
    assert reading.read_number(r"\ln(1)") == 0
    for typed in ("ln(0)", "ln(1, 2)", "exp(1e6)", "log(10)"):
        with pytest.raises(LessonError):
            reading.read_number(typed)


@pytest.mark.parametrize(("name", "is_told"), [("x_hat", True), ("which", False)])
def test_a_lesson_tells_the_rule_for_rounding_only_beside_a_number(tmp_path, name, is_told):
    problem = made(tmp_path, CALIBRATION)
    html = macros("answers.html").alone(problem, problem.part(name), "Give three figures.")
    assert ("Give three figures." in html) == is_told


def test_an_interval_for_something_else_is_wrong_round_the_fitted_value(tmp_path):
    """At x = 8 the fitted value is 15. The calibration's interval is 8.667 ± 3.337."""
    problem = made(tmp_path, CALIBRATION.replace("Sxx = 40", "Sxx = 40\nx_at = 8"))
    assert check(problem, "x_interval", "8.667 ± 3.337").verdict == "correct"
    assert check(problem, "x_interval", "15 ± 3.337").verdict == "incorrect"


GROWTH = """
[[question]]
kind = "line-data"
story = 'The heights at the doses {{x}} are {{y}}.'
ask = ["slope_interval", "R2", "prediction_interval_original"]
givens = { x = '1 2 3 4 5 6', y = '3.1 4.4 7.9 10.2 19.5 26', x_at = 5, y_transform = 'ln' }
"""


def test_a_question_may_ask_for_a_coefficient_r_squared_and_y_on_its_own_scale(tmp_path):
    problem = made(tmp_path, GROWTH)
    assert r"fitted to $\ln y$" in problem.story and "19.5" in problem.story
    right = {"slope_interval": "0.376 to 0.501", "R2": "0.990"}
    right["prediction_interval_original"] = "13.0 to 23.6"
    assert {marked.verdict for marked in mark_all(problem, right).values()} == {"correct"}
    logged = check(problem, "prediction_interval_original", "2.567 to 3.160")
    assert logged.verdict == "incorrect" and "transformed scale" in logged.feedback
    for part in problem.parts:
        assert hints(problem, part) and "mv-conclusion" in solution(problem, part)


def test_a_transform_that_cannot_be_used_is_told_with_its_key(tmp_path):
    assert "givens.y_transform: " in refusal(tmp_path, GROWTH.replace("'ln'", "'log'"))
    assert "givens.y and givens.y_transform: " in refusal(tmp_path, GROWTH.replace("3.1", "0"))


@pytest.mark.parametrize("story", ["R prints this. {{output}} Go on.", "R prints this."])
def test_a_question_may_give_only_a_programs_output(tmp_path, story):
    output = (Path(__file__).parent / "solver" / "logged_line.txt").read_text(encoding="utf-8")
    text = f"[[question]]\nkind = 'line-summary'\nstory = '{story}'\nask = ['h0']\n"
    problem = made(tmp_path, f"{text}[question.givens]\nx_at = 5\noutput = '''{output}'''")
    assert "\n            Estimate Std. Error" in problem.story and problem.story.count("```") == 2
    assert r"$\bar x$ is positive" in problem.story
    assert check(problem, "h0", "0.295").verdict == "correct"


def test_a_lecturers_result_replaces_a_further_one_of_the_same_name(tmp_path):
    text = GROWTH.replace('"R2", ', "") + "results = { slope_interval = 'slope ± 1' }"
    problem = made(tmp_path, text)
    assert check(problem, "slope_interval", "-0.561 to 1.439").verdict == "correct"
    assert check(problem, "slope_interval", "0.376 to 0.501").verdict == "incorrect"
    assert check(problem, "slope_interval", "1.863 to 3.863").verdict == "incorrect"  # round ŷ₀


def test_the_usual_level_can_be_shown_unless_a_tables_t_replaces_it(tmp_path):
    text = GROWTH.replace("{{y}}.", "{{y}}. Use {{level}}.")
    assert r"Use ${95\%}$." in made(tmp_path, text).story
    assert "{{level}} has no given" in refusal(tmp_path, text.replace("x_at", "t = 2.78, x_at"))


def test_the_data_come_before_the_table_of_t(tmp_path):
    (tmp_path / "plants.csv").write_text("dose,height\n1,3\n2,5\n3,6\n4,9\n", encoding="utf-8")
    text = GROWTH.partition("givens")[0].replace(', "prediction_interval_original"', "")
    problem = made(tmp_path, text + "data = { file = 'plants.csv', x = 'dose', y = 'height' }")
    page = macros("answers.html").story(problem)
    assert page.index(">height<") < page.index("upper tail")


@pytest.mark.parametrize(
    ("written", "in_the_key"),
    [
        ("Take {{x_at}} at {{level}}", r"Take $5$ at $95\%$"),
        ("Fit {{y_transform}}", r"Fit $\ln y$"),
        ("$x = {{x_at}} + {{x_at}}$", "$x = 5 + 5$"),
        (r"$\frac{{x_at}}{{x_at}} - e^{{x_at}}$", r"$\frac{5}{5} - e^{5}$"),
        ("`${5}$` and = {5}", "`${5}$` and = {5}"),
    ],
)
def test_the_key_has_no_braces_that_group_nothing(tmp_path, written, in_the_key):
    problem = made(tmp_path, GROWTH.replace("{{y}}.", "{{y}}. " + written))
    assert in_the_key in answer_key.to_a_question(problem)
