from playwright.sync_api import expect

from tests.browser.proxy import Relay

SLIDER = {"role": "slider", "name": "x₀ in the worked example"}


def test_two_visitors_see_only_their_own_work(visit):
    first, second = visit("/mean-response/"), visit("/mean-response/")
    first.get_by_role(**SLIDER).press("End")
    first.get_by_role("button", name="+25").first.click()
    second.get_by_role(**SLIDER).press("Home")
    expect(first.locator(".mv-working").first).to_contain_text("(1, 3)")
    expect(first.locator(".mv-lab").first.locator(".mv-numbers")).to_contain_text("of 26")
    expect(second.locator(".mv-working").first).to_contain_text("(1, −3)")
    expect(second.locator(".mv-lab").first.locator("dd").last).to_have_text("1 of 1")


def test_a_phone_that_sleeps_comes_back_to_its_place(visit, server, browser):
    relay = Relay(server)
    page = browser.new_page()  # not from `visit`: the failed reconnections are logged as errors
    page.clock.install()
    page.goto(relay.address + "/mean-response/")
    more, counted = page.get_by_role("button", name="+25").first, page.locator(".mv-lab").first
    more.click()
    expect(counted.locator(".mv-numbers")).to_contain_text("of 26")
    page.locator(".mv-onward").wait_for()

    relay.sleep()
    for _ in range(20):  # ten minutes on the page's clock, in which marimo gives up retrying
        page.clock.fast_forward(30_000)
        page.wait_for_timeout(50)
    expect(page.locator("#App")).not_to_have_attribute("data-connection-state", "OPEN")
    relay.wake()

    expect(page.locator("#App")).to_have_attribute("data-connection-state", "OPEN")
    more.click()
    expect(counted.locator(".mv-numbers")).to_contain_text("of 51")
    page.close()
