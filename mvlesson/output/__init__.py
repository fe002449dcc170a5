"""Reads a program's printed regression output into coefficients, standard errors, s and df.

`cleaning` makes the text plain. `rows` finds a label and figures in each line, and `blocks` picks
the run of rows that is the table of coefficients. `facts` reads what is printed around the table.
This is pure Python, because the solver uses it in the browser.
"""

from mvlesson.output.summary import Coefficient, Summary, is_printout, read_summaries

__all__ = ["Coefficient", "Summary", "is_printout", "read_summaries"]
