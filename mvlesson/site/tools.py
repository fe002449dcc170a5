"""`python -m mvlesson.site.tools FOLDER` writes practice, the mock exam and the solver.

They are plain pages, made from their notebooks' outputs.
"""

import json
import runpy
import sys
from pathlib import Path
from typing import Any

from markupsafe import Markup

from mvlesson.course import SITE_TOOLS, TOOLS
from mvlesson.markup import render
from mvlesson.markup.exchange import Request, Respond
from mvlesson.practice import WORKED
from mvlesson.practice.kinds import LAST_SEED
from mvlesson.practice.kinds.draw import Draw
from mvlesson.site import shell
from mvlesson.ui.form import Form
from mvlesson.ui.navigation import header

_STARTS = {"practice": 24, "paper": 8}  # how many first problems or papers a newcomer may be given
_LINKED = {"practice": [f"?problem={id}" for id in WORKED]}  # and other addresses to draw ahead


def write_tools(folder: Path) -> None:
    shell.write_style(folder)
    for page in TOOLS:
        if page in SITE_TOOLS:
            outputs, _ = runpy.run_path(str(page.notebook))["app"].run()
            blocks = [_plain(shown, folder / page.slug) for shown in outputs if shown is not None]
            [form] = (shown for shown in outputs if isinstance(shown, Form))
            scripts = [*form.extras, "marimo/links.js", "site/page.js"]
        else:
            blocks, scripts = [Markup(header(page.slug).text), render("running_only.html")], []
        shell.write_page(folder, page.slug, f"mvlesson: {page.title}", blocks, scripts)


def _plain(output: Any, folder: Path) -> shell.Block:
    """A form's `previews` are shown until Python has started.

    Each address has the regions of its reply to "open", or the name of a file that holds them.
    A visitor with no address is given one of `starts`.
    """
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
    return {
        "id": id,
        "factory": f"{factory.__module__}:{factory.__name__}",
        "routed": settings["routed"],
        "previews": previews or {"": _opened(respond, "")},
        "starts": starts,
    }


def _opened(respond: Respond, address: str) -> dict[str, str]:
    return respond(Request("open", address=address)).regions


if __name__ == "__main__":
    write_tools(Path(sys.argv[1]))
