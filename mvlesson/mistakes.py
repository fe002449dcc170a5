"""The one catalogue of mistakes, for feedback, distractors and progress.

Ids are stored in students' saved progress: add to them, never rename them.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mistake:
    id: str
    name: str
    explanation: str  # Markdown with $TeX$
    lesson: str  # a page's slug
    section: str  # the anchor of the section that teaches it


_CATALOGUE = (
    Mistake(
        "forgot-new-error",
        "Left out the new case's own noise",
        r"That answers for the mean. A new case adds its own noise, so the multiplier is $1+h_0$.",
        "new-observation",
        "common-mistake",
    ),
    Mistake(
        "added-new-error",
        "Added noise that a mean does not have",
        r"That answers for a new case. A mean has no noise of its own: the multiplier is $h_0$.",
        "new-observation",
        "common-mistake",
    ),
    Mistake(
        "cross-term-once",
        "Counted a cross term once",
        r"In $x_0(X^\top X)^{-1}x_0^\top$ each off-diagonal entry appears twice, once on each "
        "side of the diagonal.",
        "estimated-covariance",
        "spot-the-slip",
    ),
    Mistake(
        "divided-by-n",
        "Divided by n",
        r"Fitting $p$ coefficients uses up $p$ degrees of freedom, which leaves $n-p$, not $n$.",
        "estimated-covariance",
        "from-e-to-s",
    ),
    Mistake(
        "divided-by-n-minus-1",
        "Divided by n − 1",
        r"$n-1$ is right only when one mean is fitted. With $p$ coefficients it is $n-p$.",
        "estimated-covariance",
        "from-e-to-s",
    ),
    Mistake(
        "used-E-for-S",
        "Used E for S",
        r"$E$ is a sum over all the cases. Divide it by $n-p$ to get the covariance $S$.",
        "estimated-covariance",
        "from-e-to-s",
    ),
    Mistake(
        "forgot-inverse",
        "Did not invert XᵀX",
        r"$h_0$ uses the inverse of $X^\top X$: more data must make it smaller.",
        "mean-response",
        "worked-example",
    ),
    Mistake(
        "scaled-diagonal-only",
        "Scaled only the diagonal",
        "The multiplier scales every entry of the matrix, the covariances too.",
        "mean-response",
        "reading-the-matrix",
    ),
    Mistake(
        "sd-for-variance",
        "Gave a standard deviation for a variance",
        "That is the square root of what was asked for. Variances stay squared.",
        "mean-response",
        "reading-the-matrix",
    ),
    Mistake(
        "dropped-intercept",
        "Dropped the intercept's term",
        r"The first entry of $x_0$ counts too. For a line it gives the intercept in the fitted "
        r"value, and the $1/n$ in the variance.",
        "mean-response",
        "worked-example",
    ),
    Mistake(
        "added-identity",
        "Added 1 in place of the noise",
        r"The 1 in $1+h_0$ is multiplied too: a new case adds $\Sigma$ (or $\sigma^2$), not $I$.",
        "new-observation",
        "theorem",
    ),
    Mistake(
        "divided-all-by-m",
        "Divided the whole variance by m",
        r"The $m$ cases share one fitted mean, so only their own noise averages out: $1/m+h_0$.",
        "straight-line",
        "average-of-m",
    ),
    Mistake(
        "variance-for-sd",
        "Missed the square root",
        "An interval's half-width is the quantile times the square root of the variance.",
        "straight-line",
        "intervals",
    ),
)

MISTAKES = {mistake.id: mistake for mistake in _CATALOGUE}
