"""All that a lesson imports, besides marimo, numpy and sympy. docs/lessons.md describes each name.

Lecturers' own copies rely on these names, so they stay while the library behind them changes.
Each namespace lists what any lesson may want, and then what one lesson needs, under its number.
"""

from mvlesson.lesson import exact, figures, numeric, problems, ui

__all__ = ["exact", "figures", "numeric", "problems", "ui"]
