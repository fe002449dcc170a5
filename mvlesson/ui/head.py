"""The style sheets and scripts: for every page's head, and for the widgets."""

from mvlesson.course import ASSETS
from mvlesson.markup import render


def css() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(ASSETS.glob("css/*.css")))


def script(*names: str) -> str:
    """These files of assets/js as one module, so that a later one can use an earlier one."""
    return "".join((ASSETS / "js" / name).read_text(encoding="utf-8") for name in names)


def head() -> str:
    return str(render("head.html", css=css(), scripts=[script("page.js"), script("slides.js")]))
