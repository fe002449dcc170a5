"""The samples that a lab reveals are where, and what, Python's run says."""

import re
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pytest
from playwright.sync_api import expect

from mvlesson.numeric import repeat
from tests import harness

pytestmark = pytest.mark.thorough

X, B, SIGMA = np.vander(np.arange(-2.0, 3), 2, True), [[10, 20], [2, -1]], [[4, 1], [1, 9]]

# Presses +1 to the end of the run, and reads the count after each press.
EVERY_COUNT = """(button, [count, times]) => Array.from({length: times}, () => {
    button.click();
    return count.textContent;
})"""
# From now on, notes the number of samples whenever it changes.
WATCH = """number => {
    window.seen = [];
    new MutationObserver(() => seen.push(+number.textContent.replace(',', '')))
        .observe(number, {characterData: true, subtree: true});
    window.falls = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) { falls++; return animate.apply(this, how); };
}"""


@pytest.fixture(params=["visit", "visitor"])
def either(request):
    """A live notebook, and a light page."""
    return request.getfixturevalue(request.param)


def by_hand(dose, count, seed):
    """The fitted means' errors in samples refitted at this very dose, and which are inside."""
    samples = repeat(X, B, SIGMA, [1, dose], count, seed=seed)
    errors = samples.fitted - samples.truth
    distances = (errors @ np.linalg.inv(SIGMA) * errors).sum(axis=1) / (0.2 + dose**2 / 10)
    return errors, distances <= 5.991464547


def written(hits, n):
    percent = (Decimal(100 * int(hits)) / n).quantize(Decimal("0.1"), ROUND_HALF_UP)
    return f"{percent}% {hits:,} of {n:,}"


def cloud_lab(page):
    return page.locator(".mv-lab[data-settles]").first


def press(lab, name, times=1):
    lab.get_by_role("button", name=name, exact=True).click(click_count=times)


def marks(lab, kind):
    paths = lab.locator(f".mv-{kind}-marks, .mv-latest-{kind}")
    path = "".join(each.get_attribute("d") for each in paths.all())
    return np.array(re.findall(r"M([-\d.]+) ([-\d.]+)", path), dtype=float).reshape(-1, 2)


def scale(lab):
    """From the picture's own tick marks: the line from the data to the page, along each axis."""
    found = lab.locator("svg").first.evaluate(
        """svg => [...svg.querySelectorAll('g:has(> g > g > use)')].map(tick => {
            const mark = tick.querySelector('use');
            return [tick.textContent.trim(), +mark.getAttribute('x'), +mark.getAttribute('y')];
        })"""
    )
    rows = np.array([[float(words.replace("−", "-")), x, y] for words, x, y in found])
    across = rows[:, 2] == rows[0, 2]
    return np.polyfit(*rows[across][:, [0, 1]].T, 1), np.polyfit(*rows[~across][:, [0, 2]].T, 1)


def test_each_mark_is_a_sample_and_quick_presses_all_count(either):
    lab = cloud_lab(either("/mean-response/"))
    for name, times in (("+1,000", 1), ("+25", 4), ("+1", 9)):
        press(lab, name, times)
    expect(lab.get_by_role("img").first).to_have_attribute("aria-label", re.compile(" of 1309 "))

    x0 = lab.get_by_role("slider", name="x₀")
    last = int(x0.get_attribute("max"))
    for dose in (-3, -1.5, 0.25, 3):
        x0.fill(str(round((dose + 3) / 6 * last)))
        errors, inside = by_hand(dose, 1309, seed=5)
        expect(lab.locator(".mv-count")).to_contain_text(written(inside.sum(), 1309))
        page, inside = np.column_stack(list(map(np.polyval, scale(lab), errors.T))), inside[-1000:]
        np.testing.assert_allclose(marks(lab, "hit"), page[-1000:][inside], atol=0.4)
        np.testing.assert_allclose(marks(lab, "miss"), page[-1000:][~inside], atol=0.4)


def test_the_count_is_right_at_every_number_of_samples_and_then_a_new_run_starts(visitor):
    lab = visitor("/mean-response/").locator(".mv-lab", has_text="The latest 25")
    count, one = lab.locator(".mv-count"), lab.get_by_role("button", name="+1", exact=True)
    shown = one.evaluate(EVERY_COUNT, [count.element_handle(), 5000 - 25])
    hits = by_hand(1, 5000, seed=3)[1].cumsum()
    assert shown == [written(hits[n - 1], n) + "95%" for n in range(26, 5001)]

    press(lab, "+1,000")
    expect(count).to_contain_text(written(by_hand(1, 1000, seed=4)[1].sum(), 1000))
    expect(lab.locator("button:disabled")).to_have_count(0)


