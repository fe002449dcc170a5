import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough

BACKGROUNDS = """() => [...document.querySelectorAll(':has(.mv-title)')]
    .map(box => getComputedStyle(box).backgroundColor)"""


def test_a_dark_lesson_prints_on_white_with_its_panels_side_by_side(visit):
    page = visit("/mean-response/", width=673, color_scheme="dark")  # A4, inside the margins
    expect(page.locator("body.dark")).to_have_count(1)
    page.emulate_media(media="print")
    assert set(page.evaluate(BACKGROUNDS)) <= {"rgb(255, 255, 255)", "rgba(0, 0, 0, 0)"}
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "light"
    panels = page.locator(".mv-scrubber").first.locator(".mv-panels > svg[role=img]")
    assert panels.nth(0).bounding_box()["y"] == panels.nth(1).bounding_box()["y"]
