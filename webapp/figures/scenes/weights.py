"""The weights themselves, as bars or as a picture. Both are scaled to the largest weight, which is written above."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from webapp.figures import pixels, points, style
from webapp.figures.style import Json
from webapp.learning.decimals import Floats
from webapp.learning.experiment import Experiment
from webapp.learning.messages import Message
from webapp.learning.settings import Notation
from webapp.text import numbers
from webapp.text.messages import say

_MOST_BARS = 130
_MOST_LANES = 4
_MOST_NAMED = 16
_MOST_CELLS = 8_000
_LANE = 220  # a bar reaches ±100
_ON_PANEL = {"xref": "x2", "yref": "y2"}


def weight_names(experiment: Experiment) -> list[str]:
    inputs = range(1, experiment.source.inputs.columns + 1)
    return [experiment.settings.notation.symbol, *(f"w{numbers.subscript(number)}" for number in inputs)]


def in_notation(weights: Floats, notation: Notation) -> Floats:
    """Along the last axis: b, or θ = −b, then the other weights."""
    shown = weights.copy()
    if notation is Notation.THRESHOLD:
        shown[..., 0] *= -1
    return shown


@dataclass(frozen=True)
class WeightsPanel(ABC):
    experiment: Experiment
    language: str

    @abstractmethod
    def axes(self, domain: list[float]) -> Json: ...

    @abstractmethod
    def draw(self, weights: Floats) -> Json: ...

    def traces(self) -> list[Json]:
        return [{"type": "scatter", "xaxis": "x2", "yaxis": "y2", "x": [], "y": [], "showlegend": False}]

    def _heading(self, largest: float, neurons: int) -> list[Json]:
        total = len(self.experiment.start)
        code = "plot_weights" if neurons == total else "plot_some_weights"
        text = say(Message.of(code, largest=numbers.approximate(largest), shown=neurons, total=total), self.language)
        return [style.label(0.5, 1, text, style.MUTED, xref="paper", yref="y2 domain", yanchor="bottom")]

    def _weight_axis(self) -> Json:
        names = weight_names(self.experiment)
        ticks = list(range(0, len(names), 1 if len(names) <= _MOST_NAMED else -(-len(names) // 80) * 10))
        marks = {"tickvals": ticks, "ticktext": [names[tick] for tick in ticks]}
        return style.axis(anchor="y2", range=[-0.6, len(names) - 0.4], showgrid=False, **marks)

    def _neuron_ticks(self, spacing: float, count: int) -> Json:
        names = self.experiment.neuron_names[:count]
        named = range(0, count, -(-count // 6)) if count > 1 else ()
        return {"tickvals": [-spacing * n for n in named], "ticktext": [style.escape(names[n], 10) for n in named]}


class Bars(WeightsPanel):
    def traces(self) -> list[Json]:
        bars = {"type": "bar", "xaxis": "x2", "yaxis": "y2", "showlegend": False, "hoverinfo": "skip", "width": 0.7}
        signs = (("positive", style.HIGH), ("negative", style.LOW))
        return [
            bars | {"uid": uid, "x": [], "y": [], "marker": {"color": ink, "line": {"width": 0}}} for uid, ink in signs
        ]

    def axes(self, domain: list[float]) -> Json:
        neurons = len(self.experiment.start)
        ends = [-_LANE * (neurons - 0.5), _LANE / 2]
        lanes = style.axis(anchor="x2", domain=domain, range=ends, **self._neuron_ticks(_LANE, neurons))
        lanes |= {"zeroline": True, "zerolinecolor": style.LINE}
        return {"xaxis2": self._weight_axis(), "yaxis2": lanes, "barmode": "overlay"}

    def draw(self, weights: Floats) -> Json:
        shown = in_notation(weights, self.experiment.settings.notation)
        largest = float(np.abs(shown).max())
        lengths = np.rint(shown / (largest or 1) * 100).astype(int)
        data = {}
        for uid, chosen in (("positive", lengths > 0), ("negative", lengths < 0)):
            neurons, columns = np.nonzero(chosen)
            data[uid] = {"x": columns.tolist(), "y": lengths[chosen].tolist()}
            if len(weights) > 1:
                data[uid]["base"] = (-_LANE * neurons).tolist()
        return {"data": data, "annotations": self._heading(largest, len(weights))}


class Strips(WeightsPanel):
    """Too many for bars: a row of coloured cells for each neuron."""

    @property
    def _neurons(self) -> int:
        return min(len(self.experiment.start), _MOST_CELLS // len(self.experiment.start[0]))

    def axes(self, domain: list[float]) -> Json:
        ticks = self._neuron_ticks(1, self._neurons)
        rows = style.axis(anchor="x2", domain=domain, range=[0.5 - self._neurons, 0.5], showgrid=False, **ticks)
        return {"xaxis2": self._weight_axis(), "yaxis2": rows}

    def draw(self, weights: Floats) -> Json:
        shown = in_notation(weights[: self._neurons], self.experiment.settings.notation)
        return _picture(shown, -0.5, 0.5) | {"annotations": self._heading(float(np.abs(shown).max()), len(shown))}


@dataclass(frozen=True)
class Pictures(WeightsPanel):
    """The inputs are pixels: each neuron's weights in the pixels' own places, side by side."""

    height: int
    width: int

    @property
    def _neurons(self) -> int:
        return min(len(self.experiment.start), 10, _MOST_CELLS // (self.height * self.width))

    def axes(self, domain: list[float]) -> Json:
        names = self.experiment.neuron_names[: self._neurons] if self._neurons > 1 else ()
        ticks = {
            "tickvals": [(self.width + 1) * n + self.width / 2 for n in range(len(names))],
            "ticktext": [style.escape(name, 8) for name in names],
        }
        fixed = {"showgrid": False, "constrain": "domain"}
        across = style.axis(anchor="y2", range=[0, (self.width + 1) * self._neurons - 1], **fixed, **ticks)
        up = style.axis(anchor="x2", domain=domain, range=[-self.height, 0], scaleanchor="x2", tickvals=[], **fixed)
        return {"xaxis2": across, "yaxis2": up}

    def draw(self, weights: Floats) -> Json:
        shown = weights[: self._neurons, 1:]
        spaced = np.pad(shown.reshape(-1, self.height, self.width), ((0, 0), (0, 0), (0, 1)), constant_values=np.nan)
        side_by_side = np.hstack(list(spaced))[:, :-1]
        return _picture(side_by_side, 0, 0) | {"annotations": self._heading(float(np.abs(shown).max()), len(shown))}


def _picture(cells: Floats, left: float, top: float) -> Json:
    place = {"x": left, "y": top, "sizex": cells.shape[1], "sizey": cells.shape[0], "sizing": "stretch"}
    return {"data": {}, "images": [place | _ON_PANEL | {"source": pixels.signed_picture(cells)}]}


def panel_for(experiment: Experiment, language: str) -> WeightsPanel:
    if grid := pixels.grid_shape(experiment.table.take(points.sample(experiment.table))):
        return Pictures(experiment, language, *grid)
    neurons, width = len(experiment.start), len(experiment.start[0])
    fits = neurons <= _MOST_LANES and neurons * width <= _MOST_BARS
    return (Bars if fits else Strips)(experiment, language)
