"""The sheet's words: which formula answers which question, the steps, and the common mistakes."""

from dataclasses import dataclass

from mvlesson.exact import Step
from mvlesson.revise.formulas import L1, L2, L3, L4, L5, L6, L8, known, line


@dataclass(frozen=True)
class Choice:
    """A row of "Which formula when". `about` and `use` are its two cells, in Markdown."""

    about: str
    use: str
    needs: tuple[str, ...]  # These are the slugs of the lessons that teach it.
    target: str = ""  # "mean" or "new" gives the row that target's colour.


@dataclass(frozen=True)
class Instruction:
    """One of the numbered steps for answering a question. Its text is Markdown."""

    text: str
    needs: tuple[str, ...]


def _formula(step: Step) -> str:
    """Returns the step's formula as Markdown. The braces keep it on one line."""
    return "${" + step.formula.tex() + "}$"


CHOICES = (
    Choice(
        "The **mean** of all cases at $x_0$: “average”, “expected”",
        f"A confidence interval, with variance {_formula(line['mean_var'])}",
        L1,
        "mean",
    ),
    Choice(
        "**One new case** at $x_0$: “the next”, “a particular”",
        f"A prediction interval, with variance {_formula(line['prediction_var'])}",
        L1,
        "new",
    ),
    Choice(
        "The **average of $m$ new cases** at $x_0$",
        f"A prediction interval, with variance {_formula(line['average_var'])}",
        L1,
        "new",
    ),
    Choice(
        "**Several means** together, or the whole line",
        "The shorter of Working–Hotelling and Bonferroni. For the line, Working–Hotelling.",
        L8,
        "mean",
    ),
    Choice("**Several new cases** together", "The shorter of Scheffé and Bonferroni", L8, "new"),
    Choice(
        "A **total** or a **difference**",
        "Combine the rows $x_0$, and find $h_0$ from that row. For $g$ new cases, add $g$, not 1.",
        L8,
    ),
    Choice(
        "The mean of **several outcomes**",
        f"A confidence region, with covariance {_formula(known['mean_cov'])}",
        L3,
        "mean",
    ),
    Choice(
        "One new case, with **several outcomes**",
        f"A prediction region, with covariance {_formula(known['prediction_cov'])}",
        L4,
        "new",
    ),
)

STEPS = (
    Instruction("**Decide** whether the question is about a mean or about new cases.", L1),
    Instruction(
        "**Write $x_0$** as a row that starts with 1. A category's indicator is 1, and the "
        "others are 0.",
        L2,
    ),
    Instruction(
        "**Check the model.** Is the variance constant? Is $x_0$ like the cases in the data? "
        "A prediction interval also needs normal errors, however large the sample is.",
        L6,
    ),
    Instruction(r"**Calculate** $\hat y_0$, $h_0$, and $s^2$ with its degrees of freedom.", L1),
    Instruction("**Find the variance**, and take its square root for the standard error.", L1),
    Instruction(
        r"**Find the limits:** $\hat y_0$ plus or minus $t$ standard errors. Round only now.", L1
    ),
    Instruction(
        r"**With several outcomes**, put $S$ in place of $\Sigma$, and compare $d^2$ with "
        "Hotelling's squared radius.",
        L5,
    ),
    Instruction(
        "**Conclude in a sentence, with units.** “We are 95% confident that the mean … of all … "
        "at $x_0$ is between … and ….” Or: “We predict, with 95% confidence, that one new … at "
        "$x_0$ will be between … and ….”",
        L1,
    ),
)

# Only these mistakes are printed. On a screen, the rest of the catalogue is in a fold.
COMMON = (
    "forgot-new-error",
    "added-new-error",
    "no-distance",
    "cross-term-once",
    "divided-by-n",
    "variance-for-sd",
    "s-for-s2",
    "z-for-t",
    "one-sided-t",
    "divided-all-by-m",
    "mean-interval-for-cases",
    "probability-of-fixed",
    "indicator-left-off",
    "median-for-mean",
    "pointwise-for-family",
    "added-variances",
    "scaled-diagonal-only",
    "chi-square-for-hotelling",
)
