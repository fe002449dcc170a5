"""Marking a class of 200 and of 2,000: python -m tests.benchmarks.homework

Each size runs `mvlesson mark` in a new process, on a zip of simulated hand-ins. The peer is a class
of one, whose time and memory are taken off. Exits with 1 if a mark is not the planted one, or if a
student costs more than 1.25 times as much in a larger class as in the smallest.
"""

import csv
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from mvlesson.homework.setting import loads
from tests.homework.students import LEAST, simulate

SIZES = (200, 2000)

# The high-water mark is the new program's own, where getrusage would give its parent's.
PROGRAM = """
import re, sys
from mvlesson.cli import main
main(sys.argv[1:], standalone_mode=False)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def measure(assignment, size):
    """Seconds of processor time, and the peak in MB."""
    files, planted, _ = simulate(assignment, size)
    with tempfile.TemporaryDirectory() as folder:
        file, export = Path(folder, "week.toml"), Path(folder, "export.zip")
        file.write_text(LEAST)
        with ZipFile(export, "w") as archive:
            for id, text in files.items():
                archive.writestr(f"{id}/week-5.json", text)
        before = sum(os.times()[2:4])
        said = subprocess.check_output([sys.executable, "-c", PROGRAM, "mark", file, export])
        seconds = sum(os.times()[2:4]) - before
        with Path(folder, "week-marks.csv").open(encoding="utf-8-sig") as table:
            assert {row["id"]: int(row["mark"]) for row in csv.DictReader(table)} == planted
    return seconds, int(said.split()[-1]) / 1024


if __name__ == "__main__":
    week = loads(LEAST)
    start, empty = measure(week, 1)
    print(f"One student: {start:.1f} s and {empty:.0f} MB")
    costs = []
    for size in SIZES:
        seconds, peak = measure(week, size)
        costs.append((1000 * (seconds - start) / size, 1024 * (peak - empty) / size))
        each = "{:.0f} ms and {:.1f} kB a student".format(*costs[-1])
        print(f"{size:5}: {seconds:5.1f} s, {peak:4.0f} MB; {each}", flush=True)
    sys.exit(any(max(each) > 1.25 * each[0] for each in zip(*costs, strict=True)))
