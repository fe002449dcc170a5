"""marimo's export of one page, as it is served."""

import asyncio
from collections.abc import Collection
from types import SimpleNamespace
from typing import Any

from marimo._ast.app import InternalApp
from marimo._config import manager
from markupsafe import Markup

from mvlesson.course import Page
from mvlesson.errors import LessonError
from mvlesson.serve import own
from mvlesson.serve.failures import Version
from mvlesson.serve.workarounds import course_settings, replace


def load(page: Page) -> InternalApp:
    """Call it first, in a process that has no other page."""
    replace(manager, "get_default_config_manager", course_settings)
    from marimo._session.notebook import load_notebook

    if page.file:
        Version(page).try_out()
        own.read_as_pages()
    return load_notebook(str(page.notebook)).app


def export(page: Page, assets: str, changing: Collection[str]) -> str:
    """`assets` is the address of marimo's front end. Each `changing` cell gets a wrapper."""
    from marimo._export import file, requests
    from marimo._messaging.cell_output import CellChannel, CellOutput
    from marimo._schemas.export_options import HTMLExportOptions
    from marimo._session.model import SessionMode
    from marimo._utils.marimo_path import MarimoPath

    snapshot = file.serialize_notebook_snapshot

    def wrapped(app: InternalApp, view: Any, **options: Any) -> Any:
        for cell in changing:
            ran = view.cell_notifications[cell]
            is_html = ran.output and ran.output.mimetype in ("text/html", "text/markdown")
            inside = Markup(ran.output.data if is_html else "")
            html = Markup('<mv-follower data-cell="{}">{}</mv-follower>').format(cell, inside)
            ran.output = CellOutput(CellChannel.OUTPUT, "text/html", str(html))
        return snapshot(app, view, **options)

    replace(file, "serialize_notebook_snapshot", wrapped)
    # As for a visitor, in a thread. In edit mode a new process would draw every picture again.
    replace(file, "SessionMode", SimpleNamespace(EDIT=SessionMode.RUN))
    request = requests.HTMLFileExportRequest(
        path=MarimoPath(str(page.notebook)),
        options=HTMLExportOptions(files=(), include_code=False, asset_url=assets),
        execution=requests.NotebookExecutionOptions(cli_args={}, argv=[], persist_session=False),
    )
    result = asyncio.run(file.export_html(request))
    if result.did_error:
        raise LessonError("A cell failed.")
    return str(result.contents)
