"""The Jinja templates of assets/templates."""

from collections.abc import Iterable
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from mvlesson.common.words import counted, delimited, minus
from mvlesson.course import ASSETS, glossary, link, routes_with
from mvlesson.exact import Working
from mvlesson.markup.prose import in_pieces, markdown, paragraph, tex

_environment = Environment(
    loader=FileSystemLoader([ASSETS / "templates", ASSETS / "marimo"]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters.update(
    markdown=markdown,
    tex=tex,
    paragraph=paragraph,
    in_pieces=in_pieces,
    minus=minus,
    counted=counted,
    delimited=delimited,
)


def render(template: str, /, **values: Any) -> Markup:
    """`render("box.html", title=…)`. A name that the template needs and lacks is an error."""
    return Markup(_environment.get_template(template).render(values))


def macros(template: str) -> Any:
    """A template's macros, as functions that give `Markup`: `macros("cards.html").card(…)`."""
    return _environment.get_template(template).module


def working(worked: Working, *names: str, title: str = "") -> Markup:
    """The named steps of a calculation, or all of them."""
    steps = [worked.step(name) for name in names] or worked.steps
    return render("working.html", steps=steps, values=worked.values, title=title)


def _route_ids(slugs: Iterable[str]) -> str:
    """For `data-routes`, which hides an element from a student who is on any other route."""
    return " ".join(route.id for route in routes_with(slugs))


_environment.globals.update(
    glossary=glossary.for_script, link=link, routes_with=_route_ids, working=working
)
