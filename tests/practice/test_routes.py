"""Practice, papers and feedback keep to the student's route, and to what they have met."""

import html
import re
from dataclasses import replace

import pytest

from mvlesson.course import LESSONS, ROUTES
from mvlesson.markup.exchange import Request, parsed
from mvlesson.mistakes import MISTAKES, within
from mvlesson.practice import check
from mvlesson.practice.hints import hints
from mvlesson.practice.kinds import KINDS, kinds_within, skills_of
from mvlesson.practice.marking import feedback
from mvlesson.practice.marking.values import right_way
from mvlesson.practice.pages.exam import ExamPage
from mvlesson.practice.pages.pieces import solution
from mvlesson.practice.pages.practice import PracticePage
from mvlesson.practice.papers import Paper
from mvlesson.practice.progress import Attempt, Progress, dumps
from tests.tab import Tab

ONE = ROUTES["one"].lessons
OFF_ROUTE = (
    r"Σ|\\Sigma|\bSigma\b(?!\")|[Ll]essons? [345]\b|/(mean-response|new-observation|estimated-cov)"
)


def test_the_first_route_is_lessons_1_2_6_7_8_and_9():
    assert [page.number for page in LESSONS if page.slug in ONE] == [1, 2, 6, 7, 8, 9]


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.slug)
def test_every_lesson_has_aims_and_practice_of_its_own_on_each_of_its_routes(page):
    assert page.aims and skills_of(page.slug)
    for route in ROUTES.values():
        if page.slug in route.lessons:
            assert set(skills_of(page.slug)) <= set(kinds_within(route.lessons))


def all_that_is_said(problem):
    """Its words, hints and solutions, and the feedback on right, slipped and unreadable answers."""
    yield problem.title + problem.story
    for part in problem.parts:
        yield part.prompt + problem.example(part) + str(solution(problem, part))
        yield from hints(problem, part)
        yield from (option.text for option in part.options)
        answers = [option.id for option in part.options] or [problem.key(part), "17", "1 2", "?"]
        if part.formula:
            answers += [slip for slips in part.formula.slips.values() for slip in slips]
        elif not part.options:
            for way in right_way(problem, part.name).with_a_slip(MISTAKES):
                answers.append(", ".join(f"{float(entry):.6g}" for entry in way.entries))
        for typed in answers:
            yield check(problem, part.name, typed).feedback


@pytest.mark.parametrize("kind", kinds_within(ONE), ids=lambda kind: kind.id)
def test_no_problem_on_the_first_route_needs_another_lesson(kind, request):
    """Over 50 seeds with --thorough, or else 3."""
    for seed in range(50 if request.config.getoption("--thorough") else 3):
        for said in all_that_is_said(kind.problem(seed)):
            assert not re.search(OFF_ROUTE, said), (seed, said)
            assert set(re.findall(r"\(\.\./([\w-]+)/", said)) <= set(kind.lessons), (seed, said)


def test_that_search_finds_the_second_routes_feedback():
    problem = replace(KINDS["line"].problem(0), lessons=())
    assert any(re.search(OFF_ROUTE, said) for said in all_that_is_said(problem))
    for kind, link in (("known", "../new-observation/"), ("line", "../straight-line/")):
        problem = KINDS[kind].problem(0)
        assert link in feedback.named(problem.mistake("forgot-new-error"), problem.lessons)


def student(route, *numbers):
    """The progress of one who has read those lessons."""
    slugs = [page.slug for page in LESSONS if page.number in numbers]
    return dumps(Progress([Attempt(1, s, "", "end", "read", lesson=s) for s in slugs], route))


def numbers_of(kinds):
    return {page.number for page in LESSONS if page.slug in {KINDS[id].lesson for id in kinds}}


def practised(stored, topic, problems=25):
    """The lessons of the problems that are set, when the first part of each is answered."""
    tab, kinds = Tab(PracticePage(), f"?topic={topic}", stored), set()
    for seed in range(problems):
        tab.address, tab.notes = tab.do("next", seed=seed).address, {}
        kind = parsed(tab.address)["problem"][0].partition("-")[0]
        first = KINDS[kind].problem(seed).parts[0]
        tab.check(first.name, KINDS[kind].problem(seed).key(first))
        kinds.add(kind)
    return numbers_of(kinds)


@pytest.mark.parametrize(
    ("stored", "topic", "expected"),
    [
        (None, "", {1}),
        (student("", 1), "", {1}),
        (student("several", 1, 2), "", {1, 2}),
        (student("one", 1, 4, 8), "", {1, 8}),
        (student("", 1, 4), "", {1, 4}),
        (student("one", 1), "design", {9}),
        (student("one", 1), "route", {1, 2, 6, 7, 8, 9}),
    ],
    ids=["new", "no route", "not met", "off route", "follows", "a lesson's", "asks for more"],
)
def test_practice_keeps_to_what_was_met(stored, topic, expected):
    assert practised(stored, topic) == expected


def test_the_whole_course_can_be_asked_for():
    assert practised(student("one", 1), "all", problems=60) == set(range(1, 10))


def test_the_practice_page_shows_nothing_off_the_first_route():
    stored = student("one", 1, 4)
    tab = Tab(PracticePage(), "?problem=line-v1-1", stored)
    tab.check("prediction_var", KINDS["line"].problem(1).key("mean_var"))
    page = html.unescape("".join(tab.regions.values()))
    assert "own noise" in tab.regions["standing"] and not re.search(OFF_ROUTE, page)
    assert (
        "Σ known" in Tab(PracticePage(), "?problem=line-v1-1&topic=all", stored).regions["topics"]
    )


def paper(stored, address="", action="open", on=""):
    reply = ExamPage().respond(Request(action, on, address, stored=stored, seed=5))
    return Paper.from_query(parsed(reply.address or address), 0)


def test_a_new_paper_keeps_to_what_was_met():
    assert numbers_of(paper(student("one", 1, 2, 4)).kinds) == {1, 2}
    assert numbers_of(paper(None).kinds) == {1, 2, 6, 7, 8, 9}
    assert numbers_of(paper(student("several")).kinds) == set(range(1, 10))
    own = paper(student("one", 1))
    assert paper(student("one", 1), own.query, "another").kinds == own.kinds
    assert numbers_of(paper(student("one", 1), own.query, "another", "all").kinds) == set(
        range(1, 10)
    )


@pytest.mark.parametrize("address", ["?seed=7", "?seed=7-4", "?v=1&seed=7&questions=2&kinds=known"])
def test_a_link_gives_its_own_paper_on_any_route(address):
    assert paper(student("one", 1), address) == Paper.from_query(parsed(address), 0)


def test_a_link_gives_its_own_problem_on_any_route():
    tab = Tab(PracticePage(), "?problem=plug-in", student("one", 1))
    assert "When Σ must be estimated" in tab.regions["page"]


def test_totals_are_mentioned_only_after_their_lesson():
    first = within("forgot-new-error", ["straight-line"]).explanation
    later = within("forgot-new-error", ["straight-line", "many-questions"]).explanation
    assert "total" not in first and "total" in later
