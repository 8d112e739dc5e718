import codecs
import datetime
import io
import zipfile

import pytest

from tests.tables.helpers import notes, ods, read, refusal, values, xls, xlsx
from webapp.learning import limits
from webapp.tables import sizes, workbooks
from webapp.tables.reading import is_quick, read_rows

CLEAN = "Tamaño,Presión,d\n0.5,-1.25,1\n1.5,0,0\n-2.25,1.75,1\n0.1,30,0\n"
VALUES = ["0.5 -1.25 1", "1.5 0 0", "-2.25 1.75 1", "0.1 30 0"]
HEADER, *LINES = CLEAN.splitlines()
BODY = "\n".join(LINES)
SPANISH = CLEAN.replace(",", ";").replace(".", ",")
CELLS = [HEADER.split(","), *([float(cell) for cell in line.split(",")] for line in LINES)]


def each_line(form, text=CLEAN, separator=","):
    return "\n".join(form.format(*line.split(separator)) for line in text.splitlines())


NAMED = {
    "utf-8": CLEAN.encode(),
    "two byte order marks": codecs.BOM_UTF8 * 2 + CLEAN.encode(),
    "windows": SPANISH.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "big-endian utf-16": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "old mac": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "end-of-file mark": CLEAN + "\x1a",
    "true minus": CLEAN.replace("-", "−"),
    "minus set apart": CLEAN.replace(",", " ").replace("-", "− "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "aligned": each_line("{:>10}{:>10}{:>5}"),
    "aligned with decimal commas": each_line("{:>10}{:>10}\t{}", SPANISH, ";"),
    "single spaces with decimal commas": SPANISH.replace(";", " "),
    "an empty quoted line": CLEAN.replace(",", " ") + '""',
    "no-break spaces": CLEAN.replace(",", "\u00a0"),
    "quoted decimal commas": each_line('"{}","{}",{}', SPANISH, ";"),
    "trailing separators": each_line("{},{},{},,") + "\n,,,,\n,,,,\n",
    "one trailing separator in the rows": HEADER + "\n" + each_line("{},{},{},", BODY),
    "an empty first column": each_line(",{},{},{}"),
    "declared separator": "sep=;\n" + SPANISH,
    "title": "Compuerta AND;;\n;;\n" + SPANISH,
    "title with a comma": "Práctica 1, grupo B\n\n" + CLEAN,
    "facts above": "Fecha:,2024-01-05,\nFilas:,4,\n" + CLEAN,
    "groups above": "Entradas,,Salida\n" + CLEAN,
    "merged header": f"Entradas,,d\nTamaño,Presión,\n{BODY}",
    "units": f"{HEADER}\n(cm),(kPa),(0/1)\n{BODY}",
    "comments": f"# made by hand, twice\n{HEADER}\n{LINES[0]}\n# 9,9,1\n" + "\n".join(LINES[1:]),
    "numpy header": "# " + CLEAN.replace(",", " "),
    "total": CLEAN + "Total,30.5,2\n",
    "footer": CLEAN + "\nFuente: elaboración propia\n",
    "header repeated": "\n".join([HEADER, *LINES[:2], HEADER, *LINES[2:]]),
    "markdown": each_line("| {} | {} | {} |").replace("|\n", "|\n|---|:--:|---|\n", 1),
    "pipes": each_line("{} | {} | {}").replace("d\n", "d\n----+----+---\n", 1),
    "latex": "\\begin{tabular}{cc|c}\n" + each_line("${}$ & {} & {} \\\\ \\hline") + "\n\\end{tabular}",
    "arff": "% a note\n@relation r\n@attribute Tamaño real\n@attribute 'Presión' real\n@attribute d {0,1}\n@data\n"
    + BODY,
    "rows quoted whole": each_line('"{},{},{}"'),
    "circled row labels": "Tamaño Presión d\n" + "\n".join(map(" ".join, zip("①②③④", VALUES, strict=True))),
    "row labels without a name": "Tamaño Presión d\n" + "\n".join(f"{n} {row}" for n, row in enumerate(VALUES)),
    "patterns as columns": "Tamaño 0.5 1.5 -2.25 0.1\nPresión -1.25 0 1.75 30\nd 1 0 1 0",
    "xlsx": xlsx(data=CELLS),
    "xls": xls(data=CELLS),
    "ods": ods(data=CELLS),
    "xlsx of text": xlsx(data=[line.split(";") for line in SPANISH.splitlines()]),
    "xlsx in one column": xlsx(data=[[line] for line in CLEAN.splitlines()]),
    "xlsx with a cover": xlsx(cover=[["Práctica", 1]], data=[["Datos"], [], *([None, *row] for row in CELLS)]),
}
UNNAMED = {
    "plain": BODY,
    "decimal commas": SPANISH.split("\n", 1)[1],
    "title": "Adaline\n" + "\n".join(VALUES),
    "python": "data = [\n" + each_line("  [{}, {}, {}],", BODY) + "\n]",
    "numpy": "[" + each_line("[{} {} {}]", BODY) + "]",
    "matlab rows": each_line("{} {} {};", BODY),
    "exponents": "\n".join(" ".join(f"{float(cell):.6e}" for cell in row.split()) for row in VALUES),
}


@pytest.mark.parametrize("way", NAMED)
def test_a_table_is_the_same_however_it_is_saved(way):
    table = read(NAMED[way])
    assert (values(table), table.input_names, table.target_names) == (VALUES, ("Tamaño", "Presión"), ("d",))


@pytest.mark.parametrize("way", UNNAMED)
def test_a_table_without_a_header_keeps_its_first_row(way):
    table = read(UNNAMED[way])
    assert (values(table), table.input_names) == (VALUES, ("p1", "p2"))
    assert "no_header_found" in notes(table)


def test_names_that_resemble_latex_stay_as_they_are():
    assert read("R&D ${x},C:\\\\x,d\n1,2,a&b\n3,4,c&d").input_names == ("R&D ${x}", "C:\\\\x")


def test_a_clean_table_needs_no_note():
    assert read(CLEAN).notes == ()


@pytest.mark.parametrize(
    ("way", "row"), [("title", 1), ("units", 2), ("total", 6), ("footer", 7), ("header repeated", 4)]
)
def test_a_row_left_out_is_named(way, row):
    assert notes(read(NAMED[way]))["text_row_left_out"]["row"] == row


@pytest.mark.parametrize(
    ("content", "first", "note"),
    [
        ("a;d\n1.234,5;0\n2.000;1", "1234.5 0", "thousands_read"),
        ("a;b;d\n1.234;0,5;0\n850;1,5;1", "1234 0.5 0", "thousands_read"),
        ('a,b,d\n"1,234",0.5,0\n850,1.5,1', "1234 0.5 0", "thousands_read"),
        ('a,d\n"1,234,567",0\n850,1', "1234567 0", "thousands_read"),
        ("a;d\n1 234,5;0\n2;1", "1234.5 0", "thousands_read"),
        ("a;d\n1,250;0\n2,500;1", "1.25 0", "mark_assumed"),
        ("a;d\n1.250;0\n2.500;1", "1.25 0", "mark_assumed"),
        ("a,d\n12.5%,0\n50%,1", "0.125 0", "percent_read"),
        ("a,d\n-$3.50,0\n$2,1", "-3.5 0", "currency_read"),
        ("a,d\n(3.5),0\n2,1", "-3.5 0", "brackets_read"),
        ("0,5, 1,2, 1\n1,5, 0,3, 0", "0.5 1.2 1", "decimal_comma_read"),
        ("p;q;r\nV;F;F\nF;F;V", "1 0 0", "truth_words_read"),
        ("Sí,NO,no\nno,no,si\nsí,sí,no", "1 0 0", "truth_words_read"),
        ("a,d\n?,1\n3,0\nNA,1\n4,1\n5,0", "3 0", "incomplete_rows_left_out"),
        (xlsx(data=[["a", "d"], [0.1 + 0.2, True], [1, False]]), "0.3 1", "truth_words_read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "workbook",
)
def test_what_is_assumed_about_a_value_is_noted(content, first, note):
    table = read(content)
    assert values(table)[0] == first
    assert note in notes(table)


@pytest.mark.parametrize(
    ("content", "code", "row", "column"),
    [
        ("a,b,d\n1,2,0\n3,4x,1\n5,6,0", "cell_not_a_number", 3, "b"),
        ("a,b,d\ninf,2,cat\n3,4,dog\n5,6,cat", "cell_not_a_number", 2, "a"),
        ("a,d\n#DIV/0!,cat\n3,dog\n5,cat\n6,dog", "cell_not_a_number", 2, "a"),
        ("1,2x,0\n3,4,1\n5,6,0", "cell_not_a_number", 1, "p2"),
        ("a,b,d\n1,2,0\n\n3,inf,1\n5,6,0", "cell_not_a_number", 4, "b"),
        ("a,b,d\n1,2,0\n3,1/2,1\n5,6,0", "cell_not_a_number", 3, "b"),
        ("a,b,d\n1,2,0\n3,4,1\n5,6,O\n7,8,1", "stray_label", 4, "d"),
        ("a,b,d\n1.5,2,0\n01-abr,4,1\n5,6,0", "date_among_numbers", 3, "a"),
        ("a,b,d\n3.462.365.962,2,0\n3.028.671.077,4,1", "decimal_point_lost", 2, "a"),
        ('a,d\n"1,250",0\n"2,500",1', "mark_ambiguous", 2, "a"),
        ("a;d\n850;0\n1.200;1", "mark_ambiguous", 3, "a"),
        ("a;d\n0.5;0\n0,5;1\n1,250;1", "mark_ambiguous", 4, "a"),
        (f"a,d\n1,0\n0.{'7' * 41},1", "cell_has_too_many_digits", 3, "a"),
        ("a,d\n1,0\n1e101,1", "cell_too_large", 3, "a"),
        ("a,b,d\n1,2,0\n3,1\n5,6,0\n7,8,1", "row_of_other_width", 3, None),
        ("a,b,d\n1,2,0\n3,4,1\n5,6,5,0", "row_of_other_width", 4, None),
        ("3,1\n1,2,0\n5,6,0\n7,8,1", "row_of_other_width", 1, None),
        ("a,b,d\n0,5,1,2,1\n1,5,0,3,0", "header_of_other_width", 1, None),
        ('a,b,d\n1,2,0\n3,"4,1\n5,6,0\n7,8,1', "cell_never_ends", 3, None),
        (xlsx(s=[["a", "d"], [1.5, 0], [datetime.date(2009, 4, 1), 1]]), "date_among_numbers", 3, "a"),
        (xlsx(s=[["a", "d"], [-6508, 0], ["2.0850", 1]]), "workbook_points_lost", 2, "a"),
        (xlsx(s=[["a", "d"], [1, 0], ["#DIV/0!", 1], [2, 1]]), "cell_not_a_number", 3, "a"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_damage_is_refused_with_its_place(content, code, row, column):
    message = refusal(content)
    assert (message.code, message.params["row"], message.params.get("column")) == (code, row, column)


@pytest.mark.parametrize(("mark", "first"), [("point", "1250 0"), ("comma", "1.25 0")])
def test_naming_the_decimal_mark_settles_a_doubt(mark, first):
    assert values(read('a,d\n"1,250",0\n"2,500",1', decimal=mark))[0] == first


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "table_empty"),
        (" \n\n", "table_empty"),
        ("1\n2\n3", "table_has_one_column"),
        (b"%PDF-1.7 ...", "other_file_format"),
        ('[{"a": 1}]', "other_file_format"),
        (bytes(range(256)), "not_a_table_file"),
        (CLEAN.encode("utf-16-le"), "not_a_table_file"),
        (BODY.encode("utf-16-be"), "not_a_table_file"),
        (b"PK\x03\x04 and no more", "workbook_unreadable"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "workbook_unreadable"),
    ],
    ids=range(10),
)
def test_what_is_no_table_is_refused(content, code):
    assert refusal(content).code == code


def test_a_sheet_can_be_chosen_by_name_or_number():
    book = xlsx(first=CELLS, second=[["a", "d"], [7, 0], [8, 1]])
    assert notes(read(book))["sheet_read"] == {"name": "first", "names": ["second"]}
    assert values(read(book, sheet="second")) == values(read(book, sheet=2)) == ["7 0", "8 1"]
    assert refusal(book, sheet="third").code == "no_such_sheet"
    assert not is_quick(book)


def test_a_small_workbook_that_would_unpack_large_is_refused(monkeypatch):
    far = [[1], *[[]] * 3000, [None] * 2000 + [1]]
    assert refusal(xlsx(far=far)).code == "too_many_cells"
    assert refusal(xls(far=[[1], *[[]] * 30_000, [None] * 255 + [1]])).code == "too_many_cells"
    assert refusal(ods(repeat=9000, data=[[1]])).code == "too_many_cells"
    monkeypatch.setattr(sizes, "UNPACKED_BYTES", 1_000_000)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(1_000_001))
    assert refusal(packed.getvalue()).code == "workbook_unpacks_too_large"


@pytest.mark.parametrize("save", [xlsx, ods])
@pytest.mark.parametrize(("limit", "most", "code"), [("ROWS", 4, "too_many_rows"), ("CELLS", 12, "too_many_cells")])
def test_a_workbook_just_past_a_limit_is_refused_unopened(save, limit, most, code, monkeypatch):
    monkeypatch.setattr(limits, limit, most)
    rows = [["Title"], *CELLS, ["Source"]]
    assert values(read(save(data=rows))) == VALUES
    monkeypatch.delattr(workbooks, "CalamineWorkbook")
    assert refusal(save(data=[*rows, ["word", 1, 1]])).code == code


def test_any_format_can_be_read_as_rows_of_text():
    roster = [["Name", "Email"], ["Student 1", "s1@example.org"], ["Student 2", "s2@example.org"]]
    for separator in ",;\t":
        assert read_rows("\n\n".join(map(separator.join, roster))) == roster
    assert read_rows(xlsx(roster=roster)) == roster


def test_a_title_does_not_make_the_spaces_in_names_separate_columns():
    roster = [
        ["Name", "Student number", "Email"],
        *([f"Student {n}", f"100{i}", f"{n}@example.org"] for i, n in enumerate("ABCD")),
    ]
    assert read_rows("Class list,,\n,,\n" + "\n".join(map(",".join, roster)))[-5:] == roster


@pytest.mark.parametrize("name", ["p∧q", "¬p", "ñ", "Á", "€", "x²", "¿sí?", "Größe", "θ", "类"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_no_name_makes_one_encoding_pass_for_another(name, encoding):
    name = name.encode(encoding, "replace").decode(encoding).replace("?", "ó")
    for ending in ("", "\n"):
        table = read(f"{name};q;d\n0;0;0\n1;1;1{ending}".encode(encoding))
        assert table.input_names == (name, "q")
        assert ("read_as_windows_text" in notes(table)) == (encoding == "cp1252")
