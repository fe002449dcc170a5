"""A student's path through the site, on a phone."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mvlesson.course import LESSONS, ROUTES
from mvlesson.markup.exchange import parsed
from mvlesson.practice.kinds import find, kind_of, skills_of
from tests import harness
from tests.browser.boxes import fill
from tests.practice.test_progress import VERSION_1
from tests.practice.test_routes import OFF_ROUTE

pytestmark = pytest.mark.thorough

PHONE = {"viewport": {"width": 390, "height": 844}, "timezone_id": "Pacific/Auckland"}
MONDAY = datetime(2027, 3, 1, 7, tzinfo=UTC)  # 20:00 in Auckland
STARTING = 120_000  # milliseconds for Python to start


@pytest.fixture
def phone(browser):
    faults = []
    with browser.new_context(**PHONE) as context:
        context.set_default_timeout(STARTING)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        yield context
    assert faults == []


def opened(context, address):
    page = context.new_page()
    harness.load(page, address, covered=True)
    return page


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).click()
    harness.drawn(page)


def card(page, slug):
    return page.locator(f".mv-map [data-slug={slug}]")


def solve(page):
    """Answers every part of the problem rightly, and gives its kind."""
    page.wait_for_url(re.compile("problem="))
    harness.drawn(page)
    problem = find(parsed(page.url.partition("?")[2])["problem"][0])
    for part in problem.parts:
        if part.options:
            page.locator(f"[name={part.name}][value={problem.key(part)}]").check()
        else:
            fill(page, part.name, problem.key(part))
        page.locator(f"#check-{part.name}").click()
        expect(page.locator(f"#said-{part.name}")).to_contain_text("✓ Right", timeout=STARTING)
    assert not re.search("Σ", page.locator("main").inner_text())
    return kind_of(problem)


def next_problem(page):
    before = page.url
    page.get_by_role("button", name="Next problem").click()
    expect(page).not_to_have_url(before)


def test_from_a_first_visit_through_lesson_1_to_a_review_on_a_later_day(phone, site):
    skills = {kind.id for kind in skills_of("straight-line")}
    phone.clock.set_system_time(MONDAY)
    page = opened(phone, site + "/")
    page.get_by_role("button", name="One outcome").and_(page.locator("[data-choose]")).click()
    follow(page, "Start")

    expect(page.locator(".mv-title")).to_contain_text("You will be able to")
    guess = page.locator(".mv-guess").first
    guess.locator(".mv-wrong input").first.check()
    question = page.locator("[data-question]:not(.mv-guess)").first
    question.locator(".mv-right input").check()
    question.locator(".mv-check > summary").click()
    typed = page.locator(".mv-typed-question", has=page.locator("#box-prediction_var")).first
    typed.locator("#box-prediction_var").fill("270")
    page.keyboard.press("Enter")
    expect(typed).to_contain_text("✓ Right", timeout=STARTING)
    expect(page.locator(".mv-tally")).to_contain_text("1 guess made, 2 of 2 questions right")

    follow(page, "Start the practice")
    done = [solve(page)]
    while len(done) < len(skills):
        next_problem(page)
        done.append(solve(page))
    assert set(done) == skills
    expect(page.locator("#outcome")).to_contain_text("comes back for review tomorrow")
    follow(page, "Continue the course")
    expect(card(page, "straight-line")).to_contain_text("Practised")
    expect(page.locator(".mv-continue")).to_contain_text("Lesson 2")
    page.close()

    phone.clock.set_system_time(MONDAY + timedelta(hours=12))  # the same day in UTC, but not here
    page, asked = phone.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    harness.load(page, site + "/")
    expect(card(page, "straight-line")).to_contain_text("Review due")
    expect(card(page, "straight-line")).to_contain_text("2 of 2 questions right")
    expect(page.locator(".mv-continue")).to_contain_text(f"{len(skills)} skills are due")
    assert not page.workers and not [url for url in asked if re.search(r"python\.js|\.bin", url)]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    follow(page, "Continue")
    for _ in range(len(skills)):
        skills.remove(solve(page))
        expect(page.locator("#outcome")).to_contain_text("2 of the 3 days")
        next_problem(page)
    expect(page.locator("#rest")).to_contain_text("Your next review is in 3 days")

    page = opened(phone, site + "/straight-line/")
    expect(page.locator(".mv-guess").first.locator(".mv-wrong input").first).to_be_checked()


def test_the_links_onward_follow_the_route(phone, site):
    page = opened(phone, site + "/regression-table/")
    expect(page.locator(".mv-onward a:visible")).to_have_count(3)
    with page.expect_navigation():
        page.get_by_role("link", name="Next, for one outcome").click()
    harness.drawn(page)
    expect(page).to_have_url(site + "/assumptions/")
    expect(page.locator(".mv-onward a:visible")).to_contain_text(["regression table", "optional"])

    page.get_by_text("Lessons", exact=True).click()
    expect(page.locator(".mv-lessons a:visible")).to_contain_text([each.title for each in LESSONS])
    page.get_by_text("Contents", exact=True).click()
    expect(page.locator(".mv-lessons ul")).to_be_hidden()
    page.locator(".mv-contents .mv-inner a").first.click()  # which is under "Going further"
    expect(page.locator(":target")).to_be_in_viewport()

    page.goto(site + "/regression-table/?view-as=slides")
    harness.drawn(page)
    onward = page.locator(".mv-onward a:not(.mv-off-route)").last
    expect(onward).to_have_attribute("href", "../mean-response/")


@pytest.mark.parametrize("slug", ROUTES["one"].lessons)
def test_no_main_path_on_the_first_route_shows_another_lesson(phone, site, slug):
    page = opened(phone, site + "/")
    page.locator("[data-choose=one]").click()
    harness.load(page, f"{site}/{slug}/", covered=True)
    page.add_style_tag(content=".mv-further { visibility: hidden }")  # it may name other lessons
    shown = page.locator("main").inner_text()
    links = page.locator("main a:visible").evaluate_all("links => links.map(link => link.href)")
    assert "Practise this lesson" in shown
    assert not re.findall(OFF_ROUTE, " ".join([shown, *links]))


def test_two_courses_on_one_host_start_from_version_1_and_then_part(phone, site_folder, tmp_path):
    for name in "ab":
        Path(tmp_path, name).symlink_to(site_folder)
    with harness.files(tmp_path) as host:
        page = opened(phone, host + "/a/")
        page.evaluate("text => localStorage['mvlesson-progress'] = text", VERSION_1)
        harness.reload(page)
        expect(page.locator(".mv-continue")).to_contain_text("your earlier work")

        harness.load(page, host + "/a/practice/?problem=multipliers")
        expect(page.locator("#mistakes")).to_contain_text("cross term once", timeout=STARTING)
        fill(page, "mean_multiplier", "0.2")
        page.keyboard.press("Enter")
        expect(page.locator("#said-mean_multiplier")).to_contain_text("Right")
        kept = json.loads(page.evaluate("localStorage['mvlesson-progress:/a/']"))["attempts"]
        assert kept[:-1] == json.loads(VERSION_1)["attempts"] and len(kept) == 3

        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Erase", exact=True).click()
        expect(page.locator("#mistakes")).to_have_count(0)
        harness.load(page, host + "/a/")
        expect(page.locator(".mv-continue a")).to_have_text("Start")

        harness.load(page, host + "/b/practice/?problem=multipliers")
        expect(page.locator("#mistakes")).to_contain_text("cross term once", timeout=STARTING)
        expect(page.locator("#kinds li", has_text="Finding h₀")).to_contain_text("not tried")
        harness.load(page, host + "/b/")
        expect(card(page, "estimated-covariance")).to_contain_text("Review due")


def test_a_further_lesson_is_on_the_map_and_its_answers_travel_in_the_file(
    frame, frame_server, visit, tmp_path
):
    page = frame()
    page.locator(".mv-guess .mv-right input").first.check()
    page.locator(".mv-onward").scroll_into_view_if_needed()
    page.wait_for_function("localStorage['mvlesson-progress:/'].includes('\"read\"')")
    (tmp_path / "saved.json").write_text(page.evaluate("localStorage['mvlesson-progress:/']"))
    page.get_by_role("button", name="Guess and choose again").click()
    harness.reload(page)
    expect(page.locator(".mv-guess :checked")).to_have_count(0)
    expect(page.locator(".mv-tally")).to_contain_text("1 guess made")

    other = visit("/practice/", base=frame_server)
    other.locator("#file").set_input_files(tmp_path / "saved.json")
    expect(other.locator("#loaded")).to_contain_text("New to this browser: 2")
    harness.load(other, frame_server + "/frame-lesson/", covered=True)
    expect(other.locator(".mv-guess .mv-right input").first).to_be_checked()
    harness.load(other, frame_server + "/")
    expect(card(other, "frame-lesson")).to_contain_text(
        re.compile("Lesson 10.*Read.*1 guess", re.S)
    )


def test_slides_leave_no_progress(frame):
    page = frame("?view-as=slides", wait=False)
    harness.drawn(page)
    page.locator(".mv-guess input").first.evaluate("radio => radio.click()")
    assert "first" in page.evaluate("sessionStorage['mvlesson-choices:/frame-lesson/']")
    assert not [
        key
        for key in page.evaluate("Object.keys(localStorage)")
        if "progress" in key or "choices" in key
    ]


def test_an_answer_after_its_solution_counts_as_helped_in_a_live_notebook(visit):
    page = visit("/straight-line/", covered=True)
    assert page.evaluate("localStorage['mvlesson-progress:/']") is None  # it is not read yet
    typed = page.locator(".mv-typed-question", has=page.locator("#box-prediction_var")).first
    typed.get_by_text("Show the solution").click()
    typed.locator("#box-prediction_var").fill("270")
    page.keyboard.press("Enter")
    expect(typed).to_contain_text("✓ Right")
    attempts = json.loads(page.evaluate("localStorage['mvlesson-progress:/']"))["attempts"]
    assert [(each["kind"], each["helped"]) for each in attempts if each["kind"]] == [("line", True)]


def test_start_is_in_view_on_a_first_visit(phone, frame_server):
    page = opened(phone, frame_server + "/")
    expect(page.get_by_role("link", name="Start", exact=True)).to_be_in_viewport()


def test_continue_leads_to_a_half_done_problem_and_then_past_a_skill_that_was_missed_today(
    phone, frame_server
):
    phone.clock.set_system_time(MONDAY)
    address = frame_server + "/practice/?problem=line-v1-1&topic=straight-line"
    page = opened(phone, address)
    fill(page, "fitted", "-999")
    page.keyboard.press("Enter")
    expect(page.locator("#said-fitted")).to_contain_text("Not right")
    harness.load(page, frame_server + "/")
    expect(page.locator(".mv-continue")).to_contain_text("Finish the problem")
    follow(page, "Continue")
    expect(page).to_have_url(address)
    expect(page.locator("#said-fitted")).to_contain_text("Not right")

    page.get_by_role("button", name="Show the full solution").click()
    expect(page.locator("#hint-fitted.mv-solution")).to_be_visible()
    harness.load(page, frame_server + "/")
    expect(card(page, "straight-line")).to_contain_text("Review due")
    expect(page.locator(".mv-continue")).to_contain_text("Practice for lesson 1")
    expect(page.locator(".mv-continue a")).to_be_in_viewport()

    phone.clock.set_system_time(MONDAY + timedelta(days=1))
    harness.reload(page)
    expect(page.locator(".mv-continue")).to_contain_text("Review: 1 skill is due")
