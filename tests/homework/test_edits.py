"""Editing an assignment that students have begun, and opening what the first release stored."""

import csv
import json
import re
import shutil
from html import unescape
from pathlib import Path
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from mvlesson.cli import main
from mvlesson.homework import edits, history
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.setting import loads
from mvlesson.site import runtime, shell
from tests.homework.students import LEAST, RAW, STATUS, Student, by_hand, launch
from tests.homework.week5 import BAKERY, ESTIMATED, FROZEN, TARGET, ZOE, week5

FIRST = loads(week5())
KNOWN = '\nkind = "known"\n'
CORRECTED = BAKERY.replace("Sxx = 40", "Sxx = 20")  # Her h0 goes from 0.2 to 1/10 + 4/20.
HAND_IN = FROZEN / "version-1.json"


def stored(name):
    return json.loads((FROZEN / f"version-1-{name}.json").read_text("utf-8"))


def edited(*texts):
    assignment = FIRST
    for text in texts:
        assignment = edits.following(assignment, loads(text))
    return assignment


def old_browser():
    ((name, record),) = stored("browser").items()
    return [json.loads(record) | {"edition": re.search(r":(\w{12})-", name)[1]}]


def zoe():
    """With the work that the first release left in her browser, now kept in the present form."""
    student = Student(FIRST, ZOE, records=old_browser())
    student.do("keep")
    student.records = []
    return student


# The file; her marks, without the last part and with it; and the question that the bakery's is.
EDITS = {
    "none": (week5(), 10, 13, 17, 3),
    "reordered": (week5(BAKERY, ESTIMATED, TARGET), 10, 13, 17, 1),
    "inserted": (week5(ESTIMATED, ESTIMATED, TARGET, BAKERY), 10, 13, 25, 4),
    "deleted": (week5(TARGET, BAKERY), 4, 7, 9, 2),
    "marks": (week5().replace("h0 = 2", "h0 = 5"), 13, 16, 20, 3),
    "prompt": (week5().replace("Give a", "Find a"), 10, 13, 17, 3),
    "part added": (week5().replace("h0 = 2", "h0 = 2\nmean_se = 4"), 10, 13, 21, 3),
    "part dropped": (week5().replace("fitted = 1", ""), 9, 12, 16, 3),
    "more tries": (f"tries = 3\n{week5()}", 10, 13, 17, 3),
    "fewer tries": (f"tries = 1\n{week5()}", 10, 13, 17, 3),  # Her q1-h0 took two.
    "title": (week5(top='title = "Week five"'), 10, 13, 17, 3),
    "others' givens": (week5().replace("[10, 12, 15]", "[10, 12, 16]"), 10, 13, 17, 3),
}


@pytest.mark.parametrize("source", ["browser", "SCORM", "old browser", "old SCORM"])
@pytest.mark.parametrize("edit", EDITS)
def test_work_stays_with_its_question(edit, source):
    text, score, whole, out_of, place = EDITS[edit]
    held = stored("scorm")["begun"]
    if source == "SCORM":
        held = Student(FIRST, ZOE, launch(held)).told
    if "SCORM" in source:
        after = Student(edited(text), ZOE, launch(held))
    elif source == "browser":
        after = Student(edited(text), ZOE, browser=zoe())
    else:
        after = Student(edited(text), ZOE, records=old_browser())
    assert after.text("score") == f"{score} of {out_of} marks"
    assert after.typed[f"q{place}-h0"] == "1/10 + 4/40"
    assert after.typed[f"q{place}-prediction_interval"] == "15 ± 2.3"
    assert ("was removed" in after.text("page")) == (edit == "deleted")
    assert "new numbers" not in after.text("page")
    after.check(f"q{place}-prediction_interval", "15 ± 2.306*2.739")
    assert after.score == whole
    if "SCORM" in source:
        assert float(after.told[RAW]) == pytest.approx(100 * whole / out_of, abs=0.005)


@pytest.mark.parametrize(
    ("assignment", "places"),
    [
        (FIRST, (0, 1, 2)),
        (edited(week5(TARGET), week5()), (0, 1, 2)),
        (edited(week5(BAKERY, KNOWN, TARGET, ESTIMATED, top='title = "V"')), (3, 2, 0)),
    ],
)
def test_every_student_keeps_the_numbers_of_the_first_release(assignment, places):
    for id, numbers in stored("numbers").items():
        variant = assignment.variant_of(id)
        a, b, c = (assignment.problems(variant)[place] for place in places)
        assert [variant, a.id, b.id, c.key(c.part("prediction_interval"))] == numbers


