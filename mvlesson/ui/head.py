"""The style sheets and scripts: for every page's head, and for the widgets."""

from mvlesson.course import ASSETS
from mvlesson.markup import render


def css() -> str:
    sheets = [*sorted(ASSETS.glob("css/*.css")), *sorted(ASSETS.glob("marimo/*.css"))]
    return "\n".join(path.read_text(encoding="utf-8") for path in sheets)


def script(*names: str) -> str:
    """These files of assets/ as one module, so that a later one can use an earlier one."""
    return "".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


def head() -> str:
    later = [f"marimo/{name}.js" for name in ("page", "links", "slides", "fit", "touch")]
    scripts = map(script, [*later, "js/copy.js", "js/choices.js"])
    return str(
        render("head.html", css=css(), first=script("marimo/connection.js"), scripts=scripts)
    )
