"""The strip under the plot: a cell for each step or, in a long run, a bar for each stretch of epochs."""

from dataclasses import dataclass

from webapp.learning.run import Run

_MOST_CELLS = 96
_MOST_LABELS = 4
_LOWEST_BAR = 0.3  # so that one update among thousands still shows


@dataclass(frozen=True)
class Bar:
    """Steps `first` to `last`. Its height, from 0 to 1, is that of its busiest epoch."""

    first: int
    last: int
    height: float


@dataclass(frozen=True)
class Strip:
    bars: list[Bar]
    labels: list[tuple[int, int]]  # an epoch and its first step


def timeline_of(run: Run) -> Strip:
    rows = len(run.experiment.table)
    every = -(-run.epochs // _MOST_LABELS)
    labels = [(done + 1, done * rows + 1) for done in range(0, run.epochs - every // 2, every)]
    if run.steps <= _MOST_CELLS:
        return Strip([Bar(step.number, step.number, float(step.updated)) for step in run.trace()], labels)
    peaks = run.timeline.most_updates.tolist()
    group, highest = -(-len(peaks) // _MOST_CELLS), max(peaks)
    steps = group * run.timeline.stride * rows
    bars = []
    for index, first in enumerate(range(1, run.steps + 1, steps)):
        peak = max(peaks[index * group : (index + 1) * group])
        height = peak and _LOWEST_BAR + (1 - _LOWEST_BAR) * peak / highest
        bars.append(Bar(first, min(first + steps - 1, run.steps), height))
    return Strip(bars, labels)
