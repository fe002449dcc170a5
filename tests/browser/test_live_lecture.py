"""A lecturer and two phones."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser.proxy import Relay
from tests.browser.test_slides import wait_for_slides
from tests.room.people import room

LESSON = Path(__file__).with_name("frame_lesson.py")


@pytest.fixture
def person(browser):
    """A page in a browser of its own. A cut connection is logged, so only scripts' errors fail."""
    contexts, faults = [], []

    def new_page(width=390, height=720):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}))
        contexts[-1].set_default_timeout(90_000)
        contexts[-1].on("weberror", lambda fault: faults.append(str(fault.error)))
        return contexts[-1].new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert [fault for fault in faults if "/_marimo/" not in fault] == []  # files, in a restart


@pytest.fixture(scope="module")
def course(browser):
    with room("--with", LESSON, course=harness.LAZY_COURSE) as (_, base, key):
        yield base, key


def slides(page, address):
    page.goto(address, wait_until="commit")
    wait_for_slides(page)


def tap(phone, letter):
    phone.locator(f"button[value={letter}]:enabled").click()


def counted(phone, letter):
    expect(phone.locator("[aria-pressed=true]")).to_have_attribute("value", letter)


def test_a_vote_survives_a_drop_and_a_reload_and_is_driven_to_its_answer(person, course):
    (base, key), lecturer, one, two = course, person(1280), person(), person()
    sent, fetched = [], []
    lecturer.on("request", lambda request: sent.append(request.url))
    slides(lecturer, f"{base}/frame-lesson/?view-as=slides#key={key}")
    expect(lecturer.get_by_role("img", name=f"QR code of {base}/join/")).to_be_visible()
    assert key not in "".join([lecturer.url, lecturer.content(), *sent])

    relay = Relay(base)
    one.on("response", lambda response: fetched.append(response))
    one.goto(f"{base}/join/")
    # The course knows its own port only, so the relay carries the socket and not the page.
    two.add_init_script(f"""WebSocket = class extends WebSocket {{
        constructor(to) {{ super(to.replace("{base[4:]}", "{relay.address[4:]}")) }} }}""")
    two.goto(f"{base}/join/")
    expect(lecturer.get_by_text("2 phones connected")).to_be_visible()
    lecturer.keyboard.press("PageDown")
    lecturer.get_by_role("button", name="Open the vote").wait_for()
    lecturer.keyboard.press("q")
    expect(one.locator("math msub")).to_have_text("h0")
    assert len(fetched) <= 10 and sum(len(each.body()) for each in fetched) <= 150_000
    for phone, letter in [(one, "A"), (one, "C"), (two, "A")]:
        tap(phone, letter)
        counted(phone, letter)

    relay.sleep()
    expect(two.get_by_role("status")).to_contain_text("No connection")
    tap(two, "B")
    expect(two.get_by_role("status")).to_contain_text("B is not counted yet")
    counted(two, "A")
    lecturer.reload()
    wait_for_slides(lecturer)
    expect(lecturer.locator(".mv-lectern[data-view=whole]")).to_be_visible()
    expect(lecturer.get_by_text("2 voted")).to_be_visible()
    expect(lecturer.locator("section.present [data-question]")).to_be_attached()
    lecturer.keyboard.press("PageDown")
    expect(lecturer.locator(".present .mv-voting")).to_be_visible()
    lecturer.keyboard.press("PageUp")
    relay.wake()
    counted(two, "B")
    tab = one.context.new_page()
    tab.goto(f"{base}/join/")
    counted(tab, "C")

    def press(key, button):
        lecturer.get_by_role("button", name=button).wait_for()
        lecturer.keyboard.press(key)

    bars = lecturer.locator(".mv-bar output")
    press("r", "show the results")
    expect(bars).to_have_text(["0", "1", "1"])
    relay.sleep()
    press("q", "Vote again")
    tap(one, "B")
    counted(one, "B")
    press("t", "Tell the answer")
    expect(bars).to_have_text(["0", "0", "1", "1", "1", "0"])
    relay.wake()
    expect(two.locator(".mv-true")).to_contain_text("The line turns about it.")
    press("x", "Finish")
    expect(one.get_by_role("heading")).to_have_text("You are in the room")
    expect(lecturer.locator(".mv-cover:not([hidden])")).to_have_count(1)
    lecturer.keyboard.press("PageDown")
    expect(lecturer.locator(".mv-cover:not([hidden])")).to_have_count(0)


@pytest.mark.thorough
def test_only_the_lecturer_has_the_slide_that_makes_the_class_the_sample(person, course):
    (base, key), lecturer, phone = course, person(1280), person()
    lesson = f"{base}/new-observation/?view-as=slides"
    slides(lecturer, lesson)
    plain = lecturer.locator(".slides > section").count()
    assert lecturer.locator(".mv-lectern, [data-class-sample]").count() == 0
    lecturer.goto(f"{base}/solver/#key={key}")
    slides(lecturer, f"{lesson}#class-sample")
    expect(lecturer.locator(".slides > section")).to_have_count(plain + 1)

    phone.goto(f"{base}/join/")
    for button, heading in [
        ("Draw the samples", "Your own sample"),
        ("The fitted means", "Your 95% ellipse"),
        ("Tell the truth", "the true mean"),
        ("One new case each", "Your one new case"),
    ]:
        lecturer.get_by_role("button", name=button).click()
        expect(phone.get_by_role("heading")).to_contain_text(heading)
    expect(lecturer.locator(".mv-main")).to_contain_text(
        re.compile(r"Phones [01] of 1, simulated \d+ of 39\.\s+In theory 49\.9%")
    )


@pytest.mark.thorough
def test_after_a_restart_the_page_says_that_it_has_lost_the_key(person):
    lecturer, port = person(1280), harness.free_port()
    with room(course=harness.LAZY_COURSE, port=port) as (_, base, key):
        lecturer.goto(f"{base}/solver/#key={key}")
        lecturer.locator(".mv-phones", has_text="0 phones").wait_for(state="attached")
    with room(course=harness.LAZY_COURSE, port=port) as (_, base, key):
        notice = lecturer.get_by_text("lost the lecturer's key")
        notice.wait_for()
        lecturer.context.new_page().goto(f"{base}/solver/#key={key}")
        expect(notice).to_have_count(0)
