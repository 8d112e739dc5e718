"""Two inputs: the plane. One input: a number line, which is the plane with w2 = 0."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import product

import numpy as np

from webapp.figures import geometry, plane, points, regions, style
from webapp.figures.geometry import Line, Point, Polygon, View
from webapp.figures.scenes.base import Scene, arrow, note
from webapp.figures.style import Json
from webapp.learning.decimals import Floats
from webapp.learning.numbers import Weights
from webapp.learning.run import Step
from webapp.learning.settings import AtZero, Scheme
from webapp.text import numbers

_COMPASS = "→↗↑↖←↙↓↘"
_ARROW_LENGTHS = (0.17, 0.11, 0.06)  # shares of the view
_SMALLEST_LABELLED = 0.04  # share of the view's area
_MOST_NAMED_REGIONS = 6
_MOST_SHADED_OUTPUTS = 16
_SEVERAL = style.tint(style.GREY, 0.3)


class PlaneScene(Scene):
    name = "plane"
    _arrow_feet: tuple[float, ...] = (0.5, 0.33, 0.67)  # shares of the line's length

    @cached_property
    def view(self) -> View:
        """Around the points; and wide enough for the starting line, if that only just misses them."""
        inputs, start = self.experiment.table.inputs.floats, geometry.floats(self.experiment.start[0])
        view = View.around(inputs)
        if not self.is_single or not any(start[1:]) or geometry.segment(view.corners, start):
            return view
        corner = min(view.corners, key=lambda corner: abs(geometry.net_at(corner, start)))
        normal = np.array(start[1:]) / math.hypot(*start[1:])
        nearest = corner - geometry.net_at(corner, start) / math.hypot(*start[1:]) * normal
        is_near = (np.abs(nearest - corner) < 0.25 * np.array([view.width, view.height])).all()
        return View.around(np.vstack([inputs, nearest]), margin=0.18) if is_near else view

    def _traces(self) -> list[Json]:
        return self._point_traces(self.shown.inputs.floats)

    def _region_keys(self) -> list[points.Key]:
        """Legend entries for the two regions that belong to no class."""
        if self.experiment.scheme is not Scheme.INDEPENDENT or self.shown.has_several_outputs:
            return []
        return [
            points.Key("□", style.GREY, self._say("answer_none_fires")),
            points.Key("■", style.tint(style.GREY, 0.5), self._say("answer_several_fire")),
        ]

    def _layout(self) -> Json:
        layout = plane.plane_layout(self.shown, self.view)
        if not all(points.is_symbol(name) and len(name) == 2 for name in self.shown.input_names):
            # The arithmetic and the equation know the inputs only as p1 and p2.
            layout["xaxis"]["title"]["text"] += " (<i>p</i><sub>1</sub>)"
            layout["yaxis"]["title"]["text"] += " (<i>p</i><sub>2</sub>)"
            return layout
        # As in a textbook, symbols stand upright at the ends of their axes. That leaves more room for the plane.
        across, up = (layout[axis].pop("title")["text"] for axis in ("xaxis", "yaxis"))
        edge = {"xref": "x domain", "yref": "y domain", "xanchor": "left", "yanchor": "bottom"}
        lower = 14 if "tickvals" in layout["yaxis"] else 0  # free ticks may reach the very top
        titles = [
            style.label(1, 0, across, style.MUTED, **edge, xshift=2),
            style.label(0, 1, up, style.MUTED, **edge | {"xanchor": "right"}, yshift=-lower, xshift=-2),
        ]
        return layout | {"annotations": titles, "margin": {"l": 34, "r": 34, "t": 28 - lower, "b": 22}}

    def _lines(self, weights: Weights) -> list[Line]:
        return [geometry.floats(row) for row in weights]

    def _place(self, step: Step) -> Point:
        return geometry.floats(step.pattern[1:])

    def _draw(self, weights: Weights) -> Json:
        lines = self._lines(weights)
        if self.is_single:
            return self._one_neuron(weights, lines[0])
        return self._contest(lines) if self.experiment.scheme.competes else self._independent(lines)

    def _ring(self, step: Step) -> Json:
        place = self._place(step)
        shapes = [plane.ring_shape(place[0], place[1], radius=style.marker_size(len(self.shown)) / 2 + 11)]
        if self.sample_note and not self.experiment.table.has_several_outputs:
            ink = style.colour(int(self.experiment.table.labels[step.row]))
            shapes.append(plane.ring_shape(place[0], place[1], 3, ink) | {"fillcolor": ink})
        return {"shapes": shapes}

    def _change(self, step: Step) -> Json:
        view, old, new = self.view, self._lines(step.before), self._lines(step.after)
        if self.experiment.scheme.competes:
            strokes: Sequence[Sequence[Point]] = regions.borders(view, regions.winner_regions(view, old))
        else:
            changed = (geometry.segment(view.corners, old[n]) for n, error in enumerate(step.errors) if error)
            strokes = [view.rounded(ends) for ends in changed if ends]
        labels = []
        if self.is_single:
            labels += self._beside(old[0], (0.15, 0.3, 0.4), self._say("plot_before"), style.MUTED)
            labels += self._beside(new[0], (0.88, 0.7, 0.6), self._say("plot_after"), style.INK)
        dashed = plane.stroke_shapes(strokes, style.MUTED, 1.5, "dash")
        return {"shapes": dashed + self._ring(step)["shapes"], "annotations": labels}

    def _one_neuron(self, weights: Weights, line: Line) -> Json:
        view, shapes, labels = self.view, [], []
        for output, text in enumerate((numbers.whole(self.experiment.low), "1")):
            if side := regions.output_region(view, [line], [output], self._output_at_zero):
                shapes.append(self._shade(side, style.colour(output)))
                labels += self._in_corner(line if output else geometry.opposite(line), side, f"<i>a</i> = {text}")
        if ends := geometry.segment(view.corners, line):
            shapes += plane.stroke_shapes([view.rounded(ends)], style.INK, 2.5)
            labels += self._weight_arrow(line, ends)
        elif any(line[1:]):
            labels.append(note(f"{self._say('plot_boundary_outside')} {self._direction_to(line)}"))
        else:
            labels.append(note(self._no_boundary_note(weights)))
        return {"shapes": shapes, "annotations": labels}

    def _contest(self, lines: list[Line]) -> Json:
        won = regions.winner_regions(self.view, lines)
        shapes = self._class_shades(won) + plane.stroke_shapes(regions.borders(self.view, won), style.INK, 2)
        labels = [note(self._say("plot_all_tied"))] if all(line == lines[0] for line in lines) else []
        if len(won) <= _MOST_NAMED_REGIONS:
            for part, name in zip(won, self._kind_names, strict=True):
                labels += self._inside(part, f"<b>{style.escape(name, 16)}</b>")
        return {"shapes": shapes, "annotations": labels}

    def _independent(self, lines: list[Line]) -> Json:
        view = self.view
        right = [regions.output_region(view, lines, outputs, self._output_at_zero) for outputs in self._kind_outputs]
        shapes = self._class_shades(right)
        if not self.shown.has_several_outputs:
            silent = regions.output_region(view, lines, [0] * len(lines), self._output_at_zero)
            # What is left, once these are cut out of the view by the even-odd rule, is where several fire.
            rest = "".join(geometry.path(view.rounded(part)) for part in (view.corners, silent, *right) if part)
            shapes.append(plane.region_shape([], _SEVERAL, path=rest))
        for neuron, line in enumerate(lines):
            ink = style.INK if self.shown.has_several_outputs else style.colour(neuron)
            shapes += plane.line_shapes(view, line, ink, 2)
        return {"shapes": shapes}

    def _class_shades(self, parts: list[Polygon]) -> list[Json]:
        return [self._shade(part, style.colour(kind)) for kind, part in enumerate(parts) if part]

    @cached_property
    def _kind_names(self) -> list[str]:
        return points.groups(self.shown)[0]

    @cached_property
    def _kind_outputs(self) -> list[list[int]]:
        """What the neurons should give for each kind of point."""
        if self.shown.has_several_outputs:
            return np.unique(self.shown.targets, axis=0)[:_MOST_SHADED_OUTPUTS].tolist()  # type: ignore[no-any-return]
        return np.eye(len(self.shown.classes), dtype=int).tolist()

    @property
    def _output_at_zero(self) -> int | None:
        return {AtZero.HIGH: 1, AtZero.LOW: 0}.get(self.experiment.settings.at_zero)

    def _shade(self, polygon: Polygon, ink: str) -> Json:
        return plane.region_shape(self.view.rounded(polygon), style.tint(ink))

    def _label(self, place: Point, text: str, ink: str, **options: object) -> Json:
        [(x, y)] = self.view.rounded([place])
        return style.label(x, y, text, ink, **options)

    def _is_roomy(self, polygon: Polygon) -> bool:
        area = self.view.width * self.view.height
        return bool(polygon) and geometry.area_and_centre(polygon)[0] > _SMALLEST_LABELLED * area

    def _inside(self, polygon: Polygon, text: str) -> list[Json]:
        """A label towards the rim of the view, where points are scarce."""
        if not self._is_roomy(polygon):
            return []
        view, centre = self.view, geometry.area_and_centre(polygon)[1]
        x, y = view.at(0.5, 0.5)
        outward = (0, (centre[0] - x) / view.width**2, (centre[1] - y) / view.height**2)
        place = geometry.between(centre, max(polygon, key=lambda corner: geometry.net_at(corner, outward)), 0.75)
        return [self._label(place, text, style.MUTED, xanchor="right" if place[0] > x else "left")]

    def _in_corner(self, side: Line, polygon: Polygon, text: str) -> list[Json]:
        """A label in the corner of the view that lies deepest in this side."""
        if not self._is_roomy(polygon):
            return []
        right, top = side[1] >= 0, side[2] >= 0
        place = self.view.at(0.98 if right else 0.02, 0.98 if top else 0.02)
        anchors = {"xanchor": "right" if right else "left", "yanchor": "top" if top else "bottom"}
        return [self._label(place, text, style.INK, **anchors)]

    def _normal(self, line: Line) -> tuple[float, float]:
        """The unit vector at right angles to the line on the screen, towards the high side."""
        across, up = line[1] * self.view.width, line[2] * self.view.height
        length = math.hypot(across, up)
        return across / length, up / length

    def _direction_to(self, line: Line) -> str:
        across, up = self._normal(line)
        sign = -1 if geometry.net_at(self.view.at(0.5, 0.5), line) > 0 else 1
        return _COMPASS[round(math.atan2(sign * up, sign * across) / (math.pi / 4)) % 8]

    def _weight_arrow(self, line: Line, ends: tuple[Point, Point]) -> list[Json]:
        """The longest that fits in the view and ends on no point."""
        view, (across, up) = self.view, self._normal(line)
        for length, share in product(_ARROW_LENGTHS, self._arrow_feet):
            x, y = foot = geometry.between(*ends, share)
            tip = (x + length * across * view.width, y + length * up * view.height)
            is_last_try = length == _ARROW_LENGTHS[-1]
            if (
                view.left < tip[0] < view.right
                and view.bottom < tip[1] < view.top
                and (is_last_try or self._is_clear(tip))
            ):
                name = self._label(tip, "<b><i>w</i></b>", style.INK, xshift=round(11 * across), yshift=round(11 * up))
                return [arrow(*view.rounded([foot, tip])), name]
        return []

    def _beside(self, line: Line, shares: Sequence[float], text: str, ink: str) -> list[Json]:
        """A label next to the line, on the side of the view's middle so that it is never cut off."""
        ends = geometry.segment(self.view.corners, line)
        if ends is None:
            return []
        across, up = self._normal(line)
        sign = 1 if geometry.net_at(self.view.at(0.5, 0.5), line) >= 0 else -1
        shift = {"xshift": round(sign * 30 * across), "yshift": round(sign * 16 * up)}
        places = [geometry.between(*ends, share) for share in shares]
        return [self._label(next(filter(self._is_clear, places), places[0]), text, ink, **shift)]

    def _is_clear(self, place: Point) -> bool:
        across, up = 0.1 * self.view.width, 0.1 * self.view.height
        return not any(abs(x - place[0]) < across and abs(y - place[1]) < up for x, y in self._obstacles)

    @cached_property
    def _obstacles(self) -> list[list[float]]:
        """The points that a label should keep off. Among many it could not."""
        inputs = self.shown.inputs.floats
        return inputs.tolist() if len(inputs) <= 16 and inputs.shape[1] == 2 else []


