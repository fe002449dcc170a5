"""The course file: reading it, and the pages and replies that follow it."""

import html
import json
import re
import shutil
from dataclasses import asdict, replace

import pytest
from click.testing import CliRunner

from mvlesson import questions
from mvlesson.cli import main
from mvlesson.course import HOME, LESSONS, PAGES, WHOLE, Course
from mvlesson.errors import LessonError
from mvlesson.lecturer.course_file import course_of
from mvlesson.markup.exchange import Reply, answer
from mvlesson.pages import cache
from mvlesson.practice.kinds import KINDS, find, kind_of
from mvlesson.practice.pages.exam import ExamPage
from mvlesson.practice.pages.practice import PracticePage
from mvlesson.practice.pages.question import from_recipe
from mvlesson.practice.papers import Paper
from mvlesson.practice.progress import DAY
from mvlesson.practice.solver.page import SolverPage
from mvlesson.ui import current, navigation, revision, text
from tests.examples import EXAMPLES, MORE_DATA, NOISE, by_hand
from tests.own import write
from tests.tab import Tab

TOPIC, LESSON = "own_inverse_prediction", "inverse-prediction"
THREE = {"straight-line", "many-questions", "regression-table"}


@pytest.fixture
def course(tmp_path):
    def made(lessons, more="", notebooks=()):
        file = tmp_path / "course.toml"
        file.write_text(f'title = "STAT 302"\nlessons = {lessons}\n{more}', encoding="utf-8")
        return course_of(file, notebooks)

    for name in ("calibration.toml", "dye.csv"):
        shutil.copy(EXAMPLES / name, tmp_path)
    for name in ("week_5.py", "week_6.py", "my_design.py", "my_home.py"):
        write(tmp_path / name, "1")
    yield made
    current.adopt(WHOLE)


@pytest.fixture(scope="module")
def example():
    return course_of(EXAMPLES / "course.toml")


class Carried:
    """A page, as the server or the worker carries requests to it."""

    def __init__(self, page, course):
        self.page, self.course = page, course

    def respond(self, request):
        reply = Reply(**answer(self.page.respond, vars(request), self.course.public.json))
        assert not reply.trouble
        return reply


def shown(tab):
    return html.unescape("".join(tab.regions.values()))


def lessons_linked(markup):
    return set(re.findall(r'href="\.\.?/([\w-]+)', markup)) & {page.slug for page in LESSONS}


def test_lessons_keep_their_numbers_in_the_lecturers_order(course, tmp_path):
    entry = '{ lesson = "week_5.py", summary = "S.", aims = ["a"], minutes = 5 }'
    made = course(
        f'[8, {entry}, "my_design.py", 1]',
        notebooks=[tmp_path / name for name in ("week_6.py", "my_design.py", "my_home.py")],
    )
    assert [(page.slug, page.number, bool(page.file)) for page in made.lessons] == [
        ("many-questions", 8, False),
        ("week-5", 10, True),
        ("design", 9, True),
        ("straight-line", 1, False),
        ("week-6", 11, True),
    ]
    own = made.pages["week-5"]
    assert (own.summary, own.aims, own.minutes) == ("S.", ("a",), 5)
    assert made.pages[""].title == "STAT 302" and made.pages[""].file
    assert Course.from_json(made.json).json == made.json
    assert str(tmp_path) not in made.public.json


QUESTION = '[[question]]\ntitle = "T"\nlesson = 1\nfile = "calibration.toml"\n'


@pytest.mark.parametrize(
    ("lessons", "more", "faults"),
    [
        ("[]", "lesons = 1", ["lessons: List them", "lesons: There is no such key here. Did you"]),
        ("[1, 10, true, 1.0, 1]", "", [f"lessons, entry {k}: " for k in (2, 3, 4, 5)]),
        ('["absent.py", "dye.csv"]', "", ["entry 1: Cannot read", "entry 2: Give a lesson's"]),
        ('[9, "my_design.py"]', "", ["entry 2: An earlier entry is at /design/"]),
        ('["my_home.py"]', "", ["lessons: None of them is a lesson"]),
        (
            '[{ lesson = 1, aims = "a", minutes = 0, sumary = "" }, {}]',
            "",
            ["1, aims: Give a list", "1, minutes: It must", "Did you mean summary", "2, lesson: "],
        ),
        ("[2]", QUESTION, ["question 1, lesson: Name one of the course's lessons"]),
        ("[1]", QUESTION * 2, ["question 2, title: An earlier question has the same"]),
        ("[1]", QUESTION.replace("calibration", "absent"), ["question 1, file: Cannot read"]),
        ("[1]", '[[question]]\nkind = "line"', ["1, title: It is missing", "1, kind", "1, lesson"]),
        ("[1", "", ["lessons: This is not TOML"]),
    ],
)
def test_each_fault_is_told_with_its_key(course, lessons, more, faults):
    with pytest.raises(LessonError) as refusal:
        course(lessons, more)
    assert [fault for fault in faults if fault not in str(refusal.value)] == []