def test_a_changed_question_is_told_and_has_fresh_tries():
    before = zoe()
    for typed in ("1 to 2", "1 to 3"):
        before.check("q3-prediction_interval", typed)
    after = Student(edited(week5(ESTIMATED, TARGET, CORRECTED)), ZOE, browser=before)
    assert "Question 3 has new numbers" in after.text("page") and "q3-h0" not in after.typed
    assert after.score == 10 and "You keep the 2 marks" in after.text("help-q3-h0")
    after.check("q3-h0", "0.2")
    assert "Not right" in after.text("said-q3-h0") and after.score == 10
    after.check("q3-h0", "0.3")
    after.check("q3-prediction_interval", "15 ± 2.306*2.5*sqrt(1.3)")
    assert after.score == 13

    undone = Student(edited(week5(ESTIMATED, TARGET, CORRECTED), week5()), ZOE, browser=after)
    assert undone.typed["q3-prediction_interval"] == "1 to 3"


def test_one_who_only_looked_is_told_and_one_who_comes_later_is_not():
    looked = Student(FIRST, ZOE)
    looked.do("keep")
    now = edited(f"variants = 7\n{week5()}")
    assert "Question 1 has new numbers" in Student(now, ZOE, browser=looked).text("page")
    assert "new numbers" not in Student(now, ZOE).text("page")


def test_unchecked_work_shows_no_verdict_after_an_edit():
    text = f"checked = false\n{week5(BAKERY)}".replace("[8, 9, 10]", "8")
    first, file = (loads(text.replace("[10, 12, 15]", n)) for n in ("10", "20"))
    seen = set()
    for typed in ("1/10 + 4/40", "77"):
        before = Student(first)
        before.check("q1-h0", typed)
        after = Student(edits.following(first, file), browser=before)
        after.do("hand-in")
        seen.add("".join(after.regions.values()))
    assert len(seen) == 1


def test_finished_work_stays_closed_and_only_what_changed_opens():
    held = stored("scorm")["finished"]
    same = Student(FIRST, ZOE, launch(held))
    same.check("q3-prediction_interval", "15 ± 2.306*2.739")
    assert (same.told[RAW], same.told[STATUS]) == ("58.82", "completed")
    after = Student(edited(week5(CORRECTED, ESTIMATED, TARGET)), ZOE, launch(held))
    after.check("q2-S", "1 0; 0 1")
    assert "This does not count" in after.text("help-q2-S")
    after.check("q1-prediction_interval", "15 ± 2.306*2.5*sqrt(1.3)")
    assert (after.told[RAW], after.told[STATUS]) == ("76.47", "incomplete")


def test_work_on_another_assignment_at_that_address_is_told_and_not_used():
    other = loads(week5(top='title = "Week 6"'))
    for found in ({"browser": zoe()}, {"records": old_browser()}):
        student = Student(other, ZOE, **found)
        assert student.score == 0 and "does not fit" in student.text("page")


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A folder that the first release wrote, and `course(text, command, ...)` to run on a file."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runtime, "write_python", lambda folder: None)
    monkeypatch.setattr("mvlesson.site.homework_command.whole_key", lambda assignment: "")
    monkeypatch.setattr(shell, "write_style", lambda folder: (folder / "assets").mkdir())
    Path("out").mkdir()
    Path("out/.mvlesson-homework").write_text("index.html")
    shutil.copy(FROZEN / "version-1-page.html", "out/index.html")

    def run(text, command, *arguments):
        Path("week.toml").write_text(text, "utf-8")
        return CliRunner().invoke(main, [command, "week.toml", *map(str, arguments)])

    return run


def test_the_course_file_is_followed_by_feedback_and_the_report_and_is_remembered(course):
    text = f"course = 'https://a.edu/c'\n{LEAST}"
    Path("course.toml").write_text('title = "STAT 302"\nlessons = [1, 5]')
    assert course(text, "homework", "new", "--course", "course.toml").exit_code == 0
    assert course(f"tries = 3\n{text}", "homework", "new").exit_code == 0
    page = BeautifulSoup(Path("new/index.html").read_text("utf-8"), "html.parser")
    plan = json.loads(page.select_one("[data-homework]")["data-homework"])["plan"]
    ann = Student(assignment := Assignment.from_plan(plan))

    # These mistakes are taught in lessons 5 and 4. Lesson 1 teaches the second as well.
    for slip, part in [("divided-by-n", "S"), ("forgot-new-error", "prediction_cov")]:
        ann.check(f"q1-{part}", by_hand(assignment, "ann", slip)[f"q1-{part}"])
    assert 'href="https://a.edu/c/estimated-covariance/' in ann.regions["said-q1-S"]
    assert "Lesson 4" in ann.text("said-q1-prediction_cov")
    assert "href" not in ann.regions["said-q1-prediction_cov"]

    Path("ann.json").write_bytes(ann.file())
    assert course(f"tries = 3\n{text}", "mark", "ann.json").exit_code == 0
    linked = re.findall(r"https://a.edu/c/([\w-]+)/", Path("week-report.html").read_text("utf-8"))
    assert sorted(linked) == ["estimated-covariance", "straight-line"]
    assert "homework --course" in course(text, "mark", "ann.json", "--course", "course.toml").output


