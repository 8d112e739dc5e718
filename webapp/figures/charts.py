"""A run by epoch: its updates, its accuracy and its weights."""

from dataclasses import dataclass

import numpy as np

from webapp.figures import style
from webapp.figures.scenes.weights import in_notation, weight_names
from webapp.figures.style import Json
from webapp.learning.accuracy import misclassified_by_epoch
from webapp.learning.classify import mistakes
from webapp.learning.decimals import Array, Floats
from webapp.learning.messages import Message
from webapp.learning.numbers import Weights
from webapp.learning.run import Run
from webapp.learning.table import Table
from webapp.text.messages import say

MOST_WEIGHTS = 9
MOST_MARKED = 40  # epochs that get a bar or a dot each
MOST_SPANS = 256  # along a band of lows and highs

_WEIGHT_COLOURS = (style.INK, *style.COLOURS[2:], style.GREY)  # blue and orange would suggest a sign
_DASHES = ("solid", "dash", "dot", "dashdot")


@dataclass(frozen=True)
class Chart:
    title: Message
    figure: Json
    summary: Message  # the text alternative
    notes: tuple[Message, ...]


def charts(run: Run, language: str) -> list[Chart]:
    epochs, weights = map(list, zip(*run.epoch_ends(), strict=True))
    return [
        _updates(run, epochs[1:], language),
        _accuracy(run, epochs, weights, language),
        _weights(run, epochs, np.array(weights, float), language),
    ]


def _figure(run: Run, traces: list[Json], language: str, **up: object) -> Json:
    rim = max(0.6, run.epochs / 50)
    across = style.axis(say(Message("chart_epoch"), language), range=[-rim, run.epochs + rim], showgrid=False)
    across |= {"tickformat": ",d"} | ({"dtick": 1} if run.epochs <= 12 else {"nticks": 5})
    layout = style.layout(xaxis=across, yaxis=style.axis(**up), showlegend=len(traces) > 1, hovermode="x")
    layout["legend"] |= {"itemsizing": "trace", "font": {"size": 11}}
    return style.checked(traces, layout)


def _brief(values: Array) -> list[float]:
    return [float(f"{value:.6g}") for value in values.tolist()]


