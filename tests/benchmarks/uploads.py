"""Large uploads at once, on loopback: python -m tests.benchmarks.uploads

Visitors each choose a file of 45 MB at the same moment, and fit it if it is taken. The peer is one
such visitor alone. Memory is how far the server's processes grow beyond their idle size.
"""

import tempfile
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import expect

from tests import harness

ROWS, VISITORS = 560_000, 6


def peak_of(process, work):
    server = psutil.Process(process.pid)
    watched, sizes, done = [server, *server.children()], [], threading.Event()

    def size():
        return sum(each.memory_info().rss for each in watched)

    def watch():
        while not done.wait(0.02):
            sizes.append(size())

    idle = size()
    threading.Thread(target=watch, daemon=True).start()
    result = work()
    done.set()
    return result, (max(sizes) - idle) / 2**20


def upload(pages, file):
    """How many were fitted. The rest must have been told to try again."""
    for page in pages:
        page.get_by_role("textbox", name="Formula").fill("a + b ~ .")
    for page in pages:
        page.locator("#file").set_input_files(file)
    for page in pages:
        ended = page.get_by_text(f"Fitted to {ROWS:,} rows").or_(page.get_by_text("try again in"))
        expect(ended).to_be_visible(timeout=400_000)
    return sum(page.locator(".mv-answers").count() for page in pages)


def main():
    with tempfile.TemporaryDirectory() as folder, harness.chromium() as browser:
        values = np.random.default_rng(0).normal(size=(ROWS, 10)).round(5)
        file = Path(folder) / "large.csv"
        pd.DataFrame(values, columns=list("abcdefghij")).to_csv(file, index=False)
        for count in (1, VISITORS):
            with harness.running(harness.LAZY_COURSE) as (process, address):
                pages = [browser.new_context().new_page() for _ in range(count)]
                for page in pages:
                    harness.load(page, address + "/your-data/")
                    page.locator(".mv-answers").wait_for(timeout=90_000)
                fitted, peak = peak_of(process, lambda pages=pages: upload(pages, file))
                size = file.stat().st_size / 2**20
                print(f"{count} × {size:.0f} MB: {fitted} fitted, peak {peak:.0f} MB", flush=True)
                for page in pages:
                    page.context.close()


if __name__ == "__main__":
    main()
