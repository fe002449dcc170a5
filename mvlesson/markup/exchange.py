"""A page that takes input is a function from a request to a reply.

The browser holds all that was entered, and sends it each time. So nothing is lost when the server
is, a request may be repeated safely, and a test is a function call. assets/js/form.js is the other
side. In a reply's HTML it acts on these attributes:

    name            a box, whose text is kept, sent and put back
    data-passing    round boxes whose text is sent but not kept
    data-do         the action of a button, or of a box when it changes; `data-on` goes with it
    data-confirm    a question to ask first
    data-once       on a button: a double click is one press
    data-enter      round boxes: the id of the button that Enter presses
    data-about      boxes' names: gets the class `mv-edited` while one differs from
                    `notes["checked"]`
    data-scroll     where an element that takes the focus is brought: "start" or "center"
    data-scrolls    on an element with an id: it stays scrolled as it was when it is drawn again

An aside is a request about one box's text, made while it is typed. It waits for all other requests,
none waits for it, and only its reply's `aside` is used.
"""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any
from urllib.parse import parse_qs

from mvlesson.course import Course

FAILED = "The course could not answer that. What you entered is kept."


@dataclass(frozen=True)
class Request:
    action: str  # a control's `data-do`, or "open"
    on: str = ""  # what it acts on, such as a box's name
    address: str = ""  # the page's query string
    typed: dict[str, str] = field(default_factory=dict)  # by box; a tick is "yes" or ""
    notes: dict[str, Any] = field(default_factory=dict)  # whatever the last reply asked to keep
    now: int = 0  # milliseconds since 1970
    zone: int = 0  # minutes by which the browser's clock is ahead of UTC
    seed: int = 0  # fresh each time
    unfinished: list[str] = field(default_factory=list)  # addresses with work, the latest first
    stored: str | None = None  # the saved progress, unless there is a summary of it
    summary: dict[str, Any] | None = None
    lesson: str = ""  # the slug of the lesson that asks a typed question
    helped: bool = False  # whether that question's solution has been opened
    files: list[dict[str, Any]] = field(default_factory=list)  # that the browser keeps
    piece: dict[str, Any] | None = None  # what the last reply `wanted`, with its bytes in base64
    course: str = ""  # as JSON. Whoever carries the request adds it, so a visitor has no say in it.

    @property
    def query(self) -> dict[str, list[str]]:
        return parsed(self.address)


@dataclass
class Reply:
    regions: dict[str, str] = field(default_factory=dict)  # HTML by element's id; "page" is all
    address: str | None = None  # to go to
    typed: dict[str, str] = field(default_factory=dict)  # text to put into boxes
    notes: dict[str, Any] | None = None  # with "finished", the work is no longer offered
    focus: str = ""  # an element's id
    value: Any = None  # for the notebook's later cells
    attempts: list[dict[str, Any]] = field(default_factory=list)  # to add to the saved progress
    summary: dict[str, Any] | None = None  # of the progress, with those added
    outline: dict[str, Any] | None = None  # of the same, for the pages that have no Python
    wanted: dict[str, Any] | None = None  # a file's id, start and end: ask again with that piece
    download: dict[str, str] | None = None  # a file's name, type and base64
    aside: dict[str, Any] | None = None  # the "html" of a text's reading, or its "cells"
    trouble: str = ""  # why there is no other reply


Respond = Callable[[Request], Reply]


def answer(respond: Respond, request: dict[str, Any], course: str = "") -> dict[str, Any]:
    """Answers a request that has come as JSON. The form waits, so even a fault gives a reply."""
    try:
        reply = respond(replace(Request(**request), course=course))
    except Exception:
        logging.getLogger(__name__).exception("A request failed")
        reply = Reply(trouble=FAILED)
    unlinked = Course.from_json(course).unlinked
    regions = {name: unlinked(str(html)) for name, html in reply.regions.items()}
    return vars(reply) | {"regions": regions}


def token(*shown: object) -> str:
    """Returns a short name for a warning, which proves that the student has seen it.

    Presses queue while Python is busy, so a second press may be made before the warning that
    answers the first is drawn. The warning's own button has the token as its `data-on`. So only a
    press that was made after the warning was drawn brings the token back.
    """
    return sha256(json.dumps(shown, sort_keys=True).encode()).hexdigest()[:16]


def parsed(address: str) -> dict[str, list[str]]:
    return parse_qs(address.removeprefix("?"), keep_blank_values=True)
