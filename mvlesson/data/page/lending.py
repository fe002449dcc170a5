"""A new file starts with the last formula that fits it, and with the x₀ that went with that."""

from mvlesson.common.names import listed, quoted
from mvlesson.data import Table
from mvlesson.data.formulas import roles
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
        if any(roles.unknown(formula, columns) == [] for columns in tables):
            work.take_boxes_of(id)
            del work.own["seeks_formula"]
            return ""
    for formula in formulas.values():
        if unknown := roles.unknown(formula, table.columns):
            return (
                f"Your last formula, {quoted(formula)}, is not used here, because it needs "
                f"{listed(unknown, 4)}."
            )
    return ""


def _earlier_formulas(work: Work) -> dict[str, str]:
    """Returns the formulas that the visitor wrote, by their sources' ids, with the latest first."""
    formulas = {}
    for id in work.others():
        formula = work.sources[id].get("typed", {}).get("formula", "")
        is_the_courses = id in EXAMPLES and formula == EXAMPLES[id][1]
        if formula and not is_the_courses:
            formulas[id] = formula
    return formulas
