"""All that leans on marimo's insides or its DOM is in mvlesson/serve and assets/marimo."""

import re

from mvlesson.course import ASSETS, ROOT
from mvlesson.serve import front_end

INSIDES = re.compile(
    r"marimo\._|\bmo\._|[<.( \"]marimo-[a-z]|#App|\.marimo\b|\.output-area|\.reveal\b|data-testid"
    r"|/api/kernel|\.prose\b(?! import)"
)


def test_nothing_else_names_marimos_insides():
    patterns = (
        "mvlesson/**/*.py",
        "notebooks/*.py",
        "assets/*/*.css",
        "assets/*/*.js",
        "assets/*/*.html",
    )
    files = [path for pattern in patterns for path in ROOT.glob(pattern)]
    leaning = {
        path.parent
        for path in files
        if INSIDES.search(
            path.read_text("utf-8").replace("ui.reveal", "").replace(".marimo.toml", "")
        )
    }
    assert leaning == {ROOT / "mvlesson" / "serve", ASSETS / "marimo"}


def test_marimo_has_the_katex_that_the_form_asks_for():
    [name] = re.findall(r"katex-[\w-]+\.js", (ASSETS / "marimo" / "typeset.js").read_text("utf-8"))
    assert (front_end.FOLDER / "assets" / name).is_file()
