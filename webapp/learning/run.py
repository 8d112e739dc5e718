"""A finished run. It keeps checkpoints rather than steps, and recomputes any step from the nearest one."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

import numpy as np

from webapp.learning import rule
from webapp.learning.classify import mistakes
from webapp.learning.decimals import Array
from webapp.learning.experiment import Experiment
from webapp.learning.learner import Learner
from webapp.learning.messages import Message
from webapp.learning.numbers import Vector, Weights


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
        """The steps from `start` on, worked by the rule on unbounded integers."""
        experiment, learner = self.experiment, self._learner
        stop = self.steps if count is None else min(self.steps, start + count - 1)
        if start > stop:
            return
        patterns, moves = experiment.table.patterns.exact, experiment.moves.exact
        weights = learner.whole_weights(self._tally_after(start - 1))
        after = learner.fractions(weights)
        nets, errors = np.empty(len(weights), object), np.zeros(len(weights), int)
        scale = 10**patterns.places
        net_unit = learner.unit / scale
        for number, epoch, place, row in self._presentations(start, stop):
            before, pattern, desired = after, patterns.integers(slice(row, row + 1)), experiment.desired[row]
            rule.net_inputs(nets, weights, pattern, 0)
            if rule.find_errors(errors, nets, desired, learner.contest, learner.lesson.at_zero):
                for neuron in np.flatnonzero(errors).tolist():
                    rule.adapt(weights, neuron, int(errors[neuron]) * learner.gain, moves.integers([row]), 0)
                after = learner.fractions(weights)
            yield Step(
                number,
                epoch,
                place,
                row,
                pattern=tuple(Fraction(value, scale) for value in pattern[0]),
                nets=tuple(net_unit * net for net in nets),
                desired=tuple(desired.tolist()),
                errors=tuple(errors.tolist()),
                before=before,
                after=after,
            )

    def next_update(self, step: int) -> int | None:
        """The first update after this step. W stands still until then, so it is the next row that W gets wrong."""
        rows = len(self.experiment.table)
        wrong = mistakes(self.experiment, self.weights_after(step))
        done, place = divmod(step, rows)
        coming = np.concatenate([self.experiment.orders(done + 1)[0, place:], self.experiment.orders(done + 2)[0]])
        found = step + 1 + int(wrong[coming].argmax())
        return found if wrong.any() and found <= self.steps else None

    def _presentations(self, start: int, stop: int) -> Iterator[tuple[int, int, int, int]]:
        rows = len(self.experiment.table)
        for done in range((start - 1) // rows, (stop - 1) // rows + 1):
            order = self.experiment.orders(done + 1)[0]
            for place in range(max(0, start - 1 - done * rows), min(rows, stop - done * rows)):
                yield done * rows + place + 1, done + 1, place + 1, int(order[place])

    def _tally_after(self, step: int) -> Array:
        bucket_steps = self.timeline.stride * len(self.experiment.table)
        known, tally = step - step % self.gap, self.checkpoints[step // self.gap]
        if (buckets := step // bucket_steps) * bucket_steps > known:
            known, tally = buckets * bucket_steps, self.timeline.ends[buckets - 1]
        moving = self._learner.empty_tally()
        moving[:, : tally.shape[1]] = tally
        self._learner.advance(moving, self.experiment, known, step)
        return moving

    @cached_property
    def _learner(self) -> Learner:
        return Learner(self.experiment)