def row(done):
    assert done.exit_code == 0, (done.output, done.exception)
    with Path(re.search("Wrote (.*csv)", done.output)[1]).open(encoding="utf-8-sig") as table:
        return next(csv.DictReader(table))


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ("reordered", "Question 1: It was question 3."),
        ("inserted", "Question 1 is new."),
        ("deleted", "The old question 1 (estimated) is gone"),
        ("marks", "Question 3: Its new marks apply"),
        ("prompt", "Question 3: It is reworded"),
        ("part added", "Question 3: It now asks for mean_se."),
        ("part dropped", "Question 3: It no longer gives marks for fitted."),
        ("fewer tries", "Tries go from 2 to 1."),
        ("title", "The title was “Week 5”."),
    ],
)
def test_homework_says_what_an_edit_does_and_mark_follows_it(course, edit, said):
    text, _, whole, out_of, _ = EDITS[edit]
    assert said in course(text, "homework", "out", "--same").output
    assert "who have begun" not in course(text, "homework", "out").output
    marked = row(course(text, "mark", HAND_IN))
    assert (marked["mark"], marked["out of"]) == (str(whole), str(out_of))
    assert ("reworded" if edit == "prompt" else "another version") in marked["notes"]
    assert ("1 removed question" in marked["notes"]) == (edit == "deleted")
    page = unescape(Path("out/index.html").read_text("utf-8"))
    assert ('"kind": "estimated"' in page) == (edit != "deleted")


def test_hand_ins_from_before_and_after_a_correction_are_marked(course):
    text = week5(CORRECTED, ESTIMATED, TARGET)
    assert "Its givens have changed" in course(text, "homework", "out").output
    after = Student(history.load(Path("week.toml")), ZOE)
    after.do("load", HAND_IN.read_text("utf-8"))
    after.check("q1-h0", "0.3")
    after.check("q1-fitted", "77")
    Path("after.json").write_bytes(after.file())
    assert after.score == 13
    for files in ([HAND_IN], ["after.json"], [HAND_IN, "after.json"]):
        marked = row(course(text, "mark", *files))
        assert marked["mark"] == "13" and "stood when it was answered: q1-fitted" in marked["notes"]
    assert (marked["file"], marked["q1-h0 answer"]) == ("after.json", "'0.3")


@pytest.mark.thorough
def test_a_version_that_is_not_on_record_is_never_guessed_at(course):
    text = week5(ESTIMATED, TARGET, CORRECTED)
    assert "not on record" in course(text, "mark", HAND_IN).output
    Path("blank.json").write_bytes(Student(loads(text), ZOE).file())
    assert "could not be marked" in row(course(text, "mark", HAND_IN, "blank.json"))["notes"]
    Path("new.json").write_bytes(zoe().file())
    marked = row(course(text, "mark", "new.json"))
    assert marked["mark"] == "7" and "Check: answers to 1 question" in marked["notes"]
    for earlier in (FROZEN / "week5.toml", "out"):
        assert (
            row(course(text, "mark", HAND_IN, "blank.json", "--earlier", earlier))["mark"] == "13"
        )


def test_a_hand_in_cannot_choose_its_question(course):
    """She takes a classmate's right answers, with the names under which they were kept."""
    saved = json.loads(zoe().file()) | {"student": "s0", "questions": FIRST.plan()["questions"]}
    Path("copied.json").write_text(json.dumps(saved))
    done = course(week5(), "mark", "copied.json")
    assert "not on record" in done.output and "Marked 0 students" in done.output


@pytest.mark.thorough
def test_the_numbers_outlive_the_record_or_the_folder(course):
    text = week5(BAKERY, ESTIMATED, TARGET)
    assert course(text, "homework", "trial").exit_code == 0  # It knows nothing of "out".
    for lost in ([], ["week-history.json"], ["week-history.json", "out"], ["out", "out.zip"]):
        for name in lost:
            Path(name).rename(f"gone-{len(list(Path().iterdir()))}-{name}")
        assert course(text, "homework", "out").exit_code == 0
        problems = history.load(Path("week.toml")).problems(stored("numbers")["s0"][0])
        assert problems[1].id == stored("numbers")["s0"][1]
    Path("week-history.json").write_text("{")
    assert "is damaged" in course(text, "key", "s0").output


@pytest.mark.parametrize("text", [week5(top='title = "Week 6"'), week5(KNOWN)])
@pytest.mark.parametrize("held", ["out", "out.zip", "week-history.json"])
def test_another_assignment_is_replaced_only_when_told(course, text, held):
    course(week5(), "homework", "out")
    for other in {"out", "out.zip", "week-history.json"} - {held}:
        Path(other).rename(f"gone-{other}")
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    done = course(text, "homework", "out")
    assert done.exit_code == 1 and f"{held} holds another assignment: “Week 5”" in done.output
    assert [p.name for p, content in before.items() if p.read_bytes() != content] == ["week.toml"]
    assert course(text, "homework", "out", "--replace").exit_code == 0
    with ZipFile("out.zip") as package:
        assert FIRST.identity.encode() not in package.read("index.html")
