"""Users' own data: tables, model formulas and pasted regression output."""

from mvlesson.data.model import Model, Prediction, fit_table
from mvlesson.data.printout import Printout
from mvlesson.data.printout_reader import read_printout
from mvlesson.data.table import Table, read_table

__all__ = ["Model", "Prediction", "Printout", "Table", "fit_table", "read_printout", "read_table"]
