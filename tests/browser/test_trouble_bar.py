"""The form's bar: a failure goes with the next reply, and a lack of storage stays."""

from playwright.sync_api import expect

from tests.browser.boxes import add_form

START = """() => {
  const html = '<input name="a"><button data-do=fail>Fail</button><button data-do=go>Go</button>';
  const carry = async ({ action }) =>
    action === "fail" ? { trouble: "No answer." } : { address: null, value: null, regions: {} };
  startForm(document.body, { id: "form", html }, { carry, typeset: async (html) => html });
}"""


def test_a_reply_clears_a_failure_but_not_the_lack_of_storage(browser):
    with browser.new_page() as page:  # a blank page has no storage
        add_form(page)
        page.evaluate(START)
        page.locator("input").fill("1")
        bar = page.locator("#trouble")
        page.get_by_text("Fail").click()
        expect(bar).to_contain_text("No answer. This browser has no room")
        page.get_by_text("Go").click()
        expect(bar).not_to_contain_text("No answer")
        expect(bar).to_contain_text("no room to keep your work")
