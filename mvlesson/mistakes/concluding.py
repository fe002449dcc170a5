"""Mistakes in saying what an interval means. The numbers are right, and the sentence is wrong."""

from mvlesson.mistakes.mistake import Mistake

CONCLUDING = (
    Mistake(
        "read-another-row",
        "Used the output for the wrong x₀",
        "The output has one result for each value of $x$, in the order in which they were given.",
        "straight-line",
        "intervals",
    ),
    Mistake(
        "mean-interval-for-cases",
        "Said that a confidence interval holds single cases",
        "A confidence interval is for the mean. Single cases also vary about that mean, so many "
        "of them are outside it.",
        "straight-line",
        "meaning",
    ),
    Mistake(
        "interval-for-estimate",
        "Said that the interval is for the estimate",
        "The fitted value is the centre of the interval, so it is always inside. The interval is "
        "for the true mean, which we do not know.",
        "straight-line",
        "meaning",
    ),
    Mistake(
        "interval-for-repeats",
        "Said that the interval holds other samples' estimates",
        "Another sample's estimate has an error too, so on average it falls in such an interval "
        "less often than the level says.",
        "straight-line",
        "meaning",
    ),
    Mistake(
        "probability-of-fixed",
        "Gave a probability to a fixed mean",
        "The true mean is a fixed number, and these limits either contain it or do not. The level "
        "says how often the method succeeds, over many samples.",
        "straight-line",
        "meaning",
    ),
    Mistake(
        "interval-at-every-x",
        "Forgot that the interval is for one x₀",
        "The interval is for one value of $x$. At another value it has another centre and another "
        "width.",
        "straight-line",
        "meaning",
    ),
    Mistake(
        "prediction-interval-for-mean",
        "Said that a prediction interval is for the mean",
        "A prediction interval is for one new case. At the same level, the interval for the mean "
        "is narrower.",
        "straight-line",
        "meaning",
    ),
    Mistake(
        "exact-share",
        "Said that the interval holds an exact share of all cases",
        "The share that one prediction interval holds depends on the sample. It equals the level "
        "only on average, over many samples.",
        "straight-line",
        "meaning",
    ),
    Mistake(
        "interval-for-many",
        "Used one case's interval for many cases",
        "The level is for one new case. It is less likely that several new cases are all inside.",
        "straight-line",
        "meaning",
    ),
    Mistake(
        "median-for-mean",
        "Took the median for the mean",
        r"The interval for the mean of $\ln y$, transformed back, is for the median of $y$. The "
        "mean of $y$ is larger than its median.",
        "assumptions",
        "logged",
    ),
)
