"""Who gets a live notebook and who a light page, and how a light page is waited for."""

import gzip
import http.client
import os
import re
import signal
import socket
import subprocess
import threading
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from mvlesson.course import LESSONS, WHOLE, Course, Page
from mvlesson.serve import drawings, network, order_of_drawing
from tests import harness, visitors
from tests.own import line_of, write
from tests.room import people

LIVE = b"/_marimo/assets/"
UNFINISHED_POST = b"POST /key HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\n"
SLIDER = "n = mo.ui.slider(1, 3, label='n')\nn", "mo.md(f'Twice is {2 * n.value}')"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecturer")
    write(folder / "week.py", *SLIDER)
    write(folder / "edited.py", "mo.md('At first')")
    return folder


@pytest.fixture(scope="module")
def room(folder):
    own = [f"--with={file}" for file in folder.glob("*.py")]
    terminal = (folder / "terminal").open("w")
    with terminal, people.room(*own, course=harness.LAZY_COURSE, stderr=terminal) as found:
        yield found[1:]


@pytest.fixture
def ask(room):
    def ask(path, body=None, **headers):
        connection = http.client.HTTPConnection(urlsplit(room[0]).netloc, timeout=60)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, body, named)
        response = connection.getresponse()
        response.body = response.read()
        return response

    return ask


@pytest.fixture
def cookie(ask, room):
    return ask("/key", room[1]).getheader("Set-Cookie").partition(";")[0]


def kernel_says(base, path, cookie):
    address = f"ws{base[4:]}{path}ws?session_id=s_abcdef"
    with connect(address, additional_headers={"Cookie": cookie}, max_size=None) as socket:
        said = ""
        while "completed-run" not in said:
            said += socket.recv(timeout=90)
        return said


def test_only_the_keys_holder_reaches_a_kernel(ask, room, cookie):
    base, key = room
    light = visitors.light_page(base + "/week/")
    assert LIVE not in light and key not in cookie
    assert [ask("/key", wrong).status for wrong in ("", "wrong", "é".encode(), key * 99)] == [
        403
    ] * 4
    name = cookie.partition("=")[0]
    for guess in ("", f"{name}=", f"{name}={key}", f"{name}=é", "mvlesson-lecturer=1"):
        assert ask("/week/", Cookie=guess).body == light
        assert ask("/week/api/kernel/set_model_value", "{}", Cookie=guess).status == 404
        with pytest.raises(InvalidStatus, match="403"):
            kernel_says(base, "/week/", guess)

    assert LIVE in ask("/week/", Cookie=cookie).body
    assert "Twice is 2" in kernel_says(base, "/week/", cookie)
    assert ask("/week/?view-as=slides", Cookie=cookie).body == light
    assert ask("/week/api/kernel/run", "{}", Cookie=cookie).status == 404


def test_a_page_is_compressed_and_not_sent_twice_and_its_folder_is_not_all_public(ask, room):
    light = visitors.light_page(room[0] + "/week/")
    sent = ask("/week/", Accept_Encoding="gzip")
    assert gzip.decompress(sent.body) == light
    assert ask("/week/", If_None_Match=sent.getheader("ETag")).status == 304
    for name in ("forms.json", "remarks.txt", "drawn/../forms.json", "week.py"):
        assert ask(f"/week/{name}").status == 404
    assert ask("/week?theme=dark").getheader("Location") == "/week/?theme=dark"


@pytest.mark.thorough
def test_a_saved_edit_is_waited_for_and_only_the_lecturer_learns_why_it_fails(
    ask, room, folder, cookie
):
    address = room[0] + "/edited/"
    assert b"At first" in visitors.light_page(address)
    file = write(folder / "edited.py", "mo.md(open('secret.txt').read())  # here")
    early = ask("/edited/")
    assert (early.status, b"Please wait" in early.body) == (202, True)

    assert visitors.settled(address).startswith("failed")
    why = f"cell 2, line {line_of(file, '# here')}"
    assert why in ask("/edited/?view-as=slides", Cookie=cookie).body.decode()
    notice = ask("/edited/").body.decode()
    assert "cannot be shown" in notice
    assert not re.findall(f"{folder.name}|secret|Error", notice)
    assert (folder / "terminal").read_text("utf-8").count(why) == 1

    write(file, "mo.md('Corrected')")
    assert b"Corrected" in visitors.light_page(address)


def test_a_page_that_is_asked_for_does_not_wait_for_those_that_nobody_wants(monkeypatch):
    started, finish = [], {page: threading.Event() for page in LESSONS}
    begun = threading.Semaphore(0)

    def draw(page, course):
        started.append(page.number)
        begun.release()
        finish[page].wait()

    def next_to_start(*ending):
        for number in ending:
            finish[LESSONS[number - 1]].set()
        assert begun.acquire(timeout=30)
        return started[-1]

    monkeypatch.setattr(drawings.pages, "draw", draw)
    monkeypatch.setattr(drawings.pages, "drawn", lambda page, course: None)
    queue = drawings.Drawings(WHOLE)
    threading.Thread(target=queue.draw_ahead, args=[LESSONS[:2]], daemon=True).start()
    assert next_to_start() == 1
    assert [queue.find(LESSONS[number - 1]) for number in (7, 1, 5, 7)] == [None] * 4
    assert next_to_start() == 7
    assert next_to_start(1, 7) == 5
    assert next_to_start(5) == 2
    finish[LESSONS[1]].set()
    assert started == [1, 7, 5, 2]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no groups of processes to signal")
@pytest.mark.thorough
def test_ctrl_c_while_a_page_is_drawn_reports_no_fault(tmp_path):
    begun = tmp_path / "begun"
    os.mkfifo(begun)
    endless = f"import threading\nopen({str(begun)!r}, 'w').close()\nthreading.Event().wait()"
    command = [*harness.LAZY_COURSE, "--with", write(tmp_path / "slow.py", endless)]
    terminal = {"stderr": subprocess.PIPE, "start_new_session": True}
    with harness.running(command, preexec_fn=harness.hear_ctrl_c, **terminal) as (server, address):
        urlopen(f"{address}/host.js").close()
        begun.read_bytes()  # This returns once the notebook's cell has opened the other end.
        with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as slow_visitor:
            slow_visitor.sendall(UNFINISHED_POST)  # The server waits a second for it to finish.
            os.killpg(server.pid, signal.SIGINT)
            said = server.stderr.read()
    assert "Correct it" not in said and "KeyboardInterrupt" not in said


def test_the_courses_first_lesson_is_drawn_first_and_then_the_lecturers_own():
    own = Page("week-5", "Week 5", "", 10, "week_5.py")
    slugs = [page.slug for page in order_of_drawing(Course("T", (LESSONS[8], LESSONS[0], own)))]
    assert slugs[:3] == ["design", "week-5", "practice"]
    assert slugs[-2:] == ["", "straight-line"] and len(set(slugs)) == len(slugs)


def test_windows_has_no_limit_on_open_files_to_raise(monkeypatch):
    monkeypatch.setattr(network.sys, "platform", "win32")
    monkeypatch.setitem(network.sys.modules, "resource", None)  # importing it fails, as there
    assert network.allow_open_files() is None