def _band(epochs: list[int], lows: Array, highs: Array, ink: str, opacity: float) -> Json:
    """Everything between the lowest and the highest value, so that condensing loses no peak."""
    starts = np.arange(0, len(epochs), -(-len(epochs) // MOST_SPANS))
    ends = [epochs[index - 1] for index in (*starts[1:], 0)]
    outline = np.concatenate([np.maximum.reduceat(highs, starts), np.minimum.reduceat(lows, starts)[::-1]])
    look = {"mode": "lines", "fill": "toself", "fillcolor": style.tint(ink, opacity), "line": {"width": 0}}
    return look | {"x": ends + ends[::-1], "y": _brief(outline), "hoverinfo": "skip", "showlegend": False}


def _curve(epochs: list[int], values: Array, name: str, ink: str, dash: str = "solid") -> Json:
    is_short = len(epochs) <= MOST_MARKED
    line = {"color": ink, "width": 2 if is_short else 1.3, "dash": dash if is_short else "solid"}
    return {
        "x": epochs,
        "y": _brief(values),
        "name": name,
        "line": line,
        "mode": "lines+markers" if is_short else "lines",
    }


def _updates(run: Run, epochs: list[int], language: str) -> Chart:
    timeline, title = run.timeline, Message("chart_updates")
    most, name = timeline.most_updates, say(title, language)
    notes: tuple[Message, ...] = ()
    if timeline.stride > 1:
        traces = [_band(epochs, timeline.fewest_updates, most, style.LOW, 0.35), _curve(epochs, most, name, style.LOW)]
        notes = (Message.of("chart_updates_condensed", stride=timeline.stride),)
    elif len(epochs) > MOST_MARKED:
        traces = [_curve(epochs, most, name, style.LOW)]
    else:
        traces = [{"type": "bar", "x": epochs, "y": most.tolist(), "name": name, "marker": {"color": style.LOW}}]
    peak = int(most.max())
    figure = _figure(
        run, traces, language, range=[0, max(1, peak) * 1.05], tickformat=",d", dtick=1 if peak < 6 else None
    )
    figure["layout"]["showlegend"] = False
    return Chart(title, figure, Message.of("chart_updates_summary", total=run.updates, most=peak), notes)


def _percent(counts: Array, rows: int) -> Array:
    """Rounded down, so that 100% means every row."""
    return counts.astype(np.int64) * 10_000 // rows / 100


def _accuracy(run: Run, epochs: list[int], weights: list[Weights], language: str) -> Chart:
    experiment = run.experiment

    def right(table: Table) -> Array:
        return len(table) - np.array([np.count_nonzero(mistakes(experiment, each, table)) for each in weights])

    def curve(counts: Array, rows: int, code: str, ink: str, dash: str) -> Json:
        return _curve(epochs, _percent(counts, rows), say(Message(code), language), ink, dash)

    trained, rows = right(experiment.table), len(experiment.table)
    traces = [curve(trained, rows, "chart_training_rows", style.HIGH, "solid")]
    if (held_out := experiment.held_out) is not None:
        traces.append(curve(right(held_out), len(held_out), "chart_held_out_rows", style.COLOURS[2], "dash"))
    if (stride := run.timeline.stride) > 1:
        every, firsts = _percent(rows - misclassified_by_epoch(run), rows), np.arange(0, run.epochs, stride)
        lows, highs = np.minimum.reduceat(every, firsts), np.maximum.reduceat(every, firsts)
        traces.insert(0, _band(epochs[1:], lows, highs, style.HIGH, 0.35))
    figure = _figure(run, traces, language, range=[-3, 104], ticksuffix="%", dtick=25)
    figure["layout"]["showlegend"] = held_out is not None
    return Chart(
        Message("chart_accuracy"),
        figure,
        Message.of("chart_accuracy_summary", first=int(trained[0]), last=int(trained[-1]), rows=rows),
        (Message.of("chart_accuracy_condensed", stride=stride),) if stride > 1 else (),
    )


def _weights(run: Run, epochs: list[int], weights: Floats, language: str) -> Chart:
    experiment, timeline = run.experiment, run.timeline
    notation, names = experiment.settings.notation, weight_names(experiment)
    values = in_notation(weights, notation)
    # θ = −b turns the lows of b into highs.
    lows, highs = np.sort(in_notation(np.array([timeline.lows, timeline.highs]), notation), axis=0)
    chosen = np.sort(np.argsort(-np.abs(values[-1]), axis=None, kind="stable")[:MOST_WEIGHTS])
    traces = []
    for number, (neuron, column) in enumerate(zip(*np.unravel_index(chosen, values.shape[1:]), strict=True)):
        name, ink = names[column], _WEIGHT_COLOURS[number]
        if len(experiment.start) > 1:
            name = f"{name} ({style.escape(experiment.neuron_names[neuron], 10)})"
        if timeline.stride > 1:
            traces.append(_band(epochs[1:], lows[:, neuron, column], highs[:, neuron, column], style.GREY, 0.35))
        traces.append(_curve(epochs, values[:, neuron, column], name, ink, _DASHES[number % len(_DASHES)]))
    notes = []
    if values[-1].size > MOST_WEIGHTS:
        notes.append(Message.of("chart_some_weights", shown=MOST_WEIGHTS, total=values[-1].size))
    if timeline.stride > 1:
        notes.append(Message.of("chart_weights_condensed", stride=timeline.stride))
    figure = _figure(run, traces, language, zeroline=True, zerolinecolor=style.MUTED)
    return Chart(Message("chart_weights"), figure, Message.of("chart_weights_summary", last=run.epochs), tuple(notes))
