import pytest
from playwright.sync_api import expect

from tests import harness

pytestmark = pytest.mark.thorough


def test_points_are_refused_mended_refitted_and_reset(visit):
    page = visit("/straight-line/")
    lab = page.locator(".mv-lab", has=page.locator(".mv-points"))
    speeds, refusal = lab.get_by_label("Speeds (mph)"), lab.get_by_role("alert")
    mean = lab.locator("dd").first

    speeds.fill("14, 15, x, 16, 17.5")
    speeds.press("Enter")
    expect(refusal).to_contain_text("The speeds cannot be read")
    expect(speeds).to_have_value("14, 15, x, 16, 17.5")
    expect(mean).to_have_text("28.5 to 75.5")  # from R, as is the next

    speeds.fill("14, 15, 15, 16, 17.5")
    lab.get_by_role("button", name="Refit").click()
    expect(mean).to_have_text("64.6 to 200.3")
    expect(refusal).to_be_empty()
    expect(page.locator(".mv-working").first).to_contain_text("15.5")

    speeds.fill("14, 15")
    speeds.press("Enter")
    expect(refusal).to_contain_text("2 and 5 numbers")
    harness.reload(page)  # the text, and the last points that were accepted, both come back
    expect(speeds).to_have_value("14, 15")
    expect(mean).to_have_text("64.6 to 200.3")

    lab.get_by_role("button", name="Close together").click()
    expect(speeds).to_have_value("14, 15, 16, 17, 18")
    expect(mean).to_have_text("−18.2 to 122.2")

    lab.get_by_role("button", name="Reset").click()
    expect(speeds).to_have_value("8, 12, 16, 20, 24")
    expect(mean).to_have_text("28.5 to 75.5")
