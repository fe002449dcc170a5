from urllib.parse import parse_qs

import pytest

from mvlesson.errors import LessonError
from mvlesson.practice.papers import Paper

ALL = "target,line,table,leverage,known,estimated,region,average,estimable,formula"


def opened(query):
    return Paper.from_query(parse_qs(query.lstrip("?"), keep_blank_values=True), seed=0)


def ids(paper):
    return [problem.id for problem in paper.problems]


def test_a_version_1_link_brings_back_the_same_paper():
    link = f"?v=1&seed=7&questions=4&kinds={ALL}"
    assert opened(link).query == link
    assert ids(opened(link)) == [
        "line-v1-993504",
        "average-v1-577268",
        "estimable-v1-577217",
        "formula-v1-793257",
    ]


def test_a_link_that_names_no_kinds_keeps_to_the_first_ten():
    assert opened("seed=7").query == f"?v=1&seed=7&questions=5&kinds={ALL}"
    assert opened("seed=7-4") == opened(f"seed=7&questions=4&kinds={ALL}")


def test_kinds_repeat_with_new_problems_when_the_paper_is_long():
    paper = opened("seed=3&questions=5&kinds=Known, table")
    assert [id.partition("-")[0] for id in ids(paper)] == ["table", "known"] * 2 + ["table"]
    assert len(set(ids(paper))) == 5


def test_variants_are_fair_and_each_has_its_own_link():
    variants = Paper(999_999, questions=3).variants(3)
    assert [paper.seed for paper in variants] == [999_999, 0, 1]
    assert len({(paper.asked, paper.marks) for paper in variants}) == 1
    assert len({id for paper in variants for id in ids(paper)}) == 9
    assert ids(opened(variants[2].query)) == ids(variants[2])


@pytest.mark.parametrize(
    ("paper", "name"),
    [
        (Paper(41), "41"),
        (Paper(41, questions=3), "41-3"),
        (Paper(41, ("line", "known", "formula"), 2), "41-2-BEK"),
        (Paper(41, ("line", "simultaneous", "combination", "faulty"), 4), "41-4-BLMN"),
    ],
)
def test_a_printed_name_finds_its_paper(paper, name):
    assert paper.name == name
    for variant in paper.variants(3):
        assert ids(opened(f"seed={variant.name.lower()}")) == ids(variant)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("seed=seven", "The seed"),
        ("seed=-1", "The seed"),
        ("seed=4-2-", "The seed"),
        ("seed=4-2-B1", "a topic that the course does not have"),
        ("seed=" + "9" * 9000, "The seed"),
        ("questions=0", "number of questions"),
        ("questions=13", "number of questions"),
        ("kinds=", "at least one"),
        ("kinds=line,cube", "unknown kind"),
        ("v=2", "newer"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_query_is_refused_in_words(query, cause):
    with pytest.raises(LessonError, match=cause):
        opened(query)
