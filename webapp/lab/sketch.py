"""A two-input table while its points are being added, moved and removed. Nothing is stored until it is trained."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from webapp.figures import plane, points, regions, style
from webapp.figures.geometry import View, floats
from webapp.figures.style import Json
from webapp.learning.decimals import Decimals
from webapp.learning.messages import Message, Problem, Refusal
from webapp.learning.numbers import Vector, plain, read_number
from webapp.learning.run import Run
from webapp.learning.table import Table

MOST_POINTS = 500
MOST_CLASSES = 10
_FEWEST_GRID_STEPS = 20  # across the view; a click lands on a grid of powers of ten that has at least this many


class Row(NamedTuple):
    """The coordinates are text, so that whatever was typed survives a mistake."""

    x: str
    y: str
    label: int


def can_edit(table: Table) -> bool:
    fits = len(table) <= MOST_POINTS and len(table.classes) <= MOST_CLASSES
    return fits and table.inputs.columns == 2 and not table.has_several_outputs


def snapped(value: float, span: float) -> str:
    """The short decimal nearest to a click, on an axis of this length."""
    grid = Fraction(10) ** math.floor(math.log10(span / _FEWEST_GRID_STEPS))
    return plain(round(Fraction(value) / grid) * grid)


@dataclass(frozen=True, eq=False)
class Sketch:
    run: Run
    rows: tuple[Row, ...]

    def __post_init__(self) -> None:
        if not can_edit(self.source):
            raise Refusal.of("points_not_editable", rows=MOST_POINTS, classes=MOST_CLASSES)
        if len(self.rows) > MOST_POINTS:
            raise Refusal.of("points_too_many", limit=MOST_POINTS)
        if any(row.label not in range(len(self.source.classes)) for row in self.rows):
            raise Refusal.of("bad_request")

    @classmethod
    def of(cls, run: Run) -> Self:
        table = cls(run, ()).source
        rows = zip(table.inputs.rows(), table.labels.tolist(), strict=True)
        return cls(run, tuple(Row(plain(x), plain(y), label) for (x, y), label in rows))

    @property
    def source(self) -> Table:
        return self.run.experiment.source

    def added(self, row: Row) -> Self:
        return replace(self, rows=(*self.rows, row))

    def removed(self, index: int) -> Self:
        return replace(self, rows=tuple(row for place, row in enumerate(self.rows) if place != index))

    def changed(self, index: int, **changes: str | int) -> Self:
        rows = (row._replace(**changes) if place == index else row for place, row in enumerate(self.rows))  # type: ignore[arg-type]
        return replace(self, rows=tuple(rows))

    def clicked(self, x: float, y: float) -> tuple[str, str]:
        """A place on the plane as short decimals. Dragging past the edge stops at it."""
        view = self.view
        across, up = min(max(x, view.left), view.right), min(max(y, view.bottom), view.top)
        return snapped(across, view.width), snapped(up, view.height)

    @cached_property
    def problems(self) -> list[Problem]:
        found = []
        for index, row in enumerate(self.rows):
            for axis, text in (("x", row.x), ("y", row.y)):
                try:
                    read_number(text)
                except Refusal as refusal:
                    found.append(Problem(refusal.message, (axis, index)))
        return found

    def table(self) -> Table:
        """The table to train. It keeps the names, classes and notes of the one that it came from."""
        if self.problems:
            raise Refusal(*self.problems)
        if not self.rows:
            raise Refusal.of("points_missing")
        edited = Message("points_edited")
        notes = (*(note for note in self.source.notes if note != edited), edited)
        targets = np.array([[row.label] for row in self.rows], np.int8)
        return replace(
            self.source, inputs=Decimals.from_rows(list(self._places.values())), targets=targets, notes=notes
        )

    @cached_property
    def view(self) -> View:
        """That of the run, which stays put under the pointer, unless a typed point lies well outside it."""
        known = self.source.inputs.floats
        view, places = View.around(known), np.array(list(self._places.values()), float).reshape(-1, 2)
        middle, reach = np.array(view.at(0.5, 0.5)), 0.53 * np.array([view.width, view.height])
        return view if (np.abs(places - middle) <= reach).all() else View.around(np.vstack([known, places]))

    def figure(self) -> Json:
        """The points over the regions that the run ended with. Each carries its row as `customdata`."""
        traces, size = [], style.marker_size(len(self.rows))
        for label, name in enumerate(points.groups(self.source)[0]):
            own = {index: floats(place) for index, place in self._places.items() if self.rows[index].label == label}
            x, y = ([place[axis] for place in own.values()] for axis in (0, 1))
            look = {"mode": "markers", "name": style.escape(name), "marker": style.marker(label, size)}
            traces.append(look | {"x": x, "y": y, "customdata": list(own), "hoverinfo": "skip", "cliponaxis": False})
        layout = plane.plane_layout(self.source, self.view, shapes=self._boundaries(), showlegend=False)
        for axis in ("xaxis", "yaxis"):
            layout[axis] |= {
                "tickvals": None,
                "ticktext": None,
                "showline": True,
                "mirror": True,
                "linecolor": style.LINE,
            }
        return {"data": traces, "layout": layout}

    def _boundaries(self) -> list[Json]:
        view, lines = self.view, [floats(row) for row in self.run.weights]
        if self.run.experiment.scheme.competes:
            return plane.stroke_shapes(regions.borders(view, regions.winner_regions(view, lines)), style.MUTED, 1.5)
        sides = plane.side_shapes(view, lines[0]) if len(lines) == 1 else []
        return sides + [shape for line in lines for shape in plane.line_shapes(view, line, style.MUTED, 1.5)]

    @cached_property
    def _places(self) -> dict[int, Vector]:
        """Of the rows that can be read."""
        places: dict[int, Vector] = {}
        for index, row in enumerate(self.rows):
            with suppress(Refusal):
                places[index] = (read_number(row.x), read_number(row.y))
        return places
