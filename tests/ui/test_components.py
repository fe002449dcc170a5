"""What is passed to a lesson's components stays text, and only `ui.md` keeps any of it."""

from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest

from mvlesson.exact import Working
from mvlesson.figures.stage import Stage
from mvlesson.lesson import ui
from mvlesson.lesson.exact import derive, m
from mvlesson.numeric import fit
from mvlesson.numeric.groups import Summary
from mvlesson.practice import WORKED
from mvlesson.ui import text
from mvlesson.ui.listings import Listing
from mvlesson.ui.summary import regression_table


def picture(words):
    panel = Stage(words, words, words, (0, 1), (0, 1)).film([0], lambda pen, _: words)
    return ui.picture(panel, numbers={words: words})


def working(words):
    worked = WORKED["plug-in"].working
    step = replace(worked.step("h0"), title=words)
    return ui.working(Working((step,), worked.values), title=words)


def table(words):
    model = fit(np.vander([1.0, 2, 3, 4], 2, increasing=True), [1, 3, 2, 5])
    return regression_table(words, [words, words], Summary(model, 8.75), words)


COMPONENTS = {
    "section": lambda w: ui.section(w, w, "<value>", value=w),
    "box": lambda w: ui.box("theorem", w, w, w),
    "reveal": lambda w: ui.reveal(w, ui.box("theorem", w, w)),
    "question": lambda w: ui.question(w, ui.right(w, w), label=w, anchor=w),
    "lab": lambda w: ui.lab(picture(w), hint=w),
    "listing": lambda w: Listing(w, "text", w, w),
    "derivation": lambda w: ui.derivation(w, derive(m.V, m.w * m.U)),
    "working": working,
    "table": table,
}
HOSTILE = """"'><img src=x onerror=alert(1)> {a} &"""


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.shape, self.words = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.shape.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.words += data


@pytest.mark.parametrize("name", COMPONENTS)
def test_a_hostile_title_label_or_value_stays_text_and_is_not_kept(name):
    text._remembered.cache_clear()
    plain, hostile = (Parsed(COMPONENTS[name](words).text) for words in ("plain", HOSTILE))
    assert hostile.shape == plain.shape
    assert hostile.words.count(HOSTILE) == plain.words.count("plain") > 0
    assert text._remembered.cache_info().currsize == 0


def test_the_courses_own_prose_may_hold_html():
    assert "a<br>2" in ui.md("a<br><n>", n=2).text
