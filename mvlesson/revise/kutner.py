"""Our formulas as Kutner, Nachtsheim, Neter and Li write them: Applied Linear Statistical Models.

X_h is a column, and a quantile is named by the area below it.
"""

from mvlesson.exact.intervals import around
from mvlesson.exact.terms import Name, Operation, Total, called, number, s, sqrt
from mvlesson.revise.written import Written, alpha, defines, f_below, over, prime, t_below

NAME = "Kutner"

X_i, Y_i = Name("x", "X_i"), Name("y", "Y_i")
X_bar, Y_bar, X_at = Name("xbar", r"\bar X"), Name("ybar", r"\bar Y"), Name("x_at", "X_h")
b0, b1, Y_h = Name("intercept", "b_0"), Name("slope", "b_1"), Name("fitted", r"\hat Y_h")
X, Y, b = Name("X", r"\mathbf X"), Name("Y", r"\mathbf Y"), Name("B", r"\mathbf b")
X_h = called(r"\mathbf X_h", s.x0.T)
SSE, MSE = Name("SSE", r"\mathit{SSE}"), Name("s2", r"\mathit{MSE}")
s2_mean, s_mean = Name("mean_var", r"s^2\{\hat Y_h\}"), Name("mean_se", r"s\{\hat Y_h\}")
s2_pred = Name("prediction_var", r"s^2\{\text{pred}\}")
s_pred = Name("prediction_se", r"s\{\text{pred}\}")
s2_predmean = Name("average_var", r"s^2\{\text{predmean}\}")
W, B, S = Name("W", "W"), Name("bonferroni", "B"), Name("scheffe", "S")
t = Operation(r"t(#1;\, #2)", t_below)
F = Operation(r"F(#1;\, #2, #3)", f_below)
# The book defines W and S by their squares. This is written as the square, but is worth the root.
_root = Operation("#1", sqrt.compute)

spread, df = Total((X_i - X_bar) ** 2), s.n - s.p
h0 = number(prime(X_h) * (prime(X) * X).inv() * X_h)
two_sided = t(1 - over(alpha, 2), df)

LINE = (
    defines(b1, Total((X_i - X_bar) * (Y_i - Y_bar)) / spread),
    defines(b0, Y_bar - b1 * X_bar),
    defines(SSE, Total((Y_i - b0 - b1 * X_i) ** 2)),
    defines(Y_h, b0 + b1 * X_at),
    Written("h0", 1 / s.n + (X_at - X_bar) ** 2 / spread),
)
ONE_OUTCOME = (
    defines(b, (prime(X) * X).inv() * prime(X) * Y),
    defines(SSE, number(prime(Y - X * b) * (Y - X * b))),
    defines(Y_h, prime(X_h) * b),
    Written("h0", h0),
    defines(MSE, SSE / df),
    defines(s2_mean, MSE * h0),
    defines(s2_pred, MSE + s2_mean),
    defines(s2_predmean, MSE / s.m + s2_mean),
    Written("t", two_sided),
    Written("mean_interval", around(Y_h, two_sided * s_mean)),
    Written("prediction_interval", around(Y_h, two_sided * s_pred)),
)
FAMILIES = (
    Written("W", _root(s.p * F(1 - alpha, s.p, df)), "W^2"),
    Written("working_hotelling", around(Y_h, W * s_mean)),
    defines(B, t(1 - over(alpha, called("2g", 2 * s.g)), df)),
    Written("bonferroni_mean", around(Y_h, B * s_mean)),
    Written("bonferroni_prediction", around(Y_h, B * s_pred)),
    Written("scheffe", _root(s.g * F(1 - alpha, s.g, df)), "S^2"),
    Written("scheffe_prediction", around(Y_h, S * s_pred)),
)
