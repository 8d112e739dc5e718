"""The pocket: of the weights that a run met, the first that get the fewest rows wrong."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from webapp.learning.classify import mistakes
from webapp.learning.decimals import Array, join_limbs
from webapp.learning.decisions import decisions, is_short
from webapp.learning.experiment import Experiment
from webapp.learning.learner import Learner
from webapp.learning.numbers import Weights
from webapp.learning.run import Run

WORK = 2_000_000_000  # multiply-adds, and the rest at about what it costs in time
QUICK_WORK = 60_000_000

_BATCH = 250_000  # numbers at a time
_DOUBT = 1e-9  # far above any rounding error, relative to the sizes of W and p


@dataclass(frozen=True)
class Pocket:
    weights: Weights
    step: int  # after which the run held them
    misclassified: int
    tried: int | None  # None if all the run's weights were tried; else how many, spread evenly over it


def find_pocket(run: Run, quick: bool = False) -> Pocket | None:
    """When `quick`, it uses no Numba and gives None for a run that needs more than a request may take."""
    if quick and not is_short(run):
        return None
    experiment, learner = run.experiment, Learner(run.experiment)
    rows, width = experiment.table.patterns.floats.shape
    size = learner.empty_tally().size
    cost = rows * len(experiment.start) * (width + 40) + 200 * size  # of trying one W on floats
    if quick and run.updates * cost > QUICK_WORK:
        return None
    tried, batches = None, _every_update(run, learner, max(1, _BATCH // max(size, rows * len(experiment.start))))
    if run.updates * cost > WORK:
        kept = np.arange(0, len(run.checkpoints), -(-len(run.checkpoints) * cost // WORK))
        tried, batches = len(kept) + 1, ((kept[[at]] * run.gap, run.checkpoints[kept[[at]]]) for at in range(len(kept)))

    best, best_tally = (run.misclassified, run.steps), run.timeline.ends[-1]
    for steps, tallies in batches:
        at_least = _wrong_at_least(experiment, learner, tallies)
        for index in np.argsort(at_least, kind="stable").tolist():
            if (at_least[index], steps[index]) >= best:
                break
            found = (int(mistakes(experiment, learner.weights(tallies[index])).sum()), int(steps[index]))
            if found < best:
                best, best_tally = found, tallies[index]
    return Pocket(learner.weights(best_tally), best[1], best[0], tried)


def _every_update(run: Run, learner: Learner, batch: int) -> Iterator[tuple[Array, Array]]:
    """The start and every update, as steps and the tallies after them."""
    tallies = learner.empty_tally()[None]
    yield np.zeros(1, int), tallies
    for stretch in decisions(run):
        updates = np.flatnonzero(stretch.errors.any(axis=1))
        for first in range(0, len(updates), batch):
            places = updates[first : first + batch]
            moves = stretch.errors[places, :, None] * learner.lesson.move_limbs[stretch.rows[places], None]
            tallies = tallies[-1] + moves.cumsum(axis=0, dtype=np.int64)
            yield stretch.done + places + 1, tallies


def _wrong_at_least(experiment: Experiment, learner: Learner, tallies: Array) -> Array:
    """For each tally, the rows that are wrong beyond any doubt. Only the promising ones are then counted exactly."""
    patterns, desired = learner.patterns, experiment.desired.T == 1
    limbs = learner.limbs(tallies)
    start, gain = np.array(experiment.start, float), float(learner.unit * learner.gain)
    reach = (np.abs(start) + gain * join_limbs(np.abs(limbs), float)).max(axis=(1, 2), keepdims=True)
    weights = (start + gain * join_limbs(limbs, float)) / np.where(reach, reach, 1)
    nets = (weights.reshape(-1, start.shape[1]) @ patterns.floats[:, : start.shape[1]].T).reshape(-1, *desired.shape)
    if experiment.scheme.competes:
        shortfall = nets.max(axis=1) - nets[:, desired.argmax(axis=0), np.arange(desired.shape[1])]
    else:
        nets *= np.where(desired, -1.0, 1.0)
        shortfall = nets.max(axis=1)
    return np.count_nonzero(shortfall > _DOUBT * patterns.sizes, axis=1)  # type: ignore[no-any-return]
