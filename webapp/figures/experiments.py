"""Epochs against the learning rate, and the final lines of two runs."""

from collections.abc import Sequence
from fractions import Fraction

from webapp.figures import geometry, plane, style
from webapp.figures.geometry import View
from webapp.figures.style import Json
from webapp.learning.run import Outcome
from webapp.learning.table import Table
from webapp.learning.trials import Trial
from webapp.text import numbers
from webapp.text.language import translations


def sweep_figure(rates: Sequence[Fraction], trials: Sequence[Trial], language: str) -> Json:
    """Each point's `customdata` is its place in the sweep, by which the page finds the button that opens it."""
    _ = translations(language).gettext
    kinds = {
        Outcome.CONVERGED: (_("Converged"), style.HIGH, "circle"),
        Outcome.CYCLE: (_("Cycle"), style.LOW, "square"),
        Outcome.LIMIT: (_("Stopped at the limit"), style.MUTED, "triangle-up"),
    }
    across, epochs = list(map(float, rates)), [trial.epochs for trial in trials]
    line = {"mode": "lines", "line": {"color": style.MUTED, "width": 1}, "hoverinfo": "skip", "showlegend": False}
    traces: list[Json] = [{"x": across, "y": epochs, **line}]
    for outcome, (name, ink, symbol) in kinds.items():
        if places := [place for place, trial in enumerate(trials) if trial.outcome is outcome]:
            traces.append(
                {
                    "x": [across[place] for place in places],
                    "y": [epochs[place] for place in places],
                    "customdata": places,
                    "text": [numbers.short(rates[place]) for place in places],
                    "name": name,
                    "mode": "markers",
                    "marker": {"color": ink, "symbol": symbol, "size": 14},
                    "cliponaxis": False,
                    "hovertemplate": f"α = %{{text}}<br>{_('Epochs')}: %{{y}}<extra></extra>",
                }
            )
    ticks = {"tickvals": across, "ticktext": list(map(numbers.short, rates))}
    layout = style.layout(
        xaxis=style.axis(_("α (logarithmic scale)"), type="log", **ticks),
        yaxis=style.axis(_("Epochs"), range=[0, 1.15 * max(epochs)], dtick=1 if max(epochs) <= 8 else None),
        showlegend=True,
    )
    return {"data": traces, "layout": layout}


def lines_figure(table: Table, first: Trial, second: Trial) -> Json | None:
    """The first run's final line solid and the second's dashed, if each is one neuron with two inputs."""
    if any(len(trial.weights) != 1 or len(trial.weights[0]) != 3 for trial in (first, second)):
        return None
    view = View.around(table.inputs.floats)
    figure = plane.plane_figure(table, view=view)
    for trial, dash in ((first, "solid"), (second, "dash")):
        figure["layout"]["shapes"] += plane.line_shapes(view, geometry.floats(trial.weights[0]), dash=dash)
    return figure
