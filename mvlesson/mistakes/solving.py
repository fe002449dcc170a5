"""Mistakes that only a textbook's question allows. No lesson teaches them, so no sheet lists them.

The solver's problems carry them, in the way that a lecturer's question carries its own.
"""

from mvlesson.mistakes import own

NOT_TAKEN_BACK = own(
    "Answered on the transformed scale",
    "This is right on the scale that was fitted. Undo the transform to reach $y$'s own scale.",
)
TAKEN_BACK_UNASKED = own(
    "Answered on y's own scale",
    "This is right for $y$ as it was measured, but this part is on the transformed scale. Give "
    "the value before the transform is undone.",
)
OTHER_BASE = own(
    "Undid the logarithm with the other base",
    r"$\ln$ is undone by $e^y$, and $\log_{10}$ by $10^y$.",
)
SQUARED_NEGATIVE_END = own(
    "Squared a negative end",
    r"No $\sqrt y$ is negative, so an end below 0 goes back to 0, and not to its square.",
)
OTHER_SIGN = own(
    "Took x̄ with the other sign",
    r"SE(intercept) gives only $\bar x^2$. This follows from the other root than the one stated.",
)

SOLVING = {
    mistake.id: mistake
    for mistake in (
        NOT_TAKEN_BACK,
        TAKEN_BACK_UNASKED,
        OTHER_BASE,
        SQUARED_NEGATIVE_END,
        OTHER_SIGN,
    )
}
