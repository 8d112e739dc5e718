"""Train an experiment to its ending: converged, cycle or limit."""

from collections.abc import Callable
from functools import partial

import numpy as np

from webapp.learning import limits, sweep
from webapp.learning.classify import mistakes
from webapp.learning.decimals import Array
from webapp.learning.experiment import Experiment
from webapp.learning.learner import Learner
from webapp.learning.logbook import Logbook
from webapp.learning.run import Outcome, Run
from webapp.learning.settings import Order

Progress = Callable[[int, int], None]  # epochs done, and the most there can be

QUICK_STEPS = 4_000  # neuron-steps that the interpreter does in about the time of a page
_SHORTEST_SPAN = 500_000  # compiled work that takes about as long as a pause does
_SPAN_WORK = 100_000_000  # between two reports of progress


def train(experiment: Experiment, progress: Progress | None = None) -> Run:
    """Train with the compiled loop. For the process pool, the command line and other places that may import Numba."""
    from webapp.learning import compiled

    training = _Training(experiment)
    training.loop = compiled.train_span(training.learner.contest, len(experiment.start) == 1)
    while not training.continue_to(training.next_pause()):
        if progress:
            progress(training.step // training.rows, training.last_epoch)
    return training.finish()


def train_quickly(experiment: Experiment, steps: int = QUICK_STEPS) -> Run | None:
    """Train without Numba, or give up if that takes more than about this many neuron-steps."""
    rows, columns, limbs = experiment.table.inputs.limbs.shape
    # Closing an epoch takes the interpreter about a step's time for each limb of W.
    epochs = steps // (len(experiment.start) * (rows + (columns + 1) * limbs))
    if epochs == 0:
        return None
    training = _Training(experiment)
    with np.errstate(over="ignore"):  # the fingerprint wraps around on purpose
        while not training.continue_to(training.next_pause(epochs)):
            if training.step >= epochs * rows:
                return None
    return training.finish()


def epoch_cost(experiment: Experiment) -> int:
    """An epoch's charge against the work limit: its multiply-adds, and the rest at about what it costs in time."""
    rows, width, limbs = experiment.table.patterns.exact.limbs.shape
    neurons = len(experiment.start)
    step = neurons * (width + 8 + width * (limbs - 1) // 4) + 8
    shuffle = 40_000 + 60 * rows if experiment.settings.order is Order.SHUFFLED else 0
    return int(rows * step + 8 * neurons * width * limbs + 100 + shuffle)


class _Training:
    loop: Callable[..., tuple[int, bool]]

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.learner = experiment, Learner(experiment)
        self.loop = partial(sweep.train_span, self.learner.contest)
        self.rows, self.step, self.tally = len(experiment.table), 0, self.learner.empty_tally()
        self.epoch_cost, self.work_left = epoch_cost(experiment), limits.WORK
        self.exact_step_cost = 200_000 + 1_000 * self.tally.size
        self.last_epoch = min(experiment.settings.max_epochs, max(1, self.work_left // self.epoch_cost))
        self.book = Logbook(self.tally, self.learner.start.shape, self.rows, self.last_epoch)
        self.cycle: tuple[int, int] | None = None
        self.searched_epochs = 0

    def next_pause(self, last_epoch: int | None = None) -> int:
        """The step at which to look up. Spans double, so the search for cycles overshoots by at most that."""
        done = self.step // self.rows
        least = 4 if last_epoch else _SHORTEST_SPAN // self.epoch_cost
        epochs = max(1, min(max(least, done), _SPAN_WORK // self.epoch_cost))
        return min(done + epochs, self.last_epoch, last_epoch or self.last_epoch) * self.rows

    def continue_to(self, pause: int) -> bool:
        """Train up to that epoch's end. Says whether the run has ended."""
        first_epoch = self.step // self.rows
        orders = self.experiment.orders(first_epoch + 1, pause // self.rows - first_epoch)
        in_doubt = False
        while self.step < (stop := min(pause, self.last_epoch * self.rows)) and not self._converged():
            stop = min(stop, self.book.make_room(self.step))
            ahead = orders[min(self.step // self.rows - first_epoch, len(orders) - 1) :]
            neurons = self.learner.neurons(self.tally, int(ahead[0, self.step % self.rows]) if in_doubt else None)
            self.step, in_doubt = self.loop(
                self.learner.lesson, neurons, self.book.log, ahead, self.step, stop, in_doubt
            )
            if in_doubt:
                self._charge_exact_step()
        done = self.step // self.rows
        if self._converged():
            return True
        if done == self.last_epoch or done >= 2 * self.searched_epochs:
            self.cycle, self.searched_epochs = self._find_cycle(done), done
        return self.cycle is not None or done == self.last_epoch

    def finish(self) -> Run:
        epochs, earlier = self.cycle or (self.step // self.rows, None)
        tally = self._tally_after(epochs)
        converged, limbs = self._converged(), self.learner.limbs(tally)[0].size
        wrong = 0 if converged else int(mistakes(self.experiment, self.learner.weights(tally)).sum())
        return Run(
            self.experiment,
            outcome=Outcome.CONVERGED if converged else Outcome.CYCLE if self.cycle else Outcome.LIMIT,
            epochs=epochs,
            updates=int(self.book.log.updates[:epochs].sum(dtype=np.int64)),
            misclassified=wrong,
            repeats_epoch=earlier,
            gap=self.book.log.gap,
            checkpoints=self.book.checkpoints(epochs, limbs),
            timeline=self.book.timeline(epochs, tally, limbs),
        )

    def _converged(self) -> bool:
        done, place = divmod(self.step, self.rows)
        return place == 0 and done > 0 and bool(self.book.log.updates[done - 1] == 0)

    def _charge_exact_step(self) -> None:
        self.work_left -= self.exact_step_cost
        self.last_epoch = min(self.last_epoch, max(self.step // self.rows + 1, self.work_left // self.epoch_cost))

    def _find_cycle(self, epochs: int) -> tuple[int, int] | None:
        if self.experiment.settings.order is Order.GIVEN:
            for pair in self.book.suspected_repeats(epochs):
                later, earlier = (self.learner.whole_weights(self._tally_after(epoch)) for epoch in pair)
                if np.array_equal(later, earlier):
                    return pair
        return None

    def _tally_after(self, epoch: int) -> Array:
        log, step = self.book.log, epoch * self.rows
        if step == self.step:
            return self.tally
        return self.learner.seek(step, log.gap, log.checkpoints, log.stride, log.ends)
