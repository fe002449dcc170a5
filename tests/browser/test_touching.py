"""Pictures that are large, answer to a finger, light their formula and list their numbers."""

import re

import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser import one_lesson
from tests.browser.fingers import WATCH, between, on_axes, touch

pytestmark = pytest.mark.thorough

SETUP = """import marimo as mo
from mvlesson.figures.stage import Stage
from mvlesson.figures.style import MEAN, NEW
from mvlesson.lesson import ui"""
CELLS = (
    "stage = Stage('Boxes', 'x', 'y', (0, 40), (0, 40))",
    "x0 = ui.Scrubber('Dose', range(41), 20, panels=1)\n"
    "ui.lab(x0, hint='Drag it.', find_out=[('Where is the square 9?', 'At three.')])",
    """def _boxes(pen, x):
    with pen.part('mean'):
        pen.box((0, 40), (30, 40), MEAN)
    with pen.part('noise new'):
        pen.box((0, 40), (15, 25), NEW)
    pen.grip(x)
    return f'Two boxes at {x}.'
x0.show(
    stage.film(range(41), _boxes),
    numbers={'twice': [2 * x for x in range(41)]},
    table={'square': [x * x for x in range(41)]},
    formula=ui.formula('[mean|upper] + [noise|lower] = <x>', x=[f'<b>{x}' for x in range(41)]),
)""",
    "_stops = [0, 10, 20, 30, 40]\n"
    "point = ui.PointScrubber('Car', _stops, _stops[1:], (20, 20), names=('speed', 'distance'))\n"
    "ui.lab(point, hint='Move it.')",
    "point.show(stage.film(point.grid, lambda pen, at: pen.grip(*at) or 'At %g, %g.' % tuple(at)))",
    "mo.md(f'The sum is {x0.at + 100:g}.')",
    """def _still(pen):
    with pen.part('mean'):
        pen.box((0, 40), (0, 40), MEAN)
    return 'A box.'
_terms = ui.formula('[mean|whole] = [mean|box]')
ui.picture(stage.picture(_still), formula=_terms, numbers={'area': 1600})""",
    "mo.Html('<div style=\"height: 3000px\"></div>')",
)
LIT = re.compile("mv-lit")


@pytest.fixture(scope="module")
def base(browser, tmp_path_factory):
    with one_lesson.hosted(tmp_path_factory.mktemp("touching"), CELLS, SETUP) as address:
        yield address


@pytest.fixture
def week(browser, base):
    """`week(k)` is a page, its kth lab in view, and that lab's picture."""
    contexts, errors = [], []

    def open_lab(k=0, width=390, end=""):
        size = {"width": width, "height": 720}
        contexts.append(browser.new_context(viewport=size, has_touch=True))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{base}/week/{end}")
        harness.drawn(page)
        if end:
            page.locator(".mv-deck").wait_for()
            for _ in range(k + 1):
                page.keyboard.press("PageDown")
        lab = page.locator(".mv-lab").nth(k)
        lab.get_by_role("img").scroll_into_view_if_needed()
        return page, lab, lab.get_by_role("img")

    yield open_lab
    for context in contexts:
        context.close()
    assert errors == []


@pytest.mark.parametrize(
    ("width", "end", "least"), [(390, "", 358), (1280, "", 560), (1280, "?view-as=slides", 600)]
)
def test_a_lone_picture_is_large_and_fits_the_screen_with_its_slider(week, width, end, least):
    _, lab, picture = week(width=width, end=end)
    assert picture.bounding_box()["width"] >= least
    assert lab.bounding_box()["height"] <= 720


def test_a_quick_drag_shows_every_frame_that_it_crosses_and_the_page_follows(week):
    page, lab, picture = week()
    lab.locator(".mv-view").evaluate(WATCH)
    touch(page, between(on_axes(picture, 0.1), on_axes(picture, 0.9), moves=2))
    expect(lab.get_by_role("slider")).to_have_value("36")
    expect(page.get_by_text("The sum is 136.")).to_be_attached()
    assert page.evaluate("seen") == list(range(4, 37))
    expect(lab.locator(".mv-equation")).to_have_text("upper + lower = <b>36")
    expect(lab.locator(".mv-lit")).to_have_count(0)


def test_reset_ends_a_drag_that_is_still_catching_up(week):
    page, lab, picture = week()
    lab.evaluate("""lab => addEventListener('pointerup', () => {
        lab.querySelector('.mv-reset').click();
        requestAnimationFrame(() => requestAnimationFrame(() => window.later = true));
    })""")
    touch(page, between(on_axes(picture, 0), on_axes(picture, 1), moves=1))
    page.wait_for_function("window.later")
    assert lab.get_by_role("slider").input_value() == "20"


def test_a_mouse_drags_beyond_the_picture_and_then_lets_go(week):
    page, lab, picture = week(width=1280)
    page.mouse.move(**on_axes(picture, 0.25))
    page.mouse.down()
    expect(lab.get_by_role("slider")).to_have_value("10")
    page.mouse.move(**on_axes(picture, 1.5))
    page.mouse.up()
    page.mouse.move(**on_axes(picture, 0.5))
    expect(page.get_by_text("The sum is 140.")).to_be_attached()
    expect(lab.get_by_role("slider")).to_have_value("40")


@pytest.mark.parametrize("k", [0, 1], ids=["x0", "a point"])
def test_a_vertical_swipe_scrolls_and_moves_nothing(week, k):
    page, _, picture = week(k)
    top, before = page.evaluate("scrollY"), picture.get_attribute("aria-label")
    touch(page, between(on_axes(picture, 0.1, 0.1), on_axes(picture, 0.12, 0.9), moves=8))
    page.wait_for_function(f"scrollY > {top} + 100")
    assert picture.get_attribute("aria-label") == before


