"""How a light page arrives, and what it does when its files are slow or do not come."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser import one_lesson

SETUP = "import marimo as mo\nimport numpy as np\nimport sympy as sp\n"
SETUP += "from mvlesson.lesson import exact, figures, numeric, ui"
CELLS = (
    r"mo.md(r'The mean has covariance $h_0\Sigma$.')",
    "noise = mo.ui.dropdown({'small': 1, 'middling': 2, 'large': 3}, 'small', label='Noise')\n"
    "x0 = ui.Scrubber('Dose', [0, 1, 2, 3], 1)\nui.lab(x0, noise, hint='Drag it.')",
    """X, Sigma = np.array([[1, -1], [1, 0], [1, 1], [1, 2]]), noise.value * np.eye(2)
model = numeric.fit(X, np.zeros((4, 2)), Sigma=Sigma)
_errors = [np.random.default_rng(0).normal(size=(50, 2)) * (1 + x) for x in x0.grid]
x0.show(
    figures.error_cloud(model, x0.grid, np.array(_errors), 'Errors', ['u', 'v']),
    numbers={'product': [f'{noise.value * x:g}' for x in x0.grid]},
)""",
    """_steps = [exact.Step('h0', 'Square', exact.s.n * exact.s.n)]
ui.working(exact.work(_steps, {'n': 10 * noise.value + x0.exact}))""",
    "mo.Html('<div style=\"height: 5000px\"></div>')",
    "far = ui.Scrubber('Far', [1, 2], 1, panels=1)\nhide = mo.ui.checkbox(label='Hide')\n"
    "ui.lab(far, hide, hint='Far below.')",
    "mo.stop(hide.value)\nfar.show(figures.variance_along(line, far.grid, 'x', [1, 2]))",
    "line = numeric.fit(np.array([[1, 0], [1, 1], [1, 3]]), np.zeros(3), Sigma=1)",
    "words = mo.ui.text()\nmo.hstack([mo.md('Your words'), words])",
    "twice = mo.ui.checkbox(label='Twice')\ntwice",
    "mo.stop(not twice.value)\nui.question('Is it two?', ui.right('Yes', 'So it is.'))",
)
PICTURE = "lab => lab.querySelector('.mv-view').innerHTML"
TOPS = "[...document.querySelectorAll('.mv-cell')].slice(0, 5).map(cell => cell.offsetTop)"


@pytest.fixture(scope="module")
def base(browser, tmp_path_factory):
    with one_lesson.hosted(tmp_path_factory.mktemp("light"), CELLS, SETUP) as address:
        yield address


class Tab:
    """While it is `holding`, requests that match get no answer, as on a cut connection."""

    def __init__(self, context, base, holding=None):
        self.page = page = context.new_page()
        self.held = []
        if holding:
            self.hold(holding)
        page.goto(base + "/week/", wait_until="commit")
        self.lab, self.working = page.locator(".mv-lab").first, page.locator(".mv-working")
        self.menu, self.thumb = page.get_by_role("combobox"), page.get_by_label("Dose", exact=True)
        self.number, self.alert = self.lab.locator("dd"), page.get_by_role("alert")
        page.locator("#mv-plan").wait_for(state="attached")

    def hold(self, pattern):
        self.page.route(pattern, lambda route: self.held.append(route))

    def release(self):
        self.page.unroute_all()

    def mounted(self):
        self.page.locator("html[data-mounted]").wait_for()
        return self

    def shows(self, product, square):
        expect(self.number).to_have_text(str(product))
        expect(self.working).to_contain_text(str(square))
        expect(self.page.locator("[aria-busy], marimo-tex")).to_have_count(0)


def test_words_formulas_and_pictures_need_no_script_and_nothing_moves_after(context, base):
    tab = Tab(context, base, holding="**/*.js")
    expect(tab.page.locator(".katex").first).to_be_visible()
    expect(tab.lab.get_by_role("img")).to_be_visible()
    tab.shows(1, 121)
    tab.page.evaluate("document.fonts.ready.then(() => {})")
    before = tab.page.evaluate(TOPS), tab.lab.evaluate(PICTURE)
    assert 'class="mv-hit-marks" d="M' in before[1]
    tab.release()
    harness.drawn(tab.page)
    assert (tab.page.evaluate(TOPS), tab.lab.evaluate(PICTURE)) == before


def test_a_full_stop_stays_on_the_line_of_its_formula_at_any_width(context, base):
    formula = Tab(context, base).mounted().page.locator(".katex", has_text=r"h_0\Sigma").first
    lefts = formula.evaluate("""formula => {
        const stop = document.createRange();
        stop.selectNode(formula.nextSibling);
        return Array.from({length: 200}, (_, i) => {
            formula.parentNode.style.width = `${100 + i}px`;
            return [formula, stop].map(each => each.getBoundingClientRect().left);
        });
    }""")
    assert len({left for left, _ in lefts}) > 1  # The formula itself does go to a new line.
    assert all(of_formula < of_stop for of_formula, of_stop in lefts)


def test_a_choice_that_is_made_before_the_script_has_come_is_shown(context, base):
    tab = Tab(context, base, holding="**/*.js")
    tab.menu.select_option("large")
    tab.thumb.press("End")
    expect(tab.page.locator("main")).to_have_css("opacity", "0.35")
    tab.release()
    tab.shows(9, 33 * 33)
    expect(tab.page.locator("main")).to_have_css("opacity", "1")


def test_a_lab_whose_cell_stops_shows_no_picture_of_another_setting(context, base):
    page = Tab(context, base).mounted().page
    picture = page.locator(".mv-lab", has_text="Far below.").locator("svg")
    page.get_by_label("Hide").check()
    expect(picture).to_be_hidden()
    page.get_by_label("Hide").uncheck()
    expect(picture).to_be_visible()


def test_a_page_whose_own_script_is_lost_in_a_drop_starts_when_it_can(context, base):
    context.route("**/page.js", lambda route: route.abort())
    tab = Tab(context, base)
    tab.menu.select_option("large")
    tab.shows(3, 31 * 31)


def test_frames_come_when_they_are_near_and_a_drag_then_needs_no_network(context, base):
    tab = Tab(context, base).mounted()
    tab.lab.evaluate("lab => mvlesson.prepare(lab)")
    files = "JSON.parse(document.getElementById('mv-plan').text).followers"
    far = tab.page.evaluate(f"{files}.find(each => each.of === 'far').files[0]")
    fetched = f"performance.getEntriesByType('resource').some(e => e.name.endsWith('{far}'))"
    assert not tab.page.evaluate(fetched)
    context.set_offline(True)
    drag = """thumb => [0, 1, 2, 3].map((value) => {
        Object.assign(thumb, { value }).dispatchEvent(new Event("input"));
        return thumb.closest(".mv-view").querySelector("svg").innerHTML;
    })"""
    assert len(set(tab.thumb.evaluate(drag))) == 4
    tab.shows(3, 13 * 13)
    context.set_offline(False)
    tab.page.get_by_text("Far below.").scroll_into_view_if_needed()
    tab.page.wait_for_function(fetched)


@pytest.mark.parametrize("lost", ["**/drawn/*", "**/katex.js*"])
def test_a_choice_during_a_drop_is_kept_and_shown_when_the_network_returns(context, base, lost):
    context.route(lost, lambda route: route.abort())
    tab = Tab(context, base).mounted()
    expect(tab.alert).to_be_hidden()
    for choice in ("large", "middling"):
        tab.menu.select_option(choice)
    expect(tab.alert).to_contain_text("No connection")
    expect(tab.menu).to_have_value("middling")
    expect(tab.number).to_have_text("1")
    for stale in (tab.lab.locator("svg"), tab.working):
        expect(stale).to_have_css("opacity", "0.35")
    context.unroute_all()
    tab.shows(2, 21 * 21)
    expect(tab.alert).to_be_hidden()


def test_a_request_that_is_never_answered_is_made_again(context, base):
    context.clock.install()
    tab = Tab(context, base).mounted()
    harness.drawn(tab.page)
    asked = count()
    tab.page.route("**/drawn/*", lambda route: next(asked) and route.continue_())
    with tab.page.expect_request("**/drawn/*"):
        tab.menu.select_option("large")
    expect(tab.lab.locator("[aria-busy]")).to_be_attached()
    context.clock.fast_forward(8000)
    tab.shows(3, 31 * 31)


def test_a_file_that_a_newer_lesson_lacks_asks_for_a_reload(context, base):
    context.route("**/drawn/*", lambda route: route.fulfill(status=404))
    tab = Tab(context, base).mounted()
    tab.thumb.press("End")
    expect(tab.alert).to_contain_text("Reload the page")
    expect(tab.lab.locator("svg")).to_have_css("opacity", "0.35")


def test_a_redrawn_cell_keeps_its_fold_open_and_reset_restores_it(context, base):
    tab = Tab(context, base).mounted()
    tab.page.get_by_text("Show the sympy").click()
    tab.menu.select_option("large")
    tab.thumb.press("Home")
    tab.shows(0, 900)
    expect(tab.page.locator(".mv-source code")).to_be_visible()
    expect(tab.thumb).to_be_focused()
    tab.lab.get_by_role("button", name="Reset").click()
    tab.shows(1, 121)
    expect(tab.menu).to_have_value("small")


def test_a_control_outside_a_lab_works_and_one_that_cannot_says_where_it_does(context, base):
    page = Tab(context, base).mounted().page
    expect(page.locator(".mv-cell", has_text="Your words")).to_contain_text("your own computer")
    page.get_by_label("Twice").check()
    page.get_by_role("radio").check()
    page.get_by_text("Check", exact=True).click()
    expect(page.get_by_text("So it is.")).to_be_visible()
    page.get_by_label("Twice").uncheck()
    expect(page.get_by_text("Is it two?")).to_have_count(0)
