"""A student's page: tries, what is given away, handing in, and a learning system's state."""

import json
import random
import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mvlesson.homework import handin, scorm
from mvlesson.homework.setting import loads
from mvlesson.homework.sitting import Sitting
from mvlesson.homework.work import Work
from tests.homework.students import LEAST, PARTS, Student, by_hand

WEEK = loads(LEAST)
RIGHT, BY_N = by_hand(WEEK, "ann"), by_hand(WEEK, "ann", "divided-by-n")
S, H0, MEAN, NEW = RIGHT
RAW, STATE, STATUS = "cmi.core.score.raw", "cmi.suspend_data", "cmi.core.lesson_status"


def with_settings(lines):
    return loads(f"{lines}\n{LEAST}")


def launch(told=None, mode="normal"):
    told = told or {}
    return {"mode": mode, "state": told.get(STATE, ""), "score": float(told.get(RAW, 0))}


@pytest.mark.parametrize(
    ("sent", "score"),
    [
        (["77", RIGHT[H0]], 2),
        (["77", "78", RIGHT[H0]], 0),
        (["77", "", "((", "1, 2", "77.0", " 154/2", RIGHT[H0]], 2),
        ([RIGHT[H0], "77"], 2),
    ],
)
def test_the_first_two_readable_and_different_answers_count(sent, score):
    ann = Student(WEEK)
    for typed in sent:
        ann.check(H0, typed)
    assert ann.score == Student(WEEK, browser=ann).score == score


def test_a_late_right_answer_says_that_it_does_not_count():
    ann = Student(WEEK)
    for typed in ("77", "78", RIGHT[H0]):
        ann.check(H0, typed)
    assert "This does not count. 0 of 2 marks." in Student(WEEK, browser=ann).text(f"help-{H0}")


@pytest.mark.parametrize("order", [(S, MEAN), (MEAN, S)])
def test_a_slip_is_charged_once_whichever_part_is_checked_first(order):
    ann = Student(WEEK)
    for box in order:
        ann.check(box, BY_N[box])
    assert ann.score == 2
    ann.check(S, RIGHT[S])
    assert ann.score == 4


ANSWERS = st.sampled_from([*RIGHT.items(), *BY_N.items(), (H0, "77"), (H0, "?"), (S, "1 0; 0 1")])


@settings(max_examples=15)
@given(st.lists(st.tuples(ANSWERS, st.booleans()), max_size=8))
def test_replaying_a_hand_in_gives_the_score_that_was_shown(actions):
    ann = Student(WEEK)
    for (box, typed), checks in actions:
        ann.do("check" if checks else "keep", box, **{box: typed})
    assert Sitting(WEEK, "ANN", handin.loads(ann.file()).tries).score == ann.score


@pytest.mark.parametrize("lines", ["", "checked = false"])
def test_symbols_neither_earn_marks_nor_show_their_values(lines):
    ann = Student(with_settings(lines))
    for typed in ("h0", "h0*S", "E/(n-p)"):
        ann.check(MEAN, typed)
        assert "could not be read" in ann.text(f"said-{MEAN}")
        assert "Read as" not in ann.text(f"said-{MEAN}")


def test_a_wrong_choice_is_not_explained_and_cannot_be_tried_until_it_is_right():
    assignment = loads("tries = 9\n" + LEAST.replace("estimated", "target"))
    ann, part = Student(assignment), assignment.problems(assignment.variant_of("ann"))[0].parts[0]
    for option in sorted(part.options, key=lambda option: option.right):
        ann.check(f"q1-{part.name}", option.id)
        assert option.right or "marimo-tex" not in ann.regions[f"said-q1-{part.name}"]
    assert ann.score == 0


def test_feedback_links_to_the_course_only_if_it_has_an_address():
    for lines, links in (("", []), ("course = 'https://a.edu/c/'", ["https://a.edu/c/est"])):
        ann = Student(with_settings(lines))
        ann.check(S, BY_N[S])
        assert re.findall(r'href="(.{,19})', ann.regions[f"said-{S}"]) == links


def test_unchecked_answers_are_shown_as_read_and_the_last_counts():
    assignment = with_settings("checked = false")
    ann, seen = Student(assignment), set()
    for typed in ("77", "78", "79", RIGHT[H0]):
        ann.check(H0, typed)
        assert typed in ann.text(f"said-{H0}")
        seen.add("".join(ann.regions.values()).replace(f"displaystyle {typed}", ""))
    assert len(seen) == 1
    saved = handin.loads(ann.file())
    assert (saved.score_shown, Sitting(assignment, "ann", saved.tries).score) == (None, 2)


