"""The true answers and their scales, in floats, with no code from the course."""

from dataclasses import dataclass, field
from functools import cache
from itertools import product

import numpy as np
from scipy import stats

from tests.practice.careless.questions import read
from tests.practice.kinds import student as careful

SQUARE = ("_cov", "XtX", "XtX_inv", "YtY", "E", "S")  # measured against their diagonals
SLIPS = (
    "dropped-intercept cross-term-once forgot-inverse divided-by-n divided-by-n-minus-1 "
    "used-E-for-S forgot-new-error added-new-error added-identity"
)
ROUNDINGS = [lambda x: x]
ROUNDINGS += [careful.figures(k) for k in range(3, 7)] + [careful.decimals(k) for k in range(2, 6)]


@dataclass
class Fit:
    """A fitted value: x0 B, with an entry for each outcome."""

    x0: np.ndarray
    B: np.ndarray
    half: np.ndarray | None = None  # of the mean's interval, if the givens determine one
    means: np.ndarray | None = None  # of the predictors, if they are known
    terms: np.ndarray | None = None  # of a total or a difference: each case's x0, with its sign

    @property
    def value(self):
        return self.x0 @ self.B

    @property
    def scale(self):
        """With no interval 0.1% is the limit, so that is made a tenth of the scale."""
        return 0.0101 * abs(self.value) if self.half is None else self.half

    def outcome(self, j):
        return Fit(self.x0, self.B[:, [j]], self.half[[j]], self.means, self.terms)

    def short_list(self):
        """What rounded coefficients give, a row for each way of rounding them."""
        values = []
        for of_slopes, of_intercept in product(ROUNDINGS, repeat=2):
            slopes, intercepts = of_slopes(self.B[1:]), [self.B[0]]
            if self.means is not None:
                intercepts.append(self.B[0] + self.means @ (self.B[1:] - slopes))
            for intercept in intercepts:
                B = np.vstack([of_intercept(intercept), slopes])
                values.append(self.x0 @ B)
                if self.terms is not None:  # each case may be written down to three figures
                    values.append(ROUNDINGS[1](self.terms @ B).sum(axis=0))
        return np.unique(values, axis=0)


@dataclass
class Answer:
    """A fitted value has its `fit`. So has an interval, which is a row for each outcome."""

    name: str
    value: np.ndarray
    fit: Fit | None = None
    mistaken: list = field(default_factory=list)  # the values that named mistakes give

    def __post_init__(self):
        self.value = np.atleast_2d(self.value).round(11)  # a zero is not 1e-16

    @property
    def is_interval(self):
        return self.fit is not None and not self.name.endswith("fitted")

    @property
    def is_square(self):
        return self.name.endswith(SQUARE) and len(self.value) > 1

    @property
    def scale(self):
        if self.is_interval:
            return np.diff(self.value) / 2 * np.ones(2)
        if self.fit:
            return np.atleast_2d(self.fit.scale)
        if self.is_square:
            return np.sqrt(np.outer(np.diag(self.value), np.diag(self.value)))
        return abs(self.value)


def for_practice(work, givens):
    """By name, from the careful student's way of working that kind."""
    true = work(givens, careful.exactly, 0, None)
    slipped = [work(givens, careful.exactly, 0, slip) for slip in careful.MISTAKES[work].split()]
    answers = {}
    for name, value in true.items():
        centred = name.endswith("fitted") or careful.is_interval(name)
        fit = practice_fit(work, givens, true, name) if centred else None
        answers[name] = Answer(name, value, fit, [each[name] for each in slipped if name in each])
    return answers


def practice_fit(work, g, true, name):
    if work in (careful.line, careful.simultaneous):
        half = np.diff(careful.line(g, careful.exactly, 0, None)["mean_interval"]) / 2
        B = np.array([[g["intercept"]], [g["slope"]]])
        return Fit(np.r_[1, g["x_at"]], B, half, np.r_[g["xbar"]])
    if work is careful.known:
        return Fit(g["x0"].ravel(), g["B"], 1.96 * np.sqrt(np.diag(true["mean_cov"])))
    B = g["B"].reshape(-1, 1)
    if work is careful.combination:
        rows, case = [g[key].ravel() for key in g if key.endswith("_x0")], name.split("_")[0]
        x0 = sum(rows) if case == "total" else rows[1] - rows[0]
        return Fit(x0, B, np.diff(true[f"{case}_mean_interval"]) / 2)
    if work is careful.table:
        return Fit(true["x0"], B)
    return Fit(np.r_[g["x0_start"].ravel(), true["last_entry"]], B)


