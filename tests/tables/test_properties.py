"""Random tables in random dialects come back as the same numbers, or as a message."""

import csv
import io
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables.helpers import notes, read, refusal, xls, xlsx
from webapp.learning import limits
from webapp.learning.messages import Refusal
from webapp.learning.numbers import plain, read_number
from webapp.tables.bulk import Texts
from webapp.tables.exact import join
from webapp.text.messages import explain

NUMBERS = {
    "bits": lambda draw: str(draw.randint(0, 1)),
    "whole": lambda draw: str(draw.randint(-2000, 2000)),
    "three places": lambda draw: f"{draw.uniform(1, 500):.3f}",
    "four places": lambda draw: f"{draw.gauss(0, 3):.4f}",
    "repr": lambda draw: repr(draw.gauss(0, 1) * 10 ** draw.randint(-7, 3)),
    "savetxt": lambda draw: f"{draw.gauss(0, 1) * draw.randint(0, 3):.18e}",
    "huge": lambda draw: f"{draw.randint(-99, 99)}E{draw.randint(0, 30)}",
    "forty digits": lambda draw: plain(Fraction(draw.randint(-(10**40) + 1, 10**40 - 1), 10**30)),
    "fifteen digits": lambda draw: plain(Fraction(draw.randint(1, 10**14), 10 ** draw.randint(0, 13))),
}


def random_table(draw, rows):
    kinds = draw.choices(list(NUMBERS), k=draw.randint(1, 5))
    labels = draw.choice([("0", "1"), ("-1", "1"), ("cat", "dog")])
    return [[*(NUMBERS[kind](draw) for kind in kinds), labels[row % 2]] for row in range(rows)]


def saved(draw, table):
    separator, mark, minus = draw.choice([",", ";", "\t", "|", " ", "   "]), draw.choice(".,"), draw.choice("--−")
    rows = [[cell.replace(".", mark).replace("-", minus) for cell in row] for row in table]
    if draw.random() < 0.6:
        rows.insert(0, [*(f"señal{n}" for n in range(1, len(table[0]))), "clase"])
    if draw.random() < 0.3:
        rows.insert(draw.randrange(len(rows)), [])
    if draw.random() < 0.3:
        rows.insert(0, ["Práctica"])
    ending = draw.choice(["\n", "\r\n", "\r"])
    if separator.isspace() and separator != "\t":
        text = ending.join(map(separator.join, rows))
    else:
        quoting, trailing = draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), [""] * draw.choice([0, 0, 1, 2])
        writer = csv.writer(output := io.StringIO(), delimiter=separator, lineterminator=ending, quoting=quoting)
        writer.writerows(row + trailing for row in rows)
        text = output.getvalue()
    return text.encode(draw.choice(["utf-8", "utf-8-sig", "utf-16"] + ["cp1252"] * (minus == "-")))


def comes_back(seed, rows):
    """False if it is refused."""
    draw = random.Random(seed)
    table = random_table(draw, rows or draw.randint(2, 12))
    try:
        got = read(saved(draw, table))
    except Refusal:
        return False
    expected = [tuple(map(Fraction, row[:-1])) for row in table]
    if {"bias_columns_left_out", "one_hot_read"} & notes(got).keys():  # random bits can be either, and a note says so
        return False
    assert got.inputs.rows() == expected, seed
    assert [got.classes[code] for code in got.labels] == [row[-1] for row in table], seed
    return True


@pytest.mark.parametrize(("rows", "count"), [(None, 600), (300, 30), (4000, 10)])
def test_a_random_table_in_a_random_dialect_never_gives_other_numbers(rows, count):
    assert sum(comes_back(seed, rows) for seed in range(count)) >= 0.9 * count


def test_the_compiled_reader_gives_the_exact_value_or_declines():
    draw, taken = random.Random(0), 0
    parts = (
        ["", "-", "+", "−", " "],
        ["", "0", "000", "7", "18446744073", "9" * 19, "9" * 20],
        ["", ".", ".5", ".0625", ".000", "." + "0" * 30 + "123", ".709551616", ".1234x678", "." + "9" * 19],
        ["", "", "e5", "E-81", "e−99", "e-100", "e+100", "e90", "e", "e1234"],
    )
    for _ in range(2_000):
        text = "".join(map(draw.choice, parts))
        found = Texts([text]).plain_numbers(".")
        if found and not found[1].any():
            taken += 1
            assert join([found[0]], 1).row(0) == (read_number(text),), text
    assert taken > 400