def test_handing_in_checks_what_was_typed_and_keeps_what_cannot_be_read():
    ann = Student(WEEK)
    ann.typed |= {H0: RIGHT[H0], S: "see my notes"}
    saved = handin.loads(ann.file())
    assert (ann.score, [draft.typed for draft in saved.drafts]) == (2, ["see my notes"])
    assert "Now checked, as typed: 1(b).Not counted" in ann.text("closing")


def test_solutions_show_only_once_nothing_more_can_count():
    ann = Student(with_settings("solutions = true"))
    assert ann.do("hand-in").download is None
    assert "Solution" not in "".join(ann.regions.values())
    assert json.loads(ann.file("hand-in"))["tries"] == []
    assert "Solution" in ann.text(f"help-{H0}")
    ann.check(H0, RIGHT[H0])
    assert json.loads(ann.file())["tries"] == []
    bob = Student(WEEK)
    bob.do("download", **RIGHT)
    assert "Solution" not in "".join(bob.regions.values())


def test_another_device_resumes_and_neither_loses_work():
    phone = Student(WEEK, launch=launch())
    phone.check(H0, "77")
    phone.do("keep", **{NEW: "half typed"})
    early = phone.told
    laptop = Student(WEEK, launch=launch(early))
    assert (laptop.typed[H0], laptop.typed[NEW]) == ("77", "half typed")
    laptop.check(H0, RIGHT[H0])
    assert laptop.told[RAW] == "25"
    assert Student(WEEK, launch=launch(early), browser=laptop).score == 2  # a save was lost
    phone.check(S, RIGHT[S])
    both = Student(WEEK, launch=launch(laptop.told), browser=phone)
    assert (both.told[RAW], both.typed[H0], both.told[STATUS]) == ("50", RIGHT[H0], "incomplete")


def test_work_that_the_system_lacks_is_kept_unless_the_student_clears_it():
    before = Student(WEEK, launch=launch())
    before.check(H0, RIGHT[H0])
    again = Student(WEEK, launch=launch(), browser=before)
    assert again.told[RAW] == "25" and "Start afresh" in again.text("resumed")
    again.do("afresh")
    assert (again.told[RAW], again.typed[H0]) == ("0", "")
    assert Student(WEEK, launch=launch(again.told), browser=before).score == 0
    resumed = Student(WEEK, launch=launch(before.told), browser=before)
    resumed.do("afresh")
    assert resumed.score == 2


def test_a_review_and_a_changed_assignment_leave_the_score_alone():
    ann = Student(WEEK, launch=launch())
    ann.check(H0, RIGHT[H0])
    review = Student(WEEK, launch=launch(ann.told, "review"))
    assert (review.check(S, RIGHT[S]).value, review.score) == (None, 2)
    changed = Student(with_settings("tries = 3"), launch=launch(ann.told))
    assert changed.told == {} and "may have been changed" in changed.text("resumed")


def test_unchecked_work_gives_the_system_no_verdict_until_it_is_handed_in():
    ann = Student(with_settings("checked = false"), launch=launch())
    ann.check(H0, RIGHT[H0])
    assert RAW not in ann.told and "correct" not in ann.told.values()
    ann.do("hand-in")
    ann.do("hand-in")
    assert (ann.told[RAW], ann.told[STATUS]) == ("25", "completed")


def test_twenty_questions_with_every_try_used_fit_the_standards_limit():
    work, draw, now = Work(), random.Random(1), 1_800_000_000
    for number, name, _ in product(range(1, 21), PARTS, range(2)):
        shape = "{:.4g}" if name == "h0" else "[{:.4g} {:.4g}; {:.4g} {:.4g}]"
        typed = shape.format(*(draw.uniform(1, 99) for _ in range(4)))
        work.add(work.entry(now := now + draw.randrange(600), f"q{number}-{name}", typed))
    state = scorm.suspended(WEEK, work)
    assert len(state) < 4096 and state.isascii() and scorm.resumed(WEEK, state) == work


def test_work_past_that_limit_is_said_not_to_fit_and_its_score_is_never_lowered():
    ann, draw = Student(WEEK, launch=launch()), random.Random(1)
    ann.check(H0, "77")
    held = ann.told
    for box in (S, MEAN, NEW) * 2:
        entries = ("+".join(str(draw.random()) for _ in range(20)) for _ in range(4))
        ann.check(box, "[−{}, {}\n{}, {}]".format(*entries))
    ann.check(H0, RIGHT[H0])
    assert not ann.last.value["fits"] and STATE not in ann.told
    assert all(len(value) <= 255 and value.isascii() for value in ann.told.values())
    assert Student(WEEK, launch=launch(held | ann.told)).told[RAW] == "25"
