"""A plain page for forms that the browser's Python answers, with none of marimo's front end."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from markupsafe import Markup

from mvlesson.course import ASSETS
from mvlesson.markup import render
from mvlesson.serve import front_end
from mvlesson.site import runtime
from mvlesson.ui.form import SCRIPTS
from mvlesson.ui.head import css, script

FOLDER = "style"  # within a site

_FROM_MARIMO = front_end.FOLDER / "assets"


@dataclass(frozen=True)
class PlainForm:
    """The form of the page that `factory(*arguments)` makes. See `ui.form.Form` for the rest."""

    id: str
    factory: str  # as "module:name"
    arguments: Sequence[Any] = ()  # JSON
    routed: bool = False
    extras: Sequence[str] = ()
    # To show until Python has started. Each address has the regions of its reply to "open", or the
    # name of a JSON file that holds them. A visitor with no address is given one of `starts`.
    previews: dict[str, dict[str, str] | str] = field(default_factory=dict)
    starts: Sequence[str] = ()


def write_page(folder: Path, path: str, title: str, blocks: Iterable[Markup | PlainForm]) -> None:
    """Writes `folder/path/index.html`. It needs `write_style` and `write_python` on that folder."""
    blocks = list(blocks)
    forms = [block for block in blocks if isinstance(block, PlainForm)]
    extras = dict.fromkeys(name for form in forms for name in form.extras)
    html = render(
        "plain_page.html",
        title=title,
        root="/".join([".."] * len(Path(path).parts)) or ".",
        style=FOLDER,
        python=runtime.FOLDER,
        blocks=[
            (json.dumps(asdict(b)), "") if isinstance(b, PlainForm) else ("", b) for b in blocks
        ],
        script=script(*SCRIPTS, *extras, "marimo/links.js", "site/page.js") if forms else "",
    )
    (folder / path).mkdir(parents=True, exist_ok=True)
    (folder / path / "index.html").write_text(html, encoding="utf-8")


def write_style(folder: Path) -> None:
    """The course's style sheet, with marimo's copies of KaTeX and the fonts."""
    (target := folder / FOLDER).mkdir(parents=True, exist_ok=True)
    theirs = next(_FROM_MARIMO.glob("index-*.css")).read_text(encoding="utf-8")
    rules = "".join(re.findall(r"(?<=[{}])(?:@font-face|\.katex)[^{}]*\{[^{}]*\}", theirs))
    rules = re.sub(r',url\([^)]*\)format\("(?:woff|truetype)"\)', "", rules)  # woff2 will do
    plain = (ASSETS / "site" / "page.css").read_text(encoding="utf-8")
    (target / "page.css").write_text("\n".join([rules, plain, css()]), encoding="utf-8")
    katex = next(_FROM_MARIMO.glob("katex-*.js"))
    named = re.findall(r'(?:url\(|from")\./([\w.-]+)', rules + katex.read_text(encoding="utf-8"))
    for file in (katex, front_end.FOLDER / "favicon.ico", *(_FROM_MARIMO / n for n in named)):
        (target / file.name).write_bytes(file.read_bytes())
