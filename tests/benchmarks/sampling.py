"""Repeated sampling against a loop of statsmodels fits, and the memory of a million refits.

    python -m tests.benchmarks.sampling

Both sides draw a sample and a new case, refit, and keep the fitted mean and S. Times are CPU
seconds on one thread, the best of 30 rounds taken in turn. Exits with 1 if a target is missed.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the course runs, and before numpy loads

import resource
import subprocess
import sys
import time

import numpy as np

from mvlesson.course.datasets import dataset
from mvlesson.numeric import repeat
from mvlesson.numeric.sampling import generator, standard_normals

TIMES_AS_FAST, MEGABYTES = 100, 300
B, SIGMA = np.array([[10.0, 20], [2, -1]]), np.array([[4.0, 1], [1, 9]])
X0 = np.array([1.0, 1])
DESIGNS = {
    "the grower's 5 plants": np.vander(np.arange(-2.0, 3), 2, increasing=True),
    "the 32 cars": np.vander(dataset("mtcars")["wt"], 2, increasing=True),
}


def ours(X, repeats):
    runs = repeat(X, B, SIGMA, X0, repeats, seed=0)
    return runs.fitted, runs.new, runs.S


def loop(X, repeats):
    """The peer at its best: one fit serves both outcomes, and nothing unused is computed."""
    from statsmodels.regression.linear_model import OLS

    values, vectors = np.linalg.eigh(SIGMA)
    root, rng, means = vectors * np.sqrt(values) @ vectors.T, generator(0), X @ B
    fitted, new, S = [], [], []
    for U in standard_normals(rng, repeats, len(X) + 1, 2) @ root:
        result = OLS(means + U[:-1], X).fit()
        fitted.append(X0 @ result.params)
        new.append(X0 @ B + U[-1])
        S.append(result.resid.T @ result.resid / result.df_resid)
    return fitted, new, S


def each(function, X, repeats):
    start = time.process_time()
    function(X, repeats)
    return (time.process_time() - start) / repeats


def peak_megabytes():
    """Of a fresh process that does a million refits of the larger design, and counts coverage."""
    subprocess.run([sys.executable, __file__, "million"], check=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def main():
    peak = peak_megabytes()  # first, since a child starts with its parent's peak
    print(f"A million refits peak at {peak:.0f} MB (target: under {MEGABYTES})")
    met = [peak < MEGABYTES]
    for name, X in DESIGNS.items():
        for mine, theirs in zip(ours(X, 50), loop(X, 50), strict=True):
            np.testing.assert_allclose(mine, theirs, rtol=1e-9)
        fast, slow = np.min([(each(ours, X, 20_000), each(loop, X, 200)) for _ in range(30)], 0)
        print(
            f"Refitting {name}: {fast * 1e6:.2f} µs against statsmodels' {slow * 1e6:.0f} µs, "
            f"{slow / fast:.0f} times as fast (target: {TIMES_AS_FAST})"
        )
        met.append(slow / fast >= TIMES_AS_FAST)
    return not all(met)


if __name__ == "__main__":
    if sys.argv[1:] == ["million"]:
        runs = repeat(DESIGNS["the 32 cars"], B, SIGMA, X0, 1_000_000, seed=0)
        print("Their 95% regions hold", runs.coverage(runs.new, 1 + runs.h0, known=False))
    else:
        sys.exit(main())
