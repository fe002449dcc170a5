"""Practice, the mock exam and the solver as plain pages, made from their notebooks' outputs."""

import json
import os
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from mvlesson.course import SITE_TOOLS, TOOLS, Page, environment
from mvlesson.markup import render
from mvlesson.markup.exchange import Request, Respond
from mvlesson.practice import WORKED
from mvlesson.practice.kinds import LAST_SEED
from mvlesson.practice.kinds.draw import Draw
from mvlesson.site import fetch, shell
from mvlesson.ui.form import Form
from mvlesson.ui.navigation import header
from mvlesson.ui.text import STATIC, WITH_PYTHON

_STARTS = {"practice": 24, "paper": 8}  # how many first problems or papers a newcomer may be given
_LINKED = {"practice": [f"?problem={id}" for id in WORKED]}  # and other addresses to draw ahead


def write_tools(folder: Path, own: Sequence[Page] = ()) -> None:
    """In a process of its own, since the environment tells a notebook that it is on the site."""
    settings = {STATIC: "1", WITH_PYTHON: "1", "PYTHONIOENCODING": "utf-8"}
    fetch.run(
        [sys.executable, "-P", "-c", f"from {__name__} import main; main()", folder],
        "Practice, the mock exam and the solver could not be written.",
        env=os.environ | settings | environment(own),
    )


def main() -> None:
    folder = Path(sys.argv[1])
    shell.write_style(folder)
    for page in TOOLS:
        if page in SITE_TOOLS:
            outputs, _ = runpy.run_path(str(page.notebook))["app"].run()
            blocks = [_plain(shown, folder / page.slug) for shown in outputs if shown is not None]
        else:
            blocks = [Markup(header(page.slug).text), render("running_only.html")]
        shell.write_page(folder, page.slug, f"mvlesson: {page.title}", blocks)


def _plain(output: Any, folder: Path) -> Markup | shell.PlainForm:
    if not isinstance(output, Form):
        return Markup(output.text)
    factory, settings = type(output.respond.__self__), output.widget.settings
    id, respond, draw = settings["id"], factory().respond, Draw("site")
    seeds = [draw.between(0, LAST_SEED) for _ in range(_STARTS.get(id, 0))]
    starts = [respond(Request("open", seed=seed)).address for seed in seeds]
    previews: dict[str, dict[str, str] | str] = {}
    folder.mkdir(exist_ok=True)
    for number, address in enumerate([*starts, *_LINKED.get(id, ())]):
        previews[address] = name = f"preview-{number}.json"
        (folder / name).write_text(json.dumps(_opened(respond, address)), encoding="utf-8")
    return shell.PlainForm(
        id,
        f"{factory.__module__}:{factory.__name__}",
        routed=settings["routed"],
        extras=output.extras,
        previews=previews or {"": _opened(respond, "")},
        starts=starts,
    )


def _opened(respond: Respond, address: str) -> dict[str, str]:
    return respond(Request("open", address=address)).regions
