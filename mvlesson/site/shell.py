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
    """What a site's light pages share. It depends on whether the site has its Python."""
    has_python = (folder / runtime.FOLDER).exists()
    ignored = shutil.ignore_patterns("room", "element.js")  # only a live lecture uses them
    shutil.copytree(pages.shared_files(), folder / pages.SHARED, ignore=ignored)
    host = "host.js" if has_python else "host_without_python.js"
    shutil.copyfile(ASSETS / "site" / host, folder / "host.js")
    _finish_style(
        folder, ["published.css"] if has_python else ["published.css", "without_python.css"]
    )


def write_index(folder: Path, slug: str, html: str) -> None:
    """A light page. A browser too old to start its modules must still be told so, by browser.js."""
    if (folder / runtime.FOLDER).exists():
        check = f'<script defer src="{".." if slug else "."}/{runtime.FOLDER}/browser.js"></script>'
        html = html.replace("</title>", f"</title>\n{check}", 1)
    (folder / slug / "index.html").write_bytes(html.encode())


def write_style(folder: Path) -> None:
    """The style sheet, KaTeX and the fonts alone, for `write_page`."""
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
