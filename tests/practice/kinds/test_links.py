from dataclasses import replace

import pytest

from mvlesson.errors import LessonError
from mvlesson.exact import matrix
from mvlesson.mistakes import MISTAKES
from mvlesson.practice import WORKED, check
from mvlesson.practice.hints import hints
from mvlesson.practice.kinds import KINDS, find, kind_of
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.screening import tells_apart
from mvlesson.practice.marking.script import mark_all


def test_the_draw_is_sha256():
    # printf 'a/0' | sha256sum
    assert (
        Draw("a").between(0, 2**256 - 1)
        == 0xD7E98967056F4828CB388A7930D88594B59E4374A7927AFDD93890273682C804
    )


@pytest.mark.parametrize(
    "id", ["", "line", "line-v1-", "line-v0-4", "line-v1--4", "line-v1-1234567", "cube-v1-4", "<b>"]
)
def test_a_bad_link_is_refused_in_words(id):
    with pytest.raises(LessonError, match="does not name a problem"):
        find(id)


def test_a_link_from_a_later_release_says_so():
    with pytest.raises(LessonError, match="newer mvlesson"):
        find("line-v99-4")


@pytest.mark.parametrize("id", WORKED)
def test_worked_examples_have_a_kind_and_hints(id):
    problem = find(id)
    assert kind_of(problem) in KINDS
    assert all(hints(problem, part) for part in problem.parts)


def test_every_screened_mistake_is_in_the_catalogue():
    named = {m for kind in KINDS.values() for v in kind.versions for m in v.mistakes.split()}
    assert named <= MISTAKES.keys()


def test_a_centred_design_hides_the_cross_term_and_is_screened_out():
    centred = WORKED["two-outcome"]
    shifted = replace(centred, givens={**centred.givens, "X": matrix([1, x] for x in range(5))})
    assert not tells_apart(centred, ["cross-term-once"])
    assert tells_apart(shifted, ["cross-term-once"])


def test_a_quantile_from_a_fuller_table_is_accepted():
    problem = find("region-v1-1")  # ν = 8, and the page's table says 4.74 for R's 4.737414
    assert problem.givens["df"] == 8
    assert check(problem, "radius2", "16/7 * 4.737414").verdict == "correct"


def test_the_side_of_a_region_is_carried_from_the_students_own_numbers():
    problem = find("region-v1-1")
    radius, distance, _ = (part.name for part in problem.parts)
    wrong = {"inside": "outside", "outside": "inside"}[problem.key("inside")]
    follows, does_not = ("0.5", "99") if wrong == "inside" else ("99", "0.5")

    def verdict(d2):
        typed = {radius: problem.key(radius), distance: d2, "inside": wrong}
        return mark_all(problem, typed)["inside"].verdict

    assert [verdict(follows), verdict(does_not), verdict("?")] == [
        "carried",
        "incorrect",
        "incorrect",
    ]
