"""The givens of the three worked examples."""

from mvlesson.exact.values import matrix, rational, row

TWO_OUTCOME = {
    "X": matrix([1, x] for x in range(-2, 3)),
    "x0": row(1, 1),
    "B": matrix([[10, 20], [2, -1]]),
    "Sigma": matrix([[4, 1], [1, 9]]),
}

INTERCEPT_ONLY = {
    "X": matrix([[1]] * 4),
    "x0": row(1),
    "Sigma": matrix([[4, 2], [2, 16]]),
}

# No design with an intercept and 8 cases has this (XᵀX)⁻¹, so it comes with no data.
PLUG_IN = {
    "n": rational(8),
    "p": rational(2),
    "E": matrix([[24, 6], [6, 36]]),
    "x0": row(1, 2),
    "XtX_inv": matrix([[0.25, -0.05], [-0.05, 0.10]]),
    "fitted": row(5, 2),
}
