import re

import pytest
from playwright.sync_api import expect

from mvlesson.course import HOME, LESSONS
from tests import harness

LEGIBLE = 16  # pixels of a 1280 by 720 slide, for its smallest prose or code

# The present slide, with every step and solution shown and each answer in turn.
FAULTS = """async legible => {
    const slide = document.querySelector('section.present');
    const frame = slide.querySelector('[data-testid=slide-scroll-container]');
    const deep = (box, part) => [...box.querySelectorAll('*')].flatMap(each => [
        ...each.matches(part) ? [each] : [], ...each.shadowRoot ? deep(each.shadowRoot, part) : []
    ]);
    const options = deep(slide, '.mv-option input, .mv-outcome');
    const show = option => {
        deep(slide, 'details:not(.mv-source, [open])').forEach(details => details.open = true);
        for (const each of options) each.classList.toggle('mv-guessed', each === option);
        if (option) option.checked = true;
        const output = slide.querySelector('.output');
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
        over = Math.max(over, frame.scrollHeight - frame.clientHeight,
            frame.scrollWidth - frame.clientWidth);
        size = Math.min(size, ...deep(slide, '.paragraph, pre, td').filter(t => t.checkVisibility())
            .map(text => parseFloat(getComputedStyle(text).fontSize) * text.currentCSSZoom));
    }
    const start = slide.innerText.trim().replace(/\\s+/g, ' ').slice(0, 50);
    return [over > 1 && `over by ${over} px`, size < legible && `text of ${size.toFixed(1)} px`]
        .filter(Boolean).map(fault => `${fault}: ${start}`);
}"""


def wait_for_slides(page):
    page.locator(".reveal.ready").wait_for(timeout=harness.LOADING)
    harness.drawn(page)


def present(visit, address="", end=""):
    page = visit(f"{address}?view-as=slides{end}", wait=False)
    wait_for_slides(page)
    return page


def press(page, *keys, past):
    """The slide that is shown after these keys, which must have `past` slides before it."""
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("section.past")).to_have_count(past)
    return page.locator("section.present")


@pytest.mark.thorough
@pytest.mark.parametrize("lesson", (HOME, *LESSONS), ids=lambda lesson: lesson.notebook.stem)
def test_every_slide_fits_and_is_legible(visit, lesson):
    page = present(visit, lesson.address)
    count, faults = page.locator(".slides > section").count(), []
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

    frames = page.get_by_test_id("slide-scroll-container")
    drawn = "all => all.filter(frame => frame.checkVisibility()).length"
    assert frames.evaluate_all(drawn) == 1
    page.keyboard.press("Escape")
    expect(page.locator(".reveal.overview")).to_be_visible()
    assert frames.evaluate_all(drawn) > 8


def test_a_clicker_alone_gets_through_a_guess_and_a_derivation(frame):
    page = present(frame)
    expect(press(page, "PageDown", past=1)).to_contain_text("Guess first")
    expect(press(page, "PageDown", past=2).get_by_role("img")).to_be_visible()
    shown = press(page, "PageDown", past=3).locator(":is(.mv-outcome, .mv-line):visible")
    expect(shown).to_have_count(0)
    press(page, "PageDown", past=3)
    expect(shown).to_contain_text("The answer is B")
    for key, lines in [("PageDown", 1), ("PageDown", 2), ("PageUp", 1), ("Enter", 2)]:
        press(page, key, past=4)
        expect(shown).to_have_count(lines)
    press(page, "PageDown", "PageDown", past=5)


def test_a_control_keeps_its_arrows_and_the_deck_its_own_keys(frame):
    page = present(frame)
    deck, slide = page.locator(".reveal"), press(page, "PageDown", past=1)
    slide.get_by_role("radio").last.check()
    page.keyboard.press("b")
    expect(deck).to_have_class(re.compile("paused"))
    press(page, "PageDown", "b", "PageDown", past=2)  # nothing turns unseen

    x0, other = (slide.get_by_role("slider", name=name) for name in ("x₀", "Other"))
    for slider, key, state in [(x0, ".", "paused"), (other, "Escape", "overview")]:
        slider.press("ArrowRight")
        slider.press(key)
        expect(deck).to_have_class(re.compile(state))
        page.keyboard.press(key)
        expect(deck).not_to_have_class(re.compile(state))
        slider.press("PageDown")
        press(page, past=3)
        press(page, "PageUp", past=2)
    expect(x0).to_have_attribute("aria-valuetext", "2.5")
    expect(other).to_have_attribute("aria-valuenow", "6")
    expect(press(page, "PageDown", "PageDown", past=3).locator(".mv-guessed")).to_contain_text(
        "You guessed C"
    )


def test_links_find_their_slide_and_keep_the_theme(frame):
    page = present(frame, end="&theme=dark#most")
    press(page, past=9).get_by_role("link", name="Back to more").click()
    press(page, past=8)
    onward = press(page, "PageUp", past=7).get_by_role("link", name="Next")
    onward.click()
    expect(page).to_have_url(re.compile(r"/practice/\?.*theme=dark"))
    harness.drawn(page)
    page.get_by_role("link", name=f"Lesson {len(LESSONS) + 1}:").click()
    page.wait_for_url("**/frame-lesson/*")
    harness.drawn(page)
    page.get_by_role("link", name="Present").click()
    wait_for_slides(page)
    page.route(f"**{LESSONS[-1].address}*", lambda route: route.fulfill(body=""))
    page.locator(".reveal .mv-onward a").first.dispatch_event("click")
    expect(page).to_have_url(re.compile(LESSONS[-1].address + r"\?view-as=slides&theme=dark$"))


def test_marimo_cannot_undo_a_turn_but_the_lecturer_can(frame):
    page = present(frame)
    past, back = page.locator("section.past"), page.locator(".navigate-left")
    for key in ["PageUp", *["PageDown"] * 3, "PageUp"]:
        page.keyboard.press(key)
    expect(past).to_have_count(2)
    back.dispatch_event("click")  # with no input, as when marimo does it
    assert past.count() == 2
    back.click()
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 30)))")  # steer
    expect(past).to_have_count(1)
