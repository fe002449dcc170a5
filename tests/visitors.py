"""A scripted visitor, for when a test or a benchmark needs more browsers than a computer holds."""

import asyncio
import json
import re
import secrets
from contextlib import suppress
from urllib.parse import urlsplit

import h11
from websockets.asyncio.client import ClientConnection, connect

CONNECTIONS = 6  # that a browser opens to one server
PATIENCE = 120  # seconds


class Connection:
    """One HTTP connection, kept open between requests."""

    async def open(self, address):
        self.site, self.http = urlsplit(address), h11.Connection(h11.CLIENT)
        self.reader, self.writer = await asyncio.open_connection(self.site.hostname, self.site.port)
        return self

    def send(self, address, body=b"", headers=()):
        headers = [("Host", self.site.netloc), ("Accept-Encoding", "gzip"), *headers]
        headers.append(("Content-Length", str(len(body))))
        method, target = "POST" if body else "GET", urlsplit(address).path
        request = h11.Request(method=method, target=target, headers=headers)
        events = request, h11.Data(body), h11.EndOfMessage()
        self.writer.write(b"".join(map(self.http.send, events)))

    async def reply(self):
        while not isinstance(event := self.http.next_event(), h11.EndOfMessage):
            if event is h11.NEED_DATA:
                self.http.receive_data(await asyncio.wait_for(self.reader.read(2**20), PATIENCE))
            elif isinstance(event, h11.Response):
                assert event.status_code == 200, event
        self.http.start_next_cycle()


class _Metered(ClientConnection):
    received = 0  # bytes on the wire, and so compressed

    def data_received(self, data):
        self.received += len(data)
        super().data_received(data)


class Visitor:
    """Does what a browser does: fetches the page and its files, and waits for every cell."""

    async def arrive(self, address, files=(), *, local=True):
        """One who is not `local` says, as a proxy would, that it is at another computer."""
        self.address, self.session = address, "s_" + secrets.token_hex(3)
        wanted, opened = iter([address, *files]), []

        async def fetch():
            opened.append(connection := await Connection().open(address))
            for file in wanted:
                connection.send(file)
                await connection.reply()

        try:
            await asyncio.gather(*(fetch() for _ in range(CONNECTIONS)))
            self.socket = await connect(
                f"ws{address[4:]}ws?session_id={self.session}",
                additional_headers={} if local else {"X-Forwarded-For": "192.0.2.1"},
                create_connection=_Metered,
                max_size=None,
                open_timeout=PATIENCE,
                ping_timeout=None,
            )
            self.page = await self.until("completed-run")
        finally:
            for connection in opened:
                connection.writer.close()
        return self

    async def until(self, pattern):
        said = []
        while not said or not re.search(pattern, said[-1]):
            said.append(await asyncio.wait_for(self.socket.recv(), PATIENCE))
            assert "marimo+error" not in said[-1], said[-1]
        return "".join(said)

    async def picture(self):
        """Waits for a scrubber's new marks, or a cell's new picture."""
        return await self.until(r'"clouds":|mv-panels')

    async def settle(self, quiet=1.0):
        """Everything that the server still has to say."""
        said = ""
        with suppress(TimeoutError):
            while True:
                said += await asyncio.wait_for(self.socket.recv(), quiet)
        return said

    def widgets(self, words):
        """The ids of the page's widgets whose starting state has these words."""
        return re.findall(rf'"model_id":"(\w+)"(?:(?!"model_id").)*?{words}', self.page)

    async def tell(self, widget, **state):
        """Sends a widget's new state. Returns a task that waits for the server's receipt."""
        message = {"method": "update", "state": state, "bufferPaths": []}
        body = json.dumps({"modelId": widget, "message": message, "buffers": []}).encode()
        connection = await Connection().open(self.address)
        call = f"{self.address}api/kernel/set_model_value"
        connection.send(call, body, [("Marimo-Session-Id", self.session)])

        async def finish():
            await connection.reply()
            connection.writer.close()

        return asyncio.create_task(finish())


async def together(address, count, files=()):
    return await asyncio.gather(*(Visitor().arrive(address, files) for _ in range(count)))


async def leave(visitors, linger=0):
    await asyncio.gather(*(visitor.socket.close(1001) for visitor in visitors))
    await asyncio.sleep(linger)
