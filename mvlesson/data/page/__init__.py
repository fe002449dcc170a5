"""/your-data/, as a function from a request to a reply. assets/js/files.js keeps the files.

A request is answered from the top of the page down. `table` shows how a file of data was read, and
`fit` what the formula gives; `output` does both for a program's output. Each fills regions of the
`Screen`, and keeps what the visitor has chosen in `Work`.
"""

from mvlesson.course import ASSETS
from mvlesson.data import limits
from mvlesson.data.page import fit, kinds, output, table, versions
from mvlesson.data.page.held import Held, NoRoom
from mvlesson.data.page.screen import REGIONS, Button, Screen
from mvlesson.data.page.view import Pictures
from mvlesson.data.page.work import EXAMPLES, Work
from mvlesson.errors import LessonError
from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request

_LOST = "That file is no longer in this browser. Choose it again: your formula and x₀ are kept."


class DataPage:
    def __init__(self, pictures: Pictures) -> None:
        self.pictures, self.held = pictures, Held()

    def respond(self, request: Request) -> Reply:
        work = Work(request)
        screen = Screen(work)
        with self.held.in_use(), screen.refusing("reading", back=True):
            try:
                wanted = self._fetch(work, request)
                if wanted:
                    return Reply(wanted=wanted)
                with self.held.turn():
                    self._show(work, screen)
            except NoRoom as refusal:
                screen.refuse("reading", str(refusal), Button("Try again", "fit"), back=True)
        return _reply(request, work, screen)

    def _fetch(self, work: Work, request: Request) -> dict[str, object] | None:
        """Gets the source's bytes into `held`. Returns the next piece to ask the browser for."""
        if work.id in EXAMPLES:
            self.held.take(work.id, (ASSETS / "data" / work.name).read_bytes())
            return None
        if work.id not in work.files:
            self.held.drop()
            raise LessonError(_LOST)
        return self.held.wanted(work.id, work.files[work.id]["size"], request.piece)

    def _show(self, work: Work, screen: Screen) -> None:
        data = self.held.data
        if "kind" not in work.own:
            work.own |= {"kind": kinds.guessed(data), "has_opened": False}
            versions.inherit(work, data)
        kinds.describe(work, data)
        if work.own["kind"] == "output":
            output.show(work, screen, data)
        elif read := table.show(work, screen, self.held):
            with self.held.turn():  # Only now is it known how long the table is.
                fit.show(work, screen, self.held, read, self.pictures)
        versions.remember(work, data)


def _reply(request: Request, work: Work, screen: Screen) -> Reply:
    page = macros("data_page.html")
    regions = {}
    if request.action == "open":
        regions["page"] = page.page(REGIONS, limits.FILE_BYTES)
    regions |= screen.regions
    kept = [file for file in work.files.values() if file["id"] != work.refused]
    regions["sources"] = page.sources(EXAMPLES, kept, work.id, can_forget=bool(work.files))
    regions["said"] = page.said(request.action, request.on, limits.FILE_BYTES // limits.MEGABYTE)

    # Only what Python has changed goes back, since the visitor may have typed more by now.
    typed = work.typed
    if request.action != "forget":
        typed = {box: text for box, text in typed.items() if text != request.typed.get(box)}
    return Reply(regions, typed=typed, notes=work.to_keep(), download=screen.download)
