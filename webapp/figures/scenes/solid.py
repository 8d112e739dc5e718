"""Three inputs: a box that can be turned, cut by each boundary's plane."""

from functools import cached_property
from itertools import combinations, cycle

import numpy as np

from webapp.figures import geometry, plane, points, regions, style
from webapp.figures.geometry import Line, Point, Polygon
from webapp.figures.scenes.base import Scene, note
from webapp.figures.style import Json
from webapp.learning.decimals import Floats
from webapp.learning.numbers import Weights
from webapp.learning.run import Step

MOST_NEURONS_IN_SPACE = 6

# The geometry is done in a cube from −1 to 1, which is what the screen shows whatever the inputs' units.
_FACES = [(1.0, *(sign * row)) for row in np.eye(3) for sign in (1, -1)]
_SOLID_SYMBOLS = {
    "square": "■",
    "circle": "●",
    "diamond": "◆",
    "square-open": "□",
    "circle-open": "○",
    "diamond-open": "◇",
}
_WALL = {"showbackground": True, "backgroundcolor": style.PAPER, "gridcolor": style.LINE, "showspikes": False}
_ARROW_LENGTH = 0.55


def cut(line: Line) -> Polygon:
    """The part of a plane that lies in the cube."""
    normal = np.array(line[1:])
    if not (length := np.linalg.norm(normal)) or abs(line[0]) > np.abs(normal).sum():
        return []
    normal /= length
    first = np.cross(normal, np.eye(3)[np.abs(normal).argmin()])
    second, middle = np.cross(normal, first), -line[0] / length * normal
    polygon = [tuple((middle + 4 * side).tolist()) for side in (first, second, -first, -second)]
    for face in _FACES:
        polygon = geometry.clip(polygon, geometry.floats(face))
    return polygon


