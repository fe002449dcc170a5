"""The one form: a widget that carries a page's requests and replies."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import anywidget
import marimo as mo
import traitlets

from mvlesson.markup.exchange import Respond, answer
from mvlesson.ui.head import script

SCRIPTS = (
    "js/element.js",
    "js/enter.js",
    "js/storage.js",
    "js/boxes/index.js",
    "js/form.js",
    "marimo/typeset.js",
)


@cache
def _widget(extras: tuple[str, ...]) -> type[anywidget.AnyWidget]:
    class Widget(anywidget.AnyWidget):
        _esm = script(*SCRIPTS, *extras, "marimo/widget.js")
        settings = traitlets.Dict().tag(sync=True)
        value = traitlets.Any().tag(sync=True)

    return Widget


class Form(mo.ui.anywidget):
    """`id` names its work in the browser, and must differ from the page's other forms.

    Given `html`, it starts with that and asks nothing until it is used. Otherwise it asks to
    "open". A `routed` form keeps its work by the page's address, and may change that address.
    A reply's value becomes `widget.value`, and reruns the cells that read the form.
    """

    def __init__(
        self,
        respond: Respond,
        id: str,
        *,
        html: str = "",
        routed: bool = False,
        extras: Sequence[str] = (),
        value: Any = None,
    ) -> None:
        waiting = '<p class="mv-quiet mv-waiting">Loading…</p>'
        settings = {"id": id, "html": str(html) or waiting, "routed": routed, "eager": not html}
        widget = _widget(tuple(extras))(settings=settings, value=value)

        def carry(sender: anywidget.AnyWidget, message: dict[str, Any], _: object) -> None:
            sender.send({"id": message["id"], "reply": answer(respond, message["request"])})

        widget.on_msg(carry)
        super().__init__(widget)
        vars(self).update(respond=respond, extras=extras)  # marimo hands any other to the widget
