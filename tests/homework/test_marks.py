"""`mvlesson mark`, from files as they arrive to the CSV and the report."""

import csv
import re
import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from mvlesson.cli import main
from mvlesson.homework.setting import loads
from mvlesson.mistakes import MISTAKES
from tests.homework.students import LEAST, by_hand, handin, simulate

TEXT = f"variants = 40\n{LEAST}"
WEEK = loads(TEXT)
FROZEN = Path(__file__).with_name("frozen")


def zipped(files):
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def right(id, parts=4, **changes):
    return handin(WEEK, id, list(by_hand(WEEK, id).items())[:parts], **changes)


def rows_of(file):
    with Path(file).open(encoding="utf-8-sig", newline="") as opened:
        return {row["id"]: row for row in csv.DictReader(opened)}


@pytest.fixture
def mark(tmp_path, monkeypatch):
    """Gives the CSV's rows, the report, and each listed file's sort and reason."""
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("week.toml").write_text(TEXT)

    def run(files, *options):
        for name, content in files.items():
            Path("in", name).write_bytes(content.encode() if isinstance(content, str) else content)
        done = CliRunner().invoke(main, ["mark", "week.toml", "in", *options])
        assert done.exit_code == 0, (done.output, done.exception)
        table, report = re.findall("Wrote (.*)", done.output)
        listed = re.findall(r"(?m)^([\w ]+): in/(.*?): (.*)", done.output)
        page = BeautifulSoup(Path(report).read_text("utf-8"), "html.parser")
        assert all(f"in/{name}" in page.get_text() for _, name, _ in listed)
        return rows_of(table), page, {name: f"{sort}: {why}" for sort, name, why in listed}

    return run


@pytest.mark.thorough
def test_200_students_get_their_planted_marks_and_shares(mark):
    files, planted, made = simulate(WEEK, 200)
    export = {f"A Name_{id}_assignsubmission_file/week-5.json": text for id, text in files.items()}
    rows, page, listed = mark({"moodle.zip": zipped(export)})
    assert {id: int(row["mark"]) for id, row in rows.items()} == planted
    assert listed == {}
    lines = page.select("#mistakes tr")
    assert [line.b.text for line in lines] == ["41%", "20%", "9%", "5%"]
    for line, (id, students) in zip(lines, made.most_common(), strict=True):
        mistake = MISTAKES[id]
        assert mistake.name[1:] in line.text and f"{students} students" in line.text
        slide = f"http://127.0.0.1:8314/{mistake.lesson}/?view-as=slides#{mistake.section}"
        assert line.a["href"] == slide
    lost = sum(float(b.text[:-1]) for b in page.select("#parts b")) / 4 * 8 / 100
    assert lost == pytest.approx(sum(planted.values()) / 200, abs=0.04)
    assert not page.select("script, img, [src]")


def test_the_exports_of_canvas_and_blackboard(mark):
    attempt = "Week 5_{}_attempt_2026-03-01-10-00-00".format
    receipt = "Name: C (c)\nAssignment: Week 5\n\nFiles:\n\tOriginal filename: w.json\n"
    blackboard = {
        f"{attempt('c')}.txt": receipt,
        f"{attempt('c')}_w.zip": zipped({"w/w.json": right("c"), "__MACOSX/w/._w.json": "\0"}),
        f"{attempt('d')}.txt": "Name: D (d)\n\nFiles:\nNo files were attached to this submission.",
    }
    canvas = {"a_11_12_w.json": right("a"), "b_LATE_13_14_w-1.txt": right("b").encode("utf-16")}
    rows, page, listed = mark({"bb.zip": zipped(blackboard), "submissions.ZIP": zipped(canvas)})
    assert {id: row["percent"] for id, row in rows.items()} == dict.fromkeys("abc", "100.0")
    assert list(listed) == [f"bb.zip/{attempt('d')}.txt"]
    assert "2 files that came with the export" in page.text


def test_no_file_is_dropped_or_guessed_at(mark):
    deep = zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({"e": right("e")})})})})
    faults = {
        "cut.json": (right("b")[:-20], "Damaged: It was cut short"),
        "empty.json": ("", "Damaged: It is empty"),
        "garbled.json": (handin(WEEK, "b", [("q1-S", 5)]), "Damaged: Its “typed”"),
        "nameless.json": (right("b", student=" "), "Damaged: The id is blank"),
        "part.json": (handin(WEEK, "b", [("q9-S", "1")]), "Damaged: It answers a part"),
        "newer.json": (right("b", version=3), "Damaged: Its format is of a newer"),
        "nested.json": ("[" * 100_000, "Foreign"),
        "scan.pdf": (b"%PDF\xff" * 500_000, "Foreign: It is over 2 MB"),
        "week4.json": (right("b", title="Week 4", assignment="0"), "Foreign: It is b's hand-in"),
        "old.json": (handin(loads(f"tries = 3\n{TEXT}"), "b", []), "Edited assignment"),
        "half.zip": (zipped({"a": right("b")})[:-30], "Damaged: It is not a whole zip"),
    }
    files = {name: content for name, (content, _) in faults.items()}
    bomb = zipped({"huge.zip": zipped({"0": bytes(50_000_001)}), "z.json": right("z")})
    rows, _, listed = mark(files | {"a.json": right("a"), "deep.zip": deep, "all.zip": bomb})
    assert list(rows) == ["a", "z"]
    said = {name: why for name, (_, why) in faults.items()}
    said |= {"deep.zip/b.zip/c.zip/d.zip": "Unopened", "all.zip/huge.zip": "Unopened"}
    assert {name: why[: len(said[name])] for name, why in listed.items()} == said


