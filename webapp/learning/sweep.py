"""The rule applied to many steps on floats, stopping wherever floats might decide a step wrongly.

Beside the float weights the loop keeps a `tally`: the exact sum of ±p over all updates, in limbs. The exact
W is W₀ + gain × tally whenever it is wanted. These functions run as they are, or compiled by `compiled.py`.
"""

from typing import NamedTuple

import numpy as np

from webapp.learning import rule
from webapp.learning.decimals import BASE, Array
from webapp.learning.patterns import ROUNDING

STRETCH = 1024  # the most steps in one call of `present`
# A large table is far off in memory. So patterns are fetched some steps early, and limbs are added some updates late.
_LARGE = 500_000
_EARLY = 32
_LATE = 16


class Lesson(NamedTuple):
    """What is presented. It never changes."""

    patterns: Array
    sizes: Array
    desired: Array
    moves: Array
    move_limbs: Array
    limbs_per_weight: int
    roundings: int
    at_zero: int


class Neurons(NamedTuple):
    """What learns. The floats are the whole-number weights divided by a power of two."""

    weights: Array
    tally: Array
    nets: Array
    errors: Array
    journal: Array  # (row, neuron, error) of each update in one call of `present`
    bounds: Array  # [reach, drift]: no float weight is larger than reach, or further than drift from the truth
    gain: float
    exact_below: float  # 2^52, in the floats' unit
    unit: float  # a float weight × unit is the real weight


class Log(NamedTuple):
    """What is remembered. An epoch's bucket is (epoch − 1) // stride."""

    gap: int
    checkpoints: Array  # the tally after each multiple of `gap` steps
    updates: Array  # by epoch − 1
    fingerprints: Array  # by epoch
    stride: int
    ends: Array  # the tally after each bucket's last epoch
    lows: Array  # each weight's least value at the ends of a bucket's epochs
    highs: Array


def is_close_call(nets: Array, desired: Array, contest: int, doubt: float) -> bool:
    """Whether net inputs that are each off by `doubt` could lead to another decision."""
    close = False
    if contest == rule.STEP_NEURONS:
        for neuron in range(len(nets)):
            close |= abs(nets[neuron]) <= doubt
        return close
    pivot = rule.largest(nets) if contest == rule.WINNER else rule.largest(desired)
    for neuron in range(len(nets)):
        close |= (neuron != pivot) & (abs(nets[neuron] - nets[pivot]) <= 2 * doubt)
    return close


def present(
    contest: int, lesson: Lesson, neurons: Neurons, order: Array, first: int, last: int, settled: bool
) -> tuple[int, int]:
    """Present order[first:last]. Returns the place reached, short of `last` at a doubtful step, and the updates.

    `settled` says that `nets` already holds trustworthy values for the first of these steps.

    Why the bound holds, with u the unit roundoff and size = Σ|p|. An update adds gain × p, whose float differs
    from the truth by at most roundings × u × gain × size, and the sum rounds by at most u × reach: that is the
    growth of drift. A net input is then off by at most drift × size from its weights, plus
    roundings × u × reach × size from its pattern and its own sum, in any order and with or without fused
    multiply-adds. While reach × size is under 2^52 every term is a small whole number, and nothing rounds.
    """
    patterns, sizes, desired, moves, move_limbs, _, roundings, at_zero = lesson
    weights, tally, nets, errors, journal, bounds, gain, exact_below, _ = neurons
    reach, drift = bounds[0], bounds[1]
    slack = drift + roundings * ROUNDING * reach
    last_early = len(order) - _EARLY if patterns.size > _LARGE else 0
    place, updates, entries = first, 0, 0
    while place < last:
        row = order[np.uint64(place)]
        size = sizes[row]
        if place < last_early:
            prefetch(patterns, order[np.uint64(place + _EARLY)])
        if not settled:
            rule.net_inputs(nets, weights, patterns, row)
            if is_close_call(nets, desired[row], contest, slack * size) and reach * size >= exact_below:
                break
        settled = False
        if rule.find_errors(errors, nets, desired[row], contest, at_zero):
            prefetch(move_limbs, row)
            for neuron in range(len(nets)):
                if errors[neuron]:
                    rule.adapt(weights, neuron, errors[neuron] * gain, moves, row)
                    journal[entries, 0], journal[entries, 1], journal[entries, 2] = row, neuron, errors[neuron]
                    if entries >= _LATE:
                        add_to_tally(tally, journal[np.uint64(entries - _LATE)], move_limbs)
                    entries += 1
            reach += gain * size
            drift += ROUNDING * (reach + roundings * gain * size)
            slack = drift + roundings * ROUNDING * reach
            updates += 1
        place += 1
    for entry in range(max(0, entries - _LATE), entries):
        add_to_tally(tally, journal[entry], move_limbs)
    bounds[0], bounds[1] = reach, drift
    return place, updates


