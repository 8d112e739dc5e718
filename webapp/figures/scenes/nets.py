"""More inputs than can be drawn: each pattern's net input against the threshold, above the weights themselves."""

import math
from functools import cached_property

import numpy as np

from webapp.figures import plane, style
from webapp.figures.scenes.base import Scene, arrow
from webapp.figures.scenes.weights import WeightsPanel, panel_for
from webapp.figures.style import Json
from webapp.learning.decimals import Array, Floats
from webapp.learning.numbers import Weights
from webapp.learning.run import Step
from webapp.learning.settings import Notation
from webapp.text import numbers

_TOP = 400  # heights are whole numbers up to this, which keeps a frame short
_MOST_PROBES = 24


class NetsScene(Scene):
    """Net inputs grow a thousandfold in a long run, and only those near 0 decide anything. So the axis is fixed
    for the whole run, and is linear near 0 and logarithmic far from it."""

    name = "nets"
    most_points = 250

    @cached_property
    def _panel(self) -> WeightsPanel:
        return panel_for(self.experiment, self.language)

    @cached_property
    def _patterns(self) -> Floats:
        return np.column_stack([np.ones(len(self.shown)), self.shown.inputs.floats])

    @cached_property
    def _desired(self) -> Array:
        return self.experiment.desired_for(self.shown)

    def _scores(self, nets: Floats, desired: Array) -> Floats:
        """One neuron: n. Several: how far the row is from a mistake, so below 0 is wrong."""
        if self.is_single:
            return nets[:, 0]
        if self.experiment.scheme.competes:
            return np.asarray(nets[desired == 1] - np.where(desired == 1, -np.inf, nets).max(axis=1))
        return np.asarray(np.where(desired == 1, nets, -nets).min(axis=1))

    @cached_property
    def _scale(self) -> tuple[float, float]:
        """The size up to which the axis is about linear, and the size at its end."""
        every = -(-len(self.timeline.lows) // _MOST_PROBES)
        probes = [np.array(self.experiment.start, float), *((self.timeline.lows + self.timeline.highs)[::-every] / 2)]
        largest = max(float(np.abs(self._scores(self._patterns @ probe.T, self._desired)).max()) for probe in probes)
        one_update = float(self.experiment.gain) * (self._patterns**2).sum(axis=1)
        return float(np.median(one_update)) / 2, 1.5 * largest + 2 * float(one_update.max())

    def _heights(self, scores: Floats) -> Array:
        knee, end = self._scale
        shares = np.clip(np.arcsinh(scores / knee) / math.asinh(end / knee), -1, 1)
        return np.asarray(np.rint(shares * _TOP), int)

    def _heights_for(self, weights: Floats) -> Array:
        return self._heights(self._scores(self._patterns @ weights.T, self._desired))

    def _traces(self) -> list[Json]:
        coordinates = np.column_stack([self.rows + 1, self._heights_for(np.array(self.experiment.start, float))])
        traces = self._point_traces(coordinates, min(14, style.marker_size(2 * len(self.shown))))
        row = self._say("plot_row")
        hovers = [{"hovertemplate": f"{row} %{{x}}<br>{trace['name']}<extra></extra>"} for trace in traces]
        return [trace | hover for trace, hover in zip(traces, hovers, strict=True)] + self._panel.traces()

    def _layout(self) -> Json:
        count = len(self.experiment.table)
        rim = max(0.6, count * 0.03)
        across = style.axis(range=[1 - rim, count + rim], showgrid=False, tickformat="d", tickangle=0)
        across |= {"tickprefix": f"{self._say('plot_row')} ", "showtickprefix": "last"}
        across |= {"dtick": 1} if count <= 6 else {"nticks": 6}
        up = style.axis(self._axis_title, range=[-1.06 * _TOP, 1.06 * _TOP], domain=[0.42, 1], **self._ticks())
        up |= {"zeroline": True, "zerolinecolor": style.INK, "zerolinewidth": 2.5}
        margin = {"l": 44, "r": 20, "t": 6, "b": 24}
        return style.layout(xaxis=across, yaxis=up, shapes=self._sides(), margin=margin, **self._panel.axes([0, 0.27]))

    @property
    def _axis_title(self) -> str:
        if not self.is_single:
            return self._say("plot_lead" if self.experiment.scheme.competes else "plot_weakest")
        is_threshold = self.experiment.settings.notation is Notation.THRESHOLD
        return f"{self._say('plot_net_input')} <i>n</i>{' = <i>w·p − θ</i>' if is_threshold else ''}"

    def _ticks(self) -> Json:
        """Round numbers, as many as fit."""
        knee, end = self._scale
        powers = range(math.floor(math.log10(knee)) - 1, math.floor(math.log10(end)) + 1)
        steps = (1,) if end > 100 * knee else (1, 2, 5)
        values, heights = [], [0]
        for value in (step * 10.0**power for power in powers for step in steps):
            height = int(self._heights(np.array(value)))
            if value <= end and height - heights[-1] > _TOP / 5:
                values.append(value)
                heights.append(height)
        signed = [0, *values, *(-value for value in values)]
        return {"tickvals": heights + [-h for h in heights[1:]], "ticktext": [numbers.approximate(v) for v in signed]}

    def _sides(self) -> list[Json]:
        band = {"type": "rect", "xref": "x domain", "x0": 0, "x1": 1, "y0": 0, "line": {"width": 0}, "layer": "below"}
        if not self.is_single:
            return [band | {"y1": -1.06 * _TOP, "fillcolor": style.tint(style.GREY, 0.2)}]
        sides = ((1, style.HIGH), (-1, style.LOW))
        return [band | {"y1": sign * 1.06 * _TOP, "fillcolor": style.tint(ink)} for sign, ink in sides]

    def _draw(self, weights: Weights) -> Json:
        rows = np.array(weights, float)
        heights, layer = self._heights_for(rows), self._panel.draw(rows)
        for number, members in enumerate(self._members):
            layer["data"][f"points{number}"] = {"y": heights[members].tolist()}
        return layer

    @cached_property
    def _members(self) -> list[Array]:
        return [np.flatnonzero(self._kinds == kind) for kind in np.unique(self._kinds)]

    def _place(self, step: Step, nets: Floats) -> tuple[float, float]:
        return step.row + 1, int(self._heights(self._scores(nets[None], np.array([step.desired])))[0])

    def _ring(self, step: Step) -> Json:
        return {"shapes": [plane.ring_shape(*self._place(step, np.array(step.nets, float)), radius=12)]}

    def _change(self, step: Step) -> Json:
        before = np.array(step.nets, float)
        after, changed = before.copy(), np.flatnonzero(step.errors)
        after[changed] = np.array([step.after[neuron] for neuron in changed], float) @ np.array(step.pattern, float)
        old, new = self._place(step, before), self._place(step, after)
        was = plane.ring_shape(*old, radius=8) | {"line": {"color": style.MUTED, "width": 1.5, "dash": "dot"}}
        moved = [arrow(old, new) | {"standoff": 12}] if abs(new[1] - old[1]) > _TOP / 8 else []
        return {"shapes": [was, plane.ring_shape(*new, radius=12)], "annotations": moved}
