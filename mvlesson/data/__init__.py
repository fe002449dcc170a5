"""Users' own data: tables, model formulas and pasted regression output."""

from mvlesson.data.files.blocks import Block
from mvlesson.data.files.choices import Answer, Choices, Question, Unanswered, changed
from mvlesson.data.files.formats import read_text
from mvlesson.data.files.reader import read_table
from mvlesson.data.files.table import Table
from mvlesson.data.fitting.fit import fit_table
from mvlesson.data.fitting.model import Model, Prediction
from mvlesson.data.output.printout import Printout
from mvlesson.data.output.reader import read_printout, read_printouts
from mvlesson.output import is_printout

__all__ = [
    "Answer",
    "Block",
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
