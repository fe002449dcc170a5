"""The parts of /your-data/ without a browser, on every kind of model."""

import html
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from mvlesson.course import ASSETS
from mvlesson.data import fit_table, read_printout, read_table, slider
from mvlesson.errors import LessonError
from mvlesson.ui import your_data
from mvlesson.ui.your_data import printout as printed
from mvlesson.ui.your_data.controls import Choices
from mvlesson.ui.your_data.lab import BANDS, Lab, slider_choice

NAME = '<b>$y$ *a* "{0}"'


@pytest.fixture(scope="module")
def table():
    cars, order = pd.read_csv(ASSETS / "data" / "mtcars.csv"), np.arange(32) * 7 % 32
    more = {
        "w2": 2 * cars.wt,
        "ms": 1.7e12 + order * 3001,
        "tiny": cars.mpg * 1e-9,
        "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(order, "D"),
        "same": 5,
        NAME: cars.qsec,
        NAME + "x": cars.drat,
        NAME + "g": [NAME, "=b"] * 16,
    }
    return read_table(cars.assign(**more))


@pytest.fixture(autouse=True)
def few_stops(monkeypatch):
    monkeypatch.setattr(slider, "STOPS", 6)


def opened(table, formula, choices=None, go_to=None):
    model, choices = fit_table(table, formula), choices or Choices()
    choice = slider_choice(model, choices)
    if go_to:
        choice.widget.entered = {
            "values": [*choice.texts[:-1], go_to],
            "changed": len(choice.texts) - 1,
        }
    lab = Lab(model, choice, choices)
    return lab, lab.draw(lab.settings)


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
        ("mpg ~ wt + w2 + same", "bands"),
        ("wt + w2 ~ hp", "bands"),
        ("same ~ wt", "bands"),
    ],
)
def test_every_kind_of_model_gets_a_picture_that_fits(table, formula, title):
    lab, drawing = opened(table, formula)
    result = lab.result(drawing, lab.scrubber)
    drawn = drawing.view.text + str(lab.scrubber and lab.scrubber.widget.film)
    assert f"Two 95% {title}" in drawn
    assert "data-spilled" not in drawn and "nan" not in drawn
    assert "The two answers" in your_data.answers(result).text


def test_the_slider_goes_to_a_typed_value_and_the_next_model_starts_there(table):
    choices = Choices()
    lab, drawing = opened(table, "mpg ~ wt", choices, go_to="4,01")
    assert lab.result(drawing, lab.scrubber).point.at == {"wt": "4.01"}
    lab, drawing = opened(table, "mpg ~ log(wt) + hp", choices, go_to="-1")
    assert "“log(wt)” has no finite value" in lab.controls().text
    assert lab.result(drawing, lab.scrubber).point.at["wt"] == "4.01"


def test_the_controls_set_the_case_the_level_and_the_picture(table):
    lab, _ = opened(table, "mpg + hp ~ wt + disp", go_to="2")
    lab.settings.widget.entered = {"values": ["400", "hp", BANDS, "90%"]}
    drawing = lab.draw(lab.settings)
    result = lab.result(drawing, lab.scrubber)
    assert (result.level, round(result.point.h0, 2)) == (0.9, 1.01)
    figure = result.figure("svg").decode()
    assert "Two 90% bands at wt = 2, disp = 400" in figure and "hidden extrapolation" in figure
    assert "Hidden extrapolation" in your_data.answers(result).text


def test_one_outcome_has_two_variances(table):
    lab, drawing = opened(table, "mpg ~ wt", go_to="4")
    shown = your_data.answers(lab.result(drawing, lab.scrubber)).text
    assert "h₀S = 0.481444<" in shown and "(1 + h₀)S = 9.75884<" in shown  # from R's se.fit


def test_downloaded_ellipses_fill_their_axes(table):
    lab, drawing = opened(table, "mpg + hp ~ wt", go_to="4")
    whole, one = drawing.scene.stage, drawing.scene.close_up(lab.scrubber.position).stage
    assert whole.xlim[0] < one.xlim[0] < 9.5 and 22.3 < one.xlim[1] < 26 < whole.xlim[1]
    assert "ellipses at wt = 4<" in lab.result(drawing, lab.scrubber).figure("svg").decode()


def test_an_x0_with_no_answer_is_refused(table):
    lab, _ = opened(table, "mpg ~ wt + w2")
    lab.settings.widget.entered = {"values": ["1000", "95%"]}
    with pytest.raises(LessonError, match="not estimable"):
        lab.result(lab.draw(lab.settings), lab.scrubber)


def test_names_stay_text_in_the_page_and_the_figure(table):
    lab, drawing = opened(table, f"`{NAME}` ~ `{NAME}x` + `{NAME}g`")
    result = lab.result(drawing, lab.scrubber)
    parts = [
        your_data.reading(NAME, table),
        your_data.answers(result),
        your_data.downloads(result),
        your_data.attempt(fit_table, table, f"mpg ~ `{NAME}?`")[1],
    ]
    for part in parts:
        assert "<b>$y$" not in part.text and "<b>$y$ *a*" in html.unescape(part.text)
    assert NAME in ElementTree.fromstring(result.figure("svg")).itertext()
    assert result.figure("png").startswith(b"\x89PNG") and result.figure("pdf").startswith(b"%PDF")


def test_pasted_output_is_substituted_term_by_term():
    summary = (ASSETS / "data" / "mtcars_summary.txt").read_text().replace("mpg", "`<b>`")
    printout, choices = read_printout(summary), Choices(case={"wt": "3", "cyl": "6"})
    case = printed.case_fields(printout, choices)
    shown = printed.prediction(printout, case, choices).text
    words = html.unescape(re.sub("<[^>]*>", "", shown))
    assert "`<b>` = 33.9908 − 3.2056 × 3 − 4.2556 × 1 − 6.0709 × 0 = 20.1184" in words
    assert "between 0.03125 and" in words


def test_a_date_before_1970_keeps_its_hyphens_on_the_slider():
    days = pd.date_range("1965-03-01", periods=6)
    lab, _ = opened(pd.DataFrame({"day": days, "y": [3, 1, 4, 1, 5, 9]}), "y ~ day")
    assert "1965-03-02" in lab.scrubber.widget.track["values"]
