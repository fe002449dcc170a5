"""Reading and fitting the largest files: python -m tests.benchmarks.reading_files

Each fit runs in a process of its own. The peer is pandas, which reads the same file and checks
nothing. The last line is the whole of `mvlesson predict` on a small file.
"""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import openpyxl

from mvlesson.course import ASSETS

ROWS, LETTERS = 555_000, "ABCDEFGHIJ"
OURS = "import sys; from mvlesson.data import fit_table; fit_table(sys.argv[1], 'A ~ .')"
PEERS = {
    ".csv": "import sys, pandas; pandas.read_csv(sys.argv[1])",
    ".xlsx": "import sys, pandas; pandas.read_excel(sys.argv[1], engine='calamine')",
}


def rows():
    rng = np.random.default_rng(0)
    for _ in range(ROWS):
        yield rng.normal(size=len(LETTERS)).round(5).tolist()


def write_text(path):
    with path.open("w") as file:
        file.write(",".join(LETTERS) + "\n")
        file.writelines(",".join(map(str, row)) + "\n" for row in rows())


def write_workbook(path):
    """openpyxl writes the header. The cases are added as XML, which is many times as fast."""
    book = openpyxl.Workbook()
    book.active.append(list(LETTERS))
    book.save(header := io.BytesIO())
    with (
        zipfile.ZipFile(header) as small,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as large,
    ):
        for name in small.namelist():
            before, end, after = small.read(name).partition(b"</sheetData>")
            with large.open(name, "w") as part:
                part.write(before)
                for i, row in enumerate(rows() if end else [], 2):
                    pairs = zip(LETTERS, row, strict=True)
                    cells = "".join(f'<c r="{letter}{i}"><v>{x}</v></c>' for letter, x in pairs)
                    part.write(f'<row r="{i}">{cells}</row>'.encode())
                part.write(end + after)


def cost(*arguments):
    """The CPU time and the peak memory of Python with these arguments, as Linux counts them."""
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss // 1024} MB"


def main():
    with tempfile.TemporaryDirectory() as folder:
        for suffix, write in ((".csv", write_text), (".xlsx", write_workbook)):
            write(path := Path(folder) / f"large{suffix}")
            ours, peer = cost("-c", OURS, path), cost("-c", PEERS[suffix], path)
            print(
                f"{path.stat().st_size / 2**20:.0f} MB {suffix}: {ours}; pandas {peer}", flush=True
            )
    small = ASSETS / "data" / "mtcars.csv"
    print("predict:", cost("-m", "mvlesson", "predict", small, "mpg ~ wt", "--at", "wt=4"))


if __name__ == "__main__":
    main()
