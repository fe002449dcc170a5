"""What a tool shows before Python has started in the browser. js/forms/previews.js reads it."""

import json
from pkgutil import resolve_name
from typing import Any

from markupsafe import escape

from mvlesson.markup.exchange import Request
from mvlesson.pages.cache import digest
from mvlesson.practice import WORKED
from mvlesson.practice.kinds import LAST_SEED
from mvlesson.practice.kinds.draw import Draw
from mvlesson.ui.form import PlainForm

_STARTS = {"practice": 24, "paper": 8, "solver": 0}  # first problems or papers for a newcomer
_LINKED = {"practice": [f"?problem={id}" for id in WORKED], "solver": [""]}  # other addresses


def with_previews(form: PlainForm, files: dict[str, str]) -> str:
    """The form's HTML. Each address's reply to "open" is added to `files`.

    A visitor with no address is given one of `starts`.
    """
    id = form.settings["id"]
    if id not in _STARTS:
        return form.text
    respond, draw = resolve_name(form.settings["factory"])().respond, Draw("site")
    seeds = [draw.between(0, LAST_SEED) for _ in range(_STARTS[id])]
    starts = [respond(Request("open", seed=seed)).address for seed in seeds]
    previews = {}
    for address in (*starts, *_LINKED.get(id, ())):
        text = json.dumps(respond(Request("open", address=address)).regions)
        files[name := f"{digest([text.encode()])}.json"] = text
        previews[address] = f"drawn/{name}"
    settings = form.settings | {"previews": previews, "starts": starts}
    return form.text.replace(_attribute(form.settings), _attribute(settings))


def _attribute(settings: dict[str, Any]) -> str:
    return str(escape(json.dumps(settings)))
