"""Where to put the marks of a data set's small picture, in a box of 100 by 60."""

from functools import cache
from typing import NamedTuple

import numpy as np

from webapp.tables.gallery import DataSet, text_of
from webapp.tables.options import ReadOptions
from webapp.tables.reading import read_table


class Dot(NamedTuple):
    x: float
    y: float
    label: int


@cache
def thumbnail(data_set: DataSet) -> list[Dot]:
    table = read_table(text_of(data_set), ReadOptions())
    if data_set is DataSet.LETTERS:
        letters, rows, columns = np.nonzero(table.inputs.floats[:3].reshape(3, 7, 5))
        points = np.column_stack([13 + 28 * letters + 4.4 * columns, 17 + 4.4 * rows])
        labels = np.array([0, 2, 0])[letters]
    else:
        plane = table.inputs.floats[:, -2:]
        width = 50 if data_set is DataSet.RING else 80
        points = (50, 30) + ((plane - plane.min(axis=0)) / np.ptp(plane, axis=0) - 0.5) * (width, -50)
        labels = table.labels
    return [Dot(x, y, label) for (x, y), label in zip(points.round(1).tolist(), labels.tolist(), strict=True)]