PIECES = [*"01,;.\t \n\n\"'-−e|#%[]&?", "\\\\", "x1", "d", "V", "F", "Total", "1.234", "\r", "@data\n", "sep=;\n", "id"]
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "header": st.booleans(),
        "transpose": st.booleans(),
        "encode": st.booleans(),
        "rescale": st.sampled_from(["unit", "standard"]),
        "target": st.lists(st.integers(1, 3), min_size=1, max_size=2),
        "positive": st.sampled_from(["1", "V"]),
        "separator": st.sampled_from(["comma", "space"]),
    },
)


def reads_or_explains(content, **options):
    try:
        assert len(read(content, **options)) > 0
    except Refusal as refused:
        assert explain(refused, "es")


@settings(max_examples=300)
@given(st.binary(max_size=200) | st.lists(st.sampled_from(PIECES), max_size=60).map("".join), OPTIONS)
def test_anything_is_read_or_explained(content, options):
    reads_or_explains(content, **options)


@pytest.mark.parametrize("save", [xlsx, xls])
def test_a_damaged_workbook_is_read_or_explained(save):
    sound, draw = save(data=[["a", "d"], [0.5, 0], [1.5, 1]]), random.Random(0)
    for _ in range(30):
        damaged = bytearray(sound)
        damaged[draw.randrange(8, len(sound))] ^= 1 << draw.randrange(8)
        reads_or_explains(bytes(damaged))


def long_table(**changed):
    lines = ["a,b,d", *(f"{n % 997}.125,-{n % 89}.0625,{n % 2}" for n in range(8000))]
    for line, text in changed.items():
        lines[int(line[4:]) - 1] = text
    return "\n".join(lines)


def test_the_middle_of_a_large_file_is_checked_like_its_ends():
    typo = refusal(long_table(line2000="", line3000="1.5,2x,0"))
    assert (typo.code, typo.params["row"], typo.params["column"]) == ("cell_not_a_number", 3000, "b")
    assert refusal(long_table(line3000="1.5,0")).params["row"] == 3000
    assert refusal(long_table(line3000="1e-400,1,0")).code == "cell_too_large"
    assert refusal(long_table(line3000="1-2,1,0")).code == "cell_not_a_number"
    assert notes(read(long_table(line3000="NA,1,0")))["incomplete_rows_left_out"]["rows"] == ["3000"]
    for text in ("# 1,2,0", "a,b,d", "Second part"):
        assert notes(read(long_table(line3000=text)))["text_row_left_out"]["row"] == 3000


def test_a_wide_file_whose_middle_is_one_row_may_end_it_with_an_accent():
    table = read("\n".join("0.12345," * 150 + ("sí" if row % 2 == 0 else "no") for row in range(101)))
    assert table.labels.tolist() == [1, 0] * 50 + [1]


def test_a_column_may_be_empty_all_through_the_middle_of_a_large_file():
    rows = (f"{n}.125,{'' if 30 < n < 9970 else n % 7},{n % 2}" for n in range(10_000))
    assert "empty_columns_left_out" in notes(read("a,b,d\n" + "\n".join(rows)))


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b"0" * (limits.FILE_BYTES + 1), "table_file_too_large"),
        (lambda: "0,1\n1,0\n" * (limits.ROWS // 2) + "1,1", "too_many_rows"),
        (lambda: "0,1\n" * 5_000_000, "too_many_rows"),
        (lambda: ("0," * 99 + "1\n") * 60_000, "too_many_cells"),
        (lambda: ("0 " * 99 + "1\n") * 60_000, "too_many_cells"),
        (lambda: ("1e-99," * 99 + "1\n") * 30_000, "numbers_span_too_far"),
        (lambda: "2," * 1001 + "1\n" + "3," * 1001 + "0", "too_many_inputs"),
        (lambda: ("0," * 100_000 + "1\n") * 2, "too_many_inputs"),
    ],
    ids=range(8),
)
def test_each_limit_is_named(make, code):
    assert refusal(make()).code == code


def test_a_table_at_the_limits_is_read():
    assert len(read("p,d\n" + "0,1\n1,0\n" * (limits.ROWS // 2))) == limits.ROWS
    assert read("2," * 1000 + "1\n" + "3," * 1000 + "0").inputs.columns == limits.INPUTS
