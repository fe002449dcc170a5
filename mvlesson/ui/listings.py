"""Code in view. A lesson's R listing prints the same numbers as the numpy one before it."""

import inspect
import textwrap
from collections.abc import Callable
from html import escape

import marimo as mo

from mvlesson.ui.text import md


class Listing(mo.Html):
    """Keeps its source and output, so that the tests can run the R and compare."""

    def __init__(self, title: str, language: str, source: str, printed: str = "") -> None:
        self.language, self.source, self.printed = language, source, printed
        code = md(f"```{language}\n{source}\n```").text
        output = f'<pre class="mv-printed">{escape(printed)}</pre>' if printed else ""
        super().__init__(
            f'<div class="mv-listing"><div class="mv-label">{title}</div>{code}{output}</div>'
        )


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
