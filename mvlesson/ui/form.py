"""The one form: a widget in a live notebook, and a holder that a light page's script fills."""

import json
from collections.abc import Sequence
from typing import Any

import anywidget
import marimo as mo
import traitlets
from markupsafe import Markup

from mvlesson.insides.files import FRONT_END
from mvlesson.markup.exchange import Respond, answer
from mvlesson.markup.modules import bundle
from mvlesson.ui.current import current

_WAITING = '<p class="mv-quiet mv-waiting">Loading…</p>'
_KATEX = next(FRONT_END.glob("assets/katex-*.js")).name
_offered: list[list[Any]] = []


class _Widget(anywidget.AnyWidget):
    _esm = bundle("marimo/widget.js")
    katex = traitlets.Unicode(_KATEX).tag(sync=True)
    settings = traitlets.Dict().tag(sync=True)
    value = traitlets.Any().tag(sync=True)


class Form(mo.ui.anywidget):
    """A form in a live notebook. `respond` answers its requests.

    `id` names its work in the browser, and must differ from the page's other forms.
    Given `html`, it starts with that and asks nothing until it is used. Otherwise it asks to
    "open". A `routed` form keeps its work by the page's address, and may change that address.
    `extras` are names from assets/js/forms/extras.js. A reply's value becomes `widget.value`, and
    reruns the cells that read the form.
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
        widget = _Widget(settings=_settings(id, html, routed, extras), value=value)

        def carry(sender: anywidget.AnyWidget, message: dict[str, Any], _: object) -> None:
            reply = answer(respond, message["request"], current().json)
            sender.send({"id": message["id"], "reply": reply})

        widget.on_msg(carry)
        super().__init__(widget)


class PlainForm(mo.Html):
    """A form on a light page. Its requests go to the page that `factory(*args)` makes."""

    def __init__(
        self,
        factory: Any,
        id: str,
        *,
        args: Sequence[Any] = (),
        html: str = "",
        routed: bool = False,
        extras: Sequence[str] = (),
    ) -> None:
        maker = [name_of(factory), list(args)]
        if maker not in _offered:
            _offered.append(maker)
        self.settings = _settings(id, html, routed, extras)
        self.settings |= {"factory": name_of(factory), "args": list(args)}
        holder = Markup(
            '<div data-form="{}"><div class="mv-form" inert>{}</div>'
            "<noscript>This needs JavaScript.</noscript></div>"
        )
        super().__init__(str(holder.format(json.dumps(self.settings), Markup(html or _WAITING))))


def name_of(factory: Any) -> str:
    return f"{factory.__module__}:{factory.__name__}"


def offered() -> list[list[Any]]:
    """Returns the factory and arguments of each `PlainForm` so far. No others are served."""
    return list(_offered)


def _settings(id: str, html: str, routed: bool, extras: Sequence[str]) -> dict[str, Any]:
    start = str(html) or _WAITING
    return {"id": id, "html": start, "routed": routed, "eager": not html, "extras": list(extras)}
