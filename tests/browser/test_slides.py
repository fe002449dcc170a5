import re
import subprocess
from shutil import which

import pytest
from playwright.sync_api import expect

from mvlesson.course import HOME, LESSONS
from tests import harness

LEGIBLE = 16  # pixels of a 1280 by 720 slide, for its smallest prose or code

# The present slide, with every step and solution shown and each answer in turn.
FAULTS = """async legible => {
    const slide = document.querySelector('.mv-shown'), output = slide.firstElementChild;
    await mvlesson.prepare(slide);
    const all = part => [...slide.querySelectorAll(part)];
    const options = all('.mv-option input, .mv-outcome, .mv-tabs > details');
    const show = option => {
        all('details:not(.mv-source, .mv-tabs > *, [open])').forEach(fold => fold.open = true);
        for (const tab of all('.mv-tabs > details')) tab.open = tab === option;
        for (const each of options) each.classList.toggle('mv-guessed', each === option);
        if (option) option.checked = true;
        return [output.scrollHeight, output.currentCSSZoom, document.fonts.status].join();
    };
    let [over, size] = [0, Infinity];
    for (const option of options.length ? options : [null]) {
        // A change of size is fitted two frames later, so wait for three with no change.
        for (let still = 0, was = show(option); still < 3; ) {
            await document.fonts.ready;
            await new Promise(requestAnimationFrame);
            still = was === (was = show(option)) ? still + 1 : 0;
        }
        over = Math.max(over, slide.scrollHeight - slide.clientHeight,
            slide.scrollWidth - slide.clientWidth);
        size = Math.min(size, ...all('.paragraph, pre, td').filter(t => t.checkVisibility())
            .map(text => parseFloat(getComputedStyle(text).fontSize) * text.currentCSSZoom));
    }
    const start = slide.innerText.trim().replace(/\\s+/g, ' ').slice(0, 50);
    return [over > 1 && `over by ${over} px`, size < legible && `text of ${size.toFixed(1)} px`]
        .filter(Boolean).map(fault => `${fault}: ${start}`);
}"""


def wait_for_slides(page):
    page.locator(".mv-shown").wait_for(timeout=harness.LOADING)
    harness.drawn(page)


def present(visit, address="", end="", **options):
    page = visit(f"{address}?view-as=slides{end}", wait=False, **options)
    wait_for_slides(page)
    return page


def press(page, *keys, past):
    """The slide that is shown after these keys, which must have `past` slides before it."""
    for key in keys:
        page.keyboard.press(key)
    slide = page.locator(".mv-shown")
    expect(slide).to_have_attribute("aria-label", re.compile(f"^Slide {past + 1} of"))
    return slide


def slides_in(page):
    return int(page.locator(".mv-shown").get_attribute("aria-label").split()[-1])


def viewed(page, view):
    expect(page.locator(".mv-deck")).to_have_attribute("data-view", view)


@pytest.mark.thorough
@pytest.mark.parametrize("lesson", (HOME, *LESSONS), ids=lambda lesson: lesson.notebook.stem)
def test_every_slide_fits_and_is_legible(visit, lesson):
    page = present(visit, lesson.address)
    count, faults = slides_in(page), []
    assert count > 4
    for k in range(count):
        press(page, past=k)
        faults += [f"slide {k + 1}, {fault}" for fault in page.evaluate(FAULTS, LEGIBLE)]
        page.keyboard.press("PageDown")
    assert not faults, "\n".join(faults)


