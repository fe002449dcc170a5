"""Fit and predict on large arrays, against statsmodels: python -m tests.benchmarks.fitting

Each contender gives both 95% intervals for 3 outcomes on 10 predictors, at one x₀. statsmodels
has no such call for several outcomes, so it is timed twice: one OLS per outcome, and as a lower
bound just one outcome. Memory is the peak that numpy allocates beyond the data.
"""

import time
import tracemalloc

import numpy as np
import pandas as pd
import statsmodels.api as sm

from mvlesson.data import fit_table
from mvlesson.numeric import fit

PREDICTORS, OUTCOMES = [f"x{j}" for j in range(10)], ["a", "b", "c"]
FORMULA = f"{' + '.join(OUTCOMES)} ~ {' + '.join(PREDICTORS)}"
SIZES, REPEATS = (100_000, 1_000_000), 3


def contenders(n):
    rng = np.random.default_rng(0)
    X = np.column_stack([np.ones(n), rng.normal(size=(n, 10))])
    Y = X @ rng.normal(size=(11, 3)) + rng.normal(size=(n, 3))
    frame = pd.DataFrame(np.hstack([X[:, 1:], Y]), columns=PREDICTORS + OUTCOMES)
    x0 = X[0]

    def both(point):
        return np.hstack([point.mean.interval(), point.new.interval()])

    def statsmodels(outcomes):
        found = (sm.OLS(Y[:, j], X).fit().get_prediction(x0[None]) for j in range(outcomes))
        return np.vstack([np.hstack([one.conf_int(), one.conf_int(obs=True)]) for one in found])

    case = dict(zip(PREDICTORS, x0[1:], strict=True))
    return {
        "statsmodels, 3 outcomes": lambda: statsmodels(3),
        "statsmodels, 1 outcome": lambda: statsmodels(1),
        "numeric.fit": lambda: both(fit(X, Y).at(x0)),
        "data.fit_table": lambda: both(fit_table(frame, FORMULA).at(case)),
    }


def measure(work):
    """The result, the least seconds, and the peak megabytes."""
    tracemalloc.start()
    result = work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    seconds = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return result, min(seconds), peak / 1e6


def main():
    print(f"{'':24}{'rows':>10}{'seconds':>9}{'ratio':>7}{'MB':>7}{'ratio':>7}")
    runs = {}
    for n in SIZES:
        runs[n] = {name: measure(work) for name, work in contenders(n).items()}
        right, peer_seconds, peer_peak = runs[n]["statsmodels, 3 outcomes"]
        for name, (result, seconds, peak) in runs[n].items():
            np.testing.assert_allclose(result, right[: len(result)], rtol=1e-8)
            print(
                f"{name:24}{n:>10,}{seconds:>9.3f}{seconds / peer_seconds:>7.2f}"
                f"{peak:>7.0f}{peak / peer_peak:>7.2f}"
            )
    small, large = runs.values()
    print(f"\nWith {SIZES[1] // SIZES[0]} times the rows:")
    for name in small:
        growth = np.divide(large[name][1:], small[name][1:])
        print(f"{name:24}{growth[0]:5.1f} times the time,{growth[1]:5.1f} times the memory")


if __name__ == "__main__":
    main()
