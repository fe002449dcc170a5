"""A plain page for forms that the browser's Python answers, with none of marimo's front end."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from mvlesson.course import ASSETS
from mvlesson.markup import render
from mvlesson.serve import front_end
from mvlesson.site import licences, runtime
from mvlesson.ui.form import SCRIPTS
from mvlesson.ui.head import css, script

FOLDER = "style"  # within a site

_FROM_MARIMO = front_end.FOLDER / "assets"

Block = Markup | dict[str, Any]  # prose, or a form's settings for assets/site/page.js


def write_page(
    folder: Path, slug: str, title: str, blocks: Sequence[Block], scripts: Sequence[str]
) -> None:
    """Writes `folder/slug/index.html`. It needs `write_style` and `write_python` on that folder."""
    html = render(
        "plain_page.html",
        title=title,
        root=".." if slug else ".",
        style=FOLDER,
        python=runtime.FOLDER,
        blocks=[(json.dumps(b), "") if isinstance(b, dict) else ("", b) for b in blocks],
        script=script(*SCRIPTS, *scripts) if scripts else "",
    )
    (folder / slug).mkdir(exist_ok=True)
    (folder / slug / "index.html").write_text(html, encoding="utf-8", newline="\n")


def write_style(folder: Path) -> None:
    """The course's style sheet, with marimo's copies of KaTeX and the fonts, and their licences."""
    (target := folder / FOLDER).mkdir(parents=True, exist_ok=True)
    theirs = next(_FROM_MARIMO.glob("index-*.css")).read_text(encoding="utf-8")
    rules = "".join(re.findall(r"(?<=[{}])(?:@font-face|\.katex)[^{}]*\{[^{}]*\}", theirs))
    rules = re.sub(r',url\([^)]*\)format\("(?:woff|truetype)"\)', "", rules)  # woff2 will do
    plain = (ASSETS / "site" / "page.css").read_text(encoding="utf-8")
    (target / "page.css").write_bytes("\n".join([rules, plain, css()]).encode())
    katex = next(_FROM_MARIMO.glob("katex-*.js"))
    named = re.findall(r'(?:url\(|from")\./([\w.-]+)', rules + katex.read_text(encoding="utf-8"))
    for file in (katex, front_end.FOLDER / "favicon.ico", *(_FROM_MARIMO / n for n in named)):
        (target / file.name).write_bytes(file.read_bytes())
    licences.add(folder, licences.of_style())
