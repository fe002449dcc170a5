import pytest
from playwright.sync_api import expect

from mvlesson.course import LESSONS

# Each slide in turn, with every step shown and its longest answer open.
OVERFLOWS = """() => [...document.querySelectorAll('.slides > section')].flatMap((slide, k) => {
    slide.style.display = 'block';
    slide.querySelectorAll('details').forEach(details => details.open = true);
    const frame = slide.querySelector('[data-testid=slide-scroll-container]');
    const over = () => Math.max(
        frame.scrollHeight - frame.clientHeight, frame.scrollWidth - frame.clientWidth);
    const options = [...slide.querySelectorAll('.mv-option input')];
    const worst = Math.max(over(), ...options.map(option => (option.checked = true, over())));
    return !frame.clientHeight || worst > 1 ? [`slide ${k + 1} is over by ${worst} px`] : [];
})"""


def present(visit, address):
    page = visit(address + "?view-as=slides", wait=False)
    page.locator(".mv-onward").wait_for(state="attached", timeout=90_000)
    expect(page.locator(".mv-panels svg[aria-hidden]")).to_have_count(0)
    return page


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
def test_every_slide_fits(visit, lesson):
    page = present(visit, lesson.address)
    assert page.locator(".slides > section").count() > 10
    expect(page.locator(".mv-why:visible")).to_have_count(0)
    page.evaluate("document.fonts.ready")
    assert page.evaluate(OVERFLOWS) == []


def test_arrows_move_only_the_slider_and_page_keys_only_the_slide(visit):
    page = visit("/mean-response/")
    page.get_by_role("link", name="Present").click()
    page.locator(".reveal .mv-onward").wait_for(state="attached")
    slide = page.locator("section.present")
    for turned in range(1, 4):
        page.keyboard.press("PageDown")
        expect(page.locator("section.past")).to_have_count(turned)

    x0, covariance = (slide.get_by_role("slider", name=name) for name in ("x₀", "covariance"))
    x0.press("ArrowRight")
    covariance.press("ArrowRight")
    for slider in (x0, covariance):
        slider.press("PageDown")
        expect(slide).to_contain_text("The model")
        page.keyboard.press("PageUp")
        expect(x0).to_have_attribute("aria-valuetext", "1.25")
        expect(covariance).to_have_attribute("aria-valuenow", "2")

    for turned in (4, 5):
        page.keyboard.press("PageDown")
        expect(page.locator("section.past")).to_have_count(turned)
    for steps in (1, 2):
        page.keyboard.press("Enter")
        expect(slide.locator(".mv-derivation details[open]")).to_have_count(steps)


def test_a_turn_that_is_undone_is_made_again_but_the_lecturers_own_is_not(visit):
    page = present(visit, "/new-observation/")
    past, back = page.locator("section.past"), page.locator(".navigate-left")
    for key in ["PageUp", *["PageDown"] * 5, "PageUp"]:
        page.keyboard.press(key)
    expect(past).to_have_count(4)
    back.dispatch_event("click")  # with no input, as when marimo does it
    expect(past).to_have_count(4)
    back.click()
    page.wait_for_timeout(500)
    expect(past).to_have_count(3)