@pytest.mark.parametrize("words", ["--course c.toml", "site out --course c.toml"])
def test_the_command_refuses_a_faulty_file_and_writes_nothing(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "c.toml").write_text("lessons = [1]")
    done = CliRunner().invoke(main, words.split())
    assert done.exit_code == 1 and "title: It is missing." in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("lessons", "routes"),
    [
        ("[1, 8, 2]", {"one": 3}),
        ('[3, "week_5.py", 4]', {"several": 3}),
        ('[1, 4, "week_5.py"]', {"one": 2, "several": 3}),
        ('["week_5.py"]', {"one": 1}),
    ],
)
def test_every_page_has_its_navigation_and_links_only_within_the_course(course, lessons, routes):
    current.adopt(made := course(lessons))
    assert {id: len(route.lessons) for id, route in made.routes.items()} == routes
    parts = [navigation.course_map()]
    parts += [part(slug) for slug in made.pages for part in (navigation.header, navigation.footer)]
    parts += [revision.revision_sheet()] if "revise" in made.pages else []
    markup = "".join(part.text for part in parts)
    assert set(re.findall(r'href="\.\.?/([\w-]*)', markup)) == set(made.pages)
    assert ("data-choose" in markup) == (len(routes) > 1)
    assert not re.search(r"Lesson \d+ of", markup)


def test_the_footer_and_the_map_follow_the_order(course):
    assert "Lesson 8 of 9" in navigation.header("many-questions").text
    current.adopt(course("[8, 1, 2]"))
    cards = navigation.footer("straight-line").text.partition("mv-onward")[2]
    assert re.findall(r'href="\.\./([\w-]+)', cards) == ["many-questions", "regression-table"]
    assert "Lesson 8: Many questions at once" in navigation.course_map().text


def test_a_link_to_a_lesson_that_is_left_out_is_plain_words(course):
    current.adopt(course("[1, 8, 2]"))
    links = {"a": current.link("design", "x"), "b": current.link("straight-line", "y")}
    markup = text.md("[*Lesson* 9](<a>), [lesson 1](<b>) and [more](../design/)", **links).text
    assert '<em>Lesson</em> 9, <a href="../straight-line/#y">lesson 1</a> and more' in markup


def test_a_page_is_drawn_again_for_any_course_in_which_it_would_differ(course):
    courses = [course(lessons) for lessons in ("[1, 2]", "[2, 1]", "[1]")]
    courses += [WHOLE, replace(courses[2], title="Another"), course("[1]", QUESTION)]
    for page in (HOME, LESSONS[0], PAGES["practice"]):
        assert len({cache.key(page, each) for each in courses}) == len(courses)
    [topic] = courses[-1].topics
    edited = replace(courses[-1], topics=(replace(topic, question={"story": "Another"}),))
    for page, is_same in ((LESSONS[0], True), (PAGES["practice"], False), (PAGES["revise"], False)):
        assert (cache.key(page, edited) == cache.key(page, courses[-1])) == is_same


def test_practice_offers_only_what_the_lessons_teach(course):
    page = Carried(PracticePage(), course("[1, 8, 2]"))
    tab = Tab(page, "?problem=nhanes-height")
    offered = set(re.findall(r'<option value="([^"]*)"', tab.regions["topics"]))
    taught = {"line", "which", "meaning", "table", "simultaneous", "combination", "faulty"}
    assert offered == {"", "review", "all", "worked", *THREE, *taught}
    assert lessons_linked(shown(tab)) == THREE
    assert tab.do("topic", "worked").address == "?problem=nhanes-height&topic=worked"
    tab.address = "?problem=nhanes-height&topic=worked"
    assert tab.do("topic", "worked").address == tab.address
    for seed in range(12):
        assert re.search(r"=(\w+)-v", tab.do("topic", "all", seed=seed).address)[1] in taught


def test_a_link_to_a_problem_or_a_paper_gives_what_it_gave_with_no_link_out(course):
    made, address = course("[1, 8, 2]"), "?problem=plug-in&topic=estimated"
    ours, theirs = Tab(PracticePage(), address), Tab(Carried(PracticePage(), made), address)
    for tab in (ours, theirs):
        tab.check("h0", "0.55")  # with a cross term counted once
    assert "See Lesson 5: When Σ is estimated." in theirs.regions["said-h0"]
    assert theirs.regions["page"] == ours.regions["page"]
    assert lessons_linked(ours.regions["said-h0"]) - THREE
    assert lessons_linked(shown(theirs)) <= THREE
    papers = [Tab(page, Paper(7).query) for page in (ExamPage(), Carried(ExamPage(), made))]
    assert papers[0].regions["sitting"] == papers[1].regions["sitting"]
    assert lessons_linked(shown(papers[1])) <= THREE


