"""How much one table or model may ask of the machine."""

from mvlesson.errors import LessonError

MEGABYTE = 2**20
FILE_BYTES = 50 * MEGABYTE
UNPACKED_BYTES = 200 * MEGABYTE  # a workbook's XML is about four times the same table as CSV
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
