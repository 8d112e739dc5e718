from fractions import Fraction

import numpy as np
import pytest

from webapp.figures import geometry, points, style
from webapp.figures.equations import boundary_equation, solved_equation
from webapp.figures.geometry import View
from webapp.figures.pixels import grid_shape
from webapp.learning.settings import Notation
from webapp.learning.table import Table

UNIT = View(0, 1, 0, 1)


def test_clipping_keeps_the_high_side():
    assert geometry.area_and_centre(geometry.clip(UNIT.corners, (-1, 1, 1))) == (0.5, pytest.approx((2 / 3, 2 / 3)))
    assert geometry.clip(UNIT.corners, (-2, 1, 1)) == []


@pytest.mark.parametrize(
    ("line", "ends"),
    [
        ((-0.5, 1, 0), ((0.5, 0), (0.5, 1))),
        ((0, 1, -1), ((0, 0), (1, 1))),
        ((0, 1, 1), None),
        ((5, 1, 1), None),
        ((0, 0, 0), None),
    ],
)
def test_a_line_is_cut_to_the_view(line, ends):
    assert geometry.segment(UNIT.corners, line) == ends


def test_axes_share_a_scale_unless_that_would_flatten_the_data():
    alike, unlike = (View.around(np.array([[0, 0], [1, height]])) for height in (2, 1000))
    assert alike.width == pytest.approx(alike.height)
    assert unlike.height == pytest.approx(1000 * unlike.width)


def test_text_cannot_become_a_link_a_template_or_tex():
    assert style.escape('<a href="x">%{x}$&lt;') == '&lt;a href="x"&gt;&#37;{x}&#36;&amp;lt;'


def test_a_sample_keeps_a_class_of_one_row():
    table = Table.from_rows([[row] for row in range(500)], [row == 123 for row in range(500)])
    rows = points.sample(table, 10)
    assert len(set(rows)) == 10 and 123 in rows


@pytest.mark.parametrize(
    ("weights", "notation", "general", "solved"),
    [
        ("-0.5 0.5 1.5", "bias", "−0.5 + 0.5·p₁ + 1.5·p₂ = 0", "p₂ = −(1/3)·p₁ + 1/3"),
        ("-0.5 1 -1", "threshold", "1·p₁ − 1·p₂ = 0.5", "p₂ = p₁ − 0.5"),
        ("3 2 0", "bias", "3 + 2·p₁ + 0·p₂ = 0", "p₁ = −1.5"),
        ("0 11 1", "bias", "0 + 11·p₁ + 1·p₂ = 0", "p₂ = −11·p₁"),
    ],
)
def test_the_boundary_has_its_equation(weights, notation, general, solved):
    row = tuple(map(Fraction, weights.split()))
    assert (boundary_equation(row, Notation(notation)), solved_equation(row)) == (general, solved)


@pytest.mark.parametrize(
    ("names", "value", "shape"),
    [
        ([f"r{row}c{column}" for row in (1, 2) for column in (1, 2, 3)], 7, (2, 3)),
        ([f"pixel{number}" for number in range(9)], 7, (3, 3)),
        ([f"p{number}" for number in range(35)], 1, (7, 5)),
        ([f"p{number}" for number in range(64)], 16, (8, 8)),
        ([f"p{number}" for number in range(16)], 7, None),
        ([f"p{number}" for number in range(4)], 1, None),
    ],
)
def test_pixels_are_told_from_other_inputs(names, value, shape):
    plain = Table.from_rows([[0] * len(names), [value] * len(names)], [0, 1])
    assert grid_shape(Table(plain.inputs, plain.targets, tuple(names), ("d",), plain.classes)) == shape