def add_to_tally(tally: Array, entry: Array, move_limbs: Array) -> None:
    rule.adapt(tally, entry[1], entry[2], move_limbs, entry[0])


def prefetch(matrix: Array, row: int) -> None:
    """When compiled, asks the processor to start loading this row."""


def fingerprint(tally: Array, limbs_per_weight: int) -> int:
    """A hash of the tally's value, and 0 for zeros. It carries between limbs first, so equal values look alike."""
    for position in range(limbs_per_weight - 1):
        for neuron in range(tally.shape[0]):
            for limb in range(position, tally.shape[1] - 1, limbs_per_weight):
                carry = tally[neuron, limb] // BASE
                tally[neuron, limb] -= carry * BASE
                tally[neuron, limb + 1] += carry
    total = np.uint64(0)
    for neuron in range(tally.shape[0]):
        for limb in range(tally.shape[1]):
            odd = np.uint64(2 * (neuron * tally.shape[1] + limb) + 1)
            spread = np.uint64(tally[neuron, limb] & 0x7FFFFFFFFFFFFFFF) * np.uint64(0x9E3779B97F4A7C15)
            mixed = (spread ^ (spread >> np.uint64(32))) * (odd * np.uint64(0xD6E8FEB86659FD93))
            total += mixed ^ (mixed >> np.uint64(29))
    return int(total >> np.uint64(1))


def keep(slots: Array, slot: int, tally: Array) -> None:
    for neuron in range(tally.shape[0]):
        for limb in range(tally.shape[1]):
            slots[slot, neuron, limb] = tally[neuron, limb]


def close_epoch(lesson: Lesson, neurons: Neurons, log: Log, epoch: int) -> None:
    log.fingerprints[epoch] = fingerprint(neurons.tally, lesson.limbs_per_weight)
    bucket, place = divmod(epoch - 1, log.stride)
    if place == log.stride - 1:
        keep(log.ends, bucket, neurons.tally)
    largest = neurons.exact_below  # no less, or floats that have been rounded would pass for exact
    for neuron in range(log.lows.shape[1]):
        for column in range(log.lows.shape[2]):
            largest = max(largest, abs(neurons.weights[neuron, column]))
            weight = neurons.weights[neuron, column] * neurons.unit
            log.lows[bucket, neuron, column] = min(weight, log.lows[bucket, neuron, column]) if place else weight
            log.highs[bucket, neuron, column] = max(weight, log.highs[bucket, neuron, column]) if place else weight
    # Reach has grown as if no update undid another. Left so, it would make more and more steps doubtful.
    neurons.bounds[0] = min(neurons.bounds[0], largest)


def train_span(
    contest: int, lesson: Lesson, neurons: Neurons, log: Log, orders: Array, step: int, stop: int, settled: bool
) -> tuple[int, bool]:
    """Train and log until `stop`, a clean epoch or a doubtful step. Returns the steps done, and if in doubt."""
    rows = orders.shape[1]
    done, place = divmod(step, rows)
    checkpoint = step // log.gap + 1
    turn = 0
    while step < stop:
        last = min(rows, place + STRETCH, place + min(stop, checkpoint * log.gap) - step)
        reached, updates = present(contest, lesson, neurons, orders[turn], place, last, settled)
        step, place, settled = step + reached - place, reached, False
        log.updates[done] += updates
        if reached < last:
            return step, True
        if step == checkpoint * log.gap:
            keep(log.checkpoints, checkpoint, neurons.tally)
            checkpoint += 1
        if place == rows:
            close_epoch(lesson, neurons, log, done + 1)
            if log.updates[done] == 0:
                break
            done, place, turn = done + 1, 0, min(turn + 1, len(orders) - 1)
    return step, False
