"""Typed text is read whole, or it is queried. It is never read in part."""

import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from mvlesson.common import numerals
from mvlesson.errors import LessonError
from mvlesson.exact import matrix, row
from mvlesson.practice import WORKED, check
from mvlesson.practice.marking.answer import readings
from mvlesson.practice.papers import Paper
from mvlesson.practice.solver import Refused, solve
from mvlesson.reading import NUMBER, Unreadable, read
from mvlesson.ui.points import Column, read_column
from tests.practice.test_typing import GROUPS

# Its fitted value is 585, and R gives 412.3105 to 757.6895 for a new case.
LINE = {"n": "12", "xbar": "70", "Sxx": "4200", "intercept": "60", "slope": "3.5", "s": "48"}
LINE |= {"x_at": "150"}
PREDICTED = "{0}  fit lwr upr\n{0} 1 585 412.3105 757.6895"


@pytest.mark.parametrize(
    ("typed", "marked"),
    [
        ("0.3 because n = 5", "because"),
        ("0.3 at x = 1", "at"),
        ("0.3 n = 5", "n"),
        ("1/n + 0.1 n = 5", "n ="),
        ("(se = 2.6) 0.3", "(se"),
        ("0.3, n = 5", "n"),
        ("0.3 where n = 5", "n"),
        ("n = 5", "n"),
        ("0.3 (3/10)", "(3/10)"),
        ("0.3 [0.30]", "[0.30]"),
        ("0.3\n(3/10)", "(3/10)"),
        ("(2) 0.3", "0.3"),
        ("1 + h0 = 0.3", "h0"),
        ("twice h0 = 0.6", "twice"),
        ("h0 = 0.3, so k = 1.3", "k"),
        ("0.3 so 5", "0.3"),
        ("0.3 {3/10}", "{"),
        ("0.3 (0.2, 0.4)", "("),
        ("h0^2 = 0.3", "h0"),
        ("|0.3|", "|"),
    ],
)
def test_a_remark_is_queried_at_its_place(typed, marked):
    found = check("two-outcome", "h0", typed)
    assert found.verdict == "unreadable" and typed[found.at :].startswith(marked)


@pytest.mark.parametrize(
    ("box", "typed"),
    [
        ("s", "48 for df = 10"),
        ("s", "df = 10"),
        ("s", "MSE = 2304"),
        ("s", "48 = 10"),
        ("s", "48, n = 12"),
        ("slope", "3.5 [0.74]"),
        ("slope", "3.5(0.74)"),
        ("slope", "3.5 (1.85-5.15)"),
        ("Sxx", "Σx² = 4200"),
        ("xbar", "Σx = 840"),
        ("s", "σ̂² = 2304"),
        ("x_at", "150,250,350"),
        ("y", "1.200,5\t1.350\t980"),
        ("slope", "3·5"),
        ("slope", "3.5 cm"),
        ("x_at", "150 250 350"),
    ],
)
def test_a_given_with_a_remark_is_refused(box, typed):
    with pytest.raises(Refused) as refused:
        solve("line-summary", LINE | {box: typed})
    assert [each.names for each in refused.value.refusals] == [(box,)]
    assert re.search(r"at character \d|in entry \d", str(refused.value))


@pytest.mark.parametrize(
    ("box", "typed"),
    [
        *(("Sxx", typed) for typed in ("4'200", "4’200", "4 200", "4.200,0", "Sxx = 4200", "٤٢٠٠")),
        ("s", "s = sqrt(2304) = 48"),
        ("slope", "b1 = 3,5"),
        ("slope", "b = Sxy/Sxx = 14700/4200 = 3.5"),
        ("x_at", "x* = 150"),
        ("xbar", "x̄ = 70"),
        ("x_at", "x = 150"),
    ],
)
def test_a_given_in_another_spelling_gives_the_clean_result(box, typed):
    ends = solve("line-summary", LINE | {box: typed}).working["prediction_interval"]
    assert list(map(float, ends)) == pytest.approx([412.3105, 757.6895], abs=1e-4)


@pytest.mark.parametrize(
    ("change", "part", "typed"),
    [
        ({"intercept": "1060.5"}, "fitted", "1'585.5"),
        ({"intercept": "1060.5"}, "fitted", "1.585,5"),
        ({"intercept": "1060.5"}, "fitted", "1 585,5"),
        *(({}, "prediction_interval", PREDICTED.format(mark)) for mark in ("##", "#", "#>", "")),
        ({}, "fitted", PREDICTED.format("##")),
        ({}, "prediction_interval", "]412.3 ; 757.7["),
        ({}, "prediction_interval", "PI = ]412,3 ; 757,7["),
        ({}, "prediction_interval", "fit\tlwr\tupr\n585\t412.31\t757.69"),
        ({}, "prediction_interval", "412.3～757.7"),
        ({}, "prediction_interval", "≈412.3\t585 + 172.7 = 757.7"),
        ({}, "fitted", "ŷ(150) = b0 + b1 x0 = 60 + 3.5*150 = 585"),
        ({}, "fitted", "5,85·10² €"),
        ({}, "t", "t(0.975; 10) = 2.228"),
        ({}, "fitted", "٥٨٥"),
        ({}, "fitted", "५८५"),
    ],
)
def test_local_spellings_and_printouts_are_right(change, part, typed):
    assert solve("line-summary", LINE | change).mark(part, typed).verdict == "correct"


