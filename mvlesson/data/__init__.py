"""Users' own data: tables, model formulas and pasted regression output."""

from mvlesson.data.choices import Answer, Choices, Question, Unanswered, changed
from mvlesson.data.files import read_text
from mvlesson.data.model import Model, Prediction, fit_table
from mvlesson.data.printout import Printout
from mvlesson.data.printout_reader import is_printout, read_printout, read_printouts
from mvlesson.data.table import Table, read_table

__all__ = [
    "Answer",
    "Choices",
    "Model",
    "Prediction",
    "Printout",
    "Question",
    "Table",
    "Unanswered",
    "changed",
    "fit_table",
    "is_printout",
    "read_printout",
    "read_printouts",
    "read_table",
    "read_text",
]
