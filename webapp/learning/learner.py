"""An experiment part-way through: its exact weights, and the float copy on which `sweep` works."""

import math
from fractions import Fraction

import numpy as np

from webapp.learning import numbers, rule, sweep
from webapp.learning.decimals import Array, Decimals, join_limbs
from webapp.learning.experiment import Experiment
from webapp.learning.numbers import Weights
from webapp.learning.patterns import EXACT_BITS, ROUNDING, lane_matrix, ranks
from webapp.learning.settings import AtZero, Scheme

CONTESTS = {Scheme.WINNER: rule.WINNER, Scheme.RIVALS: rule.RIVALS}
AT_ZERO = {AtZero.HIGH: rule.ZERO_IS_HIGH, AtZero.LOW: rule.ZERO_IS_LOW, AtZero.MISTAKE: rule.ZERO_IS_WRONG}


class Learner:
    """Holds the experiment in whole numbers: W = unit × (start + gain × tally)."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.patterns, moves = experiment, experiment.table.patterns, experiment.moves
        self.contest = CONTESTS.get(experiment.scheme, rule.STEP_NEURONS)
        self._limb_shape = moves.exact.limbs.shape[1:]
        self.lesson = sweep.Lesson(
            patterns=self.patterns.floats,
            sizes=self.patterns.sizes,
            desired=experiment.desired,
            moves=moves.floats,
            move_limbs=moves.limb_rows,
            limbs_per_weight=self._limb_shape[1],
            roundings=self.patterns.roundings,
            at_zero=AT_ZERO[experiment.settings.at_zero],
        )
        gain = experiment.gain / 10**moves.exact.places
        places = max(numbers.places(gain), *(numbers.places(value) for row in experiment.start for value in row))
        start = np.array([[numbers.scaled(value, places) for value in row] for row in experiment.start], dtype=object)
        # Without their common factor, zero weights under any rate are small numbers on which floats are exact.
        common = math.gcd(numbers.scaled(gain, places), *start.flat)
        self.start, self.gain = start // common, numbers.scaled(gain, places) // common
        self.unit = Fraction(common, 10**places)
        self._largest_move = self.gain * int(self.patterns.sizes.max())

    def empty_tally(self) -> Array:
        return lane_matrix(len(self.start), self.lesson.move_limbs.shape[1], np.int64)

    def limbs(self, tally: Array) -> Array:
        """A tally, or a stack of them, without its padding and with an axis for each weight's limbs."""
        return tally[..., : math.prod(self._limb_shape)].reshape(*tally.shape[:-1], *self._limb_shape)

    def whole_weights(self, tally: Array) -> Array:
        return self.start + self.gain * join_limbs(self.limbs(tally))  # type: ignore[no-any-return]

    def fractions(self, whole: Array) -> Weights:
        above, below = self.unit.as_integer_ratio()
        return tuple(tuple(Fraction(value * above, below) for value in row) for row in whole.tolist())

    def decimals(self, whole: Array, more_places: int = 0) -> Decimals:
        places = numbers.places(self.unit)
        return Decimals.from_integers(whole * numbers.scaled(self.unit, places), places + more_places)

    def weights(self, tally: Array) -> Weights:
        return self.fractions(self.whole_weights(tally))

    def neurons(self, tally: Array, doubtful_row: int | None = None) -> sweep.Neurons:
        """Fresh floats for this tally. For a doubtful row, `nets` is settled in exact arithmetic."""
        whole = self.whole_weights(tally)
        largest = int(np.abs(whole).max())
        shift = max(largest, self._largest_move).bit_length()
        nets = np.zeros(len(whole))
        if doubtful_row is not None:
            exact = np.empty(len(whole), object)
            rule.net_inputs(exact, whole, self.patterns.exact.integers([doubtful_row]), 0)
            nets[:] = ranks(exact)
        reach = largest / (1 << shift)
        return sweep.Neurons(
            weights=self.patterns.float_weights(whole, shift),
            tally=tally,
            nets=nets,
            errors=np.zeros(len(whole), np.int32),
            journal=np.empty((sweep.STRETCH * len(whole), 3), np.int32),
            # The last term covers weights so much smaller than the rest that they underflow.
            bounds=np.array([reach, ROUNDING * reach + 1e-300]),
            gain=self.gain / (1 << shift),
            exact_below=math.ldexp(1, EXACT_BITS - shift),
            unit=float(self.unit * (1 << shift)),
        )

    def seek(self, step: int, gap: int, checkpoints: Array, stride: int, ends: Array) -> Array:
        """The tally after a step, from the nearest that was kept: every `gap` steps, and every `stride` epochs."""
        bucket_steps = stride * len(self.experiment.table)
        known, kept = step - step % gap, checkpoints[step // gap]
        if (buckets := step // bucket_steps) * bucket_steps > known:
            known, kept = buckets * bucket_steps, ends[buckets - 1]
        tally = self.empty_tally()
        tally[:, : kept.shape[1]] = kept
        self._advance(tally, known, step)
        return tally

    def _advance(self, tally: Array, step: int, stop: int) -> None:
        """Bring the tally from one step to a later one."""
        rows = len(self.experiment.table)
        if stop == step:
            return
        orders = self.experiment.orders(step // rows + 1, (stop - 1) // rows - step // rows + 1)
        neurons, settled, turn = self.neurons(tally), False, 0
        while step < stop:
            order, place = orders[turn], step % rows
            last = min(rows, place + sweep.STRETCH, place + stop - step)
            reached, _ = sweep.present(self.contest, self.lesson, neurons, order, place, last, settled)
            step, settled = step + reached - place, reached < last
            if settled:
                neurons = self.neurons(tally, int(order[reached]))
            elif reached == rows:
                turn = min(turn + 1, len(orders) - 1)
