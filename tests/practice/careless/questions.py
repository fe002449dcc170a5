"""Seeded questions of the sorts on which a marker's allowances grow, as typed into the solver."""

import numpy as np

KINDS = ("line-data", "line-summary", "matrix-data", "matrix-summary")
STYLES = ("years", "short decimals", "two figures", "tiny h0", "large h0")


def written(value, figures=12):
    rows = np.atleast_2d(value)
    return "; ".join(", ".join(f"{x + 0:.{figures}g}" for x in row) for row in rows)


def read(text):
    return np.array([row.split(",") for row in text.split(";")], dtype=float)


def question(kind, seed):
    """Each box's text. Any 20 seeds in a row have each style with one or several x0 and y."""
    draw = np.random.default_rng([KINDS.index(kind), seed])
    style, several = STYLES[seed % 5], seed % 4 in (1, 2)
    cases = int(draw.integers(2, 4)) if several else 1
    outcomes = 2 if kind.startswith("matrix") and seed % 2 == 0 else 1
    make = from_data if kind.endswith("data") else from_summaries
    givens = make(draw, style, kind.startswith("line"), cases, outcomes)
    return {name: written(value) for name, value in givens.items()}


def two_figures(value):
    return read(written(value, 2))


def points(draw, style, xbar, spread, cases):
    """Where to predict: all different, and near the mean or far from it as the style has it."""
    near, far = {"tiny h0": (0, 0.5), "large h0": (8, 30)}.get(style, (0.3, 2.5))
    unit = 0.1 if style == "two figures" else 1
    first = xbar + draw.choice([-1, 1]) * draw.uniform(near, far) * spread
    return unit * (round(first / unit) + np.arange(cases) * draw.integers(1, 4))


def from_data(draw, style, line, cases, outcomes):
    n = int(draw.integers(6, 11))
    if style == "years":
        x = draw.integers(1940, 2000) + draw.choice([1, 2, 5]) * np.arange(n)
    elif style == "short decimals":  # n = 10, and Sxx is 20 or 80
        x = draw.integers(4, 15) + draw.choice([1, 2]) * np.repeat(np.arange(-2, 3), 2)
    elif style == "two figures":
        x = draw.choice(np.arange(11, 99), n, replace=False) / 10
    else:
        x = draw.choice(np.arange(1, 60), 50 if style == "tiny h0" else n, replace=False)
    level = draw.uniform(20, 70 if style == "two figures" else 400, outcomes)
    trend = np.outer((x - x.mean()) / x.std(), draw.uniform(-8, 8, outcomes))
    noise = draw.normal(size=trend.shape) * draw.uniform(2 if style == "two figures" else 0.4, 4)
    Y = (level + trend + noise).round(0 if style == "two figures" else 1)
    at = points(draw, style, x.mean(), x.std(), cases)
    if line:
        return {"x": x, "y": Y.T, "x_at": at[:, None]}
    X, x0 = np.c_[np.ones(len(x)), x], np.c_[np.ones(cases), at]
    if style != "short decimals" and draw.random() < 0.3:  # a second predictor
        X, x0 = np.c_[X, draw.permutation(len(x)) % 4], np.c_[x0, draw.integers(1, 3, cases)]
    return {"X": X, "Y": Y, "x0": x0}


def from_summaries(draw, style, line, cases, outcomes):
    """n and Sxx divide a power of ten, and so the inverse is exact, except with two figures."""
    n = draw.choice([200, 500, 1000] if style == "tiny h0" else [5, 10, 20, 25])
    xbar = draw.integers(1950, 2020) if style == "years" else draw.integers(3, 15)
    Sxx = n * draw.choice([2, 4, 8, 10] if style == "short decimals" else [4, 10, 20, 50])
    slopes = draw.choice([-1, 1], outcomes) * draw.integers(11, 400, outcomes) / 100
    intercepts = (draw.uniform(20, 200, outcomes) - slopes * xbar).round(1)
    s, r = draw.integers(6, 60, outcomes) / 10, draw.choice([-0.6, -0.3, 0.2, 0.5])
    S = np.outer(s, s) * np.where(np.eye(outcomes), 1, r)
    B = np.array([np.where(intercepts, intercepts, 0.5), slopes])
    if style == "two figures":
        xbar, Sxx = draw.integers(11, 40) / 10, draw.integers(21, 99)
        B, S = two_figures(B), two_figures(S)
    at = points(draw, style, xbar, np.sqrt(Sxx / n), cases)
    noise = draw.choice(["estimated", "known", "none"], p=[0.6, 0.25, 0.15])
    if line:
        givens = {"intercept": B[0], "slope": B[1], "x_at": at[:, None]}
        design = {"n": n, "xbar": xbar, "Sxx": Sxx, "s" if noise == "estimated" else "sigma": s}
        return givens if noise == "none" else givens | design
    inverse = np.array([[Sxx / n + xbar**2, -xbar], [-xbar, 1]]) / Sxx
    x0, E = np.c_[np.ones(cases), at], (n - 2) * S
    if style == "two figures":
        inverse, E = two_figures(inverse), two_figures(E)
        if not 0 < np.linalg.inv(inverse)[0, 0] <= n:  # as typed, it would put an h0 below 1/n
            return from_summaries(draw, style, line, cases, outcomes)
    noises = {"estimated": {"E": E}, "known": {"Sigma": S}, "none": {}}
    return {"XtX_inv": inverse, "B": B, "x0": x0, "n": n} | noises[noise]


def as_homework(kind, boxes, asked):
    """An assignment whose one question is the lecturer's own."""
    givens = "\n".join(f"{name} = '{text}'" for name, text in boxes.items())
    marks = "\n".join(f"{name} = 1" for name in asked)
    return (
        f"title = 'Careless'\n[[question]]\nkind = '{kind}'\nstory = 'Work these out.'\n"
        f"[question.givens]\n{givens}\n[question.ask]\n{marks}\n"
    )
