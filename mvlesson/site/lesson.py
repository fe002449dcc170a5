"""`python -m mvlesson.site.lesson SLUG FOLDER` writes one lesson's files into FOLDER/SLUG."""

import shutil
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from mvlesson.course import HOME, Page, pages
from mvlesson.errors import LessonError
from mvlesson.markup import render
from mvlesson.serve import export, front_end
from mvlesson.serve.failures import Version
from mvlesson.serve.rerun import Cells
from mvlesson.shared import for_good
from mvlesson.site import runtime
from mvlesson.site.predrawn import Predrawn
from mvlesson.ui import form
from mvlesson.ui.head import head, script
from mvlesson.ui.lab import SHOWN
from mvlesson.ui.text import has_python


def write_lesson(page: Page, folder: Path) -> list[str]:
    """Gives a line on each control that is left out."""
    app, left_out = export.load(page), list[str]()
    SHOWN.clear()
    try:
        with for_good():  # the export wants the first pictures again
            cells = Cells(app)
        drawn = Predrawn(cells, dict(SHOWN), left_out.append)
    except Exception as error:
        if not page.file:
            raise
        raise Version(page).blame(error) from None
    root = "." if page == HOME else ".."
    html = export.export(page, f"{root}/marimo", drawn.changing_cells)
    scripts = render(
        "site_lesson.html",
        plan=drawn.plan,
        labs=script("js/element.js", "site/settings.js", "site/labs.js"),
        python=f"{root}/{runtime.FOLDER}" if has_python() else "",
        typing=script(*form.SCRIPTS, "site/lesson_python.js"),
    )
    html = html.replace("</head>", f"{head()}{scripts}</head>", 1)
    folder.mkdir(exist_ok=True)
    (folder / "index.html").write_text(html, encoding="utf-8")
    shutil.copy(front_end.FOLDER / "favicon.ico", folder)
    for name, text in drawn.files.items():
        (folder / "drawn").mkdir(exist_ok=True)
        (folder / "drawn" / name).write_text(text, encoding="utf-8")
    return left_out


if __name__ == "__main__":
    slug, target = sys.argv[1:]
    try:
        with redirect_stdout(StringIO()):  # what its cells print
            remarks = write_lesson(pages()[slug], Path(target, slug))
    except LessonError as fault:
        sys.exit(str(fault))
    print(*remarks, sep="\n")
