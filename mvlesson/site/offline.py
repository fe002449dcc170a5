"""Gives a finished site its service worker, assets/site/offline.js."""

import json
from pathlib import Path

from mvlesson.markup import render
from mvlesson.site.folder import files_of
from mvlesson.site.runtime import digest
from mvlesson.ui.head import script

WORKER = "offline.js"


def add_worker(site: Path) -> None:
    for page in site.rglob("index.html"):
        call = render("site_offline.html", worker=("./" if page.parent == site else "../") + WORKER)
        html = page.read_text(encoding="utf-8")
        page.write_bytes(html.replace("</title>", f"</title>{call}", 1).encode())
    names = files_of(site)
    contents = digest((site / name).read_bytes() for name in names)
    text = f"// {contents}\nconst FILES = {json.dumps(names)};\n{script('site/offline.js')}"
    (site / WORKER).write_bytes(text.encode())
