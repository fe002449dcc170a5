"""The practice page and the mock exam, driven as the browser drives them."""

import re

import pytest

from mvlesson.practice import WORKED, Part, progress
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.pages.exam import ExamPage
from mvlesson.practice.pages.practice import PracticePage
from mvlesson.practice.pages.question import QuestionPage
from mvlesson.practice.papers import Paper
from tests.tab import Tab


@pytest.fixture
def tab():
    return Tab(PracticePage(), "?problem=plug-in")


def test_unreadable_and_repeated_answers_are_not_attempts(tab):
    for typed in ("0.5 +", "", "0.55", "0.55"):
        tab.check("h0", typed)
    assert tab.attempts == [("h0", "incorrect", "cross-term-once", False)]


@pytest.mark.parametrize(
    ("id", "part"), [("plug-in", "h0"), ("plug-in", "S"), ("which-v1-1", "first_target")]
)
def test_a_check_of_nothing_says_that_and_not_that_it_could_not_be_read(id, part):
    tab = Tab(PracticePage(), f"?problem={id}")
    tab.do("check", part)
    assert "not a try" in tab.regions[f"said-{part}"] and tab.attempts == []
    tab.check(part, "1 +")
    assert "could not be read, so it does not count" in tab.regions[f"said-{part}"]


def test_a_row_shows_its_size_only_if_its_prompt_gives_it():
    problem = KINDS["table"].problem(1)
    told = problem.part("x0")
    assert "5 entries" in told.prompt and 'data-shape="1 5"' in QuestionPage(problem, told).box
    untold = Part("x0", "Write its row.")
    assert "data-shape" not in QuestionPage(problem, untold).box


def test_a_carried_answer_is_marked_again_when_its_cause_is_put_right(tab):
    tab.check("h0", "0.55")
    tab.check("mean_cov", "0.55 S")
    assert "mv-carried" in tab.regions["said-mean_cov"]
    assert tab.attempts[-1] == ("mean_cov", "carried", "", False)
    tab.check("h0", "0.45")
    assert "mv-incorrect" in tab.regions["said-mean_cov"]


def test_hints_come_in_stages_and_only_the_last_gives_the_answer(tab):
    for _ in range(2):
        tab.do("hint", "h0")
        assert "0.45" not in tab.regions["help-h0"]
    assert tab.attempts == []
    tab.do("hint", "h0")
    assert "0.45" in tab.regions["help-h0"]
    assert tab.attempts == [("h0", "shown", "", True)]


def test_an_answer_seen_in_a_later_solution_counts_as_helped(tab):
    for _ in range(3):
        tab.do("hint", "mean_cov")
    tab.check("h0", "0.45")
    assert tab.attempts[-1] == ("h0", "correct", "", True)


@pytest.mark.parametrize("id", [*WORKED, *(kind.id_for(1) for kind in KINDS.values())])
def test_every_problem_shows_its_full_solution(id):
    tab = Tab(PracticePage(), f"?problem={id}")
    tab.do("solve")
    helps = [html for name, html in tab.regions.items() if name.startswith("help-")]
    assert helps and all("mv-solution" in html for html in helps)


def test_damaged_progress_is_reported_and_never_written_over():
    tab = Tab(PracticePage(), "?problem=plug-in", stored='{"format":')
    assert tab.check("h0", "0.45").attempts == []
    assert tab.do("load", progress.dumps(progress.Progress([]))).attempts == []
    assert "cannot be read" in tab.regions["damage"]
    assert "mv-correct" in tab.regions["said-h0"]


def test_a_bad_file_changes_nothing(tab):
    tab.check("h0", "0.45")
    assert tab.do("load", "a,b\n1,2").attempts == []
    assert "not loaded" in tab.regions["loaded"]


@pytest.mark.parametrize(
    ("page", "address"),
    [
        (PracticePage, "?problem=<img>"),
        (PracticePage, "?topic=<img>"),
        (PracticePage, "?problem="),
        (ExamPage, "?seed=<img>"),
    ],
)
def test_a_bad_link_gives_a_message_and_a_way_on(page, address):
    html = Tab(page(), address).regions["page"]
    assert "mv-notice" in html and "mv-primary" in html and "<img" not in html


def test_next_stays_in_the_topic():
    reply = Tab(PracticePage(), "?problem=plug-in&topic=region").do("next")
    assert reply.address == "?problem=region-v1-0&topic=region"
    reply = Tab(PracticePage(), "?problem=plug-in&topic=worked").do("next")
    assert reply.address == "?problem=multipliers&topic=worked"


