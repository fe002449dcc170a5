"""Derivations with one faulty line. Links depend on these lists and their order.

A derivation is a formula and its rewrites, each of one piece. One rewrite is done wrongly, the rest
carry on from it, and sympy finds the line that does not follow.
"""

from dataclasses import replace
from functools import reduce
from itertools import combinations, product
from operator import add, sub
from typing import NamedTuple

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.moments import Cov, Random, Var
from mvlesson.exact.proof import Fact, derive, fact, line
from mvlesson.exact.terms import Applied, Constant, Term, term
from mvlesson.practice.kinds.draw import Draw


class Rewrite(NamedTuple):
    """One move in a derivation: `piece` should become `right`, for the reason `why`, in Markdown.

    `wrong` has what a careless student might put in its place.
    """

    piece: Term
    right: Term
    why: str
    wrong: list[Term]


class Argument(NamedTuple):
    """A sound derivation. sympy may assume `facts`, and `told` sets the scene for the student."""

    told: str
    facts: list[Fact]
    rewrites: list[Rewrite]


def _symbols(kind: type, *texts: str) -> list[Term]:
    return [Constant(text, kind(text)) for text in texts]


sigma, n, x0, xbar, Sxx = _symbols(sp.Symbol, r"\sigma", "n", "x_0", r"\bar x", "S_{xx}")
h0, h1, h2, h12 = _symbols(sp.Symbol, "h_0", "h_{11}", "h_{22}", "h_{12}")
y0, y1, y2, y3, y4 = _symbols(Random, "y_0", "y_1", "y_2", "y_3", "y_4")
fit0, fit1, fit2 = _symbols(Random, r"\hat y_0", r"\hat y_1", r"\hat y_2")
alpha, beta, ybar = _symbols(Random, r"\hat\alpha", r"\hat\beta", r"\bar y")
noise = sigma**2

_APART = "Independent quantities have no covariance, and their variances add, even in a difference."
_OWN = r"Each new case has its own variance, $\sigma^2$."
_SQUARED = "A constant comes out of a variance squared."
_CROSS = "Each constant is squared in its own term, and the covariance counts twice."
_AVERAGED = r"An average of $n$ independent cases has variance $\sigma^2/n$."
_COVARIANCES = ((fit1, fit1, h1), (fit2, fit2, h2), (fit1, fit2, h12))
_MEAN = Rewrite(
    Var(fit0),
    h0 * noise,
    r"The fitted mean has variance $h_0\sigma^2$.",
    [(1 + h0) * noise, h0**2 * noise, h0 * sigma, noise / n],
)
_SLOPE = Rewrite(
    Var(beta),
    noise / Sxx,
    r"The slope has variance $\sigma^2/S_{xx}$.",
    [noise / n, noise * Sxx, sigma / Sxx],
)


def _new(cases: list[Term], fits: list[Term]) -> list[Fact]:
    """Returns the facts that new cases have variance σ², and are independent of all else."""
    variances = [fact(Var(y), noise) for y in cases]
    independent_pairs = [*combinations(cases, 2), *product(cases, fits)]
    return variances + [fact(Cov(a, b), 0) for a, b in independent_pairs]


def _one_case(draw: Draw) -> Argument:
    """Derives Var(y₀ − ŷ₀) = (1 + h₀)σ²."""
    own = Var(y0) - 2 * Cov(y0, fit0)
    return Argument(
        r"$y_0$ is a new case at $x_0$, and $\hat y_0$ is the fitted mean there.",
        [*_new([y0], [fit0]), fact(Var(fit0), h0 * noise)],
        [
            Rewrite(
                Var(y0 - fit0),
                own + Var(fit0),
                "The two variances add, even in a difference.",
                [own - Var(fit0)],
            ),
            Rewrite(
                own,
                Var(y0),
                "A new case is independent of the fit, so their covariance is 0.",
                [Var(y0) - 2 * h0 * noise, Var(y0) - 2 * noise],
            ),
            *draw.shuffled([Rewrite(Var(y0), noise, _OWN, [term(1), sigma, noise / n]), _MEAN]),
        ],
    )


def _average(draw: Draw) -> Argument:
    """Derives (1/m + h₀)σ², the variance of the error in predicting the average of m cases."""
    m = draw.between(2, 4)
    cases = [y1, y2, y3, y4][:m]
    total = reduce(add, cases)
    share = 1 / term(m * m)
    return Argument(
        rf"The $y_j$ are {m} new cases at $x_0$, and $\hat y_0$ is the fitted mean there.",
        [*_new(cases, [fit0]), fact(Var(fit0), h0 * noise)],
        [
            Rewrite(
                Var(total / m - fit0),
                Var(total / m) + Var(fit0),
                _APART,
                [Var(total / m) - Var(fit0), Var(total / m) + Var(fit0) / m],
            ),
            Rewrite(Var(total / m), share * Var(total), _SQUARED, [1 / term(m) * Var(total)]),
            *draw.shuffled([Rewrite(Var(total), m * noise, _OWN, [noise, m * m * noise]), _MEAN]),
        ],
    )


