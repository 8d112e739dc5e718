"""Data sets to try, as the CSV text that a student could have uploaded.

`iris.csv` is R. A. Fisher's table, from "The use of multiple measurements in taxonomic problems" (1936), as
scikit-learn distributes it. The others are generated from frozen seeds.
"""

from enum import StrEnum
from functools import cache
from importlib.resources import files

import numpy as np

from webapp.learning.decimals import Floats
from webapp.learning.messages import Message


class DataSet(StrEnum):
    WIDE = "wide-margin"
    NARROW = "narrow-margin"
    OVERLAP = "overlap"
    RING = "ring"
    THREE = "three-clouds"
    SPACE = "three-inputs"
    LETTERS = "letters"
    IRIS = "iris"

    @property
    def credit(self) -> Message:
        return Message.of("iris_credit" if self is DataSet.IRIS else "generated_data")


Draw = np.random.RandomState

_POINTS = 20  # of each class
_LETTERS = {
    "A": ".###. #...# #...# ##### #...# #...# #...#",
    "E": "##### #.... #.... ####. #.... #.... #####",
    "I": ".###. ..#.. ..#.. ..#.. ..#.. ..#.. .###.",
    "O": ".###. #...# #...# #...# #...# #...# .###.",
    "U": "#...# #...# #...# #...# #...# #...# .###.",
}
_SMUDGED_COPIES = 3
_SMUDGED_PIXELS = 2


@cache
def text_of(data_set: DataSet) -> str:
    draw = np.random.RandomState(7)
    match data_set:
        case DataSet.WIDE:
            return _points(draw, _clouds(draw, [(1.5, 2), (5, 4.5)], 0.6))
        case DataSet.NARROW:
            return _points(draw, [_beside_a_line(draw, side) for side in (-1, 1)])
        case DataSet.OVERLAP:
            return _points(draw, _clouds(draw, [(2.5, 2.5), (3.7, 3.5)], 1))
        case DataSet.RING:
            angles = np.linspace(0, 2 * np.pi, _POINTS, endpoint=False)
            ring = np.column_stack([np.cos(angles), np.sin(angles)]) * draw.uniform(2.4, 3, (_POINTS, 1))
            return _points(draw, [ring, *_clouds(draw, [(0, 0)], 0.55)])
        case DataSet.THREE:
            return _points(draw, _clouds(draw, [(-2.5, -1), (0, 2.5), (2.5, -1)], 0.6))
        case DataSet.SPACE:
            return _points(draw, _clouds(draw, [(1, 1.5, 1), (3.5, 3, 3.5)], 0.7))
        case DataSet.LETTERS:
            return _letters(draw)
        case DataSet.IRIS:
            return files(__name__).joinpath("iris.csv").read_text("utf-8")


def _clouds(draw: Draw, centres: list[tuple[float, ...]], spread: float) -> list[Floats]:
    return [draw.normal(centre, spread, (_POINTS, len(centre))) for centre in centres]


def _beside_a_line(draw: Draw, side: int) -> Floats:
    """Of p1 + p2 = 6, with some points on each side only a few tenths from it."""
    along, away = draw.uniform(-2, 2, _POINTS), side * (0.12 + 1.2 * draw.uniform(0, 1, _POINTS) ** 2)
    return np.column_stack([3 + along + away, 3 - along + away])


def _points(draw: Draw, classes: list[Floats]) -> str:
    """One decimal each, so that the arithmetic can be checked by hand."""
    rows = [[*(f"{x:z.1f}" for x in point), str(label)] for label, points in enumerate(classes) for point in points]
    header = [*(f"p{number}" for number in range(1, len(rows[0]))), "d"]
    return _csv([header, *(rows[index] for index in draw.permutation(len(rows)))])


def _letters(draw: Draw) -> str:
    rows = [[*(f"r{row}c{column}" for row in range(1, 8) for column in range(1, 6)), "d"]]
    for copy in range(1 + _SMUDGED_COPIES):
        for letter, picture in _LETTERS.items():
            pixels = np.array([pixel == "#" for pixel in picture.replace(" ", "")])
            pixels[draw.permutation(len(pixels))[: _SMUDGED_PIXELS if copy else 0]] ^= True
            rows.append([*map(str, pixels.astype(int)), letter])
    return _csv(rows)


def _csv(rows: list[list[str]]) -> str:
    return "".join(",".join(row) + "\n" for row in rows)