def for_solver(boxes):
    """By the solver's names, at its usual level of 95%."""
    givens = {name: read(text) for name, text in boxes.items()}
    true, fits = results(givens, None)
    with np.errstate(invalid="ignore"):  # a mistake may make a variance negative
        slipped = [results(givens, slip)[0] for slip in SLIPS.split()]
    return {
        name: Answer(name, value, fits.get(name), [each[name] for each in slipped])
        for name, value in true.items()
    }


def model(g):
    """The results that come before any x0, and the givens, in a line's names and in matrices."""
    found = dict(g)
    if "x" in g:
        found |= {"X": np.c_[np.ones(g["x"].size), g["x"].T], "Y": g["y"].T}
    if "X" in found:
        X, Y = found["X"], found["Y"]
        P = np.linalg.pinv(X)
        residuals = Y - X @ (P @ Y)
        found |= {"XtX": X.T @ X, "XtY": X.T @ Y, "YtY": Y.T @ Y, "XtX_inv": P @ P.T}
        found |= {"n": len(X), "B": P @ Y, "E": residuals.T @ residuals}
        found["means"] = X[:, 1:].mean(axis=0)
    if "x" in g:
        x, y = g["x"].ravel(), g["y"].ravel()
        (Sxx, Sxy), (_, Syy) = np.cov(x, y) * (len(x) - 1)
        found |= {"xbar": x.mean(), "ybar": y.mean(), "Sxx": Sxx, "Sxy": Sxy, "Syy": Syy}
        found |= {"intercept": found["B"][0], "slope": found["B"][1], "SSE": found["E"]}
    if "slope" in g:
        found["B"] = np.vstack([g["intercept"], g["slope"]])
    if "xbar" in g:
        n, xbar, Sxx = (g[name].item() for name in ("n", "xbar", "Sxx"))
        found["XtX_inv"] = np.array([[Sxx / n + xbar**2, -xbar], [-xbar, 1]]) / Sxx
        found["means"] = np.r_[xbar]
        found |= {"E": (n - 2) * g["s"] ** 2} if "s" in g else {"Sigma": g["sigma"] ** 2}
    if "x_at" in g:
        found["x0"] = np.c_[np.ones(len(g["x_at"])), g["x_at"]]
    return found


@cache
def quantiles(df, p, q, cases):
    """With the noise known, `df` is None."""

    def squared(size, level=0.95):
        return stats.f.ppf(level, size, df) * size if df else stats.chi2.ppf(level, size)

    found = {"t" if df else "z": squared(1) ** 0.5, "W": squared(p) ** 0.5}
    found |= {"bonferroni": squared(1, 1 - 0.05 / cases) ** 0.5, "scheffe": squared(cases) ** 0.5}
    if not df:
        return found | {"radius2": squared(q)}
    F = stats.f.ppf(0.95, q, df - q + 1)
    return found | {"F": F, "radius2": F * q * df / (df - q + 1)}


