"""Telling when a table's inputs are the pixels of a picture, and drawing numbers as one."""

import io
import math
import re
from base64 import b64encode
from itertools import product

import numpy as np
from PIL import Image

from webapp.figures import style
from webapp.learning.decimals import Floats
from webapp.learning.table import Table

_ROW_AND_COLUMN = re.compile(r"\D*(\d{1,4})\D+(\d{1,4})\D*")
_PIXEL_WORD = re.compile(r"p[ií]xel|px", re.IGNORECASE)
_LETTER_GRIDS = {15: (5, 3), 20: (5, 4), 30: (6, 5), 35: (7, 5), 63: (9, 7)}  # the sizes that textbooks draw
_FEWEST_UNNAMED = 15

_SHADES = 7
_INKS = [style.LOW] * _SHADES + [style.GREY] + [style.HIGH] * _SHADES + [style.GREY]
_OPACITIES = [round(30 + 225 * abs(level) / _SHADES) for level in range(-_SHADES, _SHADES + 1)] + [0]


def grid_shape(table: Table) -> tuple[int, int] | None:
    """Rows and columns, if the inputs are named for them (r1c1, pixel_0_3), or have a picture's count and values."""
    places = [_ROW_AND_COLUMN.fullmatch(name) for name in table.input_names]
    cells = [(int(place[1]), int(place[2])) for place in places if place]
    rows, columns = sorted({row for row, _ in cells}), sorted({column for _, column in cells})
    if len(cells) == len(places) == len(rows) * len(columns) and cells == list(product(rows, columns)):
        return (len(rows), len(columns)) if min(len(rows), len(columns)) > 1 else None

    count, values = len(places), table.inputs.floats
    side = math.isqrt(count)
    is_named = all(_PIXEL_WORD.match(name) for name in table.input_names)
    is_drawn = count >= _FEWEST_UNNAMED and bool(np.isin(values, (-1, 0, 1)).all())
    is_scanned = count >= 64 and table.inputs.places == 0 and values.min() == 0 and values.max() <= 255
    if is_named or is_drawn or is_scanned:
        return (side, side) if side * side == count else _LETTER_GRIDS.get(count)
    return None


def signed_picture(cells: Floats) -> str:
    """A PNG as a data URL, one pixel a cell: blue above 0, orange below, stronger when larger, clear for NaN.

    The basic Plotly bundle has no heat map, and a shape for each cell would be slow.
    """
    levels = np.rint(cells / (np.nanmax(np.abs(cells)) or 1) * _SHADES) + _SHADES
    indexes = np.nan_to_num(levels, nan=len(_INKS) - 1).astype(np.uint8)
    picture, file = Image.fromarray(indexes), io.BytesIO()
    picture.putpalette(bytes.fromhex("".join(ink[1:] for ink in _INKS)))
    picture.save(file, "PNG", transparency=bytes(_OPACITIES))
    return "data:image/png;base64," + b64encode(file.getvalue()).decode()
