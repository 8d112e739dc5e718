"""A file as named columns, before any has a role."""

from dataclasses import dataclass

from webapp.learning.decimals import Array
from webapp.learning.messages import Message
from webapp.tables import names, sizes
from webapp.tables.cells import Kind
from webapp.tables.columns import Column
from webapp.tables.grid import Grid, is_workbook, read_grid
from webapp.tables.layout import lay_out
from webapp.tables.marks import Marks, evidence
from webapp.tables.options import ReadOptions
from webapp.tables.turning import looks_turned, turn

_BULK_ROWS = 30  # from here on, Arrow's cost for each column pays off
_SAMPLE_CELLS = 4_000  # which show the decimal mark
_BULK_CELLS = 2_000


@dataclass(frozen=True)
class Sheet:
    columns: list[Column]  # without those that have neither a name nor a value
    lines: Array
    has_header: bool
    notes: list[Message]


def is_quick(content: bytes | str) -> bool:
    """Whether reading this is light enough for a request thread. A small workbook can unpack to a large one."""
    return len(content) <= sizes.QUICK_BYTES and not is_workbook(content)


def open_grid(content: bytes | str, options: ReadOptions) -> Grid:
    return read_grid(content, options, by_rows=bool(options.transpose))


def open_sheet(grid: Grid, options: ReadOptions, *, quick: bool) -> Sheet:
    turned = looks_turned(grid) if options.transpose is None else options.transpose
    if turned:
        grid = turn(grid)
    layout = lay_out(grid, options.header)
    titles = list(map(names.tidy, layout.header or [""] * len(layout.columns)))
    samples = [list(dict.fromkeys(cells[: _SAMPLE_CELLS // len(titles) + 10])) for cells in layout.columns]
    shown = list(map(evidence, samples))
    in_table = frozenset[str]().union(*shown)
    columns: list[Column] = []
    gap = False
    for title, cells, sample, own in zip(titles, layout.columns, samples, shown, strict=True):
        marks = Marks.of(sample, own or in_table, options.decimal, grid.separator)
        column = Column(len(columns), title, title, cells, layout.lines, marks)
        if grid.block or (not quick and len(cells) >= _BULK_ROWS and len(cells) * len(titles) >= _BULK_CELLS):
            from webapp.tables.bulk import Texts

            column.bulk = Texts.of(cells)
        if title or any(sample) or column.kind is not Kind.MISSING:
            column.after_gap = gap
            columns.append(column)
        gap = bool(columns) and columns[-1] is not column
    for column, name in zip(columns, names.unique([c.title or f"#{c.position + 1}" for c in columns]), strict=True):
        column.name = name
    return Sheet(columns, layout.lines, layout.header is not None, grid.notes + layout.notes)
