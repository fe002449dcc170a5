import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough


def test_a_typed_question_names_the_mistake_keeps_the_text_and_accepts_the_correction(visit):
    question = visit("/regression-table/").locator(".mv-typed-question").first
    box, feedback = question.get_by_role("textbox"), question.locator(".mv-feedback")

    box.fill("1.93(15) + 1.23")
    box.press("Enter")
    expect(feedback).to_contain_text("Dropped the intercept")
    expect(feedback.locator(".mv-read-as .katex-html")).to_contain_text("30.18")
    expect(feedback.get_by_role("link")).to_have_attribute("target", "_blank")
    expect(box).to_have_value("1.93(15) + 1.23")
    expect(box).to_be_focused()

    box.fill("64 + <i>*what*</i>")
    expect(feedback.get_by_text("Not right")).to_be_hidden()
    question.get_by_role("button", name="Check").click()
    expect(feedback.locator(".mv-typed")).to_have_text("64 + <i>*what*</i>")
    expect(feedback.locator("mark")).to_have_text("i")

    box.fill("1 " * 500_000)
    box.press("Enter")
    expect(feedback).to_contain_text("2,000 characters")

    box.fill("5 ft 4.58 in")
    box.press("Enter")
    expect(feedback).to_contain_text("Right")
    expect(feedback).to_have_css("opacity", "1")
