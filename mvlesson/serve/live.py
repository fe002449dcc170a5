"""The live notebooks, served by marimo as it comes."""

import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

import marimo
from starlette.types import ASGIApp

from mvlesson.course import Page
from mvlesson.errors import LessonError
from mvlesson.insides.cells import generate_filecontents_from_ir
from mvlesson.pages.failures import Version

FRONT_END = "_marimo"  # the address of marimo's scripts, which all notebooks share
KEPT = 10 * 60  # seconds that a kernel waits for a page that has gone

# These are all the addresses that a page needs of marimo. Its others are for an editor.
NEEDED = re.compile(
    r"ws|health|favicon\.ico|public-files-sw\.js|@file/[\w.-]+"
    r"|api/kernel/(set_ui_element_value|set_model_value|function_call)"
)

# These override the lecturer's own settings for marimo.
_SETTINGS = {
    "MARIMO_DISPLAY_THEME": "system",
    "MARIMO_RUNTIME_ON_CELL_CHANGE": "autorun",
    "MARIMO_SERVER_TRANSPORT": "websocket",
}


class Notebooks:
    """marimo's app for the pages.

    It serves a lecturer's notebook from a copy, to which the course's header and footer are added.
    """

    def __init__(self, pages: Iterable[Page], prefix: str, head: str) -> None:
        os.environ.update(_SETTINGS)
        self.copies = tempfile.TemporaryDirectory(prefix="mvlesson-")
        builder = marimo.create_asgi_app(
            quiet=True,
            session_ttl=KEPT,
            asset_url=f"{prefix}/{FRONT_END}",
            html_head=head,
            show_tracebacks=True,
        )
        for page in pages:
            file = page.notebook
            if page.file:
                file = self._copy(page)  # It stays empty until `refresh`, but marimo needs a file.
                file.write_text("import marimo\n\napp = marimo.App()\n")
            builder = builder.with_app(path=page.address.rstrip("/"), root=str(file))
        self.app: ASGIApp = builder.build()

    def refresh(self, page: Page) -> bool:
        """Brings the copy of a lecturer's notebook up to date. False if no cell of it can run."""
        try:
            text = generate_filecontents_from_ir(Version(page).served)
        except LessonError:
            return False
        self._copy(page).write_text(text, encoding="utf-8")
        return True

    def _copy(self, page: Page) -> Path:
        return Path(self.copies.name, f"page_{page.slug.replace('-', '_')}.py")
