"""The bounded record of a run in progress: when it fills, it keeps every other entry."""

import numpy as np

from webapp.learning import sweep
from webapp.learning.decimals import Array
from webapp.learning.run import Timeline

FIRST_GAP = 512
MOST_CHECKPOINTS = 8192
MOST_BUCKETS = 1024
MOST_NUMBERS = 2**19  # in the checkpoints together; wide networks get fewer of them


def _even_share(most: int, numbers: int, each: int) -> int:
    return max(4, min(most, numbers // each) // 2 * 2)


class Logbook:
    def __init__(self, tally: Array, weights_shape: tuple[int, ...], rows: int, epochs: int) -> None:
        self.rows = rows
        checkpoints = min(_even_share(MOST_CHECKPOINTS, MOST_NUMBERS, tally.size), epochs * rows // FIRST_GAP + 1)
        buckets = min(_even_share(MOST_BUCKETS, MOST_NUMBERS // 2, tally.size), epochs)
        self.log = sweep.Log(
            gap=FIRST_GAP,
            checkpoints=np.empty((checkpoints + 1, *tally.shape), np.int64),
            updates=np.zeros(epochs, np.int32),
            fingerprints=np.zeros(epochs + 1, np.int64),
            stride=1,
            ends=np.empty((buckets, *tally.shape), np.int64),
            lows=np.empty((buckets, *weights_shape)),
            highs=np.empty((buckets, *weights_shape)),
        )
        self.log.checkpoints[0] = tally

    def make_room(self, step: int) -> int:
        """Thin out whatever is full at this step. Returns the last step that then fits."""
        log = self.log
        if step == (len(log.checkpoints) - 1) * log.gap:
            kept = log.checkpoints[::2]
            log.checkpoints[: len(kept)] = kept
            log = log._replace(gap=log.gap * 2)
        if step == len(log.ends) * log.stride * self.rows:
            half = len(log.ends) // 2
            log.ends[:half] = log.ends[1::2]
            log.lows[:half] = np.minimum(log.lows[::2], log.lows[1::2])
            log.highs[:half] = np.maximum(log.highs[::2], log.highs[1::2])
            log = log._replace(stride=log.stride * 2)
        self.log = log
        return min((len(log.checkpoints) - 1) * log.gap, len(log.ends) * log.stride * self.rows)

    def suspected_repeats(self, epochs: int) -> list[tuple[int, int]]:
        """Pairs (epoch, earlier epoch) with the same fingerprint, the earliest first. Only a few are given."""
        fingerprints = self.log.fingerprints[: epochs + 1]
        ordered = np.sort(fingerprints)
        if not (ordered[1:] == ordered[:-1]).any():
            return []
        _, first, group = np.unique(fingerprints, return_index=True, return_inverse=True)
        repeats = np.flatnonzero(first[group] != np.arange(epochs + 1))[:8]
        return [(int(epoch), int(first[group[epoch]])) for epoch in repeats]

    def checkpoints(self, epochs: int, limbs: int) -> Array:
        """Only the first `limbs` of each tally are kept: its padding is no part of the stored format."""
        return self.log.checkpoints[: epochs * self.rows // self.log.gap + 1, :, :limbs].copy()

    def timeline(self, epochs: int, final_tally: Array, limbs: int) -> Timeline:
        log = self.log
        firsts = np.arange(0, epochs, log.stride)
        buckets = len(firsts)
        return Timeline(
            stride=log.stride,
            ends=np.concatenate([log.ends[: buckets - 1], final_tally[None]])[..., :limbs],
            fewest_updates=np.minimum.reduceat(log.updates[:epochs], firsts),
            most_updates=np.maximum.reduceat(log.updates[:epochs], firsts),
            lows=log.lows[:buckets].copy(),
            highs=log.highs[:buckets].copy(),
        )
