"""Scripted visitors, for when a test or a benchmark needs more browsers than a computer holds."""

import asyncio
import gzip
import json
import secrets
import time
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import h11

CONNECTIONS = 6  # that a browser opens to one server
PATIENCE = 240  # seconds
PRACTICE = "mvlesson.practice.pages.practice:PracticePage"


def message(factory, args=(), visit=None, **request):
    """The body of a form's POST."""
    sent = {"visit": visit or secrets.token_hex(), "factory": factory, "args": args}
    return json.dumps(sent | {"request": request}).encode()


CHECK = message(PRACTICE, action="check", on="h0", address="?problem=plug-in", typed={"h0": "0.45"})


def post(address, body):
    with urlopen(Request(address, body), timeout=PATIENCE) as reply:
        return json.load(reply)


def settled(address):
    """Asks as the page that says to wait does, until the light page is ready or has failed."""
    end = time.monotonic() + PATIENCE
    while (state := json.load(urlopen(address + "state?view-as=slides"))) == "waiting":
        assert time.monotonic() < end
        time.sleep(0.1)
    return state


def light_page(address):
    assert settled(address) == "ready"
    return urlopen(address + "?view-as=slides").read()


class Connection:
    """One HTTP connection, kept open between requests."""

    async def open(self, address):
        self.site, self.http = urlsplit(address), h11.Connection(h11.CLIENT)
        self.reader, self.writer = await asyncio.open_connection(self.site.hostname, self.site.port)
        return self

    async def ask(self, path, body=b""):
        """The reply's body, as it travels."""
        headers = [("Host", self.site.netloc), ("Accept-Encoding", "gzip")]
        headers.append(("Content-Length", str(len(body))))
        request = h11.Request(method="POST" if body else "GET", target=path, headers=headers)
        events = request, h11.Data(body), h11.EndOfMessage()
        self.writer.write(b"".join(map(self.http.send, events)))
        pieces = []
        while not isinstance(event := self.http.next_event(), h11.EndOfMessage):
            if event is h11.NEED_DATA:
                self.http.receive_data(await asyncio.wait_for(self.reader.read(2**20), PATIENCE))
            elif isinstance(event, h11.Response):
                assert event.status_code == 200, (path, event)
            else:
                pieces.append(event.data)
        self.http.start_next_cycle()
        return b"".join(pieces)

    async def post(self, path, body):
        return json.loads(gzip.decompress(await self.ask(path, body)))


async def arrive(base, paths):
    """Fetches a page, and then its files as a browser does. Gives the connections, still open."""
    page, *files = paths
    first = await Connection().open(base)
    await first.ask(page)
    wanted = iter(files)

    async def fetch(connection=None):
        connection = connection or await Connection().open(base)
        for path in wanted:
            await connection.ask(path)
        return connection

    return await asyncio.gather(fetch(first), *(fetch() for _ in range(CONNECTIONS - 1)))
