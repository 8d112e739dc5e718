"""Read a table for training."""

import numpy as np

from webapp.learning.decimals import Decimals
from webapp.learning.messages import Refusal
from webapp.learning.numbers import plain, read_number
from webapp.learning.table import Table
from webapp.tables.options import ReadOptions


def is_quick(content: bytes | str) -> bool:
    """Whether reading this is light enough for a request thread."""
    return len(content) <= 20_000 and content[:2] not in (b"PK", b"\xd0\xcf")


def read_rows(content: bytes | str) -> list[list[str]]:
    text = content if isinstance(content, str) else content.decode("utf-8-sig", "replace")
    return [[cell.strip() for cell in line.split(",")] for line in text.splitlines() if line.strip()]


def read_table(content: bytes | str, options: ReadOptions) -> Table:
    rows = read_rows(content)
    if len(rows) < 2 or len(rows[0]) < 2 or len(set(map(len, rows))) > 1:
        raise Refusal.of("value_missing")
    names = [f"p{number}" for number in range(1, len(rows[0]))] + ["d"]
    if options.header or (options.header is None and rows[0][0][:1].isalpha()):
        names = rows.pop(0)
    labels = [row[-1] if row[-1][:1].isalpha() else plain(read_number(row[-1])) for row in rows]
    classes = sorted(set(labels))
    if len(classes) == 1:
        classes = ["-1" if classes == ["-1"] else "0", "1"]
    inputs = Decimals.from_rows([[read_number(cell) for cell in row[:-1]] for row in rows])
    targets = np.array([[classes.index(label)] for label in labels], np.int8)
    return Table(inputs, targets, tuple(names[:-1]), (names[-1],), tuple(classes))
