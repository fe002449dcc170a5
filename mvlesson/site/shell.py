"""What a published page has round it: host.js, the style sheet, and homework's plain page."""

import shutil
from pathlib import Path

from markupsafe import Markup

from mvlesson import pages
from mvlesson.course import ASSETS
from mvlesson.markup import render
from mvlesson.markup.modules import bundle
from mvlesson.pages import files
from mvlesson.site import licences, runtime


def write_shared(folder: Path) -> None:
    """Writes what a site's light pages share. A site with no Python hides its forms."""
    ignored = shutil.ignore_patterns("room", "element.js")  # only a live lecture uses them
    shutil.copytree(pages.shared_files(), folder / pages.SHARED, ignore=ignored)
    if (folder / runtime.FOLDER).exists():
        host, sheets = "host.js", ["published.css"]
    else:
        host, sheets = "host_without_python.js", ["published.css", "without_python.css"]
    shutil.copyfile(ASSETS / "site" / host, folder / "host.js")
    _finish_style(folder, sheets)


def write_index(folder: Path, slug: str, html: str) -> None:
    """Writes a page. It loads browser.js by itself, so that even a very old browser is warned."""
    if (folder / runtime.FOLDER).exists():
        root = ".." if slug else "."
        check = f'<script defer src="{root}/{runtime.FOLDER}/browser.js"></script>'
        html = html.replace("</title>", f"</title>\n{check}", 1)
    (folder / slug / "index.html").write_bytes(html.encode())


def write_style(folder: Path) -> None:
    """Writes the style sheet, KaTeX and the fonts alone, for `write_page`."""
    files.write_style(folder / pages.SHARED)
    _finish_style(folder, ["published.css"])


def write_page(folder: Path, title: str, holder: Markup, module: str) -> None:
    """Writes `folder/index.html`. It needs `write_style` and `write_python` on that folder.

    `module`, a file of assets/, exports `start(host, typeset)`, which fills `holder`.
    """
    for name, source in (("start.js", module), ("typeset.js", "js/typeset.js")):
        (folder / pages.SHARED / name).write_bytes(bundle(source).encode())
    html = render(
        "plain_page.html",
        title=title,
        root=".",
        shared=pages.SHARED,
        python=runtime.FOLDER,
        holder=holder,
    )
    write_index(folder, "", str(html))


def _finish_style(folder: Path, sheets: list[str]) -> None:
    with (folder / pages.SHARED / "page.css").open("ab") as style:
        style.writelines((ASSETS / "site" / name).read_bytes() for name in sheets)
    licences.add(folder, licences.of_style())
