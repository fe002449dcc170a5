"""The course's terms. A lesson's term in stars opens its definition, and /revise/ lists them all.

A definition is plain text. It shows Σ only if its lesson is about several outcomes.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    name: str
    definition: str
    lesson: str  # the slug of the lesson that introduces it
    also: tuple[str, ...] = ()  # other names, and other forms of the name


# Each lesson's terms. A term is its name, its definition, and then any other names.
_TERMS: dict[str, list[tuple[str, ...]]] = {
    "straight-line": [
        (
            "mean response",
            "The true average outcome of all cases that have the same x₀.",
            "true mean",
        ),
        (
            "new case",
            "One case that was not in the sample. It is the mean response plus its own error.",
            "new observation",
        ),
        (
            "fitted value",
            "What the fitted equation gives at x₀. It estimates the mean, and predicts a new case.",
            "fitted mean",
        ),
        ("error", "A case's outcome minus its true mean. It cannot be observed.", "noise"),
        ("residual", "A case's outcome minus its fitted value. It estimates that case's error."),
        ("prediction error", "A new case's outcome minus the value that was predicted for it."),
        (
            "least squares",
            "Choosing the coefficients that make the sum of squared residuals least.",
        ),
        ("design matrix", "X: a row for each case, and a column for each coefficient."),
        (
            "leverage",
            "h₀: the variance of the fitted value at x₀, divided by the variance of one error. "
            "It grows as x₀ moves away from the centre of the data.",
        ),
        (
            "standard error",
            "The standard deviation of an estimate, or of a prediction error, over repeated "
            "samples. It is usually estimated.",
        ),
        (
            "degrees of freedom",
            "The number of cases minus the number of coefficients: n − p. For a line, n − 2.",
        ),
        (
            "confidence interval",
            "A range for a mean response or a coefficient. In 95% of samples, a 95% interval "
            "contains the true value.",
            "confidence band",
        ),
        (
            "prediction interval",
            "A range for a new case. A 95% interval contains the new case 95% of the time, "
            "over repeated samples and new cases.",
            "prediction band",
        ),
        (
            "confidence level",
            "The share of samples in which an interval should contain its target, such as 95%.",
            "nominal level",
        ),
        (
            "coverage",
            "The share of samples in which an interval really contains its target.",
            "covers",
        ),
        (
            "constant variance",
            "The assumption that the errors have the same variance at every x.",
            "homoscedasticity",
        ),
        ("independent", "Knowing one error tells you nothing about another.", "independence"),
        ("unbiased", "Equal to the true value on average, over repeated samples."),
        (
            "extrapolation",
            "Predicting outside the range of the data, where the model cannot be checked.",
        ),
        (
            "covariance",
            "How two quantities vary together. It is positive if they tend to be high together.",
        ),
        (
            "covariance matrix",
            "A table with variances on its diagonal, and covariances elsewhere.",
            "covariance matrices",
        ),
    ],
    "regression-table": [
        (
            "residual standard error",
            "s: the estimated standard deviation of the errors. It is also called the root MSE.",
            "root MSE",
        ),
        (
            "indicator variable",
            "A column that is 1 for the cases in one category, and 0 for the others.",
            "indicator",
            "dummy variable",
        ),
        ("base level", "The category with no indicator. Each other category is compared with it."),
    ],
    "mean-response": [
        (
            "confidence region",
            "An ellipse for the mean response of several outcomes. It comes from h₀Σ.",
        ),
    ],
    "new-observation": [
        (
            "prediction region",
            "An ellipse for all the outcomes of one new case. It comes from (1 + h₀)Σ.",
        ),
        (
            "positive semidefinite",
            "Said of a matrix that gives no weighted sum of the outcomes a negative variance.",
        ),
    ],
    "estimated-covariance": [
        (
            "Hotelling's T²",
            "A squared distance that is measured with S in place of Σ. It is a multiple of an F.",
            "T²",
        ),
        ("Hotelling's radius", "r: for a 95% region, r² is the 95% point of Hotelling's T²."),
        (
            "Wishart distribution",
            "The distribution of E when the errors are normal. It is chi-square for matrices.",
            "Wishart",
        ),
        (
            "eigenvalue",
            "The variance along one axis of a covariance matrix's ellipse. "
            "Its eigenvector is the direction of that axis.",
            "eigenvector",
        ),
    ],
    "assumptions": [
        (
            "hidden extrapolation",
            "Each predictor is in its own range, but the combination is unlike any in the data.",
        ),
        (
            "weighted least squares",
            "Least squares that gives less weight to the cases whose errors vary more.",
        ),
        (
            "estimable",
            "Said of an x₀ that is a combination of the rows of X. Its fitted value is unique.",
        ),
        (
            "back-transform",
            "To return to the outcome's own scale. After a log, the interval for the mean "
            "becomes an interval for the median.",
            "back-transformed",
        ),
    ],
    "shrinkage": [
        ("bias", "An estimate's average over repeated samples, minus the true value.", "biased"),
        (
            "ridge",
            "Least squares with a penalty on the sum of the squared slopes.",
            "ridge regression",
        ),
        ("lasso", "Least squares with a penalty on the slopes' absolute values. Some can be zero."),
        ("elastic net", "Least squares with a mixture of the ridge and lasso penalties."),
        (
            "cross-validation",
            "Estimating the error for new cases by predicting each part of the data from the rest.",
        ),
    ],
    "many-questions": [
        (
            "pointwise",
            "The level holds for each interval alone, and not for all of them together.",
            "pointwise band",
        ),
        (
            "simultaneous",
            "The level holds for a whole family of intervals: all contain their targets together.",
            "simultaneous interval",
        ),
        ("joint coverage", "The share of samples in which every interval contains its target."),
        (
            "Bonferroni",
            "A method for g intervals together. For 95%, each may miss with chance 0.05/g.",
            "Bonferroni's multiplier",
        ),
        (
            "Working–Hotelling band",
            "A band that contains the mean response at every x at once, at the stated level.",
            "Working–Hotelling",
        ),
        (
            "Scheffé",
            "A method for g prediction intervals together. Its multiplier comes from F.",
            "Scheffé's interval",
            "Scheffé's multiplier",
        ),
    ],
    "design": [
        (
            "Mahalanobis distance",
            "A distance from the centre in standard deviations, which allows for correlations.",
        ),
    ],
}

GLOSSARY = tuple(
    Entry(name, definition, lesson, tuple(also))
    for lesson, terms in _TERMS.items()
    for name, definition, *also in terms
)


def for_script() -> list[list[str]]:
    """Each term's definition and then its names, as assets/js/terms.js reads them."""
    return [[entry.definition, entry.name, *entry.also] for entry in GLOSSARY]
