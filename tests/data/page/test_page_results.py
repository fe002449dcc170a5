"""The picture, the answers, the residuals and the buttons, on every kind of model."""

import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from mvlesson.course import ASSETS
from mvlesson.data import fit_table
from mvlesson.data.fitting import slider
from mvlesson.figures import your_data
from tests.data_tab import DataTab

NAME = '<b>$y$ *a* "{0}"'
MTCARS = ASSETS / "data" / "mtcars.csv"


@pytest.fixture(scope="module")
def cars():
    cars, order = pd.read_csv(MTCARS), np.arange(32) * 7 % 32
    more = {
        "w2": 2 * cars.wt,
        "ms": 1.7e12 + order * 3001,
        "tiny": cars.mpg * 1e-9,
        "day": pd.Timestamp("1965-03-01") + pd.to_timedelta(order, "D"),
        "same": 5,
        NAME: cars.qsec,
        NAME + "x": cars.drat,
        NAME + "g": [NAME, "=b"] * 16,
    }
    return cars.assign(**more).to_csv(index=False)


@pytest.fixture(autouse=True)
def few_stops(monkeypatch):
    monkeypatch.setattr(slider, "STOPS", 6)


@pytest.mark.parametrize(
    "formula, title",
    [
        ("mpg ~ 1", "intervals"),
        ("mpg + hp ~ 1", "ellipses"),
        ("mpg ~ factor(carb) + factor(am)", "intervals"),
        ("log(mpg) ~ log(carb - 0.9) + am", "bands"),
        ("mpg ~ 0 + poly(wt, 8)", "bands"),
        ("tiny + ms ~ day", "ellipses"),
        ("tiny ~ ms + I(ms^2)", "bands"),
        ("mpg ~ tiny", "bands"),
        ("mpg ~ wt + w2 + same", "bands"),
        ("wt + w2 ~ hp", "bands"),
        ("same ~ wt", "bands"),
    ],
)
def test_every_kind_of_model_gets_pictures_that_fit(cars, formula, title):
    tab = DataTab(cars, formula)
    drawn = tab.regions["picture"] + tab.regions["checks"]
    assert f"Two 95% {title}" in drawn and "Leverage" in drawn
    assert "data-spilled" not in drawn and not re.search(r"\bnan\b", drawn)
    assert "The two answers" in tab.text("answers")


@pytest.mark.parametrize("redundant", ["", " + w2"])
def test_the_whole_line_band_is_rs_for_any_p_and_is_kept(cars, redundant):
    def at_start(name):
        (number,) = (each for each in tab.film["numbers"] if each["name"] == name)
        return number["values"][tab.film["track"]["start"]]

    boxes = {"at_wt": "4", "at_w2": "8", "at_cyl": "8"}
    tab = DataTab(cars, f"hp ~ wt + factor(cyl){redundant}", **boxes)
    assert "Whole-line band" in tab.text("case") and "Hotelling" not in tab.regions["picture"]
    files = "Results (CSV)", "numpy code", "R code"
    assert not any(b"working_hotelling" in tab.download(file) for file in files)
    tab.fill(whole="yes")
    assert all(b"working_hotelling" in tab.download(file) for file in files)
    assert re.search(rb'hotelling","hp","","",175\.[12]\d+,243\.[12]', tab.download(files[0]))
    assert at_start("whole line") == "175.2 to 243.2"
    assert "3.295 standard errors" in tab.text("picture")
    assert "data-spilled" not in tab.regions["picture"]
    assert "Working–Hotelling" in tab.download("Figure (SVG)").decode()
    tab.press("cars", "sources")
    assert "Hotelling" not in tab.regions["picture"]
    tab.press("mine.csv", "sources")
    assert "Hotelling" in tab.regions["picture"]
    tab.fill(formula="hp + mpg ~ wt")
    assert "Whole-line band" not in tab.text("case") and "whole line" not in tab.regions["picture"]


def test_the_picture_is_sent_again_only_for_an_x0_off_its_stops(cars):
    tab = DataTab(cars, "mpg ~ wt")
    assert not {"picture", "checks"} & tab.fill(at_wt="4").regions.keys()
    assert "h₀S = 0.481444 " in tab.text() and "(1 + h₀)S = 9.75884 " in tab.text()  # R's se.fit
    tab.fill(at_wt="4,01")
    track = tab.film["track"]
    assert track["values"][track["start"]] == tab.typed["at.wt"] == "4.01"
    tab.fill(formula="mpg ~ log(wt) + hp")
    assert "wt = 4.01" in tab.text("answers")
    tab.fill(at_wt="-1")
    assert "“log(wt)” has no finite value" in tab.text() and not tab.regions["picture"]
    tab.press("Take a typical case")
    assert "Two 95% bands" in tab.regions["picture"]


@pytest.mark.parametrize("level", ["90%", "90", "0.9", "0,9", "9/10", "α = 0.1"])
def test_numbers_are_read_as_on_every_page(cars, level):
    tab = DataTab(cars, "mpg ~ wt", at_wt="8/2", level=level)
    assert "90% for the mean" in tab.text() and "14.7296 to 17.0849" in tab.text()  # as R gives


