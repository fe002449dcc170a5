import asyncio
import math
import re
import socket
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest
from scipy import stats

from mvlesson import serve
from mvlesson.errors import LessonError
from mvlesson.room import pictures, seats
from mvlesson.room.messages import Ask, Check, Choose
from mvlesson.room.seats import Line, Refusal, Seats
from mvlesson.room.vote import Vote
from mvlesson.room.wording import clean
from mvlesson.simulations.classmates import Truth
from tests import harness
from tests.room.people import GROWER, question

ONE_OUTCOME = GROWER | {"B": [[10], [2]], "Sigma": [[4]], "labels": ["dose", "height"]}
SHRUNK = 0.3 / 1.3  # h₀ = 1/5 + 1²/10


@pytest.mark.parametrize(
    ("givens", "mean_catches"),
    [
        (GROWER, 1 - 0.05**SHRUNK),  # 49.9%: chi-square on 2 is exponential
        (ONE_OUTCOME, 2 * stats.t.cdf(stats.t.ppf(0.975, 3) * math.sqrt(SHRUNK), 3) - 1),
    ],
)
def test_the_class_covers_as_theory_says(givens, mean_catches):
    truth, rng = Truth(**givens), np.random.default_rng(1)
    samples = [truth.draw(rng) for _ in range(3000)]
    shares = {"covers": 0.95, "mean_catches": mean_catches, "prediction_catches": 0.95}
    for name, share in shares.items():
        hits = sum(getattr(sample, name) for sample in samples)
        assert stats.binomtest(hits, len(samples), share).pvalue > 0.001, name
    assert truth.mean_catches(samples[0]) == pytest.approx(mean_catches)


@pytest.mark.parametrize("givens", [GROWER, ONE_OUTCOME])
def test_a_phones_pictures_and_axes_are_the_same_under_any_truth_until_it_is_told(givens):
    truths = Truth(**givens), Truth(**givens | {"B": np.add(givens["B"], 3)})
    mine = truths[0].draw(np.random.default_rng(1))
    for step, same in [("lines", True), ("means", True), ("truth", False)]:
        a, b = (pictures.own(truth, mine, step) for truth in truths)
        assert (a == b) == same


@pytest.mark.parametrize(
    "change", [{"X": [[2, 1], [1, 2], [1, 3]]}, {"Sigma": [[1, 1], [1, 1]]}, {"labels": ["dose"]}]
)
def test_givens_that_cannot_be_drawn_are_refused(change):
    with pytest.raises(LessonError):
        Truth(**GROWER | change)


def test_only_text_and_mathematics_reach_a_phone():
    page = """<p class="mv-right" onclick="a()">1 &lt; 2<script>b()</script><!-- B is right -->
<img src=x><a href="/">so</a> <math href="/" alttext='"&gt;'><mi mathvariant="bold">x</mi></math>"""
    assert clean(page) == (
        '<p>1 &lt; 2\nso <math alttext="&#34;&gt;"><mi mathvariant="bold">x</mi></math></p>'
    )


def test_a_full_room_refuses_and_then_gives_away_the_seats_of_those_who_left(monkeypatch):
    monkeypatch.setattr("mvlesson.room.seats.MOST_PHONES", 2)
    room, vote = Seats(), Vote(msgspec.convert(question() | {"ends": ""}, Ask), simulated=0)

    def visit(token):
        with room.take(token, Line(), vote):
            vote.cast(token, vote.rounds[0].ballot, "A")

    with room.take("idle", Line(), vote):
        visit("asleep")
        with pytest.raises(Refusal, match="full: it takes 2 phones"):
            visit("third")
        visit("asleep")
    visit("third")
    with pytest.raises(Refusal, match="full"):
        visit("fourth")
    monkeypatch.setattr(seats, "KEPT", -1)
    visit("fourth")
    assert list(vote.rounds[0].votes) == ["third", "fourth"]


@harness.own_loop
def test_the_address_is_one_that_phones_can_reach_and_is_never_guessed(monkeypatch):
    def cards(*addresses):
        found = [SimpleNamespace(address=a, family=socket.AF_INET) for a in addresses]
        monkeypatch.setattr(serve.psutil, "net_if_addrs", lambda: {"card": found})

    def shown(command):
        room.obey(command, Line())
        join = asyncio.run(room.projector({}))["join"]
        return re.findall('QR code of (.*?)"', join), join

    assert serve.open_room("127.0.0.1", 80, None, rehearse=False) is None
    cards("127.0.0.1")
    room = serve.open_room("0.0.0.0", 80, None, rehearse=False)
    assert "on no network" in shown(Check())[1]
    cards("127.0.0.1", "192.0.2.7")
    assert shown(Check())[0] == ["http://192.0.2.7:80/join/"]
    cards("127.0.0.1", "192.0.2.7", "198.51.100.9")
    codes, words = shown(Check())
    assert codes == [] and "Which are the phones on?" in words
    assert shown(Choose("http://198.51.100.9:80/"))[0] == ["http://198.51.100.9:80/join/"]
    room = serve.open_room("192.0.2.7", 80, None, rehearse=False)
    assert shown(Check())[0] == ["http://192.0.2.7:80/join/"]
