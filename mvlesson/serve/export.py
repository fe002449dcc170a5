"""`python -m mvlesson.serve.export SLUG FILE` is marimo's export of one page, as it is served."""

import sys

from marimo._config import manager

from mvlesson.course import pages
from mvlesson.errors import LessonError
from mvlesson.serve import own
from mvlesson.serve.failures import Version
from mvlesson.serve.workarounds import course_settings, replace


def export(slug: str, file: str) -> None:
    replace(manager, "get_default_config_manager", course_settings)
    from marimo._cli.cli import main
    from marimo._export import _session_cache

    # An export would leave its outputs beside the notebook.
    replace(_session_cache, "persist_session_view_to_cache", lambda *_, **__: None)
    page = pages()[slug]
    if page.file:
        Version(page).try_out()
        own.read_as_pages()
    main(["export", "html", str(page.notebook), "--no-include-code", "-o", file])


if __name__ == "__main__":
    try:
        export(*sys.argv[1:])
    except LessonError as fault:
        sys.exit(str(fault))
