import json
import runpy

import pytest

from mvlesson.course import PAGES
from mvlesson.pages import predrawn
from mvlesson.pages.plain import as_html
from mvlesson.pages.rerun import Cells
from mvlesson.ui.text import STATIC
from tests import own
from tests.lessons.lesson import words

SETUP = "import marimo as mo\nfrom mvlesson.lesson import ui"
X0 = "x0 = ui.Scrubber('x₀', [1, 2, 3], 2)\n"


@pytest.fixture
def draw(tmp_path, monkeypatch):
    monkeypatch.setenv(STATIC, "1")

    def draw(*cells):
        file, said = own.write(tmp_path / "page.py", *cells, setup=SETUP), []
        run = Cells(runpy.run_path(str(file))["app"])
        drawn = predrawn.Predrawn(run, said.append)
        found = [
            (
                each["controls"],
                [json.loads(drawn.files[each["files"][f]])[k] for f, k in each["places"]],
            )
            for each in drawn.plan["followers"]
            if each["controls"]
        ]
        return found, said, drawn.plan["controls"]

    return draw


def test_a_cell_is_drawn_at_each_setting_of_the_controls_that_reach_it(draw):
    found, said, _ = draw(
        X0 + "k = mo.ui.dropdown({'ten': 10, 'hundred': 100}, 'hundred')\nui.lab(x0, k, hint='')",
        "x0.show(numbers={'product': [k.value * x for x in x0.grid]})",
        '"Only words"',
        "product = k.value * x0.exact",
        "ui.md(f'It is {product + 1}')",
        "ui.md(f'{len(x0.grid)} stops')",
    )
    (controls, frames), (both, cells) = found
    assert controls == ["k"]
    assert [each[0]["values"] for each in frames] == [
        ["10.0", "20.0", "30.0"],
        ["100.0", "200.0", "300.0"],
    ]
    assert both == ["k", "x0"] and not said
    assert [words(cell) for cell in cells] == [f"It is {n}" for n in (11, 21, 31, 101, 201, 301)]


@pytest.mark.parametrize(
    ("control", "values", "start"),
    [
        ("mo.ui.slider(0.1, 0.45, 0.1, 0.3)", [0.1, 0.2, 0.3, 0.4], 2),
        ("mo.ui.slider(steps=[1, 10, 100], value=10)", [1, 10, 100], 1),
        ("mo.ui.slider(5, 30, step=10, value=20)", [5, 15, 20, 25], 2),
        ("mo.ui.checkbox(True)", [False, True], 1),
        ("mo.ui.switch()", [False, True], 0),
        ("mo.ui.radio(['a', 'b'], 'b')", ["a", "b"], 1),
        ("mo.ui.dropdown(['a', 'b'])", [None, "a", "b"], 0),
        ("ui.draw_again()", [0, 1, 2], 0),
    ],
)
def test_each_kind_of_control(draw, control, values, start):
    made = f"{X0}c = {control}\nui.lab(x0, c, hint='')"
    [(_, cells)], _, controls = draw(made, "ui.md(f'Is {c.value}')")
    assert [words(cell) for cell in cells] == [f"Is {value}" for value in values]
    assert controls["c"]["start"] == start


def test_cells_that_follow_a_random_sample_all_show_the_same_one(draw):
    found, _, _ = draw(
        "import random\nn = mo.ui.slider(3, 5, value=4)\nn",
        "y = [random.randrange(10**6) for _ in range(n.value)]\nui.md(' '.join(map(str, y)))",
        "ui.md(str(sum(y)))",
    )
    samples, sums = ([words(cell) for cell in cells] for _, cells in found)
    assert [len(sample.split()) for sample in samples] == [3, 4, 5]
    assert [str(sum(map(int, sample.split()))) for sample in samples] == sums


def test_a_stopped_cell_shows_its_message_and_those_after_it_nothing(draw):
    found, _, _ = draw(
        X0 + "ui.lab(x0, hint='')",
        "mo.stop(x0.at == 1, ui.md('Too small'))\ny = 6 / (x0.at - 1)",
        "ui.md(f'{y:g}')",
    )
    shown = [[words(cell) for cell in cells] for _, cells in found]
    assert shown == [["Too small", "", ""], ["", "6", "3"]]


@pytest.mark.parametrize(
    ("control", "grid", "why"),
    [
        ("mo.ui.text('3')", "[1, 2]", "no list of settings"),
        ("mo.ui.slider(1, 5, on_change=print)", "[1, 2]", "on_change"),
        ("mo.ui.slider(1, 5000)", "[1, 2]", "more than 2,000 combinations"),
        ("mo.ui.slider(3, 5)", "[1, c.value]", "the cell that makes x0 depends on it"),
    ],
)
def test_a_control_that_cannot_be_drawn_is_left_out_and_named(draw, control, grid, why):
    cells = [f"c = {control}", f"x0 = ui.Scrubber('x₀', {grid}, 1)", "ui.lab(x0, c, hint='')"]
    found, [remark], controls = draw(*cells, "ui.md(f'{c.value} {x0.at}')")
    assert remark.startswith("c is left out") and why in remark
    assert list(controls) == ["x0"] and [each for each, _ in found] == [["x0"]]


def test_a_cell_that_reads_a_scrubber_only_at_some_settings_still_follows_it(draw):
    made = X0 + "on = mo.ui.checkbox()\nui.lab(x0, on, hint='')"
    [(controls, cells)], _, _ = draw(made, "ui.md(f'At {x0.at:g}' if on.value else 'Off')")
    assert controls == ["on", "x0"]
    assert [words(cell) for cell in cells] == ["Off"] * 3 + ["At 1", "At 2", "At 3"]


def test_a_cell_that_is_stopped_at_first_leaves_out_those_after_it_until_it_runs(draw):
    found, _, _ = draw(
        "on = mo.ui.checkbox()\nk = mo.ui.slider(1, 2)\nmo.hstack([on, k])",
        "mo.stop(not on.value)\ny = 5",
        "ui.md(f'{y * k.value}')",
    )
    [(controls, cells)] = found
    assert controls == ["on", "k"] and [words(cell) for cell in cells] == ["", "", "5", "10"]


def test_the_opening_outputs_are_those_of_app_run_with_their_code(monkeypatch):
    monkeypatch.setenv(STATIC, "1")
    app = runpy.run_path(str(PAGES["mean-response"].notebook))["app"]
    cells = Cells(app)
    ours = [cells.outputs[cell] for cell in cells.notebook.on_page if cell in cells.outputs]
    assert [words(as_html(each)) for each in ours] == [words(as_html(o)) for o in app.run()[0]]
    assert any("Show the sympy" in as_html(each) for each in ours)
