"""What the scenes share: the rows shown, the misclassified ones, and how a frame is put together.

A frame holds two layers: the `picture` of some weights, and an `overlay` for the step. A layer may hold Plotly
`shapes`, `annotations` and `images`, and `data`: changes to the figure's traces, by their `uid`. A picture also has
`wrong` (a bit for each point, in the order of the traces, in base64) and a `caption`. The frame of an update has
a second pair of layers, `concealed`, which shows the pattern against the old weights.
"""

from abc import ABC, abstractmethod
from base64 import b64encode
from functools import cached_property
from typing import ClassVar

import numpy as np

from webapp.figures import equations, points, style
from webapp.figures.style import Json
from webapp.learning.classify import mistakes
from webapp.learning.decimals import Array, Floats
from webapp.learning.experiment import Experiment
from webapp.learning.messages import Message, Param
from webapp.learning.numbers import Weights
from webapp.learning.run import Step, Timeline
from webapp.learning.settings import Scheme
from webapp.learning.table import Table
from webapp.text.messages import say

_MOST_INPUTS_IN_EQUATION = 3


class Scene(ABC):
    name: ClassVar[str]
    most_points: ClassVar[int] = 1_000

    def __init__(self, experiment: Experiment, timeline: Timeline, language: str) -> None:
        self.experiment, self.timeline, self.language = experiment, timeline, language
        self.is_single = experiment.scheme is Scheme.SINGLE
        self.has_equation = self.is_single and experiment.source.inputs.columns <= _MOST_INPUTS_IN_EQUATION
        self._latest: tuple[Weights, Json] = ((), {})

    @abstractmethod
    def _traces(self) -> list[Json]: ...

    @abstractmethod
    def _layout(self) -> Json: ...

    @abstractmethod
    def _draw(self, weights: Weights) -> Json:
        """The layer that depends on the weights alone."""

    @abstractmethod
    def _ring(self, step: Step) -> Json:
        """The layer that points at the step's pattern."""

    @abstractmethod
    def _change(self, step: Step) -> Json:
        """The ring, and what the update changed."""

    def figure(self) -> Json:
        """Shared between requests: do not change it."""
        return self._figure

    def frame(self, step: Step | None) -> Json:
        """What to draw over the figure at this step, or at the start."""
        if step is None:
            return {"picture": self.picture(self.experiment.start), "overlay": {}}
        before = {"picture": self.picture(step.before), "overlay": self._ring(step)}
        if not step.updated:
            return before
        return {"picture": self.picture(step.after), "overlay": self._change(step), "concealed": before}

    def picture(self, weights: Weights) -> Json:
        # Consecutive steps share one tuple until an update, and comparing fractions would cost more than drawing.
        known, picture = self._latest
        if known is not weights:
            wrong = mistakes(self.experiment, weights, self.shown)
            picture = self._draw(weights) | {
                "wrong": b64encode(np.packbits(wrong[self._trace_order]).tobytes()).decode(),
                "caption": self._caption(weights, int(np.count_nonzero(wrong))),
            }
            self._latest = weights, picture
        return picture

    @property
    def description(self) -> str:
        """The text alternative."""
        return self._say(f"scene_{self.name}", rows=len(self.shown))

    @property
    def sample_note(self) -> str:
        total = len(self.experiment.table)
        return self._say("plot_is_sample", shown=self.most_points, total=total) if total > self.most_points else ""

    @cached_property
    def legend(self) -> list[points.Key]:
        """None for 0 and 1, whose colours are those of the table beside the plot."""
        keys = points.keys(self.shown)
        is_plain = self.is_single and self.shown.classes in (("0", "1"), ("-1", "1"))
        return [] if is_plain or len(keys) > points.MOST_IN_LEGEND else keys + self._region_keys()

    def _region_keys(self) -> list[points.Key]:
        return []

    @cached_property
    def rows(self) -> Array:
        return points.sample(self.experiment.table, self.most_points)

    @cached_property
    def shown(self) -> Table:
        return self.experiment.table.take(self.rows) if self.sample_note else self.experiment.table

    @cached_property
    def _kinds(self) -> Array:
        return points.groups(self.shown)[1]

    @cached_property
    def _trace_order(self) -> Array:
        return np.argsort(self._kinds, kind="stable")

    @cached_property
    def _figure(self) -> Json:
        return style.checked(self._traces(), self._layout() | {"showlegend": bool(self.legend)})

    def _point_traces(self, coordinates: Floats, size: float | None = None, **options: object) -> list[Json]:
        traces = points.class_traces(self.shown, coordinates, size, **options)
        return [trace | {"uid": f"points{number}"} for number, trace in enumerate(traces)]

    def _caption(self, weights: Weights, wrong: int) -> Json:
        caption = {"count": self._say("plot_wrong", count=wrong) if wrong else self._say("plot_wrong_none")}
        if self.has_equation and any(weights[0][1:]):
            caption["equation"] = equations.boundary_equation(weights[0], self.experiment.settings.notation)
            caption["solved"] = equations.solved_equation(weights[0])
        return caption

    def _no_boundary_note(self, weights: Weights) -> str:
        """Why one neuron's boundary cannot be seen, when its weights are the reason."""
        return self._say("plot_no_boundary" if weights[0][0] else "plot_zero_weights")

    def _say(self, code: str, **params: Param) -> str:
        return say(Message(code, params), self.language)


def note(text: str) -> Json:
    """A remark at the top of the plot."""
    return style.label(0.5, 0.91, text, xref="paper", yref="paper", yanchor="top", bgcolor=style.CARD, borderpad=5)


def arrow(tail: tuple[float, ...], head: tuple[float, ...]) -> Json:
    ends = {"x": head[0], "y": head[1], "ax": tail[0], "ay": tail[1], "axref": "x", "ayref": "y"}
    return ends | {"text": "", "arrowhead": 2, "arrowwidth": 2, "arrowcolor": style.INK}