@pytest.mark.parametrize(
    ("level", "why"),
    [("5%", "type 95%"), ("100", "must lie"), ("high", "must be a number")],
)
def test_an_impossible_level_is_refused(cars, level, why):
    assert why in DataTab(cars, "mpg ~ wt", level=level).text("answers")


def test_the_controls_set_the_case_the_level_and_the_figure(cars):
    boxes = {"at_wt": "2", "at_disp": "400", "up": "hp", "across": "nothing else", "level": "90%"}
    tab = DataTab(cars, "mpg + hp ~ wt + disp", **boxes)
    figure = tab.download("Figure (SVG)").decode()
    assert "Two 90% bands at wt = 2, disp = 400" in figure and "hidden extrapolation" in figure
    assert "Hidden extrapolation" in tab.text("answers") and "h₀ = 1.01" in tab.text("answers")
    tab.fill(along="disp")
    assert tab.film["track"]["label"] == "disp at x₀"


def test_downloaded_ellipses_fill_their_axes_and_the_flag_lies_clear_of_all():
    model = fit_table(MTCARS, "mpg + hp ~ wt")
    points = [model.at({"wt": wt}) for wt in (1, 4, 6)]
    scene = your_data.two_ellipses(["mpg", "hp"], points, np.zeros((1, 2)), 0.95)
    whole, one = scene.stage, scene.close_up(1).stage
    assert whole.xlim[0] < one.xlim[0] < 9.5 and 22.3 < one.xlim[1] < 26 < whole.xlim[1]
    lowest = points[0].new.region(0.95).shadows[1, 0]
    ellipse, axis = whole.on_page([(0, lowest), (0, whole.ylim[0])])[:, 1]
    assert axis - ellipse > 20  # points: the flag's top


def test_an_x0_with_no_answer_is_refused(cars):
    tab = DataTab(cars, "mpg ~ wt + w2", at_w2="1000")
    assert "not estimable" in tab.text("answers") and not tab.regions["downloads"]


def test_a_category_that_the_fit_lacks_is_refused_and_not_replaced(cars):
    tab = DataTab(cars, "mpg ~ factor(cyl)", at_cyl="5")
    assert "No case in the fit has “cyl” equal to “5”" in tab.text("answers")


def test_a_date_before_1970_keeps_its_hyphens_on_the_slider(cars):
    assert all("1965-0" in day for day in DataTab(cars, "mpg ~ day").film["track"]["values"])


def test_x0_is_written_so_that_it_reads_back_beside_thousands_points():
    rows = "".join(f"{x};{y}\n" for y, x in enumerate(["1.000,5", "2,5", "3,5", "7,5"]))
    tab = DataTab("x;y\n" + rows, "y ~ x", at_x="9/8")
    tab.do("fit")
    assert "with x = 1.125," in tab.text("answers")


def test_names_stay_text_in_the_page_and_the_figure(cars):
    tab = DataTab()
    tab.upload(cars, NAME)
    tab.fill(formula=f"`{NAME}` ~ `{NAME}x` + `{NAME}g`")
    tab.do("column", NAME + "g")
    for region in ("sources", "reading", "column", "chooser", "case", "answers", "checks"):
        assert "<b>$y$" not in tab.regions[region] and "<b>$y$ *a*" in tab.text(region)
    assert "<b>$y$" not in tab.regions["picture"] + tab.regions["downloads"]
    assert NAME in ElementTree.fromstring(tab.download("Figure (SVG)")).itertext()
    tab.fill(formula=f"mpg ~ `{NAME}?`")
    assert "<b>$y$" not in tab.regions["fitted"] and "<b>$y$ *a*" in tab.text("fitted")


def test_a_dominating_row_is_named_left_out_and_taken_back():
    tab = DataTab()
    tab.fill(at_wt="4")
    titles = [e["aria-label"][:16] for e in tab.elements("checks") if e.get("role") == "img"]
    assert titles == ["Residuals of mpg", "Residuals of hp ", "Each row’s lever"]
    assert "Row 17, Lincoln Continental leverage 0.195" in tab.text("checks")  # R's hatvalues
    tab.press("Leave out row 17")
    rest = pd.read_csv(MTCARS).query("model != 'Lincoln Continental'")
    assert f"{np.polyval(np.polyfit(rest.wt, rest.mpg, 1), 4):.4f}" in tab.text("answers")
    assert "Left out: as you chose. Lincoln Continental" in tab.text("reading")
    tab.press("Take back row 17")
    assert "15.9072" in tab.text("answers")


def pressed(tab):
    return [e["data-on"] for e in tab.elements("chooser") if e.get("aria-pressed") == "true"]


def test_the_buttons_tell_the_truth_about_a_typed_formula():
    tab = DataTab("id,a,b,y\n1,1,4,3\n2,2,1,5\n3,4,3,4\n4,5,9,9\n5,8,2,7\n6,3,3,1\n", "y ~ . - id")
    assert pressed(tab) == ["outcomes y", "predictors a", "predictors b"]
    tab.fill(formula="y ~ a * b")
    for _ in range(2):  # a request may come twice
        tab.do("release", "predictors a")
        assert (tab.typed["formula"], pressed(tab)) == ("y ~ b", ["outcomes y", "predictors b"])
    tab.fill(formula="y ~ (a")
    tab.do("press", "predictors b")
    assert tab.typed["formula"] == "y ~ (a" and "cannot be read" in tab.text("fitted")
