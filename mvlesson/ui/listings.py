"""Code in view. A lesson's R listing prints the same numbers as the numpy one before it."""

import inspect
import textwrap
from collections.abc import Callable

import marimo as mo

from mvlesson.markup import markdown, render


class Listing(mo.Html):
    """Keeps its source and output, so that the tests can run the R and compare."""

    def __init__(self, title: str, language: str, source: str, printed: str = "") -> None:
        self.language, self.source, self.printed = language, source, printed
        code = markdown(f"```{language}\n{source}\n```")
        super().__init__(str(render("listing.html", title=title, code=code, printed=printed)))


def numpy_listing(
    function: Callable[[Callable[..., None]], None], title: str = "In numpy"
) -> Listing:
    """Show the body of `def _(print): …`, and run it to show what it prints."""
    printed: list[str] = []
    function(lambda *values: printed.append(" ".join(map(str, values))))
    body = textwrap.dedent(inspect.getsource(function).split("\n", 1)[1]).strip()
    return Listing(title, "python", body, "\n".join(printed))


def r_listing(source: str) -> Listing:
    return Listing("In R", "r", inspect.cleandoc(source))