def results(givens, slip):
    """Every result by name, and the fit behind each fitted value and interval."""
    g, fits = model(givens), {}
    found = {name: g[name] for name in g.keys() - {"x", "y", "X", "Y", "means"}}
    (p, q), rows, V = g["B"].shape, g["x0"], g.get("Sigma")
    if "n" in g:
        n = int(np.squeeze(g["n"]))
        found["df"] = {"divided-by-n": n, "divided-by-n-minus-1": n - 1}.get(slip, n - p)
    if "E" in g:
        V = found["S"] = found["s2"] = g["E"] / (1 if slip == "used-E-for-S" else found["df"])
    if "n" in g:
        found |= quantiles(None if "Sigma" in g else found["df"], p, q, len(rows))
    if V is not None and "XtX_inv" in g:
        values, fits = coefficients(g, V, found.get("t", found.get("z")))
        found |= values
    if "XtX_inv" in g:
        found |= anova(g, V)
    cases = {f"case{i}_": row for i, row in enumerate(rows, 1)} | {"total_": rows.sum(axis=0)}
    for case, x0 in (cases if len(rows) > 1 else {"": rows[0]}).items():
        terms = rows if case == "total_" else None
        fit = fits[f"{case}fitted"] = Fit(x0, g["B"], None, g.get("means"), terms)
        found[f"{case}fitted"] = fit.value - (slip == "dropped-intercept") * x0[0] * g["B"][0]
        if "XtX_inv" not in g:
            continue
        h0 = careful.h0_from(x0, g["XtX_inv"], careful.exactly, 1, slip)
        if slip == "dropped-intercept" and "x_at" in g:  # for a line, that is the 1/n
            h0 = x0 @ g["XtX_inv"] @ x0 - x0[0] ** 2 / n
        found[f"{case}h0"] = h0
        if V is not None:
            values, centres = spreads(found, fit, h0, V, slip)
            found |= {case + name: value for name, value in values.items()}
            fits |= {case + name: each for name, each in centres.items()}
    return found, fits


def coefficients(g, V, t):
    """Each coefficient's standard error, statistic and interval. It is the fit at a unit x0."""
    p, values, fits = len(g["B"]), {}, {}
    names = ["intercept", "slope"] if "x_at" in g else [f"coefficient{k + 1}" for k in range(p)]
    for name, unit in zip(names, np.eye(p), strict=True):
        se = np.sqrt(unit @ g["XtX_inv"] @ unit * np.diag(V))
        fit = Fit(unit, g["B"], t * se)
        values |= {f"{name}_se": se, f"{name}_t": fit.value / se, f"{name}_z": fit.value / se}
        ends = fit.value[:, None] + np.outer(fit.half, [-1, 1])
        values[f"{name}_interval"], fits[f"{name}_interval"] = ends, fit
        for j, row in enumerate(ends):
            values[f"{name}_interval_{j + 1}"] = row
            fits[f"{name}_interval_{j + 1}"] = fit.outcome(j)
    return values, fits


def anova(g, V):
    """For each outcome, SSR is b' C⁻¹ b, where b has the slopes and C is their block of (X'X)⁻¹."""
    slopes, C = g["B"][1:], g["XtX_inv"][1:, 1:]
    SSR = np.diag(slopes.T @ np.linalg.solve(C, slopes))
    MSR = SSR / len(slopes)
    if "E" not in g:
        return {"SSR": SSR, "MSR": MSR}
    SSE = np.diag(g["E"])
    table = {"SSR": SSR, "SSE": SSE, "Syy": SSR + SSE, "MSR": MSR, "R2": SSR / (SSR + SSE)}
    return table | {"F" if len(V) == 1 else "F_statistic": MSR / np.diag(V)}


def spreads(found, fit, h0, V, slip):
    """One case's covariances, standard errors and intervals. Its x0 starts with its size."""
    mean, new = h0 * V, (fit.x0[0] + h0) * V
    wrong = {"forgot-new-error": mean, "added-identity": mean + np.eye(len(V))}
    covariances = {
        "mean": new if slip == "added-new-error" else mean,
        "prediction": wrong.get(slip, new),
    }
    t, values, fits = found.get("t", found.get("z")), {}, {}
    fit.half = t * np.sqrt(np.diag(mean))
    for target, C in covariances.items():
        se = np.sqrt(np.diag(C))
        values |= {f"{target}_cov": C, f"{target}_var": C, f"{target}_se": se}
        multipliers = {
            f"{target}_shadows": np.sqrt(found["radius2"]),
            f"{target}_interval": t,
            f"bonferroni_{target}": found["bonferroni"],
        }
        if target == "mean":
            multipliers["working_hotelling"] = found["W"]
        else:
            multipliers["scheffe_prediction"] = found["scheffe"]
        for name, multiplier in multipliers.items():
            values[name] = fit.value[:, None] + np.outer(multiplier * se, [-1, 1])
            fits[name] = fit
            for j, row in enumerate(values[name]):
                values[f"{name}_{j + 1}"], fits[f"{name}_{j + 1}"] = row, fit.outcome(j)
    return values, fits
