"""Derivations and worked calculations on the page."""

import marimo as mo

from mvlesson import markup
from mvlesson.exact import Working
from mvlesson.exact.proof import Derivation
from mvlesson.ui.text import output


def derivation(title: str, proof: Derivation) -> mo.Html:
    """A step at a time, each with its reason and the assumption that it uses."""
    return output(markup.render("derivation.html", title=title, proof=proof))


def working(worked: Working, *names: str, title: str = "") -> mo.Html:
    """The named steps, or all of them."""
    return output(markup.working(worked, *names, title=title))
