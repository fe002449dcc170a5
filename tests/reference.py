"""What the folder of reference results holds: R's fits, and NIST's certified ones."""

import csv
import json

import numpy as np
import sympy as sp

from mvlesson import exact

FITS = [
    "cars_simple",
    "cars_weighted",
    "computer_two_outcomes",
    "mtcars_penalized",
    "mtcars_three_outcomes",
    "nhanes_height",
    "nhanes_height_weight",
    "penguins_four_outcomes",
    "penguins_rank_deficient",
    "toluca_simple",
]
NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST += [f"Wampler{k}" for k in range(1, 6)]


def nist(reference, name):
    folder = reference / "data" / "nist"
    certified = json.loads((folder / "certified.json").read_text())[name]
    with (folder / certified["data"]).open() as file:
        rows = [{k: exact.rational(v) for k, v in row.items()} for row in csv.DictReader(file)]

    def entry(row, term):
        name, _, power = term.partition("^")
        return 1 if term == "1" else row[name] ** int(power or 1)

    X = exact.matrix([entry(row, term) for term in certified["terms"]] for row in rows)
    Y = exact.matrix([row["y"]] for row in rows)
    return X, Y, [exact.rational(text) for text in certified["coefficients"]]


def correct_digits(found, certified):
    worst = max(abs(sp.Rational(a) / b - 1) for a, b in zip(found, certified, strict=True))
    return -np.log10(max(float(worst), 1e-99))
