"""What the server holds of the browser's files, and the bound on it."""

import gc
import threading
from pathlib import Path

import pytest

from mvlesson.data.page import DataPage, held, kinds
from mvlesson.markup.exchange import Request
from tests.data_tab import DataTab

pytestmark = pytest.mark.usefixtures("no_pictures")

CLEAN = (Path(__file__).parents[1] / "files" / "clean.csv").read_bytes()
TINY = "x,y\n1,3\n2,5\n3,4\n"


def test_a_file_is_sent_in_pieces_and_only_when_python_lacks_it(monkeypatch):
    monkeypatch.setattr(held, "PIECE", len(CLEAN) // 3 + 1)
    tab = DataTab(CLEAN, "y ~ x", at_x="10")
    assert tab.pieces == 3
    tab.page = DataPage(tab.page.pictures)
    tab.do("open")
    assert tab.pieces == 6 and "27.8935" in tab.text("answers")


def test_a_piece_that_comes_twice_is_taken_once():
    file, piece = held.Held(), {"id": "a", "start": 0, "base64": "YWI="}
    assert [file.wanted("a", 4, piece)["start"] for _ in range(2)] == [2, 2]
    assert file.wanted("a", 4, piece | {"start": 2}) is None and file.data == b"abab"


def test_a_file_that_the_browser_has_lost_is_not_swapped_for_an_example():
    tab = DataTab(CLEAN, "y ~ x", at_x="10")
    tab.files = {"f9": ("other.csv", b"")}
    tab.do("open")
    assert "no longer in this browser" in tab.text() and not tab.regions["answers"]
    tab.upload(CLEAN)
    assert "27.8935" in tab.text("answers")


def test_an_example_neither_displaces_a_file_nor_lends_it_a_formula():
    tab = DataTab()
    tab.upload(CLEAN)
    assert tab.typed["formula"] == ""
    tab.fill(formula="y ~ x", at_x="10")
    tab.press("cars")
    assert "speed" in tab.text("answers")
    tab.press("mine.csv")
    assert "27.8935" in tab.text("answers")


def test_a_fault_in_reading_leaves_a_page_on_which_to_forget_the_file(monkeypatch):
    monkeypatch.setattr(kinds, "is_printout", lambda text: 1 / 0)
    data = DataPage(None)
    data.held.take("a", CLEAN)
    file = {"id": "a", "name": "a.csv", "size": len(CLEAN), "when": ""}
    regions = data.respond(Request("open", files=[file])).regions
    assert "page" in regions and "Forget my data" in regions["sources"]
    assert "could not answer" in regions["reading"]


@pytest.fixture
def room_for_two(monkeypatch):
    monkeypatch.setattr(held, "_all", type(held._all)())
    monkeypatch.setattr(held, "LARGE", len(CLEAN) - 1)
    monkeypatch.setattr(held, "ROOM", 3 * held.COPIES * len(CLEAN))
    return [DataTab(CLEAN), DataTab(CLEAN)]


def test_a_file_with_no_room_is_refused_unsent_until_another_is_idle(room_for_two, monkeypatch):
    late = DataTab(CLEAN, "y ~ x", at_x="10")
    assert "try again in a minute" in late.text() and late.pieces == 0
    assert "Read 3 rows" in DataTab(TINY).text()
    monkeypatch.setattr(held, "IDLE", 0)
    late.press("Try again")
    assert "27.8935" in late.text("answers")
    first = room_for_two[0]
    assert first.page.held.data == b""
    first.fill(formula="y ~ x", at_x="10")
    assert "27.8935" in first.text("answers") and first.pieces == 2


def test_a_visitor_who_leaves_frees_their_room(room_for_two):
    room_for_two.pop()
    gc.collect()
    assert "Read 12 rows" in DataTab(CLEAN).text()


def test_large_files_are_read_one_at_a_time(room_for_two):
    one, other = room_for_two
    waiting = threading.Thread(target=other.do, args=["fit"])
    with one.page.held.turn():
        waiting.start()
        assert "Read 3 rows" in DataTab(TINY).text()
        waiting.join(0.3)
        assert waiting.is_alive()
    waiting.join()
