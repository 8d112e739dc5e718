"""Several runs of one table under different settings, within the work allowed to a single run."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from webapp.learning import limits
from webapp.learning.classify import mistakes
from webapp.learning.experiment import Experiment
from webapp.learning.messages import Refusal
from webapp.learning.numbers import Weights
from webapp.learning.run import Outcome, Run
from webapp.learning.training import QUICK_STEPS, Progress, epoch_cost, train, train_quickly

MOST_TRIALS = 30
MOST_WEIGHTS = 200_000  # in all the trials together
SECONDS = 30  # after which no further trial starts; only runs full of near ties come close


@dataclass(frozen=True)
class Trial:
    """What is kept of a run that is not stored."""

    start: Weights
    weights: Weights
    outcome: Outcome
    epochs: int
    updates: int
    misclassified: int
    held_out_misclassified: int | None
    max_epochs: int  # that applied, so that opening the trial gives this very run

    @classmethod
    def of(cls, run: Run) -> Self:
        experiment = run.experiment
        held_out = int(mistakes(experiment, run.weights, experiment.held_out).sum()) if experiment.held_out else None
        counts = run.epochs, run.updates, run.misclassified
        return cls(experiment.start, run.weights, run.outcome, *counts, held_out, experiment.settings.max_epochs)


def affordable_epochs(experiment: Experiment, runs: int = 1) -> int:
    """The most epochs that each of this many runs can have within the work limit of one."""
    return min(limits.EPOCHS, max(1, limits.WORK // runs // epoch_cost(experiment)))


def most_trials(experiment: Experiment) -> int:
    weights = sum(map(len, experiment.start))
    return max(1, min(MOST_TRIALS, MOST_WEIGHTS // weights, affordable_epochs(experiment)))


def run_trials(
    experiment: Experiment, changes: Sequence[dict[str, object]], quick: bool = False, progress: Progress | None = None
) -> tuple[Trial, ...] | None:
    """A trial for each set of changes, with an equal share of the work limit.

    When `quick`, it uses no Numba and gives None if they need more than a request may take.
    """
    capped = {"max_epochs": min(experiment.settings.max_epochs, affordable_epochs(experiment, len(changes)))}
    trials: list[Trial] = []
    steps_left, deadline = QUICK_STEPS, time.monotonic() + SECONDS
    for change in changes:
        if time.monotonic() > deadline:
            raise Refusal.of("trials_too_slow", seconds=SECONDS, count=len(trials))
        variant = experiment.changed(**change, **capped)
        run = train_quickly(variant, steps_left) if quick else train(variant)
        if run is None:
            return None
        steps_left -= run.steps * len(variant.start)
        trials.append(Trial.of(run))
        if progress:
            progress(len(trials), len(changes))
    return tuple(trials)
