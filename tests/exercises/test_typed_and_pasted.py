from fractions import Fraction

import pytest

from tests.exercises.test_marking import gate_run
from webapp.exercises.answers import read_cell
from webapp.exercises.kinds.trace import Trace
from webapp.exercises.pasting import read_pasted
from webapp.learning.messages import Refusal

TRACE = Trace.from_run(gate_run())


@pytest.mark.parametrize("text", ["-0.5", "−0,5", "–.5", " - 0.50 ", "-1/2", "−1 / 2", "1/-2", "(−0.5)", "-5e-1"])
def test_a_cell_may_be_written_in_many_ways(text):
    assert read_cell(text) == Fraction(-1, 2)


@pytest.mark.parametrize("text", ["1 1/2", "1,000.5", "0.5.", "-", "1/", "1/0", "l", "(0.5)", "0." + "0" * 198])
def test_an_ambiguous_cell_is_not_guessed(text):
    with pytest.raises(Refusal):
        read_cell(text)


@pytest.mark.parametrize(
    "text",
    [
        "1.5\t1\t0.5\t0.5\t1.5\r\n2\t1\t0.5\t0.5\t1.5\r\n",
        "1,5;1;0,5;0,5;1,5\n\n2;1;0,5;0,5;1,5",
        "1,5 1 0,5 0,5 1,5\n2 1 igual",
        "1.5, 1, [0.5, 0.5, 1.5]\n2, 1, same",
        "3/2 1 (1/2, 1/2, 3/2)\n2 1 =",
        "n,a,b,w1,w2\n1.5,1,0.5,0.5,1.5\n2,1,0.5,0.5,1.5",
        "```\nn,a,Δb,b,w1,w2,note\n1.5,1,-1,0.5,0.5,1.5,x\n2,1,0,0.5,0.5,1.5,\n```",
        "n a w1 w2 b\n1.5 1 0.5 1.5 0.5\n2 1 same",
        "Mi tarea\n\nn\ta\tW\n1,5\t1\t[0,5 0,5 1,5]\n2\t1\tIgual",
        "Epoch\tp1 p2\td\tn\ta\te\tW\n1\t0 0\t0\t1.5\t1\t−1\t[0.5 0.5 1.5]\n1\t0 1\t1\t2\t1\t0\tsame",
        "| n | a | W |\n|---|---|---|\n| 1.5 | 1 | [0.5 0.5 1.5] |\n| 2 | 1 | same |",
    ],
)
def test_a_table_may_be_pasted_in_many_ways(text):
    assert list(map(read_cell, read_pasted(TRACE, text).values())) == [1.5, 1, 0.5, 0.5, 1.5, 2, 1, 0.5, 0.5, 1.5]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "paste_empty"),
        ("n a W", "paste_empty"),
        ("1 0 0 0 1.5 1 -1 0.5 0.5 1.5", "paste_columns"),
        ("d n a b w1 w2\n0 1.5 1 0.5 0.5", "paste_columns"),
        ("d,n,a,e,b,w1,w2\n0,1.5,1,-1,0.5,0.5,", "paste_columns"),
        ("b w1 w2 n a\n1.5 0.5 1.5 1.5 1", "paste_columns"),
        ("1 1 same\n" * 25, "paste_too_many_steps"),
        ("1 " * 30_000, "paste_too_long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_paste_that_cannot_be_placed_is_refused(text, code):
    with pytest.raises(Refusal, match=code):
        read_pasted(TRACE, text)
