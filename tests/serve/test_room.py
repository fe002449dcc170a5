"""A class of scripted visitors, on loopback."""

import asyncio
import os
import re
import sys
from urllib.request import urlopen

import pytest

from mvlesson import serve
from tests import harness
from tests.visitors import Visitor, leave, together

LABS = {"straight-line": 2, "mean-response": 2, "new-observation": 1}  # that add samples

# Warms up two lessons, leaves no room for recent results, and notes each film and turn.
FORGETFUL = """
from mvlesson import serve, shared
from mvlesson.course import PAGES
from mvlesson.figures.stage import Stage
serve._busy = lambda: False
serve.warm_up(PAGES[slug].notebook for slug in ("mean-response", "new-observation"))
serve.warm_up, shared.RECENT, film = lambda lessons: None, 0, Stage.film
Stage.film = lambda stage, *rest: [open("drawn", "a").write(stage.title), film(stage, *rest)][1]
take = serve.TURNS.take
serve.TURNS.take = lambda local: [open("turns", "a").write(f"{local} "), take(local=local)][1]
serve.serve("127.0.0.1", 0, browser=False)
"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("room")
    limit = None if os.name == "nt" else harness.as_on_macos
    with harness.running([sys.executable, "-c", FORGETFUL], cwd=folder, preexec_fn=limit) as found:
        yield found[1], folder


@pytest.mark.thorough
@harness.own_loop
def test_30_of_30_are_served_from_256_open_files_and_nothing_is_drawn_again(room):
    base, drawn = room[0], room[1] / "drawn"
    drawn.write_text("")
    serve.allow_open_files()  # for the visitors' ends of the connections
    page = urlopen(base).read().decode()
    files = [base + path for path in re.findall(r'"(/_marimo/assets/[^"]+)"', page)[:12]]

    async def arrive():
        halves = (together(f"{base}/{slug}/", 15, files) for slug in list(LABS)[1:])
        visitors = [visitor for half in await asyncio.gather(*halves) for visitor in half]
        await leave(visitors)
        return sum("mv-onward" in visitor.page for visitor in visitors)

    assert (len(files), asyncio.run(arrive())) == (12, 30)
    assert drawn.read_text() == ""


@pytest.mark.thorough
@pytest.mark.parametrize("slug", LABS)
@harness.own_loop
def test_one_more_sample_after_a_thousand_sends_little(room, slug):
    async def sizes():
        visitor, found = await Visitor().arrive(f"{room[0]}/{slug}/"), []
        for buttons in visitor.widgets('"most":'):
            for count in (1001, 1002):
                before = visitor.socket.received
                await (await visitor.tell(buttons, count=count))
                await visitor.picture()
            found.append(visitor.socket.received - before)
        await leave([visitor])
        return found

    found = asyncio.run(sizes())
    assert len(found) == LABS[slug]
    assert max(found) < 15_000


@pytest.mark.thorough
@pytest.mark.parametrize("local", [False, True])
@harness.own_loop
def test_a_visitor_at_the_servers_own_computer_is_told_from_others(room, local):
    async def turns():
        visitor = await Visitor().arrive(f"{room[0]}/new-observation/", local=local)
        (room[1] / "turns").write_text("")
        await (await visitor.tell(visitor.widgets('"most":')[0], count=2))
        await visitor.picture()
        await leave([visitor])
        return (room[1] / "turns").read_text().split()

    assert str(local) in asyncio.run(turns())  # visitors who have left take a last turn too


def test_windows_has_no_limit_to_raise(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setitem(sys.modules, "resource", None)  # importing it fails, as it does there
    assert serve.allow_open_files() is None
