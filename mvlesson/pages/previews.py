"""What a tool shows before Python has started in the browser. js/forms/previews.js reads it."""

import json
from itertools import chain
from pkgutil import resolve_name
from typing import Any

from markupsafe import escape

from mvlesson.course import Course
from mvlesson.markup.exchange import Reply, Request
from mvlesson.pages.packs import add_json
from mvlesson.practice import WORKED
from mvlesson.practice.kinds import LAST_SEED, skills_of
from mvlesson.practice.kinds.draw import Draw
from mvlesson.ui.current import current
from mvlesson.ui.form import PlainForm

# Addresses that the course links to. Each gets a preview too.
_LINKED = {"practice": [f"?problem={id}" for id in WORKED], "solver": [""]}


def with_previews(form: PlainForm, files: dict[str, str]) -> str:
    """Returns the form's HTML, which lists its previews. Those are added to `files`.

    A preview is the reply to "open" at one address. An address such as /practice/ asks for any
    problem, so a few problems are chosen for it here, and the visitor is sent on to one of them.
    """
    id, course = form.settings["id"], current()
    if id not in ("practice", "paper", "solver"):
        return form.text
    respond = resolve_name(form.settings["factory"])().respond
    draw = Draw("site")

    def opened(address: str, seed: int = 0) -> Reply:
        return respond(Request("open", address=address, seed=seed, course=course.json))

    starts = {}
    for address, how_many in _choices_wanted(id, course).items():
        seeds = [draw.between(0, LAST_SEED) for _ in range(how_many)]
        starts[address] = [str(opened(address, seed).address) for seed in seeds]

    previews = {}
    for address in (*chain(*starts.values()), *_LINKED.get(id, ())):
        regions = opened(address).regions
        text = json.dumps({name: course.unlinked(str(html)) for name, html in regions.items()})
        previews[address] = f"drawn/{add_json(files, text)}"
    settings = form.settings | {"previews": previews, "starts": starts}
    return form.text.replace(_attribute(form.settings), _attribute(settings))


def _choices_wanted(id: str, course: Course) -> dict[str, int]:
    """Returns how many problems or papers to choose ahead, for each address that asks for any."""
    if id == "paper":
        return {"": 8}
    if id == "practice":
        lessons = [slug for slug in course.slugs if skills_of(slug, course)]
        return {"": 8} | {f"?topic={slug}": 3 for slug in lessons}
    return {}


def _attribute(settings: dict[str, Any]) -> str:
    return str(escape(json.dumps(settings)))
