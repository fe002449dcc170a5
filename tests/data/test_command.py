import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from numpy.testing import assert_allclose

from mvlesson.cli import main
from tests.reference import FITS

UNWEIGHTED = [name for name in FITS if name != "cars_weighted"]


def predict(*arguments):
    return CliRunner().invoke(main, ["predict", *map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("name", UNWEIGHTED)
def test_json_agrees_with_r(reference, name):
    case = json.loads((reference / "fits" / f"{name}.json").read_text())
    terms = [f"factor({x})" if x in case["categorical"] else x for x in case["predictors"]]
    formula = f"{' + '.join(case['outcomes'])} ~ {' + '.join(terms)}"
    for point in case["points"]:
        at = [f"--at={name}={value}" for name, value in point["at"].items()]
        run = predict(
            reference / "data" / case["data"], formula, *at, "--level", case["level"], "--json"
        )
        if not point.pop("estimable", True):
            assert (run.exit_code, run.stdout) == (1, "")
            assert "not estimable" in run.stderr
            continue
        found = json.loads(run.stdout)
        expected = point | {key: case[key] for key in ("n", "rows_dropped", "df", "S")}
        assert found.keys() == expected.keys()
        assert found.pop("at") == point["at"]
        for key, value in found.items():
            assert_allclose(value, expected[key], rtol=1e-9, err_msg=key)


def test_the_table_has_both_intervals_and_notes_go_to_standard_error(mtcars_file):
    run = predict(mtcars_file, "mpg + hp ~ wt", "--at", "wt=4")
    assert "h0 = 0.0518943" in run.stdout
    assert "mpg 15.9072 14.4902 to 17.3243 9.5274 to 22.2871" in " ".join(run.stdout.split())
    assert run.stderr == "Read 32 rows and 12 columns, separated by commas.\n"
    assert "Extrapolation" in predict(mtcars_file, "mpg ~ wt", "--at", "wt=9", "--json").stderr


def test_a_plain_fit_loads_neither_pandas_nor_sympy(mtcars_file):
    command = [sys.executable, "-X", "importtime", "-m", "mvlesson", "predict"]
    run = subprocess.run(
        [*command, mtcars_file, "mpg ~ wt", "--at", "wt=4"], capture_output=True, encoding="utf-8"
    )
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "15.9072" in run.stdout and "numpy" in loaded
    assert loaded.isdisjoint({"pandas", "sympy", "matplotlib", "marimo"})


def test_names_and_values_may_hold_an_equals_sign(tmp_path):
    (tmp_path / "a.csv").write_text("y,=a b\n1,k=1\n3,k=1\n7,k=2\n9,k=2\n")
    for at in ("=a b=k=2", "`=a b`=k=2"):
        run = predict(tmp_path / "a.csv", "y ~ `=a b`", "--at", at, "--json")
        assert json.loads(run.stdout)["fitted"] == pytest.approx([8])


def test_too_few_rows_for_a_region_still_give_intervals(tmp_path):
    (tmp_path / "a.csv").write_text("a,b\n1,5\n3,4\n")
    run = predict(tmp_path / "a.csv", "a + b ~ 1", "--json")
    found = json.loads(run.stdout)
    assert found["mean_interval"][0] == pytest.approx([2 - 12.7062, 2 + 12.7062], abs=1e-4)
    assert found["simultaneous_mean"] is None and "degrees of freedom" in run.stderr


@pytest.mark.parametrize(
    "options, message",
    [
        (["--at", "wt"], "NAME=VALUE"),
        (["--at", "wt=3, wt=4"], "its own --at"),
        (["--at", "wt=3", "--at", "wt=heavy"], "Case 2: "),
        (["--at", "wt=4", "--level", "100"], "must lie between"),
        (["--at", "wt=4", "--level", "nan"], "takes a number"),
        (["--at", "wt=4", "--level", "5"], "type 95%"),
        (["--at", "wt=4", "--sheet", "a"], "has no sheet to choose"),
        ([], "needs a value for “wt”"),
    ],
)
def test_a_refusal_is_a_message(mtcars_file, options, message):
    run = predict(mtcars_file, "mpg ~ wt", *options)
    assert (run.exit_code, run.stdout) == (1, "")
    assert message in run.stderr


@pytest.mark.parametrize(
    "typed, level", [("90", 90), ("90%", 90), ("0.9", 90), ("alpha=0.1", 90), ("0.3", 30)]
)
def test_the_level_is_read_as_on_the_pages(mtcars_file, typed, level):
    printed = predict(mtcars_file, "mpg ~ wt", "--at=wt=4", "--level", typed).stdout
    assert f" {level}% for the mean" in printed
    assert ("14.7296 to 17.0849" in printed) == (level == 90)  # as R gives


def test_several_cases_agree_with_r_and_with_each_alone(mtcars_file):
    def run(at):
        formula = "mpg + hp ~ wt + factor(cyl)"
        return predict(mtcars_file, formula, "--level=0.9", "--json", *(f"--at={a}" for a in at))

    several = run(["wt=2", "WT=6", "cyl=4", "cyl=8", "cyl=8", "wt=3"])
    found, alone = json.loads(several.stdout), json.loads(run(["wt=6", "cyl=8"]).stdout)
    assert found.keys() == {"points", "total"} and len(found["points"]) == 3
    assert several.stderr.startswith("Case 2: Extrapolation")
    second, total = found["points"][1], found["total"]
    for entries, key, hp in [
        (second, "working_hotelling", [137.9074936647, 284.7112023644]),
        (second, "bonferroni_mean", [155.3775266317, 267.2411693974]),
        (second, "bonferroni_prediction", [108.4169782357, 314.2017177933]),
        (total, "fitted", 501.8145096411),
        (total, "mean_interval", [459.2182636388, 544.4107556434]),
        (total, "prediction_interval", [380.4115252842, 623.2174939979]),
    ]:
        assert_allclose(entries.pop(key)[1], hp, rtol=0, atol=1e-9, err_msg=key)
    assert (second, total) == (alone, {})


def test_the_tables_for_several_cases_say_what_they_cover(mtcars_file):
    run = predict(mtcars_file, "log(hp) + mpg ~ wt", "--at=wt=2", "--at=wt=3", "--at=wt=4")
    text = " ".join(run.stdout.split())
    assert "3 14.1204 to 17.6941 14.1478 to 17.6667 7.9858 to 23.8287" in text  # as R gives
    assert "total 63.7551 60.3733 to 67.1370 52.4626 to 75.0477" in text
    for words in ("A family has one outcome", "3, as hp", "not on the original scale"):
        assert words in text


def test_unequal_numbers_of_values_are_refused(mtcars_file):
    run = predict(mtcars_file, "mpg ~ wt + hp", "--at=wt=2", "--at=wt=3", "--at=hp=100")
    assert (run.exit_code, run.stdout) == (1, "")
    assert "2 values for “wt” and 1 value for “hp”" in run.stderr
