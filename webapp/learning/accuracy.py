"""The rows misclassified after every epoch. Training does not count them, since that would double its time."""

import numpy as np

from webapp.learning import sweep
from webapp.learning.classify import mistakes
from webapp.learning.decimals import Array
from webapp.learning.decisions import compiled
from webapp.learning.learner import Learner
from webapp.learning.run import Run

_SPAN_STEPS = 1_000_000
_DOUBTFUL = -1


def misclassified_by_epoch(run: Run) -> Array:
    """Goes through the run again, with Numba."""
    experiment, learner, rows = run.experiment, Learner(run.experiment), len(run.experiment.table)
    loop, tally, wrong = compiled(_train_and_count), learner.empty_tally(), np.zeros(run.epochs, np.int32)
    span = max(1, _SPAN_STEPS // rows)
    for first in range(0, run.epochs, span):
        counts = wrong[first : first + span]
        orders, step, doubtful = experiment.orders(first + 1, len(counts)), 0, None
        while step < len(counts) * rows:
            neurons = learner.neurons(tally, doubtful)
            still = neurons._replace(gain=0.0, tally=learner.empty_tally(), bounds=neurons.bounds.copy())
            step, row = loop(
                learner.contest, learner.lesson, neurons, still, orders, counts, step, doubtful is not None
            )
            doubtful = None if row < 0 else int(row)
            if step >= rows and counts[step // rows - 1] == _DOUBTFUL:
                counts[step // rows - 1] = np.count_nonzero(mistakes(experiment, learner.weights(tally)))
    return wrong


def _train_and_count(
    contest: int,
    lesson: sweep.Lesson,
    neurons: sweep.Neurons,
    still: sweep.Neurons,
    orders: Array,
    counts: Array,
    step: int,
    settled: bool,
) -> tuple[int, int]:
    """After each epoch, show every row to `still`, which shares the weights but cannot move them.

    Returns the steps done, and the row of a doubtful step or else −1. It also returns after a doubtful count.
    """
    rows = orders.shape[1]
    while step < len(counts) * rows:
        epoch, place = divmod(step, rows)
        order, last = orders[min(epoch, len(orders) - 1)], min(rows, place + sweep.STRETCH)
        reached, _ = sweep.present(contest, lesson, neurons, order, place, last, settled)
        step, settled = step + reached - place, False
        if reached < last:
            return step, int(order[reached])
        if reached < rows:
            continue
        still.bounds[0], still.bounds[1] = neurons.bounds[0], neurons.bounds[1]
        for first in range(0, rows, sweep.STRETCH):
            last = min(rows, first + sweep.STRETCH)
            reached, updates = sweep.present(contest, lesson, still, order, first, last, False)
            counts[epoch] += updates
            if reached < last:
                counts[epoch] = _DOUBTFUL
                return step, -1
    return step, -1
