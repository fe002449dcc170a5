import asyncio
import threading

from mvlesson.serve.turns import Turns


def serving(turns, visit):
    async def server():
        async with turns.lifespan(None):
            return await asyncio.to_thread(visit)

    return asyncio.run(server())


def test_the_newest_goes_first_and_every_fourth_turn_is_the_oldests():
    turns, order, visitors = Turns(longest=60), [], []

    def visit(number):
        with turns.take():
            order.append(number)

    for number in range(9):
        visitors.append(threading.Thread(target=visit, args=[number], daemon=True))
        visitors[-1].start()
        while len(turns._line) <= number:
            visitors[-1].join(0.001)
    serving(turns, lambda: [visitor.join() for visitor in visitors])
    assert order == [0, 8, 7, 6, 1, 5, 4, 3, 2]


def test_a_long_job_does_not_stop_the_line():
    turns = Turns(longest=0.01)

    def visit():
        with turns.take(), turns.take():  # the second is called while the first still runs
            return "both"

    assert serving(turns, visit) == "both"
