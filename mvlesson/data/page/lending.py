"""A new file starts with the last formula that fits it, and with the x₀ that went with that."""

from collections.abc import Collection

from mvlesson.common.names import listed, match, quoted
from mvlesson.data import Table
from mvlesson.data.formulas.mentions import mentions
from mvlesson.data.page.work import EXAMPLES, Work


def borrow_formula(work: Work, table: Table) -> str:
    """Fills the boxes if it can. Returns a sentence on why it could not, or "".

    The search is repeated until the source has a formula, because its columns may appear only
    once its separator or header has been corrected.
    """
    if work.typed["formula"] or work.action in ("press", "release"):
        work.own.pop("seeks_formula", None)
    if not work.own.get("seeks_formula"):
        return ""
    formulas = _earlier_formulas(work)
    tables = [table.columns, *(block.names for block in table.blocks)]
    for id, formula in formulas.items():
        if not all(_unknown(formula, columns) for columns in tables):
            work.take_boxes_of(id)
            del work.own["seeks_formula"]
            return ""
    if not formulas:
        return ""
    last = next(iter(formulas.values()))
    needed = listed(_unknown(last, table.columns), 4)
    return f"Your last formula, {quoted(last)}, is not used here, because it needs {needed}."


def _unknown(formula: str, columns: Collection[str]) -> list[str]:
    names = dict.fromkeys(mentions(formula).names)
    return [name for name in names if match(name, columns) is None]


def _earlier_formulas(work: Work) -> dict[str, str]:
    """Returns the formulas that the visitor wrote, by their sources' ids, with the latest first."""
    formulas = {}
    for id in work.others():
        formula = work.sources[id].get("typed", {}).get("formula", "")
        is_the_courses = id in EXAMPLES and formula == EXAMPLES[id][1]
        if mentions(formula).names and not is_the_courses:
            formulas[id] = formula
    return formulas
