"""Says which cell of a lecturer's notebook fails, and why."""

import ast
import graphlib
import traceback

from mvlesson.course import Page
from mvlesson.errors import LessonError
from mvlesson.insides.cells import (
    CellDef,
    NotebookSerialization,
    UnparsableCell,
    compile_cell,
    source_cells,
)
from mvlesson.pages import notebook


class Version:
    """A lecturer's notebook as its file stands now. Raises LessonError if no cell of it can run."""

    def __init__(self, page: Page) -> None:
        self._file = page.notebook
        text = notebook.source(self._file)
        self._lines = text.split("\n")
        own = notebook.parsed(text)
        self._cells = own.cells if own else []
        try:
            ast.parse(text)
        except SyntaxError as error:
            raise self._fault(error.lineno or 1, f"SyntaxError: {error.msg}") from None
        if not own:
            raise LessonError(f"{self._file} is not a marimo notebook.")
        self._check(own)
        self.served = notebook.as_page(own, page)

    def blame(self, error: BaseException) -> LessonError:
        """Returns an error that quotes the last of the notebook's lines in the traceback."""
        why = str(error)
        if not isinstance(error, LessonError):
            why = f"{type(error).__name__}: {why}"
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
            if frame.f_code.co_filename == str(self._file):
                return self._fault(line, why)
        return LessonError(f"{self._file} fails. {why}")

    def _check(self, own: NotebookSerialization) -> None:
        """Refuses what marimo would: a name defined twice, or cells that need each other."""
        defined: dict[str, int] = {}  # each name's cell, by the line on which that starts
        used: dict[int, set[str]] = {}
        for cell, held in zip(own.cells, source_cells(own), strict=True):
            start = self._start(cell)
            try:
                names = compile_cell(held.code, cell_id=held.id)
            except SyntaxError as error:
                line = start + (error.lineno or 1) - 1
                raise self._fault(line, f"SyntaxError: {error.msg}") from None
            used[start] = names.refs - names.defs
            for name in sorted(names.defs):
                if name in defined:
                    why = f"The cell at line {defined[name]} defines {name} too."
                    raise self._fault(start, f"{why} Rename one, or write _{name}.")
                defined[name] = start
        needs = {start: [defined[n] for n in used[start] if n in defined] for start in used}
        try:
            graphlib.TopologicalSorter(needs).prepare()
        except graphlib.CycleError as cycle:
            first, second, *_ = cycle.args[1]
            why = f"This cell and the one at line {second} each need the other's results."
            raise self._fault(first, why) from None

    def _start(self, cell: CellDef) -> int:
        """Returns the line of the file on which a cell's code begins, after its `def` line."""
        code = cell.code.strip("\n") if isinstance(cell, UnparsableCell) else cell.code
        lines = [line.strip() for line in code.split("\n")]
        first_line = next(filter(None, lines), "")
        blanks_before = lines.index(first_line)
        for number, line in enumerate(self._lines[cell.lineno - 1 :], start=cell.lineno):
            if line.strip() == first_line:
                return number - blanks_before
        return cell.lineno

    def _fault(self, line: int, why: str) -> LessonError:
        number = sum(cell.lineno <= line for cell in self._cells)
        place = f"cell {number}, line {line}" if number else f"line {line}"
        shown = "".join(self._lines[line - 1 : line]).strip()
        return LessonError(f"{self._file} fails in {place}:\n    {shown}\n{why}")
