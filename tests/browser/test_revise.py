"""The sheet to revise from: on paper, on a route, and with a student's own mistakes."""

import subprocess
from shutil import which

import pytest
from playwright.sync_api import expect

from mvlesson.course.glossary import GLOSSARY
from tests import harness

pytestmark = pytest.mark.thorough


def sides(page, paper):
    if not which("pdftotext"):
        pytest.skip("no pdftotext on PATH")
    text = subprocess.check_output(["pdftotext", "-", "-"], input=page.pdf(format=paper)).decode()
    return [" ".join(side.split()) for side in text.split("\f")[:-1]]


def on_route(page, route):
    """As if it had been chosen on the home page."""
    saved = {"format": "mvlesson-progress", "version": 2, "route": route, "attempts": []}
    page.evaluate("saved => localStorage['mvlesson-progress:/'] = JSON.stringify(saved)", saved)
    harness.reload(page)


def test_it_prints_on_two_sides_of_either_paper_on_any_route(visit):
    page = visit("/revise/", width=390, color_scheme="dark")
    page.get_by_text("All the other mistakes").click()
    last = max(GLOSSARY, key=lambda entry: entry.name.lower()).name
    for route in ("", "one", "several"):
        on_route(page, route)
        for paper in ("A4", "Letter"):
            front, back = sides(page, paper)
            assert front.startswith("Which formula when") and "Johnson and Wichern" in front
            assert ("Several outcomes" in front) == (route != "one")
            assert back.startswith("The steps") and last in back
            assert back.count("Left out the new case's own noise") == 1
            assert "Print" not in front and "other mistakes" not in back


def test_the_first_route_shows_no_sigma_and_fits_a_phone(visit):
    page = visit("/revise/", width=390)
    sheet = page.locator(".mv-revision")
    expect(sheet).to_contain_text("Σ", use_inner_text=True)
    on_route(page, "one")
    page.get_by_text("All the other mistakes").click()
    expect(page.locator("[data-book]:visible")).to_have_count(0)
    page.get_by_label("Show the textbooks' notation").check()
    expect(page.locator("[data-book=Kutner]").first).to_be_visible()
    expect(sheet).not_to_contain_text("Σ", use_inner_text=True)
    expect(sheet.locator("a[href*=new-observation]:visible, .katex-error")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_mistake_in_practice_comes_first_on_the_screen_and_is_not_printed(visit):
    page = visit("/revise/")
    own = page.locator(".mv-own-mistakes")
    expect(own).to_be_hidden()
    practice = page.context.new_page()
    harness.load(practice, page.url.replace("/revise/", "/practice/?problem=plug-in"))
    box = practice.locator("[name=h0]")
    box.fill("0.55")  # for 0.45, with the cross term counted once
    box.press("Enter")
    expect(own.locator("li")).to_have_count(1)
    expect(own.locator("li")).to_contain_text("Counted a cross term once")
    assert own.bounding_box()["y"] < page.locator("#which").bounding_box()["y"]
    front, _ = sides(page, "Letter")
    assert "cross term" not in front
