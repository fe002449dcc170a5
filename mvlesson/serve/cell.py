"""The code of the cell that is running."""

from marimo._runtime.context import safe_get_context


def source() -> str:
    """As marimo compiled it, whatever has happened to the file since. Empty outside a notebook."""
    context = safe_get_context()
    if context is None or context.cell_id is None:
        return ""
    cell = context.graph.cells.get(context.cell_id)  # the editor's scratchpad is not in the graph
    return cell.code if cell else ""
