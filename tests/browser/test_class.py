import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Relay
from tests.harness import load

pytestmark = pytest.mark.thorough

SLIDER = {"role": "slider", "name": "x₀ in the worked example"}


def test_two_visitors_see_only_their_own_work(visit):
    first, second = visit("/mean-response/"), visit("/mean-response/")
    first.get_by_role(**SLIDER).press("End")
    first.get_by_role("button", name="+25").first.click()
    second.get_by_role(**SLIDER).press("Home")
    expect(first.locator(".mv-working").first).to_contain_text("(1, 3)")
    expect(first.locator(".mv-working").first).to_contain_text("0.2 + 0.9 = 1.1")
    expect(first.locator(".mv-lab [aria-label*=' of 225 ']")).to_be_attached()
    expect(second.locator(".mv-working").first).to_contain_text("(1, −3)")
    expect(second.locator(".mv-lab [aria-label*=' of 200 ']")).to_be_attached()


def test_a_phone_that_sleeps_comes_back_to_its_place(visit, server, browser):
    relay = Relay(server)
    page = browser.new_page()  # not from `visit`: the failed reconnections are logged as errors
    page.clock.install()
    load(page, relay.address + "/mean-response/")
    more = page.get_by_role("button", name="+25").first
    more.click()
    expect(page.locator(".mv-lab [aria-label*=' of 225 ']")).to_be_attached()

    relay.sleep()
    for _ in range(20):  # ten minutes on the page's clock, in which marimo gives up retrying
        page.clock.fast_forward(30_000)
        page.wait_for_timeout(50)
    expect(page.locator("#App")).not_to_have_attribute("data-connection-state", "OPEN")
    relay.wake()

    expect(page.locator("#App")).to_have_attribute("data-connection-state", "OPEN")
    more.click()
    expect(page.locator(".mv-lab [aria-label*=' of 250 ']")).to_be_attached()
    page.close()
