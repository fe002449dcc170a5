"""The course's style sheet, and the head of a live notebook."""

from mvlesson.course import ASSETS
from mvlesson.markup import render
from mvlesson.markup.modules import bundle

_SCRIPTS = ("marimo/page.js", "js/live.js")


def css() -> str:
    sheets = [*sorted(ASSETS.glob("css/*.css")), *sorted(ASSETS.glob("marimo/*.css"))]
    return "\n".join(path.read_text(encoding="utf-8") for path in sheets)


def head() -> str:
    return str(render("head.html", css=css(), scripts=map(bundle, _SCRIPTS)))
