"""The style sheets and scripts that go into every page's head."""

from mvlesson.course import ASSETS


def css() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(ASSETS.glob("css/*.css")))


def head() -> str:
    # marimo copies a style sheet into its controls' shadow roots if its title starts "marimo".
    scripts = (
        (ASSETS / "js" / name).read_text(encoding="utf-8") for name in ("page.js", "slides.js")
    )
    return f'<style title="marimo-custom">{css()}</style>' + "".join(
        f'<script type="module">{script}</script>' for script in scripts
    )
