"""Formulas that are written once, and give both their TeX and their exact value."""

from mvlesson.exact import Step, number, s, work
from mvlesson.ui.givens import exactly

# Derivations
from mvlesson.exact import theorems

# Lesson 1

# Lesson 2

# Lesson 3

# Lesson 5

# Lesson 6

# Lesson 7