def on_the_button(tab):
    """What a press of "Mark my paper" sends, as the button is now drawn."""
    html = tab.regions.get("hand-in", tab.regions["sitting"])
    return re.search(r'data-do="mark" data-on="([^"]*)"', html)[1]


def test_presses_made_before_the_warning_is_drawn_never_hand_in():
    tab = Tab(ExamPage(), Paper(1, ("known",), 1).query)
    for h0 in ("0.77", "0.78"):  # the second time, the button is that of the earlier warning
        early = on_the_button(tab)
        for _ in range(3):
            tab.do("mark", early, **{"q1-h0": h0})
            assert "left blank" in tab.regions["warning"] and not tab.notes.get("finished")
    tab.do("mark", on_the_button(tab))
    assert tab.notes["finished"]


def test_a_warning_counts_only_for_its_own_paper():
    one, other = (Tab(ExamPage(), Paper(seed, ("known",), 1).query) for seed in (1, 2))
    for tab in (one, other):
        tab.do("mark")
    other.do("mark", on_the_button(one))
    assert not other.notes.get("finished")


def test_a_paper_warns_once_then_marks_with_follow_through():
    paper = Paper(1, ("known",), 1)
    tab = Tab(ExamPage(), paper.query)
    tab.do("mark", **{"q1-h0": "0.77", "q1-mean_cov": "0.77 Sigma", "q1-prediction_cov": "[1"})
    assert "1 answer could not be read" in tab.regions["warning"]
    assert tab.regions["said-q1-h0"] == "" and tab.attempts == []
    tab.do("mark", on_the_button(tab))
    assert "2 of 7 marks" in tab.regions["sitting"]
    assert "could not be read, so it earns no marks" in tab.regions["sitting"]
    assert [verdict for _, verdict, *_ in tab.attempts] == ["incorrect", "carried"]
    assert tab.do("mark").attempts == []


def test_a_marked_paper_links_to_practice_in_just_the_kinds_that_lost_marks():
    paper = Paper(1, ("table", "checks"), 2)
    table, _ = paper.problems
    tab = Tab(ExamPage(), paper.query)
    tab.do("mark", **{f"q1-{part.name}": table.key(part) for part in table.parts})
    tab.do("mark", on_the_button(tab))
    assert re.findall(r'href="\.\./practice/\?topic=(\w+)"', tab.regions["sitting"]) == ["checks"]


def test_a_paper_that_is_sat_again_after_its_solutions_counts_as_helped():
    paper = Paper(1, ("known",), 1)
    [problem], tab = paper.problems, Tab(ExamPage(), paper.query)
    tab.do("mark")
    tab.do("mark", on_the_button(tab))
    tab.do("again")
    tab.do("mark")  # a warning, which must not forget the first sitting
    tab.do("mark", **{f"q1-{part.name}": problem.key(part.name) for part in problem.parts})
    assert {each[1:] for each in tab.attempts} == {("correct", "", True)}
    assert tab.summary["skills"]["known"]["days"] == 0


def test_the_summary_gives_the_same_progress_as_the_whole_record(tab):
    for part, typed in [("h0", "0.55"), ("h0", "0.4"), ("h0", "0.45"), ("df", "6"), ("S", "E/8")]:
        tab.check(part, typed)
    assert "1 of 3" in tab.regions["standing"] and "attempts" not in tab.sent
    assert (
        Tab(PracticePage(), tab.address, tab.stored, now=tab.now).regions["standing"]
        == tab.regions["standing"]
    )


def test_a_file_that_would_leave_no_room_is_not_loaded(tab, monkeypatch):
    tab.check("h0", "0.45")
    monkeypatch.setattr(progress, "LONGEST", 2 * len(tab.stored))
    assert tab.do("load", tab.stored.replace("h0", "df")).attempts == []
    assert "more than a browser can hold" in tab.regions["loaded"]


def test_the_rule_comes_before_the_first_box(tab):
    for html in (tab.regions["page"], Tab(ExamPage(), Paper(1).query).regions["sitting"]):
        assert html.index("3 significant figures") < html.index('id="box-')


def test_a_matrix_typed_on_one_line_is_pointed_out_before_the_paper_is_marked():
    tab = Tab(ExamPage(), Paper(1, ("known",), 1).query)
    tab.do("mark", **{"q1-mean_cov": "1 2 2 9", "q1-prediction_cov": "Sigma"})
    assert "semicolon" in tab.regions["said-q1-mean_cov"] and tab.attempts == []
    assert "1 answer left blank: 1(a)" in tab.regions["warning"]