@pytest.mark.parametrize("width", [390, 1280])
def test_a_drag_on_a_slide_does_not_turn_it(week, width):
    page, lab, picture = week(width=width, end="?view-as=slides")
    touch(page, between(on_axes(picture, 0.9), on_axes(picture, 0.1), moves=4))
    expect(lab.get_by_role("slider")).to_have_value("4")
    expect(page.locator(".mv-shown")).to_contain_text("Drag it.")


def test_a_point_follows_a_finger_upwards_and_its_sliders_and_is_reset(week):
    page, lab, picture = week(1)
    top = page.evaluate("scrollY")
    touch(page, between(on_axes(picture, 0.5, 0.5), on_axes(picture, 0.5, 0.95), moves=8))
    expect(picture).to_have_accessible_name("At 20, 40.")
    assert page.evaluate("scrollY") == top
    expect(lab.get_by_role("slider", name="distance")).to_have_attribute("aria-valuetext", "40")
    lab.get_by_role("slider", name="speed").press("ArrowLeft")
    expect(picture).to_have_accessible_name("At 10, 40.")
    lab.get_by_role("button", name="Reset").click()
    expect(picture).to_have_accessible_name("At 20, 20.")
    expect(lab.get_by_role("slider", name="speed")).to_have_attribute("aria-valuetext", "20")


def test_pointing_and_focus_light_a_part_from_its_term_and_the_reverse(week):
    page, lab, picture = week(width=1280)
    upper, lower = (lab.get_by_role("button", name=name) for name in ("upper", "lower"))
    lower.hover()
    expect(picture.locator(".mv-lit")).to_have_attribute("data-part", "noise new")
    expect(picture.locator("[data-part=mean]")).to_have_css("opacity", "0.25")
    picture.locator("[data-part=mean]").hover()
    expect(lab.locator("button.mv-lit")).to_have_text("upper")
    page.mouse.move(0, 0)
    expect(lab.locator(".mv-lit")).to_have_count(0)
    lab.get_by_role("slider").press("Tab")
    expect(upper).to_be_focused()
    expect(picture.locator(".mv-lit")).to_have_attribute("data-part", "mean")


def test_a_tap_keeps_a_part_lit_through_a_drag_until_the_next(week):
    page, lab, picture = week()
    upper = lab.get_by_role("button", name="upper")
    upper.tap()
    lab.get_by_role("slider").press("End")
    expect(picture.locator(".mv-lit")).to_have_attribute("data-part", "mean")
    expect(upper).to_have_attribute("aria-pressed", "true")
    upper.tap()
    expect(lab.locator(".mv-lit")).to_have_count(0)
    touch(page, [on_axes(picture, 0.25, 0.5)])
    expect(lab.locator("button.mv-lit")).to_have_text("lower")
    expect(lab.get_by_role("slider")).to_have_value("10")


def test_reset_puts_a_pressed_term_out(week):
    _, lab, picture = week()
    lab.get_by_role("button", name="upper").tap()
    expect(picture.locator(".mv-lit")).to_have_count(1)
    lab.get_by_role("button", name="Reset").tap()
    expect(lab.locator(".mv-lit")).to_have_count(0)


def test_a_tap_on_another_term_of_a_lit_part_keeps_it_lit(week):
    page, _, _ = week()
    view = page.locator(".mv-view").last
    for name, lit in (("whole", 1), ("box", 1), ("box", 0)):
        view.get_by_role("button", name=name).tap()
        expect(view.locator("g.mv-lit")).to_have_count(lit)


def test_a_still_picture_has_its_formula_and_table_too(week):
    page, _, _ = week()
    view = page.locator(".mv-view").last
    view.get_by_role("button", name="whole").tap()
    expect(view.locator("g[data-part]")).to_have_class(LIT)
    view.get_by_text("The numbers as a table").click()
    expect(view.get_by_role("row", name="area 1600")).to_be_visible()


def test_the_table_has_every_position_and_an_answer_is_one_press_away(week):
    page, lab, _ = week()
    expect(lab.locator("dd")).to_have_text(["40"])
    lab.get_by_text("The numbers as a table").click()
    expect(lab.get_by_role("columnheader")).to_have_text(["x₀", "twice", "square"])
    expect(lab.get_by_role("rowheader")).to_have_count(41)
    expect(lab.get_by_role("row", name="3 6 9", exact=True)).to_be_attached()
    expect(lab.get_by_text("At three.")).to_be_hidden()
    lab.get_by_text("Answer", exact=True).click()
    expect(lab.get_by_text("At three.")).to_be_visible()

    other = page.locator(".mv-lab").nth(1)
    other.get_by_text("The numbers as a table").click()
    expect(other.get_by_role("row").nth(2).get_by_role("cell")).to_have_text("At 0, 20.")


def test_the_live_home_page_is_dragged_and_lit_and_shows_the_bands_at_one_press(visit):
    page = visit("/")
    lab = page.locator(".mv-lab")
    slider, (first, second) = lab.get_by_role("slider"), lab.locator(".mv-panels svg").all()
    page.mouse.click(**on_axes(second, 0))
    expect(slider).to_have_attribute("aria-valuetext", "2.45 kg, extrapolation")
    page.mouse.click(**on_axes(first, 1, 1))
    expect(slider).to_have_attribute("aria-valuetext", "4.85 kg, extrapolation")
    lab.get_by_role("button", name="1", exact=True).hover()
    expect(first.locator("[data-part='noise new']")).to_have_class(LIT)
    lab.get_by_role("checkbox").click()
    expect(first).to_contain_text("bands")
    expect(slider).to_have_attribute("aria-valuetext", "4.85 kg, extrapolation")
