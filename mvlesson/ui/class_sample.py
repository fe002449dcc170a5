"""The slide from which the lecturer makes the class the sample. It is hidden from all others."""

import json
from collections.abc import Sequence
from typing import Any

import marimo as mo
import numpy as np

from mvlesson.markup import render
from mvlesson.simulations.classmates import Truth
from mvlesson.ui.text import id_of, output


def class_sample(X: Any, B: Any, Sigma: Any, x0: Any, labels: Sequence[str]) -> mo.Html:
    """Each phone draws Y = XB + U. `labels` name x, and then the one or two outcomes."""
    X, B, Sigma, x0 = (np.array(given, dtype=float) for given in (X, B, Sigma, x0))
    truth = Truth(X, B, Sigma, x0, labels)
    numbers = {name: getattr(truth, name).tolist() for name in ("X", "B", "Sigma", "x0")}
    givens = json.dumps(numbers | {"labels": truth.labels})
    return output(render("class_sample.html", id=f"s{id_of(givens)}", givens=givens, truth=truth))
