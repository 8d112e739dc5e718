"""What a run decided at every step, in bulk: for searches over more steps than `Run.trace` could work through."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from webapp.learning import rule, sweep
from webapp.learning.decimals import Array
from webapp.learning.experiment import Experiment
from webapp.learning.learner import Learner
from webapp.learning.run import Run
from webapp.learning.training import QUICK_STEPS

_STRETCH = 100_000  # neuron-steps at a time, or one epoch if that is more


@dataclass(frozen=True, eq=False)
class Stretch:
    """Some whole epochs."""

    done: int  # the steps before it
    rows: Array  # the row presented at each step
    errors: Array  # steps × neurons


def is_short(run: Run) -> bool:
    """Whether the interpreter goes through it in about the time of a page."""
    return run.steps * len(run.experiment.start) * (1 + run.experiment.table.inputs.columns // 16) <= QUICK_STEPS


def stretches(experiment: Experiment, epochs: int) -> Iterator[Stretch]:
    """These epochs in stretches that double in length, with the errors left for the caller to fill in."""
    rows, neurons, done = len(experiment.table), len(experiment.start), 0
    while done < epochs:
        count = min(max(2, done), max(1, _STRETCH // (rows * neurons)), epochs - done)
        order = np.broadcast_to(experiment.orders(done + 1, count), (count, rows)).flatten()
        yield Stretch(done * rows, order, np.zeros((len(order), neurons), np.int8))
        done += count


def decisions(run: Run) -> Iterator[Stretch]:
    """Exactly the run's own decisions. Unless the run `is_short`, this imports Numba."""
    learner = Learner(run.experiment)
    record = _record if is_short(run) else compiled(_record)
    tally = learner.empty_tally()
    for stretch in stretches(run.experiment, run.epochs):
        place, doubtful = 0, None
        while place < len(stretch.rows):
            neurons, settled = learner.neurons(tally, doubtful), doubtful is not None
            place = record(learner.contest, learner.lesson, neurons, stretch.rows, stretch.errors, place, settled)
            doubtful = int(stretch.rows[place]) if place < len(stretch.rows) else None
        yield stretch


def _record(
    contest: int, lesson: sweep.Lesson, neurons: sweep.Neurons, rows: Array, errors: Array, first: int, settled: bool
) -> int:
    """Fill in the errors from `first` on. Returns the place reached, short of the end at a doubtful step."""
    for place in range(first, len(rows)):
        reached, _ = sweep.present(contest, lesson, neurons, rows, place, place + 1, settled and place == first)
        if reached == place:
            return place
        for neuron in range(errors.shape[1]):
            errors[place, neuron] = neurons.errors[neuron]
    return len(rows)


@cache
def compiled(loop: Callable[..., Any]) -> Callable[..., Any]:
    """A loop over the rule's functions, compiled with no fast-math licence of its own."""
    from numba import njit
    from numba.extending import register_jitable

    from webapp.learning import compiled as engine
    from webapp.learning import lanes

    digest = engine.source_digest(lanes, rule, sweep, engine, sys.modules[loop.__module__])
    register_jitable(fastmath=False, _nrt=False)(loop)

    def current(*arguments: Any) -> Any:
        return loop(*arguments) if digest >= 0 else 0

    return njit(cache=True, _nrt=False)(current)  # type: ignore[no-any-return]


def first_true(flags: Array) -> int | None:
    return int(flags.argmax()) if flags.any() else None
