"""What a page shows of a file before training: as much as could be read, and what stopped the rest."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from webapp.learning.messages import Message, Refusal
from webapp.learning.table import Table
from webapp.tables.cells import Kind, quoted
from webapp.tables.options import ReadOptions
from webapp.tables.reading import build_table
from webapp.tables.roles import Roles, assign_roles
from webapp.tables.sheet import Sheet, is_quick, open_grid, open_sheet

SHOWN_ROWS = 8


class Role(StrEnum):
    INPUT = "i"
    TARGET = "t"
    IGNORED = "-"


@dataclass(frozen=True)
class ShownColumn:
    name: str
    role: Role
    has_words: bool
    cells: list[str]
    wrong_line: int | None


@dataclass
class Preview:
    sheets: tuple[str, ...] = ()
    one_hot: bool = False
    columns: list[ShownColumn] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # of the rows shown
    file_rows: int = 0
    classes: tuple[str, ...] = ()  # before any are joined against one
    start: Table | None = None  # the first rows, as the neuron gets them
    counts: list[int] = field(default_factory=list)  # of the rows in each class
    refusal: Refusal | None = None

    @property
    def notes(self) -> tuple[Message, ...]:
        return self.start.notes if self.start else ()


def make_preview(content: bytes | str, options: ReadOptions) -> Preview:
    preview = Preview()
    try:
        grid = open_grid(content, options)
        preview.sheets = grid.sheets
        sheet = open_sheet(grid, options, quick=is_quick(content))
        roles = assign_roles(sheet, options)
        try:
            _add_table(preview, build_table(sheet, roles, options))
        except Refusal as refusal:
            preview.refusal = refusal
        _add_columns(preview, sheet, roles)
    except Refusal as refusal:
        preview.refusal = refusal
        preview.sheets = preview.sheets or tuple(_listed_sheets(refusal))
    return preview


def _listed_sheets(refusal: Refusal) -> list[str]:
    """So that another sheet can be chosen when this one cannot be read."""
    sheets = refusal.message.params.get("sheets")
    return list(map(str, sheets)) if isinstance(sheets, list) else []


def _add_table(preview: Preview, table: Table) -> None:
    preview.start = table.take(np.arange(min(len(table), SHOWN_ROWS)))
    preview.counts = np.bincount(table.labels, minlength=len(table.classes)).tolist()
    rest = table.origin.rest if table.origin else ()
    if not table.has_several_outputs:
        preview.classes = tuple(sorted((*rest, table.classes[1]), key=str.casefold)) if rest else table.classes


def _add_columns(preview: Preview, sheet: Sheet, roles: Roles) -> None:
    """The first rows, and the row that a message is about."""
    place = preview.refusal.message.params if preview.refusal else {}
    shown = sorted({*range(min(len(sheet.lines), SHOWN_ROWS)), *np.flatnonzero(sheet.lines == place.get("row", 0))})
    preview.one_hot = roles.one_hot
    preview.lines, preview.file_rows = sheet.lines[shown].tolist(), len(sheet.lines)
    role_of = dict.fromkeys(roles.inputs, Role.INPUT) | dict.fromkeys(roles.targets, Role.TARGET)
    for column in sheet.columns:
        cells = [quoted(column.cells[int(row)]) for row in shown]
        wrong = int(str(place["row"])) if "row" in place and place.get("column") == column.name else None
        role = role_of.get(column, Role.IGNORED)
        preview.columns.append(ShownColumn(column.name, role, column.kind is Kind.WORD, cells, wrong))
