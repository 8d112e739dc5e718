"""Find what separates a text's columns, and split it into rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from webapp.learning.messages import Refusal
from webapp.tables.cells import Kind, kind_of
from webapp.tables.options import Separator

CHARACTERS = {
    Separator.TAB: "\t",
    Separator.SEMICOLON: ";",
    Separator.PIPE: "|",
    Separator.COMMA: ",",
    Separator.SPACE: " ",
}
COMMENT = re.compile(r"(?:#(?![A-Z/¡¿0]+[!?]|N/[AD])|%|//)")

_SAMPLE_LINES = 40
_SAMPLE_CHARACTERS = 60_000
_GAP = re.compile(r"\s{2,}|\t")
_SPACED_CELL = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
_ANY_SEPARATOR = re.compile(r"[\s;,|]+")


class Row(NamedTuple):
    line: int  # in the file, from 1
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def reach(self) -> int:
        """The number of cells, without the empty ones at the end."""
        count = len(self.cells)
        while count and not self.cells[count - 1]:
            count -= 1
        return count


@dataclass(frozen=True)
class Dialect:
    separator: Separator
    wide: bool = False  # columns stand two or more spaces apart, so a cell may hold one

    def rows(self, text: str, first_line: int = 1) -> Iterator[Row]:
        """Every row that holds something."""
        if self.separator is Separator.SPACE:
            lines = enumerate(map(str.strip, text.split("\n")), first_line)
            rows = (Row(number, self._split_at_spaces(line)) for number, line in lines)
            yield from (row for row in rows if any(row.cells))
            return
        reader = csv.reader(io.StringIO(text), delimiter=CHARACTERS[self.separator], skipinitialspace=True)
        line = first_line
        try:
            for cells in reader:
                if any(cells := list(map(str.strip, cells))):
                    if first_line + reader.line_num > line + 1:
                        self._check_quotes(line, cells)
                    yield Row(line, cells)
                line = first_line + reader.line_num
        except csv.Error:
            raise Refusal.of("cell_never_ends", row=line) from None

    def _check_quotes(self, line: int, cells: list[str]) -> None:
        """A name may run over two lines. A cell that holds whole rows comes from a stray quotation mark."""
        row_of_values = re.compile(rf"\n[^\n]*\d[{CHARACTERS[self.separator]}]\S")
        if any(row_of_values.search(cell[:1000]) for cell in cells):
            raise Refusal.of("cell_never_ends", row=line)

    def _split_at_spaces(self, line: str) -> list[str]:
        if self.wide:
            return [cell.strip().strip('"') for cell in _GAP.split(line)]
        return ["".join(groups) for groups in _SPACED_CELL.findall(line)] if '"' in line else line.split()


def find_dialect(text: str, separator: Separator | None) -> Dialect | None:
    """The one that gives the best rectangle, or None if each gives one column. The earlier wins a tie."""
    lines = (line for line in text[:_SAMPLE_CHARACTERS].split("\n") if line.strip())
    sample = "\n".join([line for line in lines if not COMMENT.match(line)][:_SAMPLE_LINES]) or text[:_SAMPLE_CHARACTERS]
    present = [each for each, character in CHARACTERS.items() if character in sample and each is not Separator.SPACE]
    dialects = [Dialect(each) for each in present] + [Dialect(Separator.SPACE, wide=True), Dialect(Separator.SPACE)]
    if separator:
        dialects = [dialect for dialect in dialects if dialect.separator is separator] or [Dialect(separator)]
    best, best_score = dialects[0] if separator else None, 0.0
    for dialect in dialects:
        score = _score(dialect, sample)
        if score > best_score:
            best, best_score = dialect, score
        if score == 1:
            break
    return best


def _score(dialect: Dialect, sample: str) -> float:
    """The share of lines of one width, less those whose cells still hold several values. Prose counts for little."""
    by_width: Counter[int] = Counter()
    lines = sample.split("\n")
    weights = [10 if re.search(r"\d\W+\d|^\W*\d", line) else 3 for line in lines]
    try:
        rows = list(dialect.rows(sample))
    except Refusal:
        return 0.01
    for row in rows:
        if row.reach > 1:
            width = row.reach if abs(len(row.cells) - row.reach) == 1 else len(row.cells)
            flaw = max(_flaw(cell, dialect) for cell in row.cells[:30])
            by_width[width] += weights[row.line - 1] * (10 - flaw)
    total = 10 * sum(weights[row.line - 1] for row in rows)
    return max(by_width.values(), default=0) / (total or 1)


def _flaw(cell: str, dialect: Dialect) -> int:
    """From 0 to 9: how much this cell looks like several that were not split."""
    kind = kind_of(cell)
    if kind is Kind.NUMBER:
        return 2 if " " in cell and dialect.separator is Separator.COMMA else 0
    if kind is not Kind.WORD:
        return 0
    parts = _ANY_SEPARATOR.split(cell[:200])
    values = sum(kind_of(part) in (Kind.NUMBER, Kind.TRUTH) for part in parts)
    if len(parts) > 1 and (values == len(parts) or (values and not all(parts))):
        return 9
    has_separator = "\t" in cell or ";" in cell or ("," in cell and dialect.separator is Separator.SPACE)
    return 5 if has_separator or values > 1 else int(values == 1 and cell[0].isdigit())
