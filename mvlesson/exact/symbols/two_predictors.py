"""An intercept and two predictors, for symbolic n."""

import sympy as sp

from mvlesson.exact.moments import symbolic, symmetric
from mvlesson.exact.operators import Scope
from mvlesson.exact.proof import fact, together
from mvlesson.exact.terms import Operation
from mvlesson.exact.values import Matrix

_TWO = Scope("for two predictors, with symbolic n, means and covariances")
_n = sp.Symbol("n", integer=True, positive=True)
_means, _gap, _C = symbolic("mean", 1, 2), symbolic("gap", 1, 2), symmetric("c", 2)
_symbol = _TWO.symbol

beside = Operation(r"\begin{pmatrix} #1 & #2 \end{pmatrix}", lambda a, row: Matrix([[a, *row]]))
blocks = Operation(r"\begin{pmatrix} #1 & 0 \\ 0 & #2 \end{pmatrix}", sp.diag)

n, X = _symbol("n", _n), _symbol("X", sp.MatrixSymbol("X", _n, 3))
x0 = _symbol("x_0", sp.MatrixSymbol("x_0", 1, 3))
g, C = _symbol("g", _gap), _symbol("C", _C)  # x₀'s predictors minus their means; their covariance
d = _symbol("d", sp.sqrt((_gap * _C.adjugate() * _gap.T)[0] / _C.det()))

_average_row = Matrix([[1, *_means]])
_XtX = _n * _average_row.T * _average_row + sp.diag(0, (_n - 1) * _C)
intercept = together(
    fact(X.T * X, _symbol("M", _XtX)),
    fact(x0, _symbol("x_0", Matrix([[1, *(_means + _gap)]]))),
    assumption="the model has an intercept",
)
