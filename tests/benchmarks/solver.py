"""The solver's largest question, from typed text, against sympy's own matrices given the numbers.

python -m tests.benchmarks.solver
"""

import time

import numpy as np

from mvlesson.exact import matrix
from mvlesson.practice.solver import KINDS, solve


def seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def by_sympy(X, Y, x0):
    inverse = (X.T * X).inv()
    B = inverse * (X.T * Y)
    S = (Y - X * B).T * (Y - X * B) / (X.rows - X.cols)
    return x0 * B, (1 + (x0 * inverse * x0.T)[0]) * S


if __name__ == "__main__":
    solve("matrix-data", KINDS["matrix-data"].example)  # builds the parser
    draw = np.random.default_rng(0)
    for decimals, q in ((2, 2), (2, 12), (15, 12)):
        X = np.column_stack([np.ones(200), draw.normal(size=(200, 11)).round(decimals)])
        arrays = {"X": X, "Y": draw.normal(size=(200, q)).round(decimals), "x0": X[:1]}
        typed = {
            name: "\n".join(" ".join(map(str, row)) for row in a) for name, a in arrays.items()
        }
        ours = seconds(solve, "matrix-data", typed)
        plain = seconds(by_sympy, *map(matrix, arrays.values()))
        print(
            f"{q} outcomes, {decimals} decimals: {ours:.2f} s, {ours / plain:.2f} of sympy's time"
        )
