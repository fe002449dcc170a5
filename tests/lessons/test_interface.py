"""What holds for every lesson."""

import ast
import html
import json
import re
import subprocess
import sys

import pytest

from mvlesson import lesson
from mvlesson.course import HOME, LESSONS, PAGES, ROOT
from mvlesson.practice.pages.question import from_recipe
from mvlesson.ui.tools import TypedQuestion
from tests.lessons.lesson import opened

each_lesson = pytest.mark.parametrize(
    "page",
    (HOME, *LESSONS),
    ids=lambda page: page.notebook.stem,
)
NAMES = {
    f"{space}.{name}"
    for space in lesson.__all__
    for name in vars(getattr(lesson, space))
    if not name.startswith("_")
}


def test_the_manual_has_every_name_of_the_interface_and_no_other():
    manual = (ROOT / "docs" / "lessons.md").read_text("utf-8")
    assert set(re.findall(rf"`((?:{'|'.join(lesson.__all__)})\.\w+)", manual)) == NAMES


@pytest.mark.parametrize("page", PAGES.values(), ids=lambda page: page.notebook.stem)
def test_it_imports_only_the_interface_and_caches_nothing(page):
    source, imported = page.notebook.read_text("utf-8"), set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            imported |= {name.name for name in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported |= {f"{node.module}.{name.name}" for name in node.names}
    allowed = {f"mvlesson.lesson.{name}" for name in (*NAMES, *lesson.__all__)}
    assert imported - allowed <= {"marimo", "numpy", "sympy"}
    assert not re.search(r"\b(shared|_?kept)\(", source)


@each_lesson
def test_prose_with_no_value_is_a_markdown_cell(page):
    source = page.notebook.read_text("utf-8")
    cells = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    for cell in (cell for cell in cells if len(cell.body) == 1):
        code = ast.unparse(cell.body[0])
        if re.match(r"ui\.(md|section|box)\(", code):
            assert not all(isinstance(node, ast.Constant) for node in given(cell)), code
        elif code.startswith("mo.md("):
            assert "hide_code=True" in ast.unparse(cell.decorator_list[0]), code
            assert not re.search(r"\\(mean|new)\{", code), r"write \blue and \orange"


def given(cell):
    call = cell.body[0].value
    return [*call.args, *(keyword.value for keyword in call.keywords)]


@each_lesson
def test_each_fold_holds_its_own_cell(page):
    def squeezed(code):
        return "".join(code.split())

    source = squeezed(page.notebook.read_text("utf-8"))
    folds = re.findall(r'mv-source">.*?<code>(.*?)</code>', opened(page.slug).html, re.S)
    cells = [squeezed(html.unescape(re.sub(r"<[^>]*>", "", fold))) for fold in folds]
    assert len(set(cells)) == len(re.findall(r"ui\.(derivation|working|numpy_check)\(", source))
    assert [cell for cell in cells if cell not in source] == []


@each_lesson
def test_each_numpy_listing_runs_alone_and_prints_what_is_shown(page, tmp_path):
    for listing in opened(page.slug).listings:
        if listing.language == "python":
            assert set(re.findall(r"mvlesson[.\w]*", listing.source)) <= {"mvlesson.tables"}
            command = [sys.executable, "-c", listing.source]
            printed = subprocess.check_output(command, cwd=tmp_path, text=True)
            assert printed.rstrip() == listing.printed != ""


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.slug)
def test_the_browser_can_make_each_typed_question_again(page):
    questions = [each.page for each in opened(page.slug).outputs if isinstance(each, TypedQuestion)]
    assert questions
    for asked in questions:
        again = from_recipe(*json.loads(json.dumps(asked.recipe)))
        assert again.problem.story == asked.problem.story
        assert again.problem.key(again.part) == asked.problem.key(asked.part)