class NumberLineScene(PlaneScene):
    name = "line"
    _arrow_feet = (0.78,)

    @cached_property
    def view(self) -> View:
        values = self.experiment.table.inputs.floats[:, 0]
        return View(*geometry.padded(values, geometry.padding(len(values))), -1, 1)

    @cached_property
    def _lanes(self) -> Floats:
        """The height of each class: on the line itself, unless points would hide each other there."""
        values = np.sort(self.shown.inputs.floats[:, 0])
        kinds = len(self._kind_names)
        is_crowded = np.diff(values).min(initial=math.inf) < self.view.width / 30
        return np.linspace(-0.5, 0.5, kinds + 2)[1:-1] if is_crowded else np.zeros(kinds)

    def _traces(self) -> list[Json]:
        coordinates = np.column_stack([self.shown.inputs.floats, self._lanes[self._kinds]])
        traces = self._point_traces(coordinates)
        return [trace | {"hovertemplate": f"%{{x}}<br>{trace['name']}<extra></extra>"} for trace in traces]

    def _inside(self, polygon: Polygon, text: str) -> list[Json]:
        if not self._is_roomy(polygon):
            return []
        return [self._label((geometry.area_and_centre(polygon)[1][0], -0.85), text, style.MUTED)]

    def _layout(self) -> Json:
        view = self.view
        across = plane.input_axis(self.shown.input_names[0], self.shown.inputs.floats[:, 0], (view.left, view.right))
        number_line = {"zeroline": True, "zerolinecolor": style.MUTED, "zerolinewidth": 2, "domain": [0.05, 0.95]}
        up = style.axis(range=[-1, 1], showticklabels=False, showgrid=False) | number_line
        return style.layout(xaxis=across, yaxis=up, margin={"l": 12, "r": 12, "t": 12, "b": 40})

    def _lines(self, weights: Weights) -> list[Line]:
        return [(*geometry.floats(row), 0.0) for row in weights]

    def _place(self, step: Step) -> Point:
        if not self.shown.has_several_outputs:
            return float(step.pattern[1]), float(self._lanes[self.experiment.table.labels[step.row]])
        alike = (self.shown.targets == step.desired).all(axis=1)
        return float(step.pattern[1]), float(self._lanes[self._kinds[alike.argmax()]])