def test_another_unit_is_queried():
    verdicts = [check("line-v1-731", "fitted", t) for t in ("78.5 mm", "7.85 cm")]
    assert [each.verdict for each in verdicts] == ["correct", "unreadable"]
    assert "Give the answer in mm" in verdicts[1].feedback


def test_what_would_lose_an_entry_or_its_order_is_queried():
    assert check("two-outcome", "fitted", "10+2 = 12, 20-1 = 19").verdict == "unreadable"
    verdicts = [
        check("known-v1-2", "fitted", t).verdict for t in ("58 min, 68 bpm", "68 bpm, 58 min")
    ]
    assert verdicts == ["correct", "unreadable"]


def test_a_paste_may_hold_rs_prompts():
    pasted = "> E / 6\n     [,1] [,2]\n[1,]    4    1\n[2,]    1    6\n> "
    assert check("plug-in", "S", pasted).verdict == "correct"


def test_matlabs_common_factor_scales_every_entry():
    pasted = "B =\n\n   1.0e+03 *\n\n    4.0000    3.0000\n    0.2000   -0.1000\n"
    assert read(pasted) == matrix([[4000, 3000], [200, -100]])


def test_a_list_may_start_with_its_name():
    assert solve("line-data", {"x": "x 1, 2, 3"}).read["x"] == row(1, 2, 3)
    speeds = Column("speeds", "mph", [1, 2, 3])
    assert list(read_column(speeds, "speeds 1, 2, 3")) == [1, 2, 3]
    for typed in ("1, 2, 3 because n = 3", "1, 2, 3 (4)", "minus 1, 2, 3"):
        with pytest.raises(LessonError, match="At character"):
            read_column(speeds, typed)


def test_a_paper_is_found_by_its_name_as_it_is_printed():
    assert Paper.from_query({"seed": ["Paper 42"], "questions": ["3"]}, 0) == Paper(42)
    assert Paper.from_query({"seed": ["42"], "questions": ["3"]}, 0) == Paper(42, questions=3)


@pytest.mark.parametrize(
    ("typed", "shape", "expected"),
    [
        ("9/20\t1 - 2\n0,3\t1 1/2", (2, 2), matrix([[0.45, -1], [0.3, 1.5]])),
        ("1,5\t\n8 -2\t", (2, 1), matrix([[1.5], [6]])),
        ("1,200\t0,5", (1, 2), row(1.2, 0.5)),
    ],
)
def test_each_cell_of_a_grid_is_one_number(typed, shape, expected):
    assert read(typed, shape) == expected


@pytest.mark.parametrize(
    ("typed", "at"),
    [
        ("4\t\n1\t6", 2),
        ("\t1\n1\t6", 0),
        ("4\t1\n\t", 4),
        ("4\t1 -\n1\t6", 4),
        ("4\t1\n1, 2\t6", 4),
    ],
)
def test_a_cell_that_is_not_one_number_is_pointed_out(typed, at):
    marked = check("plug-in", "S", typed)
    assert (marked.verdict, marked.at) == ("unreadable", at)
    row, column = typed[:at].count("\n") + 1, 1 + (typed[at - 1 : at] not in ("", "\n"))
    assert marked.feedback.startswith(f"In row {row}, column {column}: ")


@pytest.mark.parametrize(
    ("text", "with_a_point", "with_a_comma"),
    [
        ("1,200", "1200", "1.200"),
        ("1.585,5", None, "1585.5"),
        ("1'585.50", "1585.50", None),
        ("0,300", None, "0.300"),
        ("1,20,000", None, None),
    ],
)
def test_numerals(text, with_a_point, with_a_comma):
    assert [numerals.with_point(text, mark) for mark in ".,"] == [with_a_point, with_a_comma]


def readable():
    """The samples that are read as values."""
    samples = Path(__file__).with_name("typed_answers.jsonl").read_text(encoding="utf-8")
    rows = [(r["problem"], r["part"], r["typed"]) for r in map(json.loads, samples.splitlines())]
    for heading, lines in GROUPS.items():
        for line in lines.splitlines():
            rows.append((*heading.split()[:2], line.replace("⏎", "\n").replace("⇥", "\t")))
    found = [(WORKED[id], WORKED[id].part(part), typed) for id, part, typed in rows]
    return [each for each in found if not each[1].formula and values(*each)]


def values(problem, part, typed):
    """Those that it may have, if any has the wanted shape."""
    try:
        answers = readings(problem, part, typed, {})
    except Unreadable:
        return set()
    return {tuple(answer.typed.entries) for answer in answers if answer.has_shape}