def test_a_slide_is_drawn_alone_and_shrinks_while_a_long_answer_is_shown(frame):
    page = present(frame, end="#long")
    slide = press(page, past=6)
    assert [fault[:7] for fault in page.evaluate(FAULTS, 28)] == ["text of"]
    expect(slide.locator(".output")).to_have_css("zoom", "1")  # the last answer is short

    drawn = page.locator(".mv-slide > .output:visible")
    expect(drawn).to_have_count(1)
    page.keyboard.press("Escape")
    expect(drawn).to_have_count(5)
    press(page, "ArrowLeft", "PageUp", "PageDown", past=5)  # the strip passes over steps
    page.get_by_role("region", name="Slide 7 of").click()
    viewed(page, "slide")
    press(page, past=6)


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1920, 1080), (844, 390)])
def test_a_slide_is_scaled_to_the_screen(frame, width, height):
    page = present(frame)
    page.set_viewport_size({"width": width, "height": height})
    scale = min(width / 1280, height / 720)
    expect(page.locator(".mv-deck")).to_have_css("scale", re.compile(f"^{scale:.6g}"[:5]))
    across, down = 1280 * scale, 720 * scale
    box = {"x": (width - across) / 2, "y": (height - down) / 2, "width": across, "height": down}
    assert page.locator(".mv-shown").bounding_box() == pytest.approx(box, abs=1)


def test_a_clicker_alone_gets_through_a_guess_and_a_derivation(frame):
    page = present(frame)
    expect(press(page, "PageUp", "PageDown", past=1)).to_contain_text("Guess first")
    expect(press(page, "PageDown", past=2).get_by_role("img")).to_be_visible()
    shown = press(page, "PageDown", past=3).locator(":is(.mv-outcome, .mv-line):visible")
    expect(shown).to_have_count(0)
    press(page, "PageDown", past=3)
    expect(shown).to_contain_text("The answer is B")
    for key, lines in [("PageDown", 1), ("PageDown", 2), ("PageUp", 1), ("Enter", 2)]:
        press(page, key, past=4)
        expect(shown).to_have_count(lines)
    press(page, "PageDown", "PageDown", past=5)


def test_the_other_keys_and_the_arrows_turn_past_any_steps(frame):
    page = present(frame)
    press(page, *["ArrowRight"] * 5, past=5)
    press(page, "ArrowLeft", "ArrowLeft", "Space", past=4)
    expect(page.locator(".mv-deck details[open]")).to_have_count(0)
    press(page, "End", "PageDown", past=slides_in(page) - 1)
    expect(page.get_by_role("button", name="Next slide")).to_be_disabled()
    press(page, "Home", past=0)
    page.get_by_role("button", name="Next slide").click()
    press(page, "F5", past=1)
    page.wait_for_function("document.fullscreenElement")


def test_a_control_keeps_its_arrows_and_the_deck_its_own_keys(frame):
    page = present(frame)
    slide = press(page, "PageDown", past=1)
    slide.get_by_role("radio").last.check()
    page.keyboard.press("b")
    expect(page.locator(".mv-blank")).to_be_visible()
    press(page, "PageDown", "b", "PageDown", past=2)  # nothing turns unseen

    x0, other = (slide.get_by_role("slider", name=name) for name in ("x₀", "Other"))
    for slider, key, view in [(x0, ".", "blank"), (other, "Escape", "strip")]:
        slider.press("ArrowRight")
        slider.press(key)
        viewed(page, view)
        page.keyboard.press(key)
        viewed(page, "slide")
        slider.press("PageDown")
        press(page, past=3)
        press(page, "PageUp", past=2)
    expect(x0).to_have_attribute("aria-valuetext", "2.5")
    expect(other).to_have_attribute("aria-valuetext", "6")
    expect(press(page, "ArrowRight", "PageDown", past=3).locator(".mv-guessed")).to_contain_text(
        "You guessed C"
    )


def test_a_swipe_turns_the_slide_unless_it_starts_on_a_slider(frame):
    page = present(frame, width=390, has_touch=True)
    touch = page.context.new_cdp_session(page)

    def swipe(x, y, across):
        for kind, points in [
            ("touchStart", [{"x": x, "y": y}]),
            ("touchMove", [{"x": x + across, "y": y}]),
            ("touchEnd", []),
        ]:
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    for across, past in [(-120, 1), (120, 0), (-120, 1), (-120, 2)]:
        swipe(200, 8, across)
        slide = press(page, past=past)
    thumb = slide.get_by_role("slider", name="x₀")
    box = thumb.bounding_box()
    swipe(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, -120)
    expect(thumb).to_have_attribute("aria-valuetext", re.compile(r"^0"))
    press(page, past=2)


