"""Typing into an answer's boxes, for the browser tests."""

import re

from playwright.sync_api import expect

from mvlesson.markup.modules import bundle

PHONE = {"width": 390, "height": 800, "has_touch": True, "is_mobile": True}


def entry(page, name):
    return page.locator(f'.mv-entry:has([name="{name}"])')


def cells(within):
    return within.locator(".mv-grid input:visible")


def holds(within, *texts):
    expect(cells(within)).to_have_count(len(texts))
    for k, text in enumerate(texts):
        expect(cells(within).nth(k)).to_have_value(text)


def single(within):
    """The single box of the one answer in `within`. If a grid is shown, it presses "One box"."""
    box = within.locator("textarea")
    box.wait_for(state="attached")
    if box.is_hidden():
        within.get_by_role("button", name="One box").click()
    return box


def fill(page, name, text):
    """Types a whole answer, in the single box."""
    single(entry(page, name)).fill(text)


def paste(box, text):
    box.focus()
    box.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    box.press("ControlOrMeta+v")


def tap_out(page, within, number):
    """With only the keys of a number pad, and those that the page adds."""
    for key in number:
        if re.fullmatch(r"[\d.]", key):
            page.keyboard.type(key)
        else:
            name = {"-": "Minus", "/": "Divided by", "+": "Plus", "×": "Times"}[key]
            within.get_by_role("button", name=name, exact=True).tap()


def add_form(page):
    """Gives a blank page `startForm`."""
    script = bundle("js/form.js").replace("export function", "function")
    page.add_script_tag(content=script)