def test_a_new_paper_keeps_to_the_course(course):
    page = Carried(ExamPage(), course('["week_5.py", 8]'))
    address = Tab(page).do("open").address
    assert address.endswith("kinds=simultaneous,combination,faulty")
    assert len(re.findall('name="kind-', Tab(page, address).regions["page"])) == 3


def test_the_solver_cites_a_lesson_that_the_course_has(course):
    givens = {"n": "10", "xbar": "6", "Sxx": "40", "s": "2", "x_at": "8"}
    typed = {f"line-summary.{name}": value for name, value in givens.items()}
    cited = []
    for made in (WHOLE, course("[1, 8, 2]"), course("[8]")):
        tab = Tab(Carried(SolverPage(), made), kind="line-summary", **typed)
        tab.do("work")
        [box] = set(re.findall(r'name="([^"]*prediction_var)"', shown(tab)))
        tab.check(box, "0.8")  # h₀s², with h₀ = 1/10 + 4/40
        assert "That is for the mean" in tab.regions[f"said-{box}"]
        cited.append(lessons_linked(tab.regions[f"said-{box}"]))
    assert cited == [{"straight-line"}, {"straight-line"}, set()]


def test_a_topics_links_are_stable_and_choose_among_its_alternatives(example):
    problems = [find(f"{TOPIC}-v1-{seed}", example) for seed in range(8)]
    readings = [int(problem.working["y_new"]) for problem in problems]
    assert readings == [13, 15, 13, 13, 15, 15, 15, 38]
    assert {(kind_of(each), each.title) for each in problems} == {(TOPIC, "Inverse prediction")}
    assert TOPIC not in KINDS
    with pytest.raises(LessonError):
        find(f"{TOPIC}-v1-1")


def test_a_topic_is_its_lessons_practice_and_its_mistakes_are_kept_until_it_is_mastered(example):
    page = Carried(PracticePage(), example)
    address = Tab(page, f"?topic={LESSON}").do("open").address
    assert address == f"?problem={TOPIC}-v1-0&topic={LESSON}"
    tab = Tab(page, address)
    tab.check("x_interval", by_hand(find(f"{TOPIC}-v1-0", example).story)[1])
    tab.check("narrower", "a")
    assert NOISE in html.unescape(tab.regions["said-x_interval"])
    listed = html.unescape(tab.regions["standing"])
    assert all(f'href="../{LESSON}/">{name}</a>' in listed for name in (NOISE, MORE_DATA))
    assert tab.outline["mistakes"] == [f"own:{NOISE}", f"own:{MORE_DATA}"]
    assert TOPIC in Tab(page, "?topic=review", tab.stored, now=2 * DAY).do("open").address
    for day in range(1, 6):
        tab = Tab(page, f"?problem={TOPIC}-v1-{day}", tab.stored, now=30 * day * DAY)
        for part, typed in by_hand(find(f"{TOPIC}-v1-{day}", example).story)[0].items():
            tab.check(part, typed)
    assert tab.outline["mistakes"] == [] and tab.outline["lessons"][LESSON]["mastered"] == 1


def test_a_paper_asks_a_topic_with_its_data_and_is_found_again_by_its_name(example):
    page = Carried(ExamPage(), example)
    tab = Tab(page, f"?v=1&seed=3&questions=1&kinds={TOPIC}")
    assert f'name="kind-{TOPIC}" checked' in tab.regions["page"]
    assert TOPIC in tab.do("another", "all").address
    assert "mv-data" in tab.regions["sitting"] and "mv-data" in tab.regions["printed"]
    assert "Paper 3-1-1" in tab.regions["sitting"]
    assert Tab(page, "?seed=3-1-1").do("open").address == tab.address
    assert Tab(page, "?seed=3-2-B1").do("open").address.endswith(f"kinds=line,{TOPIC}")

    [problem] = Paper(3, (TOPIC,), 1, example).problems
    right, _ = by_hand(problem.story)
    tab.do("mark", **{f"q1-{part}": typed for part, typed in right.items()})
    assert tab.summary["skills"][TOPIC]["days"] == 1
    assert "unknown kind" in Tab(ExamPage(), tab.address).regions["page"]


def test_the_same_question_in_the_lesson_counts_for_the_topic(example):
    table = json.loads(json.dumps(asdict(questions.from_file(EXAMPLES / "calibration.toml"))))
    asked = from_recipe("x_interval", "lecturers_own", [table], {})
    for made, mistakes in ((example, [f"own:{NOISE}"]), (replace(example, topics=()), [])):
        tab = Tab(Carried(asked, made), lesson=LESSON)
        tab.check("x_interval", by_hand(asked.problem.story)[1])
        assert tab.outline["mistakes"] == mistakes


def test_the_sheet_has_the_lecturers_mistakes(course):
    current.adopt(course("[1]", QUESTION))
    sheet = html.unescape(revision.revision_sheet().text)
    assert f'data-mistake="own:{NOISE}"' in sheet and MORE_DATA in sheet
    assert "The new reading is one new case" in sheet