def _two_cases(draw: Draw) -> Argument:
    """Derives the variance of the error in predicting the sum or difference of two new cases."""
    join, other = draw.shuffled([add, sub])
    cases = join(y1, y2)
    fits = join(fit1, fit2)
    both = Var(fit1) + Var(fit2)
    cross = Cov(fit1, fit2)
    own = h1 * noise + h2 * noise
    return Argument(
        r"$y_1$ and $y_2$ are new cases at two values of $x$. The fitted means there have "
        r"covariances $\operatorname{Cov}(\hat y_i, \hat y_j) = h_{ij}\sigma^2$.",
        [
            *_new([y1, y2], [fit1, fit2]),
            *(fact(Cov(a, b), h * noise) for a, b, h in _COVARIANCES),
        ],
        [
            Rewrite(Var(cases - fits), Var(cases) + Var(fits), _APART, [Var(cases) - Var(fits)]),
            Rewrite(Var(cases), 2 * noise, _OWN, [noise, 4 * noise if join is add else term(0)]),
            Rewrite(
                Var(fits),
                join(both, 2 * cross),
                "Predictions from one fit are correlated. Their covariance counts twice, with the "
                "sign that joins them.",
                [both, join(both, cross), other(both, 2 * cross)],
            ),
            Rewrite(
                both,
                own,
                r"A fitted mean has no noise of its own: its variance is $h_{ii}\sigma^2$.",
                [(1 + h1) * noise + (1 + h2) * noise, h1**2 * noise + h2**2 * noise],
            ),
            Rewrite(
                cross, h12 * noise, "That is the covariance given.", [term(0), h1 * h2 * noise]
            ),
        ],
    )


def _coefficients(draw: Draw) -> Argument:
    """Derives the variance of a fitted value from those of the intercept and the slope."""
    x = draw.one([x0, *map(term, range(2, 7))])
    intercept = noise * (1 / n + xbar**2 / Sxx)
    cross = -(xbar * noise / Sxx)
    squares = Var(alpha) + x**2 * Var(beta)
    substitutions = [
        Rewrite(
            Var(alpha),
            intercept,
            r"The intercept is the fitted mean at $x = 0$, where $h_0 = 1/n + \bar x^2/S_{xx}$.",
            [noise / n, noise * (1 + 1 / n + xbar**2 / Sxx), noise * xbar**2 / Sxx],
        ),
        _SLOPE,
        Rewrite(
            Cov(alpha, beta),
            cross,
            r"The line turns about $\bar x$, so the covariance is $-\bar x\sigma^2/S_{xx}$.",
            [term(0), xbar * noise / Sxx],
        ),
    ]
    return Argument(
        r"The fitted line is $\hat\alpha + \hat\beta x$, and $\bar x$ is not 0.",
        [fact(each.piece, each.right) for each in substitutions],
        [
            Rewrite(
                Var(alpha + x * beta),
                squares + 2 * x * Cov(alpha, beta),
                _CROSS,
                [
                    squares + x * Cov(alpha, beta),
                    Var(alpha) + x * Var(beta) + 2 * x * Cov(alpha, beta),
                ],
            ),
            *draw.shuffled(substitutions),
        ],
    )


def _centred(draw: Draw) -> Argument:
    """Derives the variance of a fitted value from the line written about x̄."""
    gap = x0 - xbar
    mean = Rewrite(Var(ybar), noise / n, _AVERAGED, [noise, noise / n**2, sigma / n])
    return Argument(
        r"The fitted line is $\bar y + (x - \bar x)\hat\beta$, from $n$ cases.",
        [fact(Var(ybar), noise / n), fact(Var(beta), noise / Sxx), fact(Cov(ybar, beta), 0)],
        [
            Rewrite(
                Var(ybar + gap * beta),
                Var(ybar) + Var(gap * beta),
                r"$\bar y$ and $\hat\beta$ are both random, and are uncorrelated.",
                [noise + Var(ybar) + Var(gap * beta), Var(ybar) - Var(gap * beta)],
            ),
            Rewrite(
                Var(gap * beta),
                gap**2 * Var(beta),
                _SQUARED,
                [gap * Var(beta), (x0**2 - xbar**2) * Var(beta)],
            ),
            *draw.shuffled([mean, _SLOPE]),
        ],
    )


_ARGUMENTS = (_one_case, _average, _two_cases, _coefficients, _centred)


def _rewritten(whole: Term, piece: Term, new: Term) -> Term:
    """Returns `whole` with `new` wherever `piece` stood."""
    if whole.tex() == piece.tex():
        return new
    if not isinstance(whole, Applied):
        return whole
    return replace(whole, arguments=tuple(_rewritten(each, piece, new) for each in whole.arguments))


def _follows(before: Term, after: Term, facts: list[Fact]) -> bool:
    """Returns whether sympy finds the two terms equal, given the facts."""
    try:
        derive(before, line(after, "", *facts))
    except LessonError:
        return False
    return True


class Line(NamedTuple):
    """A line of a derivation or a report, in Markdown. Only the faulty line has a correction."""

    text: str
    why: str
    correction: str = ""


def derivation(draw: Draw) -> tuple[str, list[Line]]:
    """Returns what the student is told, and four or five lines of which one is faulty."""
    argument = draw.one(_ARGUMENTS)
    told, facts, rewrites = argument(draw)
    spoilt = draw.one(rewrites)
    first = rewrites[0].piece
    lines = []
    before = first
    for rewrite in rewrites:
        new = draw.one(rewrite.wrong) if rewrite is spoilt else rewrite.right
        after = _rewritten(before, rewrite.piece, new)
        if after.tex() == before.tex():
            continue  # The fault has removed the piece that this line would rewrite.
        correction = ""
        if not _follows(before, after, facts):
            right = _rewritten(before, rewrite.piece, rewrite.right)
            correction = f"$= {right.tex()}$"
        lines.append(Line(f"$= {after.tex()}$", rewrite.why, correction))
        before = after
    return f"{told} A student works out ${first.tex()}$.", lines
