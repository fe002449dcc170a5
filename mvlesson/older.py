"""Recognises a copy of a page of mvlesson 0.1.0, and shows its owner what they changed in it."""

import ast
import difflib
import re
import zipfile
from contextlib import suppress
from pathlib import Path

from mvlesson.course import ASSETS, PAGES, Page
from mvlesson.errors import LessonError
from mvlesson.serve import notebook
from mvlesson.typed import command

RELEASED = ASSETS / "notebooks-0.1.0.zip"  # only ever read as text, to compare with


def refuse(file: Path) -> None:
    """A copy is older if its imports are nearer to the old page's than to today's."""
    text = notebook.source(file)
    named = re.search(r'ui\.(?:header|footer)\("([\w-]*)"\)', text)  # as every old page does
    if not (named and (page := PAGES.get(named[1]))):
        return
    released = zipfile.Path(RELEASED, page.notebook.name)
    old = released.read_text(encoding="utf-8") if released.exists() else ""
    own, then, now = map(_imports, (text, old, notebook.source(page.notebook)))
    if len(own ^ then) < len(own ^ now) and len(own & then) > len(then) / 2:
        raise LessonError(_step(file, page, _changes(old, text)))


def _imports(text: str) -> set[tuple[str, str]]:
    """What a notebook's cells take from the library."""
    found = set()
    for code in _cells(text):
        with suppress(SyntaxError):
            for node in ast.parse(code).body:
                if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("mvlesson"):
                    found |= {(str(node.module), name.name) for name in node.names}
    return found


def _cells(text: str) -> list[str]:
    read = notebook.parsed(text)
    return [cell.code for cell in read.cells] if read else []


def _changes(old: str, own: str) -> str:
    """Of the cells' code alone, because the editor rewrites what lies between when it saves."""
    before, after = ("\n\n".join(_cells(text)).split("\n") for text in (old, own))
    lines = list(difflib.unified_diff(before, after, n=2, lineterm=""))[3:]
    return "\n".join("..." if line.startswith("@@") else line for line in lines)


def _step(file: Path, page: Page, changes: str) -> str:
    found = (
        f"Your changes (- was, + is yours):\n\n{changes}\n" if changes else "You changed no cell."
    )
    fresh = command("edit", str(page.number or page.slug or "home"))
    again = command("--with", str(Path("old", file.name)))
    return (
        f"{file} is an older copy, from mvlesson 0.1.0, and this release cannot run it. "
        f"It is left as it is.\n{found}\n"
        "To carry your edits over:\n"
        f"  1. Move {file.name} and its .css file into a new folder, old.\n"
        f"  2. Make a fresh copy: {fresh}\n"
        f"  3. Make the same changes in it. To list them again: {again}"
    )