def test_another_run_keeps_the_count_and_the_focus_and_reset_goes_back(either):
    page = either("/mean-response/")
    lab = page.locator(".mv-lab", has_text="The latest 25")
    count = lab.locator(".mv-count")
    press(lab, "+1,000")
    lab.get_by_role("button", name="Draw again").focus()
    for seed in (4, 5):
        page.keyboard.press("Enter")
        expect(count).to_contain_text(written(by_hand(1, 1025, seed)[1].sum(), 1025))
    press(lab, "Reset")
    expect(count).to_contain_text(written(by_hand(1, 25, seed=3)[1].sum(), 25))


def test_one_more_sample_is_called_a_hit_or_a_miss_and_is_spoken(visitor):
    lab = visitor("/mean-response/").locator(".mv-lab", has_text="The latest 25")
    inside = by_hand(1, 100, seed=3)[1]
    for n in range(26, 27 + inside[25:].argmin()):
        press(lab, "+1")
        sort = "hit" if inside[n - 1] else "miss"
        expect(lab.locator(".mv-count")).to_have_attribute("data-landed", sort)
        expect(lab.locator(f".mv-latest-{sort}")).to_have_attribute("d", re.compile("^M"))
    assert sort == "miss"
    expect(lab.get_by_role("status")).to_contain_text(f"{inside[:n].sum()} of {n}.")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_play_starts_with_one_sample_and_stops_at_the_end_of_the_run(visitor, motion):
    page = visitor("/mean-response/", reduced_motion=motion)
    lab = page.locator(".mv-lab", has_text="The latest 25")
    lab.locator(".mv-draws b").evaluate(WATCH)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    press(lab, "Play")
    page.clock.run_for(4000)
    press(lab, "Pause")
    early = page.evaluate("seen")
    page.clock.fast_forward(4000)
    assert page.evaluate("seen") == early
    press(lab, "Play")
    for _ in range(20):
        page.clock.fast_forward(1000)

    seen, falls = page.evaluate("[seen, falls]")
    assert seen[0] == 1 and seen[-1] == 5000 and min(np.diff(seen)) > 0
    expect(lab.get_by_role("button", name="Play")).to_be_visible()
    if motion == "reduce":
        assert falls == 0 and len(early) <= 5  # a picture a second
    else:
        assert early == list(range(1, 8)) and falls >= 7


def test_a_run_comes_after_the_text_and_a_press_without_it_is_told_so(context, room_server):
    context.route("**/drawn/*", lambda route: route.abort())
    page = context.new_page()
    page.goto(room_server + "/mean-response/")
    lab = page.locator(".mv-lab", has_text="The latest 25")
    page.locator("html[data-mounted]").wait_for(timeout=harness.LOADING)
    page.locator(".mv-skip, .mv-further summary").evaluate_all("all => all.map(b => b.click())")
    expect(page.locator("mv-run[data-run]")).to_have_count(0)
    count = lab.locator(".mv-count small").first
    before = int(count.text_content().split(" of ")[1])
    press(lab, "+25")
    expect(page.get_by_role("alert").filter(has_text="No connection")).to_be_visible()
    context.unroute("**/drawn/*")
    expect(count).to_have_text(re.compile(f" of {before + 25}$"))
    expect(page.get_by_text("No connection")).to_have_count(0)


@pytest.mark.parametrize("width", [390, 1280])
def test_nothing_on_the_page_moves_when_play_begins(visitor, width):
    page = visitor("/mean-response/", width=width)
    lab = page.locator(".mv-lab", has_text="The latest 25")
    lab.scroll_into_view_if_needed()
    page.evaluate("document.fonts.ready.then(() => {})")
    tops = "[...document.querySelectorAll('.mv-cell')].map(cell => cell.offsetTop)"
    before = page.evaluate(tops)
    press(lab, "Play")
    expect(lab.locator(".mv-draws b")).not_to_have_text("1")
    expect(page.locator(".mv-cell").nth(1)).to_have_css("content-visibility", "auto")
    assert page.evaluate(tops) == before
