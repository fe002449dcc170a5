"""Gives a finished site its service worker, assets/site/offline.js."""

from pathlib import Path

from mvlesson.markup import render
from mvlesson.markup.modules import bundle
from mvlesson.pages.cache import digest
from mvlesson.site.folder import files_of

WORKER = "offline.js"


def add_worker(site: Path) -> None:
    """Makes every page register the worker, and gives the worker the list of the site's files."""
    keeping = bundle("site/keeping.js")
    for page in site.rglob("index.html"):
        root = "./" if page.parent == site else "../"
        call = render("site_offline.html", keeping=keeping, worker=root + WORKER)
        html = page.read_text(encoding="utf-8")
        page.write_bytes(html.replace("</title>", f"</title>{call}", 1).encode())
    names = files_of(site)
    built = {"FILES": names, "EDITION": digest((site / name).read_bytes() for name in names)}
    (site / WORKER).write_bytes(bundle("site/offline.js", {"site/built.js": built}).encode())
