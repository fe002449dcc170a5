"""A student's page: tries, what is given away, handing in, and a learning system's state."""

import json
import random
import re
from base64 import b64decode
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mvlesson.homework import handin, scorm
from mvlesson.homework.setting import loads
from mvlesson.homework.sitting import Sitting
from mvlesson.homework.work import Work
from tests.homework.students import LEAST, PARTS, RAW, STATE, STATUS, Student, by_hand, launch

WEEK = loads(LEAST)
RIGHT, BY_N = by_hand(WEEK, "ann"), by_hand(WEEK, "ann", "divided-by-n")
S, H0, MEAN, NEW = RIGHT


def with_settings(lines):
    return loads(f"{lines}\n{LEAST}")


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


def test_saving_a_copy_spends_no_try():
    ann = Student(WEEK)
    ann.check(H0, "77")
    ann.typed[H0] = "1/12"
    saved = handin.loads(ann.file())
    assert [[e.typed for e in each] for each in (saved.tries, saved.drafts)] == [["77"], ["1/12"]]
    ann.check(H0, RIGHT[H0])
    assert ann.score == 2


def test_handing_in_first_lists_what_it_will_check():
    ann = Student(WEEK)
    ann.check(H0, "77")
    assert ann.press_hand_in(**{H0: RIGHT[H0], S: "see my notes", NEW: "1 0; 0 1"}).download is None
    said = ann.text("closing")
    assert f"1(b): {RIGHT[H0]}. This uses your last try." in said and ann.score == 0
    assert "1(d): 1 0; 0 1. This uses one of your 2 tries." in said
    assert "cannot be read as what is asked: 1(a)." in said and "Not answered: 1(c)." in said
    saved = handin.loads(b64decode(ann.press_hand_in().download["base64"]))
    assert (ann.score, len(saved.tries), [e.typed for e in saved.drafts]) == (
        2,
        3,
        ["see my notes"],
    )
    assert ann.press_hand_in().download  # There is nothing left to warn of.


@pytest.mark.parametrize("lines", ["", "checked = false", "solutions = true"])
def test_a_second_press_counts_only_for_the_list_that_was_shown(lines):
    ann = Student(with_settings(lines))
    for _ in range(3):  # Presses that queued before the list was drawn have no token.
        assert ann.do("hand-in", **{H0: "77"}).download is None
    assert ann.press_hand_in(**{H0: "78"}).download is None
    assert "1(b): 78" in ann.text("closing")
    assert [
        t["typed"] for t in json.loads(b64decode(ann.press_hand_in().download["base64"]))["tries"]
    ] == ["78"]


def test_solutions_show_only_once_nothing_more_can_count():
    ann = Student(with_settings("solutions = true"))
    assert ann.press_hand_in().download is None
    assert "Solution" not in "".join(ann.regions.values())
    assert ann.press_hand_in().download and "Solution" in ann.text(f"help-{H0}")
    ann.check(H0, RIGHT[H0])
    assert json.loads(ann.file())["tries"] == []
    bob = Student(WEEK)
    bob.hand_in(**RIGHT)
    assert "Solution" not in "".join(bob.regions.values())


def test_a_saved_copy_brings_work_back_and_gives_back_no_try():
    ann = Student(WEEK)
    ann.check(S, RIGHT[S])
    ann.do("keep", **{NEW: "half typed"})
    copy = ann.file().decode()
    erased = Student(WEEK, " ANN")
    assert "Safari" in erased.text("page")
    for typed in ("77", "78"):
        erased.check(H0, typed)
    erased.do("load", copy)
    erased.check(H0, RIGHT[H0])
    assert (erased.score, erased.typed[NEW]) == (2, "half typed")
    for other, text, why in (
        (Student(WEEK, "bob"), copy, "It is for the id ann"),
        (Student(loads(LEAST.replace("5", "6"))), copy, "It is for “Week 5”"),
        (Student(WEEK), copy[:-9], "It was cut short"),
    ):
        other.do("load", text)
        assert why in other.text("closing") and other.score == 0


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


