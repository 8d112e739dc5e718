import io

import pytest

from webapp.learning.messages import Refusal
from webapp.learning.numbers import plain
from webapp.tables.options import ReadOptions
from webapp.tables.reading import read_table
from webapp.text.messages import explain, say


def read(content, **options):
    table = read_table(content, ReadOptions.parse(options))
    assert all(say(note, "es") != say(note, "en") for note in table.notes)
    return table


def refusal(content, **options):
    with pytest.raises(Refusal) as caught:
        read(content, **options)
    assert explain(caught.value, "es") != explain(caught.value, "en")
    return caught.value.message


def values(table):
    """Each row as text: its inputs, then its classes."""
    rows = zip(table.inputs.rows(), table.targets.tolist(), strict=True)
    return [" ".join([*map(plain, row), *(table.classes[code] for code in codes)]) for row, codes in rows]


def notes(table):
    return {note.code: note.params for note in table.notes}


def xlsx(**sheets):
    import openpyxl

    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def xls(**sheets):
    import xlwt

    book, saved = xlwt.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for line, row in enumerate(rows):
            for position, cell in enumerate(row):
                if cell is not None:
                    sheet.write(line, position, cell)
    book.save(saved)
    return saved.getvalue()


def ods(repeat=1, **sheets):
    from odf import table, text
    from odf.opendocument import OpenDocumentSpreadsheet

    book, saved = OpenDocumentSpreadsheet(), io.BytesIO()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow(numberrowsrepeated=repeat))
            for value in row:
                kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
                line.addElement(cell := table.TableCell(numbercolumnsrepeated=repeat, **kind))
                cell.addElement(text.P(text=str(value)))
    book.write(saved)
    return saved.getvalue()
