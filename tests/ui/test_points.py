import numpy as np
import pytest

from mvlesson.errors import LessonError
from mvlesson.figures.one_outcome import two_bands, two_margins
from mvlesson.markup.exchange import Request
from mvlesson.numeric import fit
from mvlesson.ui.form import Form
from mvlesson.ui.points import Column, Points, examples, read_column, read_points

COLUMNS = Column("speeds", "mph", [8, 12, 16], (0, 30)), Column("distances", "ft", [16, 20, 32])


@pytest.mark.parametrize(
    "typed",
    [
        "4, 8.5, 12",
        "4,8.5,12",
        "4 8.5 12",
        " 4 ; 8.50;12. ",
        "4\t8.5\t12\n",
        "[4, 8.5, 12]",
        "c(4, 8.5, 12)",
        "4, 8.5, 12, ",
        "4 17/2 12",
        "4 8,5 12",
    ],
)
def test_a_list_is_read_however_it_is_separated(typed):
    assert list(read_column(COLUMNS[0], typed)) == [4, 8.5, 12]


@pytest.mark.parametrize(
    ("speeds", "distances", "cause"),
    [
        ("4, <b>, 12", "1 2 3", "speeds cannot be read. At character 5"),
        ("4 8 12", "1 2 nan", "distances cannot be read. At character 5"),
        ("4, , 12", "1 2 3", "something is missing"),
        ("−4 8 12", "1 2 3", "from 0 to 30 mph"),
        ("4 8 12", "1 2 501", "from 0 to 500 ft"),
        ("4 8 12", "1 2 1,200", "may mark thousands"),
        ("4 8 12 16", "1 2 3", "4 and 3 numbers"),
        ("4 8", "1 2", "at least 3"),
        ("", "", "at least 3"),
        ("5 5 5", "1 2 3", "no slope"),
        ("5 " * 61, "1 2 3", "up to 60"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(speeds, distances, cause):
    with pytest.raises(LessonError, match=cause) as refusal:
        read_points(COLUMNS, [speeds, distances])
    assert "<b>" not in str(refusal.value)


def test_a_ready_set_of_points_can_be_chosen():
    points = Points(*COLUMNS)
    points._update(points.ready["An outlier"])
    assert list(points.xy[1]) == [16, 36, 32]


def test_the_examples_slide_points_along_the_fitted_line():
    speeds = Column("speeds", "mph", [8, 12, 16, 20, 24], (0, 30))
    assert examples(
        [speeds, Column("distances", "ft", [16, 20, 32, 32, 70])]
    ) == {  # its slope is 3
        "As given": ["8, 12, 16, 20, 24", "16, 20, 32, 32, 70"],
        "An outlier": ["8, 12, 16, 20, 24", "16, 20, 86, 32, 70"],
        "Close together": ["14, 15, 16, 17, 18", "34, 29, 32, 23, 52"],
        "Close, with one far away": ["14, 15, 16, 17, 30", "34, 29, 32, 23, 88"],
    }


@pytest.mark.parametrize(
    ("x", "y"),
    [([1, 2, 3], [0, 0, 0]), ([100, 250, 900], [900, 450, 1]), ([-0.03, 0, 0.01], [-4e5, 2e5, 1])],
)
def test_the_examples_can_be_read_whatever_the_givens(x, y):
    columns = Column("xs", "", x), Column("ys", "", y)
    for texts in examples(columns).values():
        assert np.shape(read_points(columns, texts)) == (2, 3)


def test_points_kept_from_other_givens_give_way_to_the_start(monkeypatch):
    responders = []
    monkeypatch.setattr(Form, "__init__", lambda _, respond, *a, **k: responders.append(respond))
    Points(*COLUMNS)
    kept = {"speeds": "40 50 60", "distances": "1 2 4"}
    reply = responders[0](Request("open", typed=kept, notes={"checked": kept}))
    assert reply.value == ["8, 12, 16", "16, 20, 32"]


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 2, 3], [0, 0, 0]),
        ([1, 2, 3], [10, 20, 30]),
        ([0, 0, 0.0001], [0, 500, 0]),
        ([0, 30, 30], [500, 0, 1]),
    ],
    ids=["flat", "perfect", "bunched", "falling"],
)
def test_awkward_points_stay_inside_their_axes(x, y):
    x, grid = np.array(x), np.linspace(0, 30, 5)
    model = fit(np.column_stack([np.ones(3), x]), y)
    points = [model.at([1, at]) for at in grid]
    for panel in (
        two_bands(points, grid, "xy", x, y, x),
        two_margins(points, grid, "xy", x),
    ):
        drawn = panel.background + "".join(panel.frames)
        assert "data-spilled" not in drawn and "nan" not in drawn
