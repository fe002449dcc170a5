"""The lecture plans follow the lessons as they are."""

import re

from mvlesson.course import LESSONS, ROOT

MANUAL = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
ROW = re.compile(r"^\| (\d+) \| ?(\d?) \| (.*) \|$", re.M)


def test_each_lecture_takes_50_minutes():
    lectures = MANUAL.split("### Lecture")[1:]
    assert [sum(int(row[0]) for row in ROW.findall(text)) for text in lectures] == [50, 50]


def test_every_slide_that_is_named_is_in_its_lesson():
    named = [(int(n), t) for _, n, show in ROW.findall(MANUAL) for t in re.findall('"(.*?)"', show)]
    sources = {lesson.number: lesson.notebook.read_text(encoding="utf-8") for lesson in LESSONS}
    assert named and [(n, title) for n, title in named if title not in sources[n]] == []


def test_the_plans_make_the_class_the_sample_in_each_lesson_that_can():
    planned = {int(n) for _, n, show in ROW.findall(MANUAL) if "The class as the sample" in show}
    able = {page.number for page in LESSONS if "class_sample(" in page.notebook.read_text("utf-8")}
    assert planned == able == {1, 3, 4}
