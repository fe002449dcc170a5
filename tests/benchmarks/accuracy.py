"""Correct digits in the worst coefficient of each NIST set, beside numpy's own least squares.

MVLESSON_REFERENCE=FOLDER python -m tests.benchmarks.accuracy
"""

import os
from pathlib import Path

import numpy as np

from mvlesson import exact
from mvlesson.numeric import fit
from tests.reference import NIST, correct_digits, nist

CERTIFIED = 15  # the digits that NIST gives

if __name__ == "__main__":
    print(f"{'':10}{'exact':>8}{'numeric':>8}{'lstsq':>8}")
    for name in NIST:
        X, Y, certified = nist(Path(os.environ["MVLESSON_REFERENCE"]), name)
        floats = np.array(X, dtype=float), np.array(Y, dtype=float)
        found = (
            exact.work(exact.REGRESSION, {"X": X, "Y": Y})["B"],
            fit(*floats).coefficients[:, 0],
            np.linalg.lstsq(*floats)[0][:, 0],
        )
        digits = (np.clip(correct_digits(B, certified), 0, CERTIFIED) for B in found)
        print("{:10}{:8.1f}{:8.1f}{:8.1f}".format(name, *digits))