def test_a_reload_and_back_keep_the_slide_and_the_answers(frame):
    page = present(frame)
    press(page, "PageDown", past=1).get_by_role("radio").first.check()
    press(page, *["PageDown"] * 3, past=3)
    page.reload()
    expect(press(page, past=3).locator(".mv-guessed")).to_contain_text("You guessed A")

    press(page, "End", "PageUp", past=9).get_by_role("link", name="Back to more").click()
    press(page, past=8)
    page.go_back()
    press(page, past=9)
    page.route("**/practice/", lambda route: route.fulfill(body=""))
    press(page, "End", past=10).get_by_role("link", name="Next").click()
    page.wait_for_url("**/practice/")
    page.go_back()
    press(page, past=10)

    lesson = page.url.partition("#")[0]
    for place, past in [("#/4", 4), ("#nowhere", 4), ("#/999", 10), ("#%", 10)]:
        page.goto(lesson + place)
        press(page, past=past)


@pytest.mark.thorough
def test_links_find_their_slide_and_keep_the_theme(frame):
    page = present(frame, end="&theme=dark#most")
    press(page, past=9).get_by_role("link", name="Back to more").click()
    press(page, past=8)
    onward = press(page, "PageUp", past=7).get_by_role("link", name="Next")
    onward.click()
    expect(page).to_have_url(re.compile(r"/practice/\?.*theme=dark"))
    harness.drawn(page)
    page.get_by_text("Lessons", exact=True).click()
    page.get_by_role("link", name=re.compile(f"^{len(LESSONS) + 1} ")).click()
    page.wait_for_url("**/frame-lesson/*")
    harness.drawn(page)
    page.get_by_role("link", name="Present").click()  # in the live notebook
    wait_for_slides(page)
    page.route(f"**{LESSONS[-1].address}*", lambda route: route.fulfill(body=""))
    press(page, "End", past=10).get_by_role("link", name="Back").click()
    expect(page).to_have_url(re.compile(LESSONS[-1].address + r"\?view-as=slides&theme=dark$"))


@pytest.mark.thorough
def test_on_the_site_enter_opens_the_next_lesson_as_slides(visit, site):
    page = present(visit, LESSONS[2].address, "#going-further", base=site)
    expect(page.locator(".mv-shown")).to_contain_text("The main part of the lesson ends here")
    page.keyboard.press("Enter")
    page.wait_for_url(f"{site}{LESSONS[3].address}?view-as=slides")
    wait_for_slides(page)
    expect(press(page, past=0)).to_contain_text(LESSONS[3].title)
    expect(page.get_by_text("The class as the sample")).to_be_hidden()
    page.get_by_role("link", name="Leave the slides").click()
    expect(page.get_by_role("link", name="Present")).to_be_visible()


def printed(page):
    """The words on each sheet of paper."""
    if not which("pdftotext"):
        pytest.skip("no pdftotext on PATH")
    text = subprocess.check_output(["pdftotext", "-", "-"], input=page.pdf(format="A4")).decode()
    return [" ".join(sheet.split()) for sheet in text.split("\f")[:-1]]


def test_printing_from_any_slide_prints_the_whole_lesson(frame):
    page = present(frame, end="#long", color_scheme="dark", width=1920, height=1080)
    sheets = printed(page)
    assert len(sheets) > 1
    assert " ".join(sheets).count("words.") == 150  # so none is cut off at an edge
    for words in ["The frame", "At the mean.", "dose", "Both known.", "Some words.", "Most"]:
        assert words in " ".join(sheets)
    for words in ["The answer is", "Turn the slide", "Leave the slides"]:
        assert words not in " ".join(sheets)
    page.keyboard.press("Escape")
    assert printed(page) == sheets
    expect(press(page, "Escape", "PageUp", "PageUp", past=4).locator("[open]")).to_have_count(0)
