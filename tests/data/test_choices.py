"""What is plain is read, what is ambiguous is asked, and the user can overrule either.

The right values are from R 4.2.2.
"""

import json
import random
import shlex
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest
from click.testing import CliRunner
from pytest import approx

from mvlesson.cli import main
from mvlesson.course import ASSETS
from mvlesson.data import Unanswered, changed, fit_table, read_table, read_text
from mvlesson.data.fitting import code
from mvlesson.errors import LessonError

FILES = Path(__file__).parent / "files"
CLEAN = (27.8935, 23.0242, 32.7628)


def predict(file, formula, flags):
    arguments = ["predict", str(file), formula, "--json", *shlex.split(flags)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def numbers(run):
    assert run.exit_code == 0, run.stderr
    found = json.loads(run.stdout)
    return [*found["fitted"], *found["prediction_interval"][0]]


@pytest.mark.parametrize(
    "name, formula, at, right",
    [
        ("no_header.dat", "V2 ~ V1", "--at V1=10", CLEAN),
        ("no_header_word.dat", "V2 ~ V1", "--at V1=10", CLEAN),
        *(
            (name, "y ~ x", "--at x=10", CLEAN)
            for name in ("clean.csv", "comments.txt", "tabs_and_spaces.txt", "row_numbers.csv")
        ),
        ("clean.dta", "y ~ x", "--at x=10", CLEAN),
        ("clean.sav", "y ~ x", "--at x=10", CLEAN),
        ("commented_row.csv", "y ~ x", "--at x=10", (28.0443, 22.9886, 33.1)),
        (
            "centre_point.csv",
            "y ~ temp + time",
            "--at temp=190 --at time=30",
            (49.5, 47.2787, 51.7213),
        ),
        ("a_case_called_max.csv", "weight ~ height", "--at height=170", (66.1582, 61.2664, 71.05)),
    ],
)
def test_what_is_plain_needs_no_question(name, formula, at, right):
    assert numbers(predict(FILES / name, formula, at)) == approx(right, abs=6e-5)


@pytest.mark.parametrize(
    "name, formula, at, named, flag, right",
    [
        (
            "missing_code.csv",
            "y ~ x",
            "x=10",
            "rows 6 and 10",
            "--missing y=-99",
            (28.4, 23.9839, 32.8161),
        ),
        ("total_in_dutch.csv", "y ~ x", "x=3", "Row 6", "--leave-out 6", (7.1, 2.446, 11.754)),
        (
            "two_digit_years.csv",
            "sbp ~ born",
            "born=1980-01-01",
            "1950 to 1988",
            "--century born=1950",
            (131.2308, 129.3691, 133.0925),
        ),
        (
            "genotypes.csv",
            "ldl ~ age + genotype",
            "age=45 --at genotype=AA",
            "“Aa” beside “AA”",
            "--spellings genotype=apart",
            (113.5398,),
        ),
        (
            "genotypes.csv",
            "ldl ~ age + genotype",
            "age=45 --at genotype=aa",
            "“Aa” beside “AA”",
            "--spellings genotype=apart",
            (144.3739,),
        ),
    ],
)
def test_what_is_ambiguous_is_asked(name, formula, at, named, flag, right):
    refused = predict(FILES / name, formula, f"--at {at}")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert named in refused.stderr and f": {flag}\n" in refused.stderr
    found = numbers(predict(FILES / name, formula, f"--at {at} {flag}"))
    assert found[: len(right)] == approx(right, abs=6e-5)


@pytest.mark.parametrize(
    "x, first, second",
    [
        ("1 2 -99 5 4", "1 2 NA 5 4", "1 2 -99 5 4"),
        ("1 2 999 5 4", "1 2 NA 5 4", "1 2 999 5 4"),
        ("1 2 ? 2 1", "1 2 NA 2 1", "1 2 ? 2 1"),
        ("1,200 2,350 4,100 3,000", "1200 2350 4100 3000", "1.2 2.35 4.1 3"),
        ("25 30% 50 40", "25 0.3 50 40", "25 30 50 40"),
        ("AA aa AA bb bb", "AA aa AA bb bb", "AA AA AA bb bb"),
        (
            "1/2/2024 3/2/2024 1/2/2024",
            "2024-02-01 2024-02-03 2024-02-01",
            "2024-01-02 2024-03-02 2024-01-02",
        ),
        (
            "13/1/40 13/1/60 13/1/40",
            "1940-01-13 1960-01-13 1940-01-13",
            "2040-01-13 2060-01-13 2040-01-13",
        ),
    ],
)
def test_each_answer_and_its_flag_give_its_reading(tmp_path, x, first, second):
    file = tmp_path / "a.tsv"
    file.write_text("y\tmy x\n" + "".join(f"{i * i % 7}\t{v}\n" for i, v in enumerate(x.split())))
    assert fit_table(file, "y ~ 1").n == len(x.split())  # the question does not bear on this
    with pytest.raises(Unanswered) as refusal:
        fit_table(file, "y ~ `my x`")
    (question,) = refusal.value.questions
    for answer, right in zip(question.answers, (first, second), strict=True):
        model = fit_table(file, "y ~ `my x`", json.loads(json.dumps(answer.change)))
        column = model.table.columns["my x"]
        assert " ".join(column.text(v) if v == v else "NA" for v in column.values) == right
        at = right.split()[0]
        found = numbers(predict(file, "y ~ `my x`", f"--at 'my x={at}' {answer.flag}"))
        assert found[0] == approx(model.at({"my x": at}).fitted[0])


def test_the_user_overrules_each_decision():
    data = b"a;b;g\n1;2;NA\n3;4,5;x\n#5;6;x\n7;8;-\n9;1;x\nTotal;15,5;\n"
    table = read_table(data)
    assert (table.rows.tolist(), list(table.left_out)) == ([2, 3, 5, 6], [4, 7])
    assert table.decided["columns"]["b"] == {"type": "number", "decimal": "comma", "missing": {}}
    assert (table.decided["header"], table.decided["separator"]) == (1, "semicolon")
    assert read_table(data, json.loads(json.dumps(table.decided))).rows.tolist() == [2, 3, 5, 6]

    choices = {"rows": {4: "keep", 2: "leave-out"}, "columns": {"a": {"type": "category"}}}
    table = read_table(data, choices)
    assert table.columns["a"].levels == ("3", "5", "7", "9")
    assert table.left_out[2] == ("as you chose", ["1", "2", "NA"])
    assert 7 in table.left_out  # it is still the file's total
    assert read_table(data, {"rows": {7: "keep"}}).rows.tolist() == [2, 3, 5, 6, 7]
    levels = read_table(data, {"missing": {"NA": False, "-": True}}).columns["g"].levels
    assert levels == ("NA", "x")
    assert list(read_table(data, {"header": 2}).columns) == ["1", "2", "NA"]
    assert list(read_table(b"x,y\n1,2\n3,4\n", {"header": 0}).columns) == ["V1", "V2"]
    assert list(read_table(b"1,5\n2,5\n", {"separator": "tab"}).columns["V1"].values) == [1.5, 2.5]


def test_a_change_is_laid_over_the_choices_and_none_takes_one_back():
    before = {"header": 0, "rows": {"2": "keep", "3": "keep"}}
    after = changed(before, {"header": None, "rows": {"3": None, "4": "leave-out"}})
    assert after == {"rows": {"2": "keep", "4": "leave-out"}}
    assert before == {"header": 0, "rows": {"2": "keep", "3": "keep"}}


@pytest.mark.parametrize(
    "flags, message",
    [
        ("--header first", "not a whole number"),
        ("--header 99", "The header must be"),
        ("--leave-out 99", "Row 99 is not one"),
        ("--keep 1", "Row 1 is not one"),
        ("--leave-out two", "not a way to read"),
        ("--missing why=-99", "No column is called “why”"),
        ("--type x=text", "not a way to read"),
        ("--century 19", "not a way to read"),
    ],
)
def test_a_choice_that_does_not_apply_is_refused(flags, message):
    run = predict(FILES / "clean.csv", "y ~ x", f"--at x=10 {flags}")
    assert run.exit_code == 1 and message in run.stderr


def test_a_level_is_read_as_any_typed_number():
    runs = [
        predict(FILES / "clean.csv", "y ~ x", f"--at x=10 --level {a}") for a in ("95%", "19/20")
    ]
    assert list(map(numbers, runs)) == [approx(CLEAN, abs=6e-5)] * 2


def test_an_unknown_choice_is_refused():
    with pytest.raises(LessonError, match="and no others"):
        read_table(FILES / "clean.csv", {"leave_out": [3]})


@pytest.mark.parametrize("seed", range(60))
def test_files_with_no_header_as_courses_publish_them(seed):
    rng = random.Random(seed)
    makers = [
        lambda: str(rng.randint(0, 90)),
        lambda: f"{rng.gauss(0, 30):.3f}",
        lambda: f"{rng.random():.3f}".lstrip("0"),
        lambda: f"{rng.gauss(0, 30):.4E}",
        lambda: rng.choice(["Male", "Female", "B2", '"New York"']),
    ]
    columns = [rng.choice(makers[:4]), *rng.choices(makers, k=rng.randint(0, 5))]
    rng.shuffle(columns)
    rows = [[make() for make in columns] for _ in range(rng.randint(6, 40))]
    gaps = rng.choice([[" "], ["  ", "     "], ["\t"], ["\t", " \t", "\t\t", "  "]])
    lines = [rng.choice(["", *gaps]) + "".join(c + rng.choice(gaps) for c in row) for row in rows]
    end = rng.choice(["\n", "\r\n", "\r"])
    text = end.join(lines) + rng.choice(["", end * 3, end + "\x1a", "\x1a", end + "  " + end])
    table = read_table(text.encode())
    assert list(table.columns) == [f"V{j + 1}" for j in range(len(columns))]
    for column, cells in zip(table.columns.values(), zip(*rows, strict=True), strict=True):
        if column.kind == "number":
            assert column.values.tolist() == list(map(float, cells))
        else:
            assert list(map(column.text, column.values)) == [c.strip('"') for c in cells]


def test_labels_in_spss_and_stata_files(tmp_path):
    frame = pd.DataFrame({"y": [1.0, 3, 4, 9], "g": [2, 1, 2, 1], "age": [20, 30, 99, 35]})
    labels = {"g": {1: "low", 2: "high"}, "age": {99: "refused"}}
    for name, write in {"a.sav": pyreadstat.write_sav, "a.dta": pyreadstat.write_dta}.items():
        write(frame, tmp_path / name, variable_value_labels=labels)
        assert fit_table(tmp_path / name, "y ~ g").at({"g": "low"}).fitted == approx(6)
        assert fit_table(tmp_path / name, "y ~ g", {"rows": {4: "leave-out"}}).n == 3
        with pytest.raises(Unanswered, match="“refused” in row 3"):
            fit_table(tmp_path / name, "y ~ age")


def test_the_scripts_follow_the_choices(rscript):
    lines = [
        f"{i * i % 11},5;1{i}/2/5{i};{('AA', 'aa', 'NA')[i % 3]};{i % 2 * 8 + 2};{i * 7 % 5}:30"
        for i in range(10)
    ]
    data = "\n".join([*lines, "-99;1/2/51;AA;2;1:30", "90;1/2/51;AA;2;1:30"]).encode()
    choices = {
        "dates": "dmy",
        "century": 1900,
        "spellings": "apart",
        "missing": {"-99": True, "NA": False},
        "rows": {12: "leave-out"},
        "columns": {"V4": {"type": "category"}},
    }
    case = {"V2": "1955-01-01", "V3": "NA", "V4": 10, "V5": "2:15"}
    point = fit_table(data, "V1 ~ .", choices).at(case)
    right = rscript("""
        i <- 0:9
        d <- data.frame(y = i^2 %% 11 + 0.5, t = as.Date(sprintf("195%d-02-1%d", i, i)),
            g = letters[i %% 3 + 1], k = i %% 2, h = (i * 7) %% 5 + 0.5)
        x0 <- data.frame(t = as.Date("1955-01-01"), g = "c", k = 1, h = 2.25)
        cat(sprintf("%.15g", predict(lm(y ~ ., d), x0, interval = "prediction")[-1]))
    """)
    exec(code.numpy_code(point, 0.95, False), run := {})
    in_r = rscript(
        code.r_code(point, 0.95, False) + 'cat("", sprintf("%.15g", prediction_interval))'
    )
    for found in (point.new.interval()[0], run["prediction_interval"][0], in_r.split()[-2:]):
        assert list(map(float, found)) == approx(list(map(float, right.split())))


def test_regression_output_in_a_file_is_known_for_what_it_is():
    file = ASSETS / "data" / "mtcars_summary.txt"
    assert read_text(file.read_text().encode("utf-16")) == file.read_text()
    assert read_text(FILES / "clean.sav") == ""
    assert "This is regression output" in predict(file, "mpg ~ wt", "--at wt=3").stderr
