"""A light page's requests by POST, and the process that answers them."""

import asyncio
import base64
import json
import os
import time
from urllib.request import Request, urlopen

import psutil
import pytest

from mvlesson.markup.exchange import FAILED
from mvlesson.serve import answering, forms, network
from tests import harness, visitors
from tests.room import people
from tests.visitors import CHECK, PRACTICE, message, post

DATA = "mvlesson.ui.tools:data_page"
QUESTION = "mvlesson.practice.pages.question:from_recipe"


@pytest.fixture(scope="module")
def room():
    limit = None if os.name == "nt" else harness.as_on_macos
    with people.room(course=harness.LAZY_COURSE, preexec_fn=limit) as found:
        visitors.light_page(found[1] + "/practice/")
        assert is_right(post(found[1] + "/practice/", CHECK))
        yield found


def is_right(reply):
    return "Right" in reply["regions"]["said-h0"]


def answerer(server):
    children = psutil.Process(server.pid).children()
    [found] = [child for child in children if "mvlesson.serve.answering" in child.cmdline()]
    return found


@pytest.mark.parametrize(
    ("factory", "args"),
    [("builtins:dict", []), (PRACTICE, [1]), (DATA, []), (QUESTION, ["fitted", "TEN_CARS"])],
)
def test_only_a_form_that_the_page_offers_is_answered(room, factory, args):
    reply = post(room[1] + "/practice/", message(factory, args, action="open"))
    assert (reply["trouble"], reply["regions"]) == (answering.OUT_OF_DATE, {})


@pytest.mark.parametrize(
    "body",
    [b"?", b"\xff", b"[]", b'{"visit": 1}', b"[" * 10**5, message(PRACTICE, nonsense=1)],
    ids=lambda body: str(body[:11]),
)
def test_nonsense_gets_a_reply_and_spoils_nothing(room, body):
    assert post(room[1] + "/practice/", body)["trouble"] == FAILED
    assert is_right(post(room[1] + "/practice/", CHECK))


def test_half_a_character_is_only_unreadable(room):
    reply = post(room[1] + "/practice/", CHECK.replace(b"0.45", rb"\ud835"))
    assert not reply["trouble"] and not is_right(reply)


@pytest.mark.skipif(os.name == "nt", reason="Windows gives a process no such pause")
@harness.own_loop
def test_the_room_votes_and_pages_are_served_while_marking_stands_still(room):
    server, base, key = room

    async def lecture():
        lecturer = await people.Lecturer().join(base, key)
        await lecturer.do(**people.question())
        assert await (await people.Phone().join(base)).vote("A") == "A"
        await lecturer.sees("1 voted", "count")
        await people.leave()

    answerer(server).suspend()
    try:
        waiting = urlopen(Request(base + "/practice/", CHECK), timeout=60)
        asyncio.run(lecture())
        assert urlopen(base + "/practice/").status == 200
        assert waiting.read(1) == b" "  # a sign of life
    finally:
        answerer(server).resume()
    assert is_right(json.load(waiting))


def test_a_request_is_told_if_its_process_dies_and_the_next_is_answered(room):
    server, base, _ = room
    (process := answerer(server)).suspend()
    waiting = urlopen(Request(base + "/practice/", CHECK), timeout=60)
    assert waiting.read(1) == b" "
    process.kill()
    assert json.load(waiting)["trouble"] == FAILED
    assert is_right(post(base + "/practice/", CHECK))


@harness.own_loop
def test_a_class_from_256_open_files_each_gets_its_own_verdict(room):
    async def student(k):
        connections = await visitors.arrive(room[1], ["/practice/", "/host.js"])
        typed = {"h0": f"0.{k + 400}"}
        body = message(PRACTICE, action="check", on="h0", address="?problem=plug-in", typed=typed)
        reply = await connections[0].post("/practice/", body)
        return connections, reply["notes"]["checked"] == typed and is_right(reply)

    async def everyone():
        found = await asyncio.gather(*map(student, range(60)))
        for connections, _ in found:
            for connection in connections:
                connection.writer.close()
        return [k + 400 for k, (_, right) in enumerate(found) if right]

    network.allow_open_files()  # for the visitors' ends of the connections
    assert asyncio.run(everyone()) == [450]


def test_a_file_is_its_visitors_alone_and_goes_when_they_leave_or_sleep(tmp_path):
    (tmp_path / "forms.json").write_text(json.dumps([[DATA, []]]))
    visits, data = answering.Visits(), b"x,y\n1,2\n2,3\n3,5\n4,6\n"
    files = [{"id": "f1", "name": "mine.csv", "when": "", "size": len(data)}]
    piece = {"id": "f1", "start": 0, "end": len(data), "base64": base64.b64encode(data).decode()}

    def is_held(visit, piece=None):
        request = {"action": "use", "on": "f1", "files": files, "piece": piece}
        reply = visits.reply(answering.Message(visit, DATA, [], request), [str(tmp_path)])
        assert not reply["trouble"]
        return reply["wanted"] is None

    assert is_held("mine", piece) and is_held("mine") and not is_held("another's")
    visits.forget(answering.Message("mine", DATA))
    assert not is_held("mine") and is_held("mine", piece)
    visits.forget_sleepers(time.monotonic() + answering.ASLEEP - 60)
    assert is_held("mine")
    visits.forget_sleepers(time.monotonic() + answering.ASLEEP + 1)
    assert not is_held("mine")


@harness.own_loop
def test_a_request_that_stops_arriving_is_given_up(monkeypatch):
    monkeypatch.setattr(forms, "STALLED", 0)
    sent = []

    async def send(message):
        sent.append(message)

    exchange = forms.Exchange(forms.Answerer(), [])
    asyncio.run(exchange({"type": "http", "headers": []}, asyncio.Event().wait, send))
    assert sent[0]["status"] == 503
