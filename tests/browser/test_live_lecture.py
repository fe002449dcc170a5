"""A lecturer and two phones."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser.proxy import Relay
from tests.browser.test_slides import press as turn
from tests.browser.test_slides import printed, slides_in, wait_for_slides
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


def press(lecturer, key, button):
    lecturer.get_by_role("button", name=button).wait_for()
    lecturer.keyboard.press(key)


@pytest.fixture
def lecture(person, course):
    """The lecturer, at the first guess, and a phone."""
    (base, key), lecturer, phone = course, person(1280), person()
    slides(lecturer, f"{base}/frame-lesson/?view-as=slides#key={key}")
    phone.goto(f"{base}/join/")
    expect(phone.get_by_role("heading")).to_have_text("You are in the room")
    turn(lecturer, "PageDown", past=1)
    return lecturer, phone


def finish(lecturer, phone):
    press(lecturer, "x", "Finish")
    expect(phone.get_by_role("heading")).to_have_text("You are in the room")


def double_click(lecturer, button, phone, heading):
    """The room answers between the two clicks, so the second falls on whatever has come."""
    lecturer.get_by_role("button", name=button).hover(position={"x": 8, "y": 8})
    for count in (1, 2):
        lecturer.mouse.down(click_count=count)
        lecturer.mouse.up(click_count=count)
        expect(phone.get_by_role("heading")).to_contain_text(heading)
        expect(lecturer.get_by_role("button", name=button)).to_have_count(0)


@pytest.mark.thorough
def test_a_double_click_takes_one_step(lecture):
    lecturer, phone = lecture
    press(lecturer, "q", "Open the vote")
    double_click(lecturer, "show the results", phone, "The vote is closed")
    press(lecturer, "t", "Tell the answer")
    expect(phone.get_by_role("heading")).to_have_text("The answer")
    expect(phone.locator(".mv-bar")).to_have_count(3)  # of one round
    finish(lecturer, phone)


def test_an_open_vote_follows_the_lecturer_until_it_is_closed(lecture):
    lecturer, phone = lecture
    press(lecturer, "q", "Open the vote")
    tap(phone, "A")
    counted(phone, "A")
    turn(lecturer, *["ArrowRight"] * 4, past=5)  # another guess
    expect(lecturer.get_by_text("1 voted")).to_be_visible()
    expect(lecturer.get_by_role("button", name="Open the vote")).to_have_count(0)
    lecturer.keyboard.press("q")
    press(lecturer, "r", "show the results")
    bars = lecturer.locator(".mv-bar output:visible")
    expect(bars).to_have_text(["1", "0", "0"])
    lecturer.reload()
    expect(bars).to_have_text(["1", "0", "0"])
    turn(lecturer, "PageDown", past=6)
    expect(bars).to_have_count(0)

    press(lecturer, "q", "Open the vote")
    expect(phone.locator(".mv-put")).to_have_text("Is this long?")
    turn(lecturer, "PageDown", past=7)
    lecturer.reload()
    expect(lecturer.get_by_text("0 voted")).to_be_visible()
    turn(lecturer, past=7)
    assert "voted" not in " ".join(printed(lecturer))
    lecturer.goto(lecturer.url.replace("frame-lesson", "solver").partition("?")[0])
    finish(lecturer, phone)


def test_a_vote_covers_what_was_seen_before_it_and_its_answer_reaches_the_phones(lecture):
    lecturer, phone = lecture
    lecturer.locator(".mv-shown").get_by_role("radio").first.check()
    slide = turn(lecturer, *["PageDown"] * 3, past=3)
    picture, answer = slide.get_by_role("img"), slide.get_by_text("The answer is B")
    expect(answer).to_be_visible()
    turn(lecturer, "ArrowLeft", "ArrowLeft", past=1)
    press(lecturer, "q", "Open the vote")
    lecturer.get_by_text("0 voted").wait_for()

    turn(lecturer, "PageDown", past=2)
    expect(slide.get_by_text("The room is still voting")).to_be_visible()
    lecturer.reload()
    expect(slide.get_by_text("The room is still voting")).to_be_visible()
    expect(picture).to_be_hidden()
    turn(lecturer, "PageDown", past=3)
    expect(answer).to_be_hidden()
    tap(phone, "C")
    counted(phone, "C")
    turn(lecturer, "PageDown", past=3)
    expect(answer).to_be_visible()
    expect(phone.locator(".mv-true")).to_contain_text("The line turns about it.")
    turn(lecturer, "ArrowLeft", past=2)
    expect(picture).to_be_visible()
    turn(lecturer, "ArrowLeft", past=1)
    finish(lecturer, phone)


@pytest.mark.thorough
def test_the_key_opens_the_live_notebook_and_a_vote_can_be_opened_there(person, course):
    (base, key), lecturer, phone = course, person(1280), person()
    lecturer.goto(f"{base}/frame-lesson/#key={key}")
    lecturer.locator("marimo-tex .katex").first.wait_for(timeout=harness.LOADING)
    harness.drawn(lecturer)
    phone.goto(f"{base}/join/")
    press(lecturer, "q", "Open the vote")
    expect(phone.locator("math msub")).to_have_text("h0")
    expect(lecturer.locator(".mv-main .katex")).to_be_visible()
    guess = lecturer.locator(".mv-guess").first
    guess.locator("input").first.dispatch_event("click")
    expect(guess.locator(".mv-label")).to_have_attribute("data-first", "A")
    expect(lecturer.locator(":is(.mv-why, .mv-outcome):visible")).to_have_count(0)
    finish(lecturer, phone)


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
    expect(lecturer.locator(".mv-shown [data-question]")).to_be_attached()
    lecturer.keyboard.press("PageDown")
    expect(lecturer.locator(".mv-shown .mv-voting")).to_be_visible()
    lecturer.keyboard.press("PageUp")
    relay.wake()
    counted(two, "B")
    tab = one.context.new_page()
    tab.goto(f"{base}/join/")
    counted(tab, "C")

    bars = lecturer.locator(".mv-bar output")
    press(lecturer, "r", "show the results")
    expect(bars).to_have_text(["0", "1", "1"])
    relay.sleep()
    press(lecturer, "q", "Vote again")
    tap(one, "B")
    counted(one, "B")
    press(lecturer, "t", "Tell the answer")
    expect(bars).to_have_text(["0", "0", "1", "1", "1", "0"])
    relay.wake()
    expect(two.locator(".mv-true")).to_contain_text("The line turns about it.")
    press(lecturer, "x", "Finish")
    expect(one.get_by_role("heading")).to_have_text("You are in the room")
    expect(lecturer.locator(".mv-cover:not([hidden])")).to_have_count(1)
    lecturer.keyboard.press("PageDown")
    expect(lecturer.locator(".mv-cover:not([hidden])")).to_have_count(0)


@pytest.mark.thorough
def test_only_the_lecturer_has_the_slide_that_makes_the_class_the_sample(person, course):
    (base, key), lecturer, phone = course, person(1280), person()
    lesson = f"{base}/new-observation/?view-as=slides"
    slides(lecturer, lesson)
    plain = slides_in(lecturer)
    expect(lecturer.locator(".mv-lectern")).to_have_count(0)
    expect(lecturer.locator("[data-class-sample]:not([hidden])")).to_have_count(0)
    lecturer.goto(f"{base}/solver/#key={key}")
    lecturer.locator(".mv-lectern").wait_for(state="attached")
    slides(lecturer, f"{lesson}#class-sample")
    expect(lecturer.locator(".mv-shown")).to_contain_text("The class as the sample")
    assert slides_in(lecturer) == plain + 1

    phone.goto(f"{base}/join/")
    for button, heading in [
        ("Draw the samples", "Your own sample"),
        ("The fitted means", "Your 95% ellipse"),
        ("Tell the truth", "the true mean"),
        ("One new case each", "Your one new case"),
    ]:
        double_click(lecturer, button, phone, heading)
    expect(lecturer.locator(".mv-main")).to_contain_text(
        re.compile(r"Phones [01] of 1, simulated \d+ of 39\.\s+In theory 49\.9%")
    )
    finish(lecturer, phone)


@pytest.mark.thorough
def test_if_the_rooms_controls_do_not_load_the_lecturer_is_told_and_can_present(person, course):
    (base, key), lecturer = course, person(1280)
    lecturer.route("**/lectern.js", lambda route: route.abort())
    slides(lecturer, f"{base}/frame-lesson/?view-as=slides#key={key}")
    expect(lecturer.get_by_text("The room's controls did not load")).to_be_visible()
    slide = turn(lecturer, "PageDown", "PageDown", past=2)
    expect(slide.get_by_role("img")).to_be_visible()

    lecturer.unroute("**/lectern.js")
    lecturer.reload()
    lecturer.locator(".mv-lectern").wait_for(state="attached")


@pytest.mark.thorough
def test_after_a_restart_the_page_says_that_it_has_lost_the_key(person):
    lecturer, port = person(1280), harness.free_port()
    with room(course=harness.LAZY_COURSE, port=port) as (_, base, key):
        lecturer.goto(f"{base}/solver/#key={key}")
        lecturer.locator(".mv-phones", has_text="0 phones").wait_for(state="attached")
        harness.drawn(lecturer)
    with room(course=harness.LAZY_COURSE, port=port) as (_, base, key):
        notice = lecturer.get_by_text("lost the lecturer's key")
        notice.wait_for()
        second = lecturer.context.new_page()
        second.goto(f"{base}/solver/#key={key}")
        expect(notice).to_have_count(0)
        second.locator(".mv-phones", has_text="0 phones").wait_for(state="attached")
        harness.drawn(second)  # or the server would stop while its scripts are on their way