WORDS = "because about at for not maybe approx my answer so then where with and or the it of se "
WORDS += "lower minus twice half thousand cm kg to from by if when since also ok Größe 答案"
PLAIN = re.compile(r"\d?\.\d+")
ASIDES = ("n = 5", "df = 10", "x = 1", "k = 2", "(se = 2.6)", "(3/10)", "[0.74]", "(7)", "(12%)")


def remark(draw):
    words = draw.choices(WORDS.split(), k=draw.randint(1, 2))
    number = draw.choice(["5", "0.74", "12", "250", "3/10", "-2"])
    return draw.choice(
        [words, [*words, number], [*words, draw.choice(ASIDES)], [draw.choice(ASIDES)]]
    )


def test_a_remark_leaves_an_answers_value_or_makes_it_unreadable():
    """The exceptions are in the grammar: a unit, a later line of working, and a factor in front."""
    draw, samples, queried = random.Random(24), readable(), 0
    for _ in range(3000):
        problem, part, typed = draw.choice(samples)
        words, is_after = remark(draw), draw.random() < 0.6
        is_unit = part.unit and "cm" in words
        is_later_working = is_after and "=" in typed and {"so", "then"} & {*words}
        is_arithmetic = not is_after and not words[-1].isalpha()  # as in (3/10) [1 2], or 5 -2
        if is_unit or is_later_working or (is_arithmetic and not PLAIN.fullmatch(typed)):
            continue
        whole = " ".join([typed, *words] if is_after else [*words, typed])
        found = values(problem, part, whole)
        assert found in (set(), values(problem, part, typed)), whole
        queried += not found
    assert queried > 1000


def test_a_remark_in_words_never_makes_a_right_answer_wrong():
    draw = random.Random(25)
    right = [each for each in readable() if check(each[0], each[1].name, each[2]).earns_marks]
    words = [word for word in WORDS.split() if word != "cm"]
    for _ in range(1500):
        problem, part, typed = draw.choice(right)
        said = " ".join(draw.choices(words, k=draw.randint(1, 3)))
        whole = draw.choice([f"{typed} {said}", f"{said} {typed}", f"{typed}, {said}"])
        assert check(problem, part.name, whole).verdict != "incorrect", whole


def test_a_remark_leaves_a_givens_value_or_has_it_refused():
    draw, refused = random.Random(26), 0
    for _ in range(1000):
        typed, words = draw.choice(["48", "3.5", "7/2", "3e2"]), remark(draw)
        whole = draw.choice([" ".join([typed, *words]), " ".join([*words, typed])])
        try:
            value = read(whole, NUMBER)
        except LessonError:
            refused += 1
        else:
            assert value.is_Matrix or value == read(typed, NUMBER), whole  # a list is refused later
    assert refused > 800


def test_what_is_shown_can_be_typed_again():
    samples = readable()
    for problem, part, typed in samples:
        for answer in readings(problem, part, typed, {}):
            if answer.has_shape and answer.expression.scale == 1:
                shown = answer.expression.tex + answer.expression.where
                assert tuple(answer.typed.entries) in values(problem, part, shown), (typed, shown)
    assert len(samples) > 400


def arithmetic(draw, depth=3):
    if depth == 0 or draw.random() < 0.2:
        return draw.choice(["2", "0.3", "-4", "1¼", "3e-2", "30%", "7/8", "h0", "n", "(5)"])
    a, b = arithmetic(draw, depth - 1), arithmetic(draw, depth - 1)
    forms = ("{} + {}", "{} - {}", "{}*{}", "{}/{}", "({})({})", "({})^2", "sqrt(({})^2)", "-({})")
    return draw.choice(forms).format(a, b)


def test_generated_arithmetic_is_shown_so_that_it_can_be_typed_again():
    draw, problem, tried = random.Random(27), WORKED["plug-in"], 0
    for _ in range(400):
        typed, part = f"({arithmetic(draw)}) * S", problem.part("mean_cov")
        if found := values(problem, part, typed):
            [answer] = readings(problem, part, typed, {})
            assert values(problem, part, answer.expression.tex) == found, typed
            assert values(problem, part, answer.shown()), typed
            tried += 1
    assert tried > 350


def test_a_formula_is_shown_so_that_it_can_be_typed_again():
    for heading, lines in GROUPS.items():
        id, part, verdict = heading.split()
        if id == "formulas" and verdict == "correct":
            for typed in lines.splitlines():
                shown = check(id, part, typed).read_as
                assert check(id, part, shown).verdict == "correct", (typed, shown)


def test_an_answer_in_numbers_is_refused_for_its_symbols_before_it_is_worked_out():
    problem = replace(WORKED["plug-in"], in_numbers=True)
    said = {check(problem, "mean_cov", f"sqrt(h0 - {k}) S").feedback for k in (0.9, 0.1)}
    assert len(said) == 1 and "Put in the numbers" in said.pop()
