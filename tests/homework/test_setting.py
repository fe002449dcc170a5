"""The lecturer's file: its faults, its identity, and the questions that it gives."""

import pytest

from mvlesson.course import ROOT
from mvlesson.errors import LessonError
from mvlesson.homework import setting
from mvlesson.homework.answer_key import key
from mvlesson.homework.setting import loads
from mvlesson.practice.kinds import KINDS
from tests.homework.students import LEAST, Student

OWN = r"""title = "Week 6"
[[question]]
kind = "line-summary"
story = 'There are {{n}} cases, and $\frac{{{Sxx}}}{2}$ <b>is</b> half.'
ask = { prediction_var = 3, h0 = 2 }
[question.givens]
n = 10
xbar = 6
Sxx = 40
s = 2.50
x_at = 8
"""


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("title =", "titel =", "titel: There is no such key here. Did you mean title?"),
        ("[[question]]", "tries = '2'\n[[question]]", "tries: It must be a whole number"),
        ("[[question]]", "checked = 'no'\n[[question]]", "checked: It must be true or false"),
        ("[[question]]", "course = 'javascript:x'\n[[question]]", "course: Give your site's"),
        ("[[question]]", "[question]", "question: Start each question with"),
        ("ask =", "tries = 3\nask =", "question 1, tries: There is no such key here. Put it at"),
        ("line-summary", "estimate", "question 1, kind: There is no “estimate”. Did you mean est"),
        ('"line-summary"', "[1]", "question 1, kind: There is no"),
        ("xbar = 6", "x_bar = 6", "givens.x_bar: There is no such key here. Did you mean xbar?"),
        ("x_at = 8", "x0 = 8", "givens.x0: There is no such key here. Did you mean x_at"),
        ("x_at = 8", "x_at = '8; 9'", r"They give .*\n.*ask.h0: [^.]*. Did you mean case1_h0.$"),
        ("There are", "Student's", "question 1, story: .* An apostrophe ends"),
        ("3, h0", "3,\nh0", "question 1, ask: .* on one line"),
        ("n = 10", "n = 2024-01-01", "question 1, givens.n: It must be a number"),
        ("n = 10", "n = []", "question 1, givens.n: The list of alternatives is empty"),
        ("Sxx = 40", "Sxx = [40, -3]", r"question 1, givens.Sxx: .* That is with Sxx = -3\."),
        ("n = 10", "n = 10\ny = [1, 2, 3]", "question 1, givens.y: A TOML list holds alternatives"),
        ("h0 = 2", "fitted = 2", "question 1, ask.fitted: The givens do not give it.*add inter"),
        ("h0 = 2", "s = 2", "question 1, ask.s: It is a given"),
        ("h0 = 2", "h0 = 0.5", "question 1, ask.h0: It must be a whole number"),
        ("{{n}}", "{{sxx}}", "question 1, story: {{sxx}} has no given. Did you mean Sxx?"),
        ("{{n}}", "{n}", "question 1, story: To show n, double its braces"),
        ("{{n}}", "$s = {s}$", "question 1, story: To show s, double its braces"),
        ("story = '", 'story = "$\\Sigma$" #', "question 1, story: .* between single quotes"),
        ("story = '", 'story = "$\\nu$" #', "question 1, story: .* between single quotes"),
        ("h0 = 2", 'h0 = {prompt = "$\\times$"}', "question 1, ask.h0: .* between single quotes"),
        (
            "x_at = 8",
            f"x_at = {list(range(501))}",
            "givens: The alternatives make 501 combinations",
        ),
    ],
)
def test_a_fault_is_told_with_its_question_and_key(old, new, said):
    with pytest.raises(LessonError, match=said):
        loads(OWN.replace(old, new, 1))


def test_every_fault_is_told_at_once_and_a_combination_is_found():
    text = OWN.replace("n = 10", "n = [10, 4]\np = [2, 4]\nh0 = 0.2").replace(", h0 = 2", "")
    with pytest.raises(LessonError) as refusal:
        loads(text + "[[question]]\nkind = 'line'\nversion = 9\n")
    assert "question 1, givens" in str(refusal.value)
    assert "question 2, version" in str(refusal.value)


