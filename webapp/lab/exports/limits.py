"""The limits on exports. Sizes are in cells: steps or rows, times columns."""

from enum import Enum

QUICK_CELLS = 20_000  # that a request writes for itself
PIECE_CELLS = 250_000  # that the process pool writes at a time
LARGE_DOWNLOADS = 2  # at once in each worker

QUICK_FILE_BYTES = 20_000  # of an experiment file that a request reads for itself
FILE_VALUES = 1_000_000  # JSON values in an experiment file; a whole row is one
NAME_CHARACTERS = 200
NOTE_CHARACTERS = 1_000

REPORT_ROWS = 32  # of the table of patterns
REPORT_COLUMNS = 8
REPORT_WEIGHTS = 700


class TraceLimit(Enum):
    """The most steps and the most cells in one download of the trace."""

    CSV = 1_000_000, 5_000_000
    LATEX = 2_000, 50_000
    REPORT = 400, 8_000

    def steps(self, columns: int) -> int:
        steps, cells = self.value
        return max(1, min(steps, cells // columns))
