"""Lesson 9's plants. Each h₀ is from R."""

import pytest
from playwright.sync_api import expect

from tests import harness

pytestmark = pytest.mark.thorough


def first_lab(page):
    lab = page.locator(".mv-lab").first
    return lab, lab.locator("dd").last


def plant(lab, number):
    return lab.get_by_role("slider", name=f"Dose of plant {number}", exact=True)


def centre(part):
    part.scroll_into_view_if_needed()
    box = part.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_design_is_dragged_kept_refused_and_reset(visit):
    page = visit("/design/")
    lab, h0 = first_lab(page)
    expect(h0).to_have_text("0.300")
    plant(lab, 2).hover()
    page.mouse.down()
    page.mouse.move(**centre(lab.locator(".mv-doses span").last))
    expect(h0).to_have_text("0.239")  # before the button is let go
    page.mouse.up()
    harness.reload(page)
    expect(h0).to_have_text("0.239")

    lab.get_by_role("button", name="Two ends").click()
    expect(h0).to_have_text("0.200")
    for number in range(1, 6):
        plant(lab, number).press("End")
    expect(lab.get_by_role("alert")).to_contain_text("no line can be fitted")
    lab.get_by_role("button", name="Reset").click()
    expect(h0).to_have_text("0.300")
    expect(lab.get_by_role("alert")).to_be_empty()


def test_keys_and_a_finger_move_a_plant(visit):
    page = visit("/design/", has_touch=True)
    lab, h0 = first_lab(page)
    plant(lab, 2).press("ArrowRight")
    expect(h0).to_have_text("0.309")

    finger = page.context.new_cdp_session(page)
    doses = lab.locator(".mv-doses span")
    moves = [("touchMove", [centre(doses.nth(k))]) for k in (2, 3, 4)]
    for kind, points in [("touchStart", [centre(plant(lab, 2))]), *moves, ("touchEnd", [])]:
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(h0).to_have_text("0.308")


def test_the_challenge_can_be_won_on_a_light_page(visitor):
    page = visitor("/design/")
    lab = page.locator(".mv-lab", has_text="Your design")
    expect(lab.locator("dd").last).to_have_text("not the best")
    lab.get_by_role("combobox").select_option("Uneven ends")
    expect(lab.locator("dd").last).to_have_text("a best one")
