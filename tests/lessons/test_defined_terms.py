"""The terms that open their definitions, on each lesson's main path."""

import html
import re

import pytest

from mvlesson.course import LESSONS, ROUTES
from mvlesson.course.glossary import GLOSSARY
from tests.lessons.lesson import opened


def key(name):
    return re.sub(r"('?s)?[.:]?$", "", re.sub(r"[\s–-]+", " ", name.strip().lower()))


ENTRIES = {key(name): entry for entry in GLOSSARY for name in (entry.name, *entry.also)}


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.slug)
def test_a_lesson_has_terms_and_on_the_first_route_none_is_defined_by_sigma(page):
    main_path = opened(page.slug).html.split('class="mv-further"')[0]
    stressed = re.findall(r"<(em|strong|b)\b[^>]*>([^<]+)</\1>", main_path)
    keys = {key(html.unescape(words)) for _, words in stressed}
    terms = {ENTRIES[each] for each in keys & ENTRIES.keys()}
    assert len(terms) >= 3
    if page.slug in ROUTES["one"].lessons:
        assert [term.name for term in terms if "Σ" in term.definition] == []
        assert {term.lesson for term in terms} <= set(ROUTES["one"].lessons)
