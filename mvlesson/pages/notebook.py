"""Reads a lecturer's own notebook, and makes it a page of the course. The file is never changed."""

import ast
import dataclasses
from pathlib import Path

from mvlesson.course import PAGES, Page
from mvlesson.errors import LessonError
from mvlesson.insides.cells import (
    AppInstantiation,
    CellDef,
    MarimoFileError,
    NotebookSerialization,
    SetupCell,
    parse_notebook,
)
from mvlesson.ui.current import current

_CALL = "import mvlesson.ui.navigation as _navigation\n_navigation.{}"
_AT_HOME = 'globals()["__file__"] = {!r}\n__import__("sys").path.insert(0, {!r})\n'


def source(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise LessonError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise LessonError(f"{file} is not a marimo notebook: it is not UTF-8 text.") from None


def parsed(text: str) -> NotebookSerialization | None:
    """Returns None if the text is not a notebook. A cell with a syntax error is kept as it is."""
    try:
        notebook = parse_notebook(text)
    except (SyntaxError, ValueError, MarimoFileError):
        return None
    if notebook and notebook.valid and notebook.cells:
        return notebook
    return None


def as_page(notebook: NotebookSerialization, page: Page) -> NotebookSerialization:
    """Returns the notebook with the course's style, header and footer in place of its own.

    The result is saved elsewhere, so its setup cell says where the original's data and modules are.
    """
    cells = [_without_navigation(cell) for cell in notebook.cells]
    options = {"app_title": page.title, **notebook.app.options, "width": "full"}
    for own_look in ("css_file", "layout_file"):
        options.pop(own_look, None)
    header = CellDef(code=_CALL.format(f"header({page.slug!r})"))
    footer = CellDef(code=_CALL.format(f"footer({page.slug!r})"))
    own_setup = ""
    if isinstance(cells[0], SetupCell):
        own_setup = cells.pop(0).code
    at_home = _AT_HOME.format(str(page.notebook), str(page.notebook.parent))
    setup = SetupCell(code=at_home + own_setup, name="setup")
    return NotebookSerialization(
        app=AppInstantiation(options=options), cells=[setup, header, *cells, footer]
    )


def _without_navigation(cell: CellDef) -> CellDef:
    """Drops a cell's closing `header(…)` or `footer(…)`. In a copy, they name the wrong page."""
    try:
        statements = ast.parse(cell.code).body
    except SyntaxError:
        return cell
    if not statements or not _is_navigation(statements[-1]):
        return cell
    lines_before = cell.code.split("\n")[: statements[-1].lineno - 1]
    return dataclasses.replace(cell, code="\n".join(lines_before))


def _is_navigation(statement: ast.stmt) -> bool:
    """Whether it is a call such as `ui.header("design")` or `footer("design")`, for a real page."""
    match statement:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name), [ast.Constant(slug)])):
            return name in ("header", "footer") and (slug in PAGES or slug in current().pages)
    return False