def test_one_id_with_several_hand_ins(mark):
    other = handin(WEEK, "C", [("q1-h0", by_hand(WEEK, "c")["q1-h0"])], at=2000)
    files = {"a1": right("a"), "a2": right(" A"), "b1": right("b", 2, at=9000), "b2": right("b")}
    rows, _, listed = mark(files | {"c1": right("c"), "c2": other})
    assert {id: row["mark"] for id, row in rows.items()} == {"a": "8", "b": "8", "C": "2"}
    assert list(listed) == ["a2", "b1", "c1", "c2"]
    assert "This one is not (8 of 8" in listed["c1"] and "in/c1" in rows["C"]["notes"]


def test_a_claimed_score_and_extra_tries_earn_nothing(mark):
    tries = [("q1-h0", typed) for typed in ("77", "78", by_hand(WEEK, "a")["q1-h0"])]
    rows, _, listed = mark({"a": handin(WEEK, "a", tries, score_shown=8, wording="0")})
    assert rows["a"]["mark"] == "0" and "the page showed 8, but its answers earn 0" in listed["a"]
    assert "reworded" in rows["a"]["notes"]


def test_a_note_that_many_share_is_given_once_but_stays_in_each_row(mark):
    files = {id: right(id, 1, wording="0") for id in "abcd"}
    rows, page, listed = mark(files | {"e": right("e", 1, score_shown=8)})
    assert list(listed) == ["a and 3 more", "e"] and len(page.select(".files tr")) == 2
    assert all("reworded" in rows[id]["notes"] for id in "abcd")


def test_the_report_keeps_the_capitals_of_a_lecturers_own_mistake(mark):
    text = """title = "Own"
        [[question]]
        kind = "own"
        story = "The variance is {{v}}."
        givens = { v = 9 }
        results = { sd = "sqrt(v)" }
        ask.sd.mistakes = [{ name = "Σ left <b>unrooted</b>", formula = "v" }]"""
    Path("week.toml").write_text(text, "utf-8")
    _, page, _ = mark({"a": handin(loads(text), "a", [("q1-sd", "9")])})
    assert "100% Σ left <b>unrooted</b>" in page.select_one("#mistakes td").text


def test_ids_and_answers_stay_text(mark):
    ids = ["007", "7", "=1+1", "<script>x</script>", 'Zoë, "Z"']
    tries = [("q1-h0", "-1/2"), ("q1-S", "=SUM(A1)\ud800")]
    rows, page, listed = mark({f"{k}": handin(WEEK, id, tries) for k, id in enumerate(ids * 2)})
    assert rows.keys() == {*ids, "'=1+1"} - {"=1+1"}
    assert (rows["007"]["id as text"], rows["007"]["q1-h0 answer"]) == ("'007", "'-1/2")
    assert not [c for row in rows.values() for c in row.values() if c.startswith(tuple("=+-@"))]
    assert "leading zeros" in listed["0"] and not page.select("script")


def test_an_edited_csv_is_never_overwritten(mark):
    files = {"a": handin(WEEK, "a", by_hand(WEEK, "a", "divided-by-n").items())}
    mark(files)
    Path("week-marks.csv").write_text("with my own changes")
    _, page, _ = mark({}, "--course", "https://a.edu/c/")
    assert Path("week-marks.csv").read_text() == "with my own changes"
    assert rows_of("week-marks-2.csv")["a"]["mark"] == "6"
    assert page.select_one("#mistakes a")["href"].startswith("https://a.edu/c/estimated-")


def test_a_hand_in_of_the_first_format_keeps_its_numbers_and_marks(tmp_path):
    """Never rewrite these two files. The answers in the hand-in were worked by hand."""
    file = shutil.copy(FROZEN / "week5.toml", tmp_path)
    done = CliRunner().invoke(main, ["mark", file, str(FROZEN / "version-1.json")])
    row = rows_of(tmp_path / "week5-marks.csv")["0042 Zoë"]
    assert (row["mark"], row["out of"], row["notes"]) == ("13", "17", ""), done.output
