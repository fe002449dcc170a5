"""A scripted lecturer and phones. They know the room only by its messages, and share no code."""

import asyncio
import json
import re
import secrets
from contextlib import contextmanager

from websockets.asyncio.client import connect

from tests import harness

PATIENCE = 120  # seconds
GROWER = {  # lesson 4's
    "X": [[1, dose] for dose in (-2, -1, 0, 1, 2)],
    "B": [[10, 20], [2, -1]],
    "Sigma": [[4, 1], [1, 9]],
    "x0": [1, 1],
    "labels": ["dose", "height (cm)", "days"],
}


def question(right="B"):
    maths = "<math><msub><mi>h</mi><mn>0</mn></msub><mi>Σ</mi></math>"
    options = [
        {"letter": a, "text": f"{k} times {maths}", "why": f"Because {a == right}."}
        | {"right": a == right}
        for k, a in enumerate("ABCD")
    ]
    return {"do": "ask", "id": "q1", "prompt": "Which is the covariance?", "options": options}


def key_of(server):
    """As the command prints it, after the address that `harness.running` reads."""
    return next(found[1] for line in server.stdout if (found := re.search("#key=(.+)", line)))


@contextmanager
def room(*more, course=harness.COURSE, port=None, **options):
    """A course with a room, on loopback: its process, address and key."""
    port = port or harness.free_port()
    command = [*course, "--port", str(port), "--public-url", f"http://127.0.0.1:{port}/"]
    with harness.running([*command, *more], **options) as (server, address):
        yield server, address, key_of(server)


class Person:
    sockets = []

    async def open(self, address, hello, **options):
        self.state, self.said = {}, []
        self.socket = await connect(
            "ws" + address[4:],
            proxy=None,
            open_timeout=PATIENCE,
            ping_interval=None,
            max_queue=None,
            **options,
        )
        self.sockets.append(self.socket)
        await self.send(**hello)
        await self.until(lambda state: state)
        return self

    async def send(self, **message):
        await self.socket.send(json.dumps(message))

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not holds(self.state):
                self.said.append(await self.socket.recv())
                self.state.update(json.loads(self.said[-1]))
        return self.state

    async def sees(self, words, where="html"):
        return (await self.until(lambda state: words in state.get(where, "")))[where]


async def leave():
    await asyncio.gather(*(socket.close() for socket in Person.sockets))
    Person.sockets.clear()


class Phone(Person):
    def __init__(self, token=None):
        self.token, self.n = token or secrets.token_hex(16), 0

    async def join(self, base, **options):
        return await self.open(f"{base}/join/phone", {"token": self.token}, **options)

    async def vote(self, letter, ballot=None):
        """The letter that the room then has for this phone."""
        self.n += 1
        await self.send(n=self.n, ballot=ballot or self.state["ballot"], letter=letter)
        await self.until(lambda state: state.get("heard") == self.n or "refused" in state)
        return self.state.get("mine")


class Lecturer(Person):
    async def join(self, base, key, **options):
        return await self.open(f"{base}/join/lectern", {"key": key}, **options)

    async def do(self, **command):
        scene = self.state["scene"]
        await self.send(**command, ends=scene)
        return await self.until(lambda state: state["scene"] != scene)

    async def move(self, to):
        return await self.do(do="move", to=to)

    def counts(self):
        """The histogram's or the samples' numbers, as they stand on the projector."""
        return re.findall("<output>(.*?)</output>", self.state["main"])
