"""A class on one laptop, beside an empty notebook. Bounded, and on loopback only.

python -m tests.benchmarks.classroom

The empty notebook is served twice: by marimo as it comes, and by the course's own server.
"""

import asyncio
import http.client
import json
import re
import secrets
import socket
import sys
import time
from statistics import median

import psutil
from websockets.asyncio.client import connect

from mvlesson.course import LESSONS
from tests import harness
from tests.benchmarks import peers

ARRIVING, STAYING, ROUNDS = 30, 100, 5


def first_output(browser, address, selector):
    """Seconds until it shows in a new browser profile, and the files that it fetched."""
    page, files = browser.new_page(), []
    page.on("request", lambda r: "/assets/" in r.url and files.append(r.url))
    start = time.perf_counter()
    page.goto(address, wait_until="commit")
    page.locator(selector).first.wait_for(state="attached")
    took = time.perf_counter() - start
    page.wait_for_timeout(1000)
    page.close()
    return took, files


def fetch(addresses, body=None, **headers):
    connection = http.client.HTTPConnection(addresses[0].split("/")[2], timeout=300)
    for address in addresses:
        path = "/" + address.split("/", 3)[3]
        headers = {"Accept-Encoding": "gzip", **headers}
        connection.request("POST" if body else "GET", path, body, headers)
        response = connection.getresponse()
        response.read()
        assert response.status == 200, (address, response.status)
    connection.close()


class Visitor:
    """Does what a browser does: fetches the page and its files, and waits for every cell."""

    async def arrive(self, address, files):
        self.address, self.session = address, "s_" + secrets.token_hex(3)
        await asyncio.to_thread(fetch, [address, *files])
        live = f"ws{address[4:]}ws?session_id={self.session}"
        self.socket = await connect(live, max_size=None, open_timeout=300, ping_timeout=None)
        self.page = await self.until("completed-run")
        return self

    async def until(self, words):
        said = []
        while not said or words not in said[-1]:
            said.append(await asyncio.wait_for(self.socket.recv(), 300))
            assert "marimo+error" not in said[-1], said[-1]
        return "".join(said)

    async def move_x0(self, index):
        """Rest the worked example's thumb there, and return the dose that the working shows."""
        opened = r'"model_id":"(\w+)"(?:(?!"model_id").)*?in the worked example'
        message = {"method": "update", "state": {"index": index}, "bufferPaths": []}
        body = {"modelId": re.search(opened, self.page)[1], "message": message, "buffers": []}
        target = [self.address + "api/kernel/set_model_value"]
        await asyncio.to_thread(
            fetch, target, json.dumps(body), **{"Marimo-Session-Id": self.session}
        )
        said = await self.until("The exact working at")
        return float(re.search(r"working at x₀ = \(1, (\S+)\)", said)[1].replace("−", "-"))


async def together(address, files, count):
    return await asyncio.gather(*(Visitor().arrive(address, files) for _ in range(count)))


async def leave(visitors):
    await asyncio.gather(*(visitor.socket.close(1001) for visitor in visitors))
    await asyncio.sleep(5)


async def opening(address, files):
    start = time.perf_counter()
    visitors = await together(address, files, ARRIVING)
    took = time.perf_counter() - start
    await leave(visitors)
    return took


async def lecture(address, server):
    """Three classes in turn. Each visitor asks for doses of their own, and must get those."""
    memory = psutil.Process(server.pid).memory_info
    before = memory().rss
    for number in range(1, 4):
        visitors = await together(address, [], STAYING)
        for turn in range(ROUNDS):
            wanted = [(k + 7 * turn) % 40 for k in range(STAYING)]
            shown = await asyncio.gather(*map(Visitor.move_x0, visitors, wanted))
            assert shown == [round(index / 10 - 3, 1) for index in wanted]
        grown = (memory().rss - before) / 1e6
        print(
            f"class {number}: no error or mix-up; {grown / STAYING:.1f} MB a visitor (target: 12)"
        )
        await leave(visitors)


def report(title, times):
    print(f"\n{title}: seconds, and the ratios to the two empty notebooks (target: 1.5)")
    for name, took in times.items():
        ratios = (took / times[peer] for peer in ("empty, marimo", "empty, ours"))
        print("{:14}{:6.1f}{:7.2f}{:7.2f}".format(name, took, *ratios))


def main():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    stock = [sys.executable, "-u", "-m", "marimo", "run", peers.EMPTY, "--headless", "-p", port]
    with harness.running(stock), harness.running(peers.COMMAND) as (server, base):
        harness.wait_until_idle(server)
        asyncio.run(lecture(base + "/mean-response/", server))

        pages = {"empty, marimo": f"http://127.0.0.1:{port}/", "empty, ours": base + "/empty/"}
        pages |= {f"lesson {page.number}": base + page.address for page in LESSONS}
        firsts, files = {}, {}
        with harness.chromium() as browser:
            for name, address in pages.items():
                selector = "#value" if "empty" in name else ".mv-panels [role=img]"
                runs = [first_output(browser, address, selector) for _ in range(3)]
                firsts[name], files[name] = median(took for took, _ in runs), runs[-1][1]
        report("First picture or output", firsts)
        crowds = {name: asyncio.run(opening(pages[name], files[name])) for name in pages}
        report(f"{ARRIVING} arriving together", crowds)


if __name__ == "__main__":
    main()
