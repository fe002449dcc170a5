"""Turns an output that is meant for marimo's front end into plain HTML."""

import html
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

import marimo as mo
from markupsafe import Markup, escape

from mvlesson.markup import render

_OPENING = re.compile(r"""<(marimo-(?!tex\b)[\w-]+)((?:\s+[\w-]+=(?:'[^']*'|"[^"]*"))*)\s*>""")
_ATTRIBUTE = re.compile(r"""([\w-]+)=(?:'([^']*)'|"([^"]*)")""")


def as_html(output: Any) -> str:
    """Returns a cell's output as HTML. marimo would make a data frame a control, so we do not."""
    if output is None:
        return ""
    if type(output).__module__.startswith(("pandas", "polars")):
        table = output.to_frame() if hasattr(output, "to_frame") else output
        if hasattr(table, "_repr_html_"):
            return f'<div class="markdown mv-table" tabindex="0">{table._repr_html_()}</div>'
    return mo.as_html(output).text


def control_ids(text: str) -> list[str]:
    """Returns the id of each of marimo's controls in some HTML."""
    ids: list[str] = []

    def note(id: str) -> str:
        ids.append(id)
        return ""

    plain(text, note, lambda remark: None)
    return ids


def plain(text: str, control: Callable[[str], str], say: Callable[[str], None]) -> str:
    """Returns the HTML with each of marimo's own elements replaced by plain ones.

    `control` gives the HTML for a control's id. `say` is told of whatever has no plain form.
    """

    def within(part: str) -> Markup:
        return Markup(plain(part, control, say))

    pieces, done = [], 0
    while found := _OPENING.search(text, done):
        tag = found[1]
        given = _attributes(found[2])
        inside, end = _content(text, tag, found.end())
        if tag == "marimo-ui-element":
            shown = control(given["object-id"])
        else:
            kind = tag.removeprefix("marimo-")
            data = {
                name.removeprefix("data-"): json.loads(value)
                for name, value in given.items()
                if name.startswith("data-")
            }
            shown = _layout(kind, data, inside, within)
            if not shown:
                say(f"marimo's {kind} is left out: it has no plain form.")
                shown = render("live_only.html", what="see what belongs here")
        pieces += [text[done : found.start()], str(shown)]
        done = end
    return "".join([*pieces, text[done:]])


def _attributes(text: str) -> dict[str, str]:
    found = {}
    for name, in_single_quotes, in_double_quotes in _ATTRIBUTE.findall(text):
        found[name] = html.unescape(in_single_quotes or in_double_quotes)
    return found


def _layout(kind: str, data: dict[str, Any], inside: str, within: Callable[[str], Markup]) -> str:
    """Returns the plain form of an element that is not a control, or "" if it has none."""
    match kind, data:
        case "callout-output", {"html": content, "kind": tone}:
            box = "mv-caution" if tone in ("warn", "danger") else "mv-theorem"
            return Markup('<div class="mv-box {}">{}</div>').format(box, within(content))
        case "accordion", {"labels": labels}:
            folds = zip(map(within, labels), map(within, _divs(inside)), strict=False)
            return "".join(render("reveal.html", prompt=a, content=[b]) for a, b in folds)
        case "mime-renderer", {"mime": "text/html" | "image/svg+xml", "data": str(content)}:
            return within(content)
        case "mime-renderer", {"mime": str(mime), "data": str(source)} if mime.startswith("image/"):
            return Markup('<img src="{}" alt="">').format(source)
        case "json-output", {"json-data": value}:
            written = re.sub(r'"text/plain(?:\+\w+)?:', '"', json.dumps(value, ensure_ascii=False))
            return f'<pre class="mv-printed">{escape(written)}</pre>'
    return ""


def _content(text: str, tag: str, start: int) -> tuple[str, int]:
    """Returns what an element holds, and where it ends. Its opening tag ends at `start`."""
    depth = 1
    for found in re.compile(rf"<(/?){tag}(?=[\s>])[^>]*>").finditer(text, start):
        is_closing = found[1] == "/"
        depth += -1 if is_closing else 1
        if depth == 0:
            return text[start : found.start()], found.end()
    return text[start:], len(text)


def _divs(text: str) -> Iterator[str]:
    """Gives what each of a row of `<div>`s holds."""
    end = 0
    while text.startswith("<div>", end):
        inside, end = _content(text, "div", end + len("<div>"))
        yield inside
