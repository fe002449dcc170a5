"""Reads a lecturer's own notebook, and makes it a page of the course. The file is never changed."""

import ast
import dataclasses
from pathlib import Path

from marimo._ast import parse
from marimo._schemas.serialization import (
    AppInstantiation,
    CellDef,
    NotebookSerialization,
    SetupCell,
)

from mvlesson.course import Page, pages
from mvlesson.errors import LessonError

_CALL = "import mvlesson.ui.navigation as _navigation\n_navigation.{}"


def source(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise LessonError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise LessonError(f"{file} is not a marimo notebook: it is not UTF-8 text.") from None


def parsed(text: str) -> NotebookSerialization | None:
    """None if this is no notebook. A cell with a syntax error is kept as it is."""
    try:
        notebook = parse.parse_notebook(text)
    except (SyntaxError, ValueError, parse.MarimoFileError):
        return None
    return notebook if notebook and notebook.valid and notebook.cells else None


def as_page(notebook: NotebookSerialization | None, page: Page) -> NotebookSerialization:
    """With the course's style, header and footer in place of its own. For None, a notice."""
    if notebook:
        options, cells = notebook.app.options, [_without_navigation(c) for c in notebook.cells]
    else:
        options, cells = {}, [CellDef(code=_CALL.format("unavailable()"))]
    options = {"app_title": page.title, **options, "width": "full"}
    for own_look in ("css_file", "layout_file"):
        options.pop(own_look, None)
    header, footer = (
        CellDef(code=_CALL.format(f"{part}({page.slug!r})")) for part in ("header", "footer")
    )
    cells.insert(int(isinstance(cells[0], SetupCell)), header)
    return NotebookSerialization(
        app=AppInstantiation(options=options), cells=[*cells, footer], filename=str(page.notebook)
    )


def _without_navigation(cell: CellDef) -> CellDef:
    """A notebook that began as a copy names the page that it was copied from."""
    try:
        last = ast.parse(cell.code).body[-1:]
    except SyntaxError:
        return cell
    match last:
        case [
            ast.Expr(
                ast.Call(
                    ast.Name("header" | "footer") | ast.Attribute(attr="header" | "footer"),
                    [ast.Constant(slug)],
                )
            ) as call
        ] if slug in pages():
            code = "\n".join(cell.code.split("\n")[: call.lineno - 1])
            return dataclasses.replace(cell, code=code)
    return cell
