"""The reader's own limits, and the checks of those on tables."""

from webapp.learning import limits
from webapp.learning.messages import Refusal

QUICK_BYTES = 8_000  # of text that a request reads for itself
UNPACKED_BYTES = 250_000_000  # of a workbook
COLUMNS = 2 * limits.INPUTS  # of a file, with its targets and what is left out
WORDS = 50  # in a column that is encoded
NAME_CHARACTERS = 80  # of a column's or a class's name
SPARE_ROWS = 200  # titles and footers, for the checks that come before they are told from patterns
SPARE_CELLS = limits.CELLS // 20


def check_file(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal.of("table_file_too_large", limit=limits.FILE_BYTES // 1_000_000)


def check_table(rows: int, cells: int) -> None:
    if rows > limits.ROWS:
        raise Refusal.of("too_many_rows", limit=limits.ROWS)
    if cells > limits.CELLS:
        raise Refusal.of("too_many_cells", limit=limits.CELLS)


def check_roughly(rows: int, cells: int) -> None:
    """Refuse early what is far too large. `check_table` has the last word."""
    check_table(rows - SPARE_ROWS, cells - SPARE_CELLS)
