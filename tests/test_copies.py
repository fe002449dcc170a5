"""`--with` and `edit` at the command line. tests/browser/test_own_pages.py looks at the pages."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from mvlesson import pages, site
from mvlesson.cli import main
from mvlesson.course import LESSONS, PAGES, ROOT, WHOLE
from mvlesson.errors import LessonError
from mvlesson.lecturer import copies, edit
from mvlesson.pages.failures import Version
from tests.own import line_of, write


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(edit, "open_editor", lambda *_: 0)


def refusal(*arguments):
    done = CliRunner().invoke(main, arguments)
    assert done.exit_code == 1
    return done.stderr


def test_a_copy_keeps_its_place_and_other_notebooks_follow_the_lessons(tmp_path):
    files = [
        write(tmp_path / "übung_5.py", "1"),
        write(tmp_path / "my_mean_response.py", "1"),
        write(tmp_path / "my_home.py", "1"),
        write(tmp_path / "extra.py", "1", options='app_title="Lesson 4: Again"'),
    ]
    assert [(page.address, page.number, page.title) for page in copies.place(files)] == [
        ("/ubung-5/", len(LESSONS) + 1, "Übung 5"),
        ("/mean-response/", 3, PAGES["mean-response"].title),
        ("/", None, PAGES[""].title),
        ("/extra/", len(LESSONS) + 2, "Again"),
    ]


@pytest.mark.parametrize("command", [(), ("site", "out")])
@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["absent.py"], "Cannot read absent.py"),
        (["other"], "Cannot read other"),
        (["script.py"], "script.py is not a marimo notebook"),
        (["picture.png"], "picture.png is not a marimo notebook"),
        (["my_home.py", "other/my_home.py"], "would both be at /."),
        (["solver.py"], "or to my_solver.py to take that page's place"),
    ],
)
def test_bad_files_are_refused(command, files, message, tmp_path):
    for name in ("my_home.py", "other/my_home.py", "solver.py"):
        write(tmp_path / name, "1")
    (tmp_path / "script.py").write_text("import marimo\nprint(1)")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG")
    assert message in refusal(*command, *(f"--with={file}" for file in files))
    assert not (tmp_path / "out").exists()


def test_with_is_refused_where_it_would_do_nothing(tmp_path):
    write(tmp_path / "my_solver.py", "1")
    assert "--with is for serving" in refusal("--with", "my_solver.py", "edit", "3")
    assert "leave out" in refusal("--with", "my_solver.py", "site", "out")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("cells", "cell", "why"),
    [
        (["a = 1", "# a note\n\nb = a\nb / 0  # here"], 3, "ZeroDivisionError: division by zero"),
        (["a = 1", "b = 2\nb b  # here", "c = 3"], 3, "SyntaxError: invalid syntax"),
        (["def f():\n    return g  # here", "f()"], 2, "NameError: name 'g' is not defined"),
        (["a = b  # here", "b = a"], 2, "the one at line 17 each need"),
        (["a = 1", "a = 2  # here"], 3, "The cell at line 11 defines a too."),
        (
            ["from mvlesson.lecturer import edit\nedit.find_page('x')  # here"],
            2,
            "\nThere is no page x.",
        ),
    ],
)
def test_a_fault_is_named_by_its_cell_and_its_line_in_the_file(cells, cell, why, tmp_path):
    file = write(tmp_path / "my_home.py", *cells)
    [page] = copies.place([file])
    with pytest.raises(LessonError) as fault:
        pages.draw(page, WHOLE.including([page]))
    assert f"{file} fails in cell {cell}, line {line_of(file, '# here')}:" in str(fault.value)
    assert why in str(fault.value)


def test_a_cell_that_the_editor_saved_with_a_syntax_error_is_found(tmp_path):
    file = write(tmp_path / "my_home.py", "a = 1")
    saved = (
        'app._unparsable_cell(\n    r"""\n    b = 2\n    b b\n    """,\n    name="_"\n)\n\n\nif '
    )
    file.write_text(file.read_text().replace("if ", saved))
    with pytest.raises(LessonError, match=f"cell 3, line {line_of(file, 'b b')}:"):
        Version(*copies.place([file]))


@pytest.mark.thorough
def test_a_copy_that_fails_is_not_published(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "LESSONS", ())
    monkeypatch.setattr(site, "TOOLS", ())
    file = write(tmp_path / "my_shrinkage.py", "1 / 0")
    said = refusal("site", "out", "--with", file.name)
    assert f"cell 2, line {line_of(file, '1 / 0')}" in said
    assert "Traceback" not in said
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("page", PAGES.values(), ids=lambda page: page.slug)
def test_a_copy_of_todays_page_takes_its_place_whatever_it_adds(page, tmp_path):
    copy = edit.own_copy(page, tmp_path)
    more = "with app.setup:\n    from mvlesson.numeric import fit\n"
    copy.write_text(copy.read_text("utf-8").replace("with app.setup:\n", more), encoding="utf-8")
    assert copies.place([copy]) == [page]


def test_edit_prints_the_command_that_presents_the_copy(monkeypatch):
    monkeypatch.delenv("UV_RUN_RECURSION_DEPTH", raising=False)
    said = CliRunner().invoke(main, ["edit", "3"]).stdout
    assert said.endswith("\n  mvlesson --with my_mean_response.py\n")


@pytest.mark.skipif(os.name == "nt", reason="Windows quotes a command differently")
def test_after_run_py_commands_start_as_it_was_typed(tmp_path):
    (tmp_path / "the course").mkdir()
    source = (ROOT / "run.py").read_text("utf-8")
    installed = "PYTHON, install = sys.executable, lambda extras: None\nif __name__"
    (tmp_path / "the course" / "run.py").write_text(source.replace("if __name__", installed))
    (tmp_path / "marimo.py").write_text("")  # stands in for the editor, which would stay open
    command = [sys.executable, "the course/run.py", "edit", "4"]
    said = subprocess.run(command, capture_output=True, encoding="utf-8").stdout
    assert f"{sys.executable} 'the course/run.py' --with my_new_observation.py\n" in said
