"""The key to every variant, which is kept in the cache from one edit to the next."""

import pytest

from mvlesson.homework import answer_key, edits
from mvlesson.homework.setting import loads
from mvlesson.lecturer.whole_key import whole_key
from mvlesson.pages import cache
from tests.homework.week5 import BAKERY, ESTIMATED, week5

TEXT = f"variants = 3\n{week5(ESTIMATED, BAKERY)}"


@pytest.fixture
def worked(tmp_path, monkeypatch):
    """The problems whose keys are worked out, starting from an empty cache."""
    monkeypatch.setenv(cache.CACHE, str(tmp_path))
    problems, to_a_question = [], answer_key.to_a_question

    def noting(problem):
        problems.append(problem)
        return to_a_question(problem)

    monkeypatch.setattr(answer_key, "to_a_question", noting)
    return problems


def afresh(assignment):
    variants = range(1, assignment.variants + 1)
    return "".join(answer_key.key(assignment, variant) for variant in variants)


@pytest.mark.parametrize(
    ("old", "new", "again"),
    [
        ("Sxx = 40", "Sxx = 20", 3),
        ("Give a", "Find a", 3),
        ("h0 = 2", "h0 = 5", 3),
        ("variants = 3", "variants = 3\ntries = 1", 0),
        ("variants = 3", "variants = 2", 4),
    ],
)
def test_an_edit_works_out_only_what_it_changes_and_the_key_is_never_stale(worked, old, new, again):
    whole_key(before := loads(TEXT))
    worked.clear()
    after = edits.following(before, loads(TEXT.replace(old, new)))
    key = whole_key(after)
    assert len(worked) == again
    assert key == afresh(after)


def test_another_title_a_damaged_cache_and_new_code_are_worked_afresh(worked, monkeypatch):
    first, other = loads(TEXT), loads(TEXT.replace("Week 5", "Week 6"))
    whole_key(first)
    assert whole_key(other) == afresh(other)
    for file in cache.home().glob("keys-*"):
        file.write_bytes(file.read_bytes()[:-9])
    assert whole_key(first) == afresh(first)
    worked.clear()
    monkeypatch.setattr(cache, "code", lambda: "another release")
    whole_key(first)
    assert len(worked) == 6
