"""The style sheets and scripts: for every page's head, and for the widgets."""

from mvlesson.course import ASSETS


def css() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(ASSETS.glob("css/*.css")))


def script(*names: str) -> str:
    """These files of assets/js as one module, so that a later one can use an earlier one."""
    return "".join((ASSETS / "js" / name).read_text(encoding="utf-8") for name in names)


def head() -> str:
    # marimo copies a style sheet into its controls' shadow roots if its title starts "marimo".
    return f'<style title="marimo-custom">{css()}</style>' + "".join(
        f'<script type="module">{script(name)}</script>' for name in ("page.js", "slides.js")
    )