@pytest.mark.parametrize("is_begun_elsewhere", [False, True])
def test_a_new_attempt_gets_nothing_until_the_student_chooses(is_begun_elsewhere):
    before, held = Student(WEEK, launch=launch()), {}
    before.hand_in(**{H0: RIGHT[H0]})
    if is_begun_elsewhere:
        phone = Student(WEEK, launch=launch())
        phone.now = 90_000
        phone.notes = {}
        phone.check(S, RIGHT[S])
        held = phone.told
    again, lost = (Student(WEEK, launch=launch(held), browser=before) for _ in range(2))
    assert again.told == {} and "2 of 8 marks, and is finished" in again.text("page")
    for action in ("keep", "download", "hand-in"):
        again.do(action)
        assert again.told == {}
    assert Student(WEEK, launch=launch(held), browser=again).told == {}

    again.do("afresh")
    assert (again.score, again.typed[H0]) == (2 if is_begun_elsewhere else 0, "")
    again.check(H0, "77")
    assert (again.told[RAW], again.told[STATUS]) == (held.get(RAW, "0"), "incomplete")
    assert Student(WEEK, launch=launch(again.told), browser=again).typed[H0] == "77"

    lost.do("carry-on")
    lost.do("keep")
    assert (lost.told[RAW], lost.told[STATUS]) == ("50" if held else "25", "completed")


def test_an_attempt_that_the_system_holds_cannot_be_cleared():
    ann = Student(WEEK, launch=launch())
    ann.check(H0, RIGHT[H0])
    resumed = Student(WEEK, launch=launch(ann.told), browser=ann)
    resumed.do("afresh")
    assert resumed.score == 2


def test_a_preview_starts_blank_though_it_is_given_the_real_attempt():
    ann = Student(WEEK, launch=launch())
    ann.hand_in(**{H0: RIGHT[H0]})
    preview = Student(WEEK, launch=launch(ann.told, "browse"), browser=ann)
    assert (preview.score, any(preview.typed.values())) == (0, False)
    assert preview.check(S, RIGHT[S]).value is None and preview.score == 2


def test_a_review_changes_nothing_and_tells_of_work_that_never_arrived():
    ann = Student(WEEK, launch=launch())
    ann.check(H0, RIGHT[H0])
    held = ann.told
    review = Student(WEEK, launch=launch(held, "review"))
    assert (review.check(S, RIGHT[S]).value, review.score) == (None, 2)
    assert "lecturer" not in review.text("closing")
    ann.check(S, RIGHT[S])
    said = Student(WEEK, launch=launch(held, "review"), browser=ann).text("closing")
    assert "your score as 25%" in said and "earns 4 of 8 marks, which is 50%" in said


@pytest.mark.parametrize("damage", ["another", "cut", "newer"])
def test_a_state_that_does_not_fit_is_told_and_left_alone(damage):
    ann = Student(loads(LEAST.replace("5", "6")) if damage == "another" else WEEK, launch=launch())
    ann.check(H0, "77")
    state = ann.told[STATE]
    state = {"cut": state[:-12], "newer": state.replace("mv2", "mv3")}.get(damage, state)
    later = Student(WEEK, launch=launch({STATE: state}))
    later.do("keep")
    assert later.told == {} and "does not fit" in later.text("page")


def test_unchecked_work_gives_the_system_no_verdict_until_it_is_handed_in():
    ann = Student(with_settings("checked = false"), launch=launch())
    ann.check(H0, RIGHT[H0])
    assert RAW not in ann.told and "correct" not in ann.told.values()
    ann.hand_in()
    assert (ann.told[RAW], ann.told[STATUS]) == ("25", "completed")


def test_twenty_questions_with_every_try_used_fit_the_standards_limit():
    work, draw, now = Work(), random.Random(1), 1_800_000_000
    keys = [draw.randbytes(4).hex() for _ in range(20)]
    for key, name, _ in product(keys, PARTS, range(2)):
        shape = "{:.4g}" if name == "h0" else "[{:.4g} {:.4g}; {:.4g} {:.4g}]"
        typed = shape.format(*(draw.uniform(1, 99) for _ in range(4)))
        now += draw.randrange(600)
        work.add_try(now, f"{key}-{name}", typed)
    work.closed, work.seen = set(work.texts), set(keys)
    state = scorm.suspended(WEEK, work, 12.5)
    assert len(state) < 4096 and state.isascii()
    assert scorm.resumed(WEEK, "ann", scorm.Launch("normal", state, 12.5)).work == work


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
    held |= ann.told
    for _ in range(2):
        held |= Student(WEEK, launch=launch(held)).told
        assert held[RAW] == "25"


def test_a_right_answer_that_is_checked_again_is_not_told_that_it_does_not_count():
    ann = Student(WEEK)
    for _ in range(2):
        ann.check(H0, RIGHT[H0])
    assert ann.text(f"help-{H0}") == "You have already earned these marks. 2 of 2 marks."
