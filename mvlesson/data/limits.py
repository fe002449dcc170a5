"""How much one table or model may ask of the machine."""

from mvlesson.errors import LessonError

MEGABYTE = 2**20
FILE_BYTES = 50 * MEGABYTE
UNPACKED_BYTES = 200 * MEGABYTE  # A workbook's XML is about four times the same table as CSV.
TABLE_CELLS = 20_000_000
TABLE_COLUMNS = 2_000
DESIGN_COLUMNS = 500
DESIGN_CELLS = 50_000_000
OUTCOMES = 50
DEGREE = 20
FORMULA_CHARACTERS = 20_000


def check_file(size: int) -> None:
    if not 0 <= size <= FILE_BYTES:
        raise LessonError(f"The file is over {FILE_BYTES // MEGABYTE} MB, the limit.")


def check_table(cells: int) -> None:
    if cells > TABLE_CELLS:
        raise LessonError(f"The table has more than {TABLE_CELLS:,} cells.")


def check_columns(columns: int) -> None:
    if columns > TABLE_COLUMNS:
        raise LessonError(f"The table has more than {TABLE_COLUMNS:,} columns.")


def check_text(lines: int, longest: int) -> None:
    """A text file's longest line may be a title, several times as wide as its table."""
    check_table(max(lines, lines * longest // 5))


def check_unpacked(size: int) -> None:
    if size > UNPACKED_BYTES:
        raise LessonError(f"Unpacked, this workbook is over {UNPACKED_BYTES // MEGABYTE} MB.")


def check_sheet(height: int, width: int, earlier_cells: int) -> None:
    """A sheet takes memory for its whole rectangle from A1, however few of its cells are filled."""
    if height * width > TABLE_CELLS:
        raise LessonError(
            f"A sheet reaches row {height:,} and column {width:,}, which is more than "
            f"{TABLE_CELLS:,} cells."
        )
    if earlier_cells + height * width > TABLE_CELLS:
        raise LessonError(f"Together, the sheets reach over more than {TABLE_CELLS:,} cells.")
