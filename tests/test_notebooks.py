"""Every notebook, run as it opens and with its controls at each end."""

import html
import re
import shutil
import subprocess
from itertools import pairwise

import marimo as mo
import pytest
from marimo._plugins.ui._core.ui_element import UIElement

from mvlesson.course import HOME, LESSONS, PAGES, ROOT, ROUTES
from mvlesson.lesson import ui
from mvlesson.mistakes import MISTAKES, within
from tests import quick
from tests.lessons import length
from tests.lessons.lesson import Lesson, opened
from tests.practice.test_routes import OFF_ROUTE


def move_to_end(control, end):
    """`end` is 0 or -1. Buttons are left alone at the low end, and pressed at the high."""
    arguments = control._args.args
    if isinstance(control, ui.Scrubber):
        control.widget.index = range(len(control.grid))[end]
    elif isinstance(control, mo.ui.slider):
        control._update([arguments["start"], arguments["stop"]][end])
    elif isinstance(control, mo.ui.dropdown):
        control._update([list(control.options)[end]])
    elif isinstance(control, mo.ui.radio):
        control._update(list(control.options)[end])
    elif isinstance(control, mo.ui.checkbox | mo.ui.switch):
        control._update(bool(end))
    elif isinstance(control, ui.Draws) and end:
        control.widget.seed = 1
    elif isinstance(control, mo.ui.button) and end and control._value == 0:
        control._update(1)


@pytest.mark.parametrize("end", [0, -1], ids=["low", "high"])
@pytest.mark.parametrize("slug", quick.only("new-observation", of=PAGES))
def test_both_ends_of_every_control(slug, end, monkeypatch):
    build = UIElement.__init__

    def build_at_end(control, *args, **options):
        build(control, *args, **options)
        move_to_end(control, end)

    monkeypatch.setattr(UIElement, "__init__", build_at_end)
    lesson = Lesson(slug)

    assert "mv-onward" in lesson.outputs[-1].text
    assert "data-spilled" not in lesson.html
    for name, scrubber in lesson.names.items():
        if isinstance(scrubber, ui.Scrubber):
            assert scrubber.position == range(len(scrubber.grid))[end]
            film, counts = scrubber.widget.film, scrubber.widget.numbers
            assert "data-spilled" not in str(film), f"a picture of {name} outgrows its axes"
            assert not re.search(r"\b(nan|inf)\b", str([film, counts])), name
            for panel in film:
                assert len(panel["frames"]) == len(panel["alts"]) == len(scrubber.grid)
                assert all(panel["alts"])
            assert all(len(number["values"]) == len(scrubber.grid) for number in counts)


@pytest.mark.parametrize("page", [HOME, *LESSONS], ids=lambda page: page.slug)
def test_links_lead_to_sections_that_exist(page):
    links = re.findall(r'href="\.\.?/([\w-]*)/?(?:#([\w-]+))?"', opened(page.slug).html)
    taught = [within(id, route.lessons) for id in MISTAKES for route in ROUTES.values()]
    links += [(m.lesson, m.section) for m in taught if m.lesson == page.slug]
    assert len(links) > len(PAGES)
    for slug, anchor in links:
        assert slug in PAGES
        assert not anchor or f'id="{anchor}"' in opened(slug).html, (slug, anchor)


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.slug)
def test_each_question_has_one_right_option_and_no_unfilled_slot(page):
    questions = [o.text for o in opened(page.slug).outputs if "mv-option" in o.text]
    assert len(questions) >= 3
    ids = re.findall(r'data-question="(\w+)"', opened(page.slug).html)
    assert len(set(ids)) == len(ids) >= len(questions)
    assert [text.count("mv-option mv-right") for text in questions] == [1] * len(questions)
    shown = re.sub(r'data-run="[^"]*"', "", opened(page.slug).html)  # a run holds escaped markup
    assert not re.findall(r"&lt;\w+&gt;", shown)


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.slug)
def test_a_lab_with_samples_opens_with_some_left_to_play_and_draws_them(page):
    lesson = opened(page.slug)
    for name, control in lesson.names.items():
        if isinstance(control, ui.Draws):
            assert control.start < control.count, name
        if isinstance(control, ui.Scrubber) and control.widget.run:
            assert any(control.widget.run["layers"]), name


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.slug)
def test_the_stated_length_is_the_main_paths(page):
    """It is stated to the nearest five minutes. A small edit need not move it."""
    measured = length.minutes(length.counted(length.main_path(page.slug)))
    assert measured == pytest.approx(page.minutes, abs=3.5)
    assert f"about {page.minutes} minutes" in opened(page.slug).outputs[0].text


@pytest.mark.parametrize("slug", ROUTES["one"].lessons)
def test_a_main_path_on_the_first_route_needs_no_lesson_off_it(slug):
    """Its folds, feedback and definitions too. Nor does it need the optional lesson."""
    path = html.unescape(length.main_path(slug))
    refused = OFF_ROUTE if slug == "shrinkage" else rf"{OFF_ROUTE}|[Ll]esson 7|/shrinkage/"
    assert not [path[max(m.start() - 60, 0) : m.end() + 30] for m in re.finditer(refused, path)]


def test_a_length_counts_words_and_tasks_but_not_folds():
    prose, question = ui.md("word " * 298 + "$a + b + c$"), ui.question("", ui.right("", "unread"))
    page = prose.text + ui.reveal("Unread", prose).text
    assert length.minutes(length.counted(page)) == 2
    assert length.minutes(length.counted(page + question.text)) == pytest.approx(2.5, abs=0.03)


def numbers(printed):
    without_indices = re.sub(r"\[,\d+\]|\[\d+,\]|^ *\[\d+\] ", "", printed, flags=re.MULTILINE)
    return [float(n) for n in re.findall(r"(?<![\w.])-?\d+\.?\d*(?:e[-+]?\d+)?", without_indices)]


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.slug)
def test_the_r_lines_print_what_the_numpy_lines_print(page):
    listings = opened(page.slug).listings
    pairs = [(python, r) for python, r in pairwise(listings) if r.language == "r"]
    assert len(pairs) == sum("import numpy" in listing.source for listing in listings) > 0
    for python, r in pairs:
        if "glmnet" in r.source and subprocess.call(["Rscript", "-e", "library(glmnet)"]):
            pytest.skip("R has no glmnet")
        printed = subprocess.check_output(["Rscript", "-"], input=r.source, text=True, cwd=ROOT)
        assert numbers(python.printed)
        assert numbers(printed) == pytest.approx(numbers(python.printed), rel=1e-5)


@pytest.mark.parametrize(
    ("slug", "figures"),
    [
        ("new-observation", ["49.9%"]),
        ("estimated-covariance", ["82.3%", "86.5%", "5.991", "13.887", "0.55", "2.448"]),
    ],
)
def test_the_prose_has_the_published_figures(slug, figures):
    assert [figure for figure in figures if figure not in opened(slug).html] == []


@pytest.mark.parametrize("page", [HOME, *LESSONS], ids=lambda page: page.slug or "home")
def test_every_lab_has_its_numbers_as_a_table(page):
    """A scrubber always has one. A still picture must be given its numbers."""
    lesson = opened(page.slug)
    labs = [each.text for each in lesson.outputs if 'class="mv-lab"' in each.text]
    still = [lab for lab in labs if 'class="mv-view"' in lab and "mv-as-table" not in lab]
    assert labs
    without = [re.search(r'aria-label="([^"]*)"', lab)[1] for lab in still]
    assert not without, without
