"""The regions of the page while a reply is made, and the refusals that take their place."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from mvlesson.data import Unanswered
from mvlesson.data.page.work import Work
from mvlesson.errors import LessonError
from mvlesson.markup import macros
from mvlesson.markup.exchange import FAILED

REGIONS = "reading column chooser fitted picture case answers checks downloads".split()  # noqa: SIM905


class Button(NamedTuple):
    words: str
    action: str
    on: str = ""


class Control(NamedTuple):
    """A list to choose from. Each option has its words, its change, and whether it is chosen."""

    label: str
    options: list[tuple[str, str, bool]]


def control(label: str, key: str, ways: dict[Any, str], now: object, column: str = "") -> Control:
    """Returns the list for one choice. `ways` has the words for each of the choice's values."""
    options = []
    for way, words in ways.items():
        change = {"columns": {column: {key: way}}} if column else {key: way}
        options.append((words, json.dumps(change), way == now))
    return Control(label, options)


class Screen:
    """A region is emptied unless it is filled, or is known to be right in the browser."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.regions: dict[str, str] = dict.fromkeys(REGIONS, "")
        self.download: dict[str, str] | None = None
        # This says what each picture that the browser has now is a picture of.
        self.shown: dict[str, Any] = work.notes.pop("shown", {})
        if work.action in ("open", "forget"):
            self.shown = {}

    def note_shown(self, name: str, value: object) -> None:
        self.work.notes.setdefault("shown", {})[name] = value

    def keeps(self, region: str, *about: object) -> bool:
        """Returns whether the browser has this picture already. If so, the region is left alone."""
        key = json.dumps(about)
        self.note_shown(region, key)
        if self.shown.get(region) != key:
            return False
        del self.regions[region]
        return True

    def refuse(self, region: str, why: str, *ways_out: Button, back: bool = False) -> None:
        """Shows a refusal. With `back`, it also offers the last source that opened."""
        buttons = list(ways_out)
        if back and (earlier := self.work.last_that_opened()):
            buttons.append(Button(f"Back to {self.work.name_of(earlier)}", "use", earlier))
        self.regions[region] = macros("data_page.html").refusal(why, buttons)

    def refuse_source(self, why: str) -> None:
        """Says why the source cannot be read. One that has never been read is not kept."""
        self.work.fails_to_open()
        if self.work.refused:
            why += " The file has not been kept."
        if "cells" in self.work.corrections.choices and not self.work.refused:
            self.refuse("column", why, Button("Clear the range", "cells"))
        else:
            self.refuse("column", why, back=True)

    @contextmanager
    def refusing(self, region: str, *ways_out: Button, back: bool = False) -> Iterator[None]:
        """Ends the block at a refusal or a question, and shows that in the region."""
        try:
            yield
        except Unanswered as refusal:
            self.regions[region] = macros("data_page.html").questions(refusal.questions)
        except LessonError as refusal:
            self.refuse(region, str(refusal), *ways_out, back=back)
        except Exception:  # The file comes back at each visit, so the page must outlive a fault.
            logging.getLogger(__name__).exception("A user's data could not be answered")
            self.refuse(region, FAILED)
            self.work.notes.pop("shown", None)
