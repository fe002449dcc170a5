"""Keys, marks and reports stay out of git, and out of what is published."""

import shutil
import subprocess

import pytest
from click.testing import CliRunner

from mvlesson.cli import main
from mvlesson.course import ROOT
from mvlesson.errors import LessonError
from mvlesson.homework import private


def git(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True).stdout


@pytest.mark.parametrize("is_a_fork", [True, False])
def test_git_does_not_add_them(tmp_path, is_a_fork):
    if is_a_fork:
        shutil.copy(ROOT / ".gitignore", tmp_path)
    else:
        (tmp_path / ".gitignore").write_text("notes.txt")
        (tmp_path / "notes.txt").touch()
    (file := tmp_path / "week5.toml").touch()
    for text in ("first", "second"):
        private.write_beside(file, dict.fromkeys(private.ENDINGS, text))
    git(tmp_path, "init")
    git(tmp_path, "add", ".")
    assert len(list(tmp_path.glob("week5-*"))) == 8
    assert git(tmp_path, "ls-files").split() == [".gitignore", "week5.toml"]
    assert (tmp_path / ".gitignore").read_text().count("*-key.md") == 1


@pytest.mark.parametrize("mark", [".mvlesson-site", ".mvlesson-homework"])
def test_nothing_is_written_inside_what_is_published(tmp_path, mark):
    (inner := tmp_path / "public" / "homework").mkdir(parents=True)
    (inner.parent / mark).touch()
    (tmp_path / "link").symlink_to(inner)
    for folder in (inner, tmp_path / "link"):
        with pytest.raises(LessonError, match="Students get all of .*public"):
            private.write_beside(folder / "week5.toml", {"key.md": "h0 = 0.3"})
    assert list(inner.iterdir()) == []


@pytest.mark.parametrize("command", ["homework", "mark"])
def test_the_commands_refuse_a_file_that_lies_in_a_site(tmp_path, command):
    (tmp_path / ".mvlesson-site").touch()
    file = shutil.copy(ROOT / "examples/week5.toml", tmp_path)
    done = CliRunner().invoke(main, [command, file, str(tmp_path / "week5")])
    assert done.exit_code == 1 and "Students get all of" in done.output
    assert {path.name for path in tmp_path.iterdir()} == {".mvlesson-site", "week5.toml"}


def test_a_site_that_holds_a_key_is_not_written_again(tmp_path):
    (tmp_path / ".mvlesson-site").touch()
    (tmp_path / "week5-key.md").touch()
    done = CliRunner().invoke(main, ["site", str(tmp_path)])
    assert done.exit_code == 1 and "week5-key.md is private" in done.output
