import csv
from fractions import Fraction

import pytest

from tests.tables.helpers import notes, read, values
from webapp.learning.gates import Gate, truth_table
from webapp.learning.messages import Refusal
from webapp.store.packing import pack_table, unpack_table
from webapp.tables.testing import encode_pattern, read_test_table
from webapp.tables.writing import csv_chunks

TRAINING = "Id,size,colour,kind\n1,10,red,cat\n2,30,blue,dog\n3,20,red,owl\n4,50,blue,cat"


@pytest.fixture
def trained():
    return unpack_table(pack_table(read(TRAINING, encode=True, rescale="unit")))


@pytest.mark.parametrize(
    "content",
    ["kind;Colour;size\nDOG;red;20\ncat;blue;90", "7,20,red,dog\n8,90,blue,cat", "a,b,c\n20,red,dog\n90,blue,cat"],
)
def test_a_test_table_is_treated_as_the_training_table_was(trained, content):
    test = read_test_table(content, trained)
    assert (test.labelled, values(test.table)) == (True, ["0.25 1 dog", "2 0 cat"])


def test_labels_are_optional():
    test = read_test_table("  x1    x2\r\n-0,3665  0,0620\r\n1,5\t2", truth_table(Gate.OR))
    assert (test.labelled, values(test.table)) == (False, ["-0.3665 0.062 0", "1.5 2 0"])
    assert notes(test.table)["test_columns_by_position"]["columns"] == ["x1 → p1", "x2 → p2"]
    assert not read_test_table("p1,p2,d\n0,1,?\n1,1,?", truth_table(Gate.OR)).labelled
    assert values(read_test_table("muestra,a,b\n1,5,1\n2,6,0\n3,7,1", truth_table(Gate.OR)).table)[0] == "5 1 0"


def test_labels_follow_one_hot_and_one_against_the_rest():
    content = "a,c,b,z\n0.5,1,0,0\n1.5,0,1,0\n2.5,0,0,1"
    for options in ({}, {"positive": "b"}, {"target": [2, 3, 4]}):
        trained = read(content, **options)
        assert values(read_test_table(content, trained).table) == values(trained)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("size,colour\n1,green", "unknown_word"),
        ("size,colour,kind\n1,red,fox", "unknown_word"),
        ("1.5\n2.5", "test_columns_differ"),
        ("colour,mass\nred,1\nblue,2", "test_column_misplaced"),
    ],
)
def test_a_test_table_that_does_not_fit_is_refused(trained, content, code):
    with pytest.raises(Refusal) as caught:
        read_test_table(content, trained)
    assert caught.value.message.code == code


def test_a_typed_pattern_is_in_the_units_and_words_of_the_file(trained):
    assert encode_pattern(trained, ["12,5", "Red"]) == (Fraction("0.06"), 1)
    with pytest.raises(Refusal) as caught:
        encode_pattern(trained, ["x", "green"])
    assert [problem.where for problem in caught.value.problems] == [(0,), (1,)]


def test_downloads_keep_formulas_as_text_and_numbers_as_numbers():
    row = ["=1+1", "@x", "+a", "-1+2", " =A1", "a;=b", "-", "-0.5", Fraction(-1, 4), -3, None]
    text = "".join(csv_chunks([row] * 600, bom=False))
    expected = ["'=1+1", "'@x", "'+a", "'-1+2", "' =A1", "a;=b", "-", "-0.5", "-0.25", "-3", ""]
    assert list(csv.reader(text.splitlines())) == [expected] * 600
    assert '"a;=b"' in text