class SolidScene(Scene):
    name = "solid"
    most_points = 600

    @cached_property
    def _box(self) -> Floats:
        """The low and the high end of each axis."""
        inputs = self.experiment.table.inputs.floats
        return np.array([geometry.padded(column, min(0.3, geometry.padding(len(inputs)))) for column in inputs.T]).T

    @cached_property
    def _middle(self) -> Floats:
        return np.asarray(self._box.mean(axis=0))

    @cached_property
    def _half(self) -> Floats:
        return np.asarray(self._box[1] - self._middle)

    @cached_property
    def legend(self) -> list[points.Key]:
        """Space has fewer shapes of marker than the plane."""
        return [key._replace(glyph=glyph) for key, glyph in zip(super().legend, cycle(_SOLID_SYMBOLS.values()))]

    def _traces(self) -> list[Json]:
        size = style.marker_size(len(self.shown)) / 2
        dots = self._point_traces(self.shown.inputs.floats, size, type="scatter3d")
        for trace, kind in zip(dots, np.unique(self._kinds).tolist(), strict=True):
            trace["marker"]["symbol"] = list(_SOLID_SYMBOLS)[kind % len(_SOLID_SYMBOLS)]
        extra: Json = {"type": "scatter3d", "hoverinfo": "skip", "showlegend": False, "x": [], "y": [], "z": []}
        # Plotly's own cross is an emoji, which not every device has.
        cross = {"text": "×", "textposition": "middle center", "textfont": {"color": style.INK, "size": 3.4 * size}}
        ring = {"symbol": "circle-open", "color": style.INK, "size": size + 12, "line": {"width": 2}}
        return [
            *dots,
            extra | cross | {"uid": "wrong", "mode": "text"},
            extra | {"uid": "ring", "mode": "markers", "marker": ring},
            extra | {"uid": "edges", "mode": "lines", "line": {"color": style.INK, "width": 4}},
            extra | {"uid": "old", "mode": "lines", "line": {"color": style.MUTED, "width": 3, "dash": "dash"}},
            extra
            | {"uid": "arrow", "mode": "lines+text", "line": {"color": style.HIGH, "width": 6}}
            | {"textfont": {"color": style.INK, "size": 16}, "textposition": "top center"},
            extra | {"uid": "sheets", "type": "mesh3d", "color": style.GREY, "opacity": 0.35, "flatshading": True},
        ]

    def _layout(self) -> Json:
        space: Json = {
            "aspectmode": "cube",
            "camera": {"eye": {"x": 1.85, "y": -1.0, "z": 0.7}, "center": {"z": -0.15}},
        }
        for index, (letter, name) in enumerate(zip("xyz", self.shown.input_names, strict=True)):
            flat = plane.input_axis(name, self.shown.inputs.floats[:, index], tuple(self._box[:, index].tolist()))
            kept = {key: flat[key] for key in ("range", "zeroline", "tickvals", "ticktext") if key in flat}
            space[f"{letter}axis"] = kept | _WALL | {"title": {"text": style.escape(name, 20)}}
        margin = {"l": 0, "r": 0, "t": 0, "b": 0}
        # While `uirevision` stays the same, so does the angle that the viewer chose.
        return style.layout(scene=space | {"dragmode": "turntable"}, margin=margin, uirevision="run")

    def _lines(self, weights: Weights) -> list[Line]:
        rows = np.array(weights, float)
        in_cube = np.column_stack([rows[:, 0] + rows[:, 1:] @ self._middle, rows[:, 1:] * self._half])
        return [tuple(row) for row in in_cube.tolist()]

    def _sheets(self, lines: list[Line]) -> list[Polygon]:
        """One for each neuron; where neurons compete, one for each pair that meet."""
        if not self.experiment.scheme.competes:
            return [cut(line) for line in lines]
        sheets = []
        for first, second in combinations(range(len(lines)), 2):
            others = (neuron for neuron in range(len(lines)) if neuron != second)
            sheets.append(
                regions.winning_part(cut(regions.difference(lines[first], lines[second])), lines, first, others)
            )
        return sheets

    def _draw(self, weights: Weights) -> Json:
        lines = self._lines(weights)
        sheets = self._sheets(lines)
        data = {"edges": self._outlines(sheets), "sheets": self._mesh(sheets)}
        if self.is_single and sheets[0]:
            data["arrow"] = self._weight_arrow(lines[0], sheets[0])
        if any(sheets):
            return {"data": data}
        if any(any(row[1:]) for row in weights):
            return {"annotations": [note(self._say("plot_boundary_outside"))]}
        return {"annotations": [note(self._no_boundary_note(weights))]}

    def _ring(self, step: Step) -> Json:
        return {
            "data": {"ring": {letter: [float(value)] for letter, value in zip("xyz", step.pattern[1:], strict=True)}}
        }

    def _change(self, step: Step) -> Json:
        old = self._sheets(self._lines(step.before))
        if not self.experiment.scheme.competes:
            old = [sheet for sheet, error in zip(old, step.errors, strict=True) if error]
        return {"data": self._ring(step)["data"] | {"old": self._outlines(old)}}

    def _coordinates(self, corners: list[Point | None]) -> Json:
        """Back in the inputs' own units. None lifts the pen."""
        columns = {}
        for index, (letter, middle, half) in enumerate(
            zip("xyz", self._middle.tolist(), self._half.tolist(), strict=True)
        ):
            # A hair inside the box, since Plotly drops what lies on or past its faces.
            places, half = geometry.visible_places(half), half * 0.998
            columns[letter] = [corner and round(middle + half * corner[index], places) for corner in corners]
        return columns

    def _outlines(self, sheets: list[Polygon]) -> Json:
        return self._coordinates([corner for sheet in sheets if sheet for corner in (*sheet, sheet[0], None)])

    def _mesh(self, sheets: list[Polygon]) -> Json:
        corners: list[Point | None] = []
        mesh: Json = {"i": [], "j": [], "k": []}
        for sheet in sheets:
            for third in range(len(corners) + 2, len(corners) + len(sheet)):
                for letter, corner in zip("ijk", (len(corners), third - 1, third), strict=True):
                    mesh[letter].append(corner)
            corners += sheet
        return mesh | self._coordinates(corners)

    def _weight_arrow(self, line: Line, sheet: Polygon) -> Json:
        foot, direction = np.mean(sheet, axis=0), np.array(line[1:]) / np.linalg.norm(line[1:])
        moving = direction != 0
        room = ((np.sign(direction) - foot)[moving] / direction[moving]).min()
        tip = foot + min(_ARROW_LENGTH, room) * direction
        side = (np.array(sheet[0]) - foot) / (np.linalg.norm(np.array(sheet[0]) - foot) or 1)
        barbs = [np.clip(tip - 0.12 * direction + turn * 0.05 * side, -1, 1) for turn in (1, -1)]
        stroke = [tuple(corner.tolist()) for corner in (foot, tip, barbs[0], barbs[1], tip)]
        return self._coordinates([*stroke]) | {"text": ["", "w", "", "", ""]}
