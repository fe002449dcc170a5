"""The marks that the scrubber places are where, and what, the samples say."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from mvlesson.numeric import repeat

pytestmark = pytest.mark.thorough

X, B, SIGMA = np.vander(np.arange(-2.0, 3), 2, True), [[10, 20], [2, -1]], [[4, 1], [1, 9]]


def marks(lab, kind):
    path = lab.locator(f".mv-{kind}-marks").get_attribute("d")
    return np.array(re.findall(r"M([\d.]+) ([\d.]+)", path), dtype=float).reshape(-1, 2)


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


@pytest.mark.parametrize(("slug", "seed"), [("mean-response", 5), ("new-observation", 0)])
def test_each_mark_is_a_sample_and_quick_presses_all_count(visit, slug, seed):
    lab = visit(f"/{slug}/").locator(".mv-lab:has(.mv-buttons)").first
    for name, times in (("+1,000", 1), ("+25", 4), ("+1", 9)):
        lab.get_by_role("button", name=name, exact=True).click(click_count=times)
    expect(lab.get_by_role("img").first).to_have_attribute("aria-label", re.compile(" of 1309 "))

    x0 = lab.get_by_role("slider", name="x₀")
    last = int(x0.get_attribute("max"))
    for dose in (-3, -1.5, 0.25, 3):
        x0.fill(str(round((dose + 3) / 6 * last)))
        samples = repeat(X, B, SIGMA, [1, dose], 1309, seed=seed)  # refitted at this very dose
        multiplier = 0.2 + dose**2 / 10 + (slug == "new-observation")
        new, mean = samples.new - samples.fitted, samples.fitted - samples.truth
        errors = (new if slug == "new-observation" else mean)[-1000:]
        inside = (errors @ np.linalg.inv(SIGMA) * errors).sum(axis=1) / multiplier <= 5.991465
        page = np.column_stack(list(map(np.polyval, scale(lab), errors.T)))
        shown = ((page >= (44, 24)) & (page <= (270, 214))).all(axis=1)
        np.testing.assert_allclose(marks(lab, "hit"), page[inside & shown], atol=0.11)
        np.testing.assert_allclose(marks(lab, "miss"), page[~inside & shown], atol=0.11)


def test_a_lab_that_is_drawn_afresh_keeps_its_buttons_focus_and_resets(visit):
    page = visit("/mean-response/")
    lab = page.locator(".mv-lab", has_text="The latest 25")
    samples = lab.locator("dd").first
    lab.get_by_role("button", name="+25").focus()
    for count in ("50", "75"):
        page.keyboard.press("Enter")
        expect(samples).to_have_text(count)
    lab.get_by_role("button", name="Reset").click()
    expect(samples).to_have_text("25")