def test_a_file_from_notepad_is_the_same_assignment(tmp_path):
    (file := tmp_path / "a.toml").write_bytes(OWN.replace("\n", "\r\n").encode("utf-8-sig"))
    assert setting.load(file).plan() == loads(OWN).plan()


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("n = 10\nxbar = 6", "xbar   = '6'  # the mean\n\nn=[10]", True),
        ("prediction_var = 3, h0 = 2", "h0 = {marks = 2}, prediction_var = 3", True),
        ("[[question]]", "tries = 2\nsolutions = true\ncourse = 'http://a'\n[[question]]", True),
        ("There are", "We have", True),
        ("Week 6", "Week 7", False),
        ("h0 = 2", "h0 = 1", False),
        ("2.50", "2.6", False),
        ("[[question]]", "tries = 3\n[[question]]", False),
        ("[[question]]", "variants = 9\n[[question]]", False),
    ],
)
def test_identity_is_what_decides_numbers_and_marks(old, new, same):
    assert (loads(OWN.replace(old, new)).identity == loads(OWN).identity) == same


def test_ids_are_compared_as_people_type_them():
    variant_of = loads(LEAST).variant_of
    assert len({variant_of(id) for id in ("ab 012é", " AB012É\u200b", "ａｂ012e\u0301")}) == 1
    assert len({variant_of(id) for id in ("007", "7", "José", "Jose")}) == 4


def test_an_own_question_shows_every_given_and_names_mistakes():
    ann = Student(loads(OWN))
    page = ann.regions["page"]
    assert r"\frac{{40}}{2}" in page and "&lt;b&gt;is" in page
    assert "s = 2.50" in page and r"\bar x = 6" in page and "level" not in page
    ann.check("q1-h0", "0.1")  # (8 - 6)²/40, without 1/10
    ann.check("q1-prediction_var", "6.875")  # 1.1 × 2.5²
    assert "Dropped the intercept" in ann.text("said-q1-h0")
    assert ann.score == 3


def test_givens_that_go_together_are_drawn_together():
    text = """title = "T"
        variants = 12
        [[question]]
        kind = "line-data"
        story = "Fit a line."
        ask = ["slope"]
        [[question.together]]
        x = "1 2 3"
        y = "2.1234567 4 6.1234567"
        [[question.together]]
        x = "1 2 3 4"
        y = "3 7 10 12"
    """
    keys = [key(loads(text), variant) for variant in range(1, 13)]
    assert {("2.1234567" in each, each.split()[-1]) for each in keys} == {(True, "2"), (False, "3")}


@pytest.mark.parametrize(
    ("more", "row"),
    [  # from R's qt
        ("", "| $t_{8}$ | 1.397 | 1.860 | 2.306 | 2.896 | 3.355 |"),
        ("level = '99.9%'", "| $t_{9}$ | 1.383 | 1.833 | 2.262 | 2.821 | 3.250 | 4.781 |"),
        ("t = 2.306\nlevel = '95%'", None),
        ("z = 1.96", None),
    ],
)
def test_a_table_of_t_comes_when_it_is_needed(more, row):
    text = f"{OWN}intercept = 1\nslope = 2\n{more}"
    assert "upper tail" not in loads(text).problems(1)[0].story
    story = loads(text.replace("h0 = 2", "mean_interval = 2")).problems(1)[0].story
    assert row in story if row else "upper tail" not in story


def test_every_kind_can_be_set_and_its_key_earns_full_marks():
    text = "".join(f"[[question]]\nkind = '{kind}'\n" for kind in KINDS)
    example = setting.load(ROOT / "examples" / "week5.toml")
    for assignment in (loads(f"title = 'All'\n{text}"), example):
        problems = assignment.problems(assignment.variant_of("ann"))
        ann = Student(assignment)
        keys = {f"q{k}-{p.name}": q.key(p) for k, q in enumerate(problems, 1) for p in q.parts}
        ann.hand_in(**keys)
        assert ann.score == sum(part.marks for each in problems for part in each.parts)


def test_with_several_x0_a_prompt_says_which():
    text = OWN.replace("x_at = 8", "x_at = '8; 10'").replace("prediction_var = 3, h0", "case2_h0")
    assert "Case 2" in key(loads(text), 1) and "case2_h0 = 0.5" in key(loads(text), 1)


def test_variants_with_the_same_givens_are_solved_once():
    assignment = loads(OWN)
    assert assignment.problems(1)[0] is assignment.problems(2)[0]


def test_the_braces_of_tex_and_of_code_are_left_alone():
    story = r"$\frac{s}{n} + \frac{{{s}}} {n} + \sqrt[3]{n} + x_{n}^{s}$ and `function(n) {n}`"
    assert story in loads(OWN.replace("{{n}}", story)).questions[0].story
