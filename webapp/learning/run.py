"""A finished run. It keeps checkpoints rather than steps, and recomputes any step from the nearest one."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

import numpy as np

from webapp.learning import rule
from webapp.learning.classify import mistakes
from webapp.learning.decimals import Array, Decimals
from webapp.learning.experiment import Experiment
from webapp.learning.learner import Learner
from webapp.learning.messages import Message
from webapp.learning.numbers import Vector, Weights

_BATCH_STEPS = 128


class Outcome(StrEnum):
    CONVERGED = "converged"
    CYCLE = "cycle"
    LIMIT = "limit"


@dataclass(frozen=True)
class Step:
    number: int
    epoch: int
    place: int  # in its epoch, from 1
    row: int  # an index into the table, from 0
    pattern: Vector  # with its leading 1
    nets: Vector
    desired: tuple[int, ...]  # for each neuron: 1 high, 0 low
    errors: tuple[int, ...]  # for each neuron: +1 reinforced, −1 anti-reinforced, 0 unchanged
    before: Weights
    after: Weights

    @property
    def updated(self) -> bool:
        return any(self.errors)

    @property
    def outputs(self) -> tuple[int, ...]:
        """For each neuron: 1 high, 0 low."""
        return tuple(desired - error for desired, error in zip(self.desired, self.errors, strict=True))

    @property
    def teacher(self) -> int:
        """With a neuron for each class, the one that should win."""
        return self.desired.index(1)

    @property
    def winner(self) -> int:
        return rule.largest(np.array(self.nets))

    @property
    def involved(self) -> list[int]:
        """The neurons that should be high, then the others that were wrong."""
        neurons = range(len(self.nets))
        return sorted((n for n in neurons if self.desired[n] or self.errors[n]), key=lambda n: -self.desired[n])


@dataclass(frozen=True, eq=False)
class BulkTrace:
    """Many steps as matrices, each with a line for every step. A `Step` apiece would take ten times as long."""

    rows: Array
    nets: Decimals
    errors: Array
    winners: Array
    weights: Decimals  # W's rows side by side: before the first step, and then only after each update


@dataclass(frozen=True, eq=False)
class Timeline:
    """The epochs in buckets of `stride`, which is 1 unless the run is long. The last bucket may be shorter."""

    stride: int
    ends: Array  # the tally after each bucket
    fewest_updates: Array  # in any one epoch of the bucket
    most_updates: Array
    lows: Array  # buckets × neurons × weights: the extremes at the ends of the bucket's epochs, as floats
    highs: Array


@dataclass(frozen=True, eq=False)
class Run:
    experiment: Experiment
    outcome: Outcome
    epochs: int
    updates: int
    misclassified: int
    repeats_epoch: int | None  # in a cycle, the earlier epoch that ended on the same W; 0 is the start
    gap: int
    checkpoints: Array  # the tally after each multiple of `gap` steps
    timeline: Timeline

    @property
    def steps(self) -> int:
        return self.epochs * len(self.experiment.table)

    @property
    def hit_work_limit(self) -> bool:
        return self.outcome is Outcome.LIMIT and self.epochs < self.experiment.settings.max_epochs

    @property
    def ending(self) -> Message:
        """Why the run ended."""
        code = "work_limit" if self.hit_work_limit else "cycle_to_start" if self.repeats_epoch == 0 else self.outcome
        return Message.of(f"ending_{code}", count=self.epochs, earlier=self.repeats_epoch or 0)

    @cached_property
    def weights(self) -> Weights:
        """The final W."""
        return self._learner.weights(self.timeline.ends[-1])

    def epoch_ends(self) -> Iterator[tuple[int, Weights]]:
        """The start, then the last epoch of each bucket of the timeline, each with its W."""
        yield 0, self.experiment.start
        for bucket, tally in enumerate(self.timeline.ends, 1):
            yield min(bucket * self.timeline.stride, self.epochs), self._learner.weights(tally)

    def weights_after(self, step: int) -> Weights:
        return self._learner.weights(self._tally_after(step))

    def trace(self, start: int = 1, count: int | None = None) -> Iterator[Step]:
        stop = self.steps if count is None else min(self.steps, start + count - 1)
        if start > stop:
            return
        table, learner = self.experiment.table, self._learner
        weights = learner.whole_weights(self._tally_after(start - 1))
        after, scale = learner.fractions(weights), 10**table.inputs.places
        above, below = (learner.unit / scale).as_integer_ratio()
        for number, (row, pattern, nets, errors) in enumerate(self._work(weights, start, stop), start):
            before, after = after, learner.fractions(weights) if any(errors) else after
            done, place = divmod(number - 1, len(table))
            yield Step(
                number,
                done + 1,
                place + 1,
                row,
                pattern=tuple(Fraction(value, scale) for value in pattern.tolist()),
                nets=tuple(Fraction(net * above, below) for net in nets),
                desired=tuple(self.experiment.desired[row].tolist()),
                errors=tuple(errors),
                before=before,
                after=after,
            )

    def bulk_trace(self, steps: range) -> BulkTrace:
        learner = self._learner
        weights = learner.whole_weights(self._tally_after(steps.start - 1))
        worked, changes = [], [weights.flatten()]
        for row, _, nets, errors in self._work(weights, steps.start, steps[-1]):
            worked.append((row, nets, errors))
            if any(errors):
                changes.append(weights.flatten())
        rows, all_nets, all_errors = zip(*worked, strict=True)
        whole_nets = np.array(all_nets, object)
        return BulkTrace(
            rows=np.array(rows),
            nets=learner.decimals(whole_nets, self.experiment.table.inputs.places),
            errors=np.array(all_errors),
            winners=whole_nets.argmax(axis=1),
            weights=learner.decimals(np.array(changes)),
        )

    def next_update(self, step: int) -> int | None:
        """The first update after this step. W stands still until then, so it is the next row that W gets wrong."""
        rows = len(self.experiment.table)
        wrong = mistakes(self.experiment, self.weights_after(step))
        done, place = divmod(step, rows)
        coming = np.concatenate([self.experiment.orders(done + 1)[0, place:], self.experiment.orders(done + 2)[0]])
        found = step + 1 + int(wrong[coming].argmax())
        return found if wrong.any() and found <= self.steps else None

    def _work(self, weights: Array, start: int, stop: int) -> Iterator[tuple[int, Array, list[int], list[int]]]:
        """The rule on unbounded integers. It adapts `weights`, and gives each step's row, pattern, nets and errors."""
        experiment, learner = self.experiment, self._learner
        nets, errors = np.empty(len(weights), object), np.zeros(len(weights), object)
        for rows in self._presentations(start, stop):
            patterns = learner.patterns.exact.integers(rows)
            moves = patterns if experiment.moves is learner.patterns else experiment.moves.exact.integers(rows)
            for at, (row, desired) in enumerate(zip(rows.tolist(), experiment.desired[rows].tolist(), strict=True)):
                rule.net_inputs(nets, weights, patterns, at)
                if rule.find_errors(errors, nets, desired, learner.contest, learner.lesson.at_zero):
                    for neuron in errors.nonzero()[0].tolist():
                        rule.adapt(weights, neuron, errors[neuron] * learner.gain, moves, at)
                yield row, patterns[at], nets.tolist(), errors.tolist()

    def _presentations(self, start: int, stop: int) -> Iterator[Array]:
        """The rows that these steps present, a batch at a time."""
        rows, step = len(self.experiment.table), start - 1
        while step < stop:
            done, place = divmod(step, rows)
            count = min(stop - step, max(rows - place, _BATCH_STEPS))
            orders = self.experiment.orders(done + 1, (place + count - 1) // rows + 1)
            coming = orders.take(np.arange(place, place + count), mode="wrap")  # the given order has one line for all
            yield from (coming[first : first + _BATCH_STEPS] for first in range(0, count, _BATCH_STEPS))
            step += count

    def _tally_after(self, step: int) -> Array:
        return self._learner.seek(step, self.gap, self.checkpoints, self.timeline.stride, self.timeline.ends)

    @cached_property
    def _learner(self) -> Learner:
        return Learner(self.experiment)
