from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser.boxes import entry, single


def box(page, name):
    return page.locator(f'.mv-solver-boxes [name$=".{name}"]')


def test_homework_is_corrected_marked_and_solved_and_nothing_typed_is_lost(visit):
    page = visit("/solver/")
    page.get_by_label("A line, from summaries").check()
    expect(box(page, "n")).to_be_visible()
    toluca = {"n": "25", "xbar": "70", "Sxx": "-19800", "intercept": "62.37", "slope": "3.5702"}
    for name, text in (toluca | {"x_at": "100", "level": "90"}).items():
        box(page, name).fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".mv-solver-refused")).to_contain_text("Sxx must be more than 0")
    expect(box(page, "Sxx")).to_have_attribute("aria-invalid", "true")

    box(page, "Sxx").fill("19800")
    page.keyboard.press("Enter")
    page.locator(".mv-solver-missing").get_by_role("button", name="s²", exact=True).click()
    expect(box(page, "s2")).to_be_focused()
    page.keyboard.type("2384\n")

    answer = single(entry(page, "line-summary.own.prediction_interval"))
    answer.fill("394.9 to 443.8")
    answer.press("Enter")
    expect(page.locator(".mv-feedback")).to_contain_text("Left out the new case's own noise")
    answer.fill("332.2 to 506.6")
    answer.press("Tab")
    expect(page.locator(".mv-feedback.mv-correct")).to_be_visible()
    expect(page.locator(".mv-solver-summary")).to_be_hidden()
    page.get_by_text("Show the solution").click()
    expect(page.get_by_role("img", name="the new case's from 332.2 to 506.6")).to_be_visible()

    page.get_by_label("Matrices, from data").check()
    page.get_by_role("button", name="Load an example").click()
    expect(
        page.get_by_role("textbox", name="Estimated covariance of the fitted mean")
    ).to_be_visible()
    page.get_by_label("A line, from summaries").check()
    expect(answer).to_have_value("332.2 to 506.6")
    page.get_by_role("button", name="Load an example").click()
    expect(answer).to_have_value("")
    page.get_by_role("button", name="Bring mine back").click()
    expect(answer).to_have_value("332.2 to 506.6")

    harness.reload(page)
    expect(box(page, "s2")).to_have_value("2384")
    expect(page.locator(".mv-solver-givens")).to_contain_text("19800")
    expect(answer).to_have_value("332.2 to 506.6")

    page.get_by_text("It gives something else").click()
    for name in ("SSR", "Syy"):  # the list stays open
        page.locator(f"#more-{name}").click()
        expect(box(page, name)).to_be_focused()
        expect(box(page, name)).to_be_in_viewport()
    page.locator("#more-Syy").click()
    expect(box(page, "Syy")).to_have_count(0)
    expect(page.locator("#more-Syy")).to_be_focused()


@pytest.mark.thorough
def test_three_outcomes_fit_a_phone_and_any_pair_can_be_drawn(visit):
    page = visit("/solver/?theme=dark", width=390, height=800)
    page.get_by_label("Matrices, from data").check()
    box(page, "X").fill("1 2 3 4 5 6 7")
    box(page, "x0").fill("5")
    box(page, "Y").fill("1 9 70\n3 7 72\n2 8 79\n5 4 75\n4 6 81\n7 2 80")
    page.keyboard.type("\n8 3 88\n\n")  # Enter starts a row, and an empty row sends
    expect(page.locator(".mv-caution")).to_contain_text("X had no column of ones")
    answer = single(entry(page, "matrix-data.own.mean_cov"))
    answer.fill("1 0 0\n0 1 0")
    page.keyboard.type("\n0 0 1\n")  # and after a matrix's last row, it checks
    expect(page.locator(".mv-feedback.mv-incorrect")).to_be_visible()
    expect(answer).to_have_value("1 0 0\n0 1 0\n0 0 1")
    page.get_by_text("Show the solution").click()
    page.get_by_label("Draw outcomes").select_option("1 and 3")
    expect(page.locator(".mv-solver-drawn svg").first).to_contain_text("outcome 3")
    expect(page.locator(".mv-solver-drawn svg").first).to_be_visible()
    expect(page.locator(".katex-error")).to_have_count(0)
    assert page.locator("html").evaluate("all => all.scrollWidth <= all.clientWidth")


@pytest.mark.thorough
def test_a_new_question_is_unmarked_and_its_regions_fit_a_phone(visit):
    page = visit("/solver/", width=390, height=800)
    page.get_by_label("Matrices, from data").check()
    page.get_by_role("button", name="Load an example").click()
    answer = page.locator('[name="matrix-data.own.h0"]')
    answer.fill("0.325")
    answer.press("Enter")
    page.get_by_text("Show the solution").click()
    regions = page.locator(".mv-solver-region")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator("#result")).to_be_focused()
    expect(page.locator(".mv-correct")).to_be_visible()
    expect(regions.first).to_be_visible()

    box(page, "x0").fill("1, -12345.678")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator(".mv-feedback")).to_have_count(0)
    expect(regions.first).to_be_hidden()
    expect(answer).to_have_value("0.325")
    page.get_by_role("button", name="Check it").click()
    expect(page.locator(".mv-incorrect")).to_be_visible()

    page.get_by_text("Show the solution").click()
    expect(regions.locator(".katex")).to_have_count(8)
    assert regions.evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")
    assert page.locator("html").evaluate("all => all.scrollWidth <= all.clientWidth")


@pytest.mark.thorough
def test_pasted_output_fills_the_boxes_and_is_solved_on_a_phone(visit):
    output = Path(__file__).parents[1] / "practice" / "solver" / "logged_line.txt"
    page = visit("/solver/", width=390, height=800)
    box(page, "x").fill(output.read_text(encoding="utf-8"))
    box(page, "x_at").fill("5")
    page.get_by_role("button", name="Work it out").click()
    expect(page.get_by_label("A line, from summaries")).to_be_checked()
    expect(box(page, "intercept_se")).to_have_value("0.08737")
    expect(box(page, "y_transform")).to_have_value("ln")

    page.get_by_text("Show the solution").click()
    expect(page.locator(".mv-conclusion").first).to_contain_text("15.21 and 20.18")
    page.locator("#solution").get_by_text("The coefficients", exact=True).click()
    expect(page.locator(".mv-solver-table").first).to_contain_text("0.43873")
    expect(page.locator(".katex-error")).to_have_count(0)
    assert page.locator("html").evaluate("all => all.scrollWidth <= all.clientWidth")

    page.get_by_role("button", name="Change the sign of x̄").click()
    expect(page.locator(".mv-caution")).to_contain_text("taken to be negative")
    box(page, "y_transform").select_option("sqrt")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator(".mv-caution")).to_contain_text("The fit is to √y")
