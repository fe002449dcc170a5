import asyncio
import threading

import pytest

from mvlesson.serve.turns import Turns
from tests import harness


def serving(turns, visit):
    async def server():
        async with turns.lifespan(None):
            return await asyncio.to_thread(visit)

    return asyncio.run(server())


@pytest.mark.parametrize(
    ("lecturer", "expected"),
    [(None, [0, 8, 7, 6, 1, 5, 4, 3, 2]), (4, [4, 8, 7, 6, 0, 5, 3, 2, 1])],
)
@harness.own_loop
def test_the_lecturer_goes_first_then_the_newest_and_every_fourth_the_oldest(
    lecturer, expected, monkeypatch
):
    monkeypatch.setattr("mvlesson.serve.turns.LONGEST", 60)
    turns, order, visitors = Turns(), [], []

    def visit(number):
        with turns.take(local=number == lecturer):
            order.append(number)

    for number in range(9):
        visitors.append(threading.Thread(target=visit, args=[number], daemon=True))
        visitors[-1].start()
        while len(turns) <= number:
            visitors[-1].join(0.001)
    serving(turns, lambda: [visitor.join() for visitor in visitors])
    assert order == expected


@harness.own_loop
def test_a_long_job_does_not_stop_the_line():
    turns = Turns()

    def visit():
        with turns.take(local=True), turns.take(local=True):  # the first is still running
            return "both"

    assert serving(turns, visit) == "both"
