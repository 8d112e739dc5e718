"""Can one neuron split these rows? Every answer is checked in exact arithmetic before it is given.

A small table is solved exactly from the start. A larger one goes to HiGHS, a few hundred rows at a time: the
rows that its weights get wrong join those that it sees, until the weights fit all or the rows seen conflict.
"""

import time
from fractions import Fraction

import numpy as np

from webapp.learning import hull
from webapp.learning.decimals import Array, Floats
from webapp.learning.numbers import Vector
from webapp.learning.proofs import Inseparable, Proof, Separable, Split, Undecided, whole_multiples

SECONDS = 20  # for all the searching on one table
QUICK_NUMBERS = 4_000  # in a table that is solved exactly, in about the time of a page
QUICK_WIDTH = 9
QUICK_SECONDS = 0.5
EXACT_WIDTH = 64  # up to which the exact method takes over where floats fail
PROOF_DIGITS = 4_000  # in one weight or multiplier; Python refuses to print much longer numbers

_BATCH = 300  # rows, or twice the width if that is more
_SHORT = 1000  # whole weights below this are given as they are
_MARGIN_KEPT = 0.99  # when weights are rounded


def is_small(rows: int, width: int, limbs: int) -> bool:
    return width <= QUICK_WIDTH and rows * width * limbs <= QUICK_NUMBERS


def decide_quickly(split: Split, deadline: float | None = None) -> Proof | None:
    """Decide without SciPy, or give None if the table is too large for that. For requests."""
    if not is_small(*split.patterns.exact.limbs.shape):
        return None
    deadline = deadline or time.monotonic() + QUICK_SECONDS
    return _verified(split, _obvious(split) or _exactly(split, np.arange(len(split)), deadline))


def decide(split: Split, deadline: float | None = None) -> Proof:
    """For the process pool, the command line and other places that may import SciPy. Times are `time.monotonic`."""
    deadline = deadline or time.monotonic() + SECONDS
    return decide_quickly(split, deadline) or decide_with_highs(split, deadline)


def decide_with_highs(split: Split, deadline: float) -> Proof:
    return _verified(split, _obvious(split)) or _verified(split, _search(split, deadline)) or Undecided()


def _verified(split: Split, proof: Proof | None) -> Proof | None:
    if not isinstance(proof, Separable | Inseparable):
        return None
    numbers = proof.weights if isinstance(proof, Separable) else proof.witness.values()
    fits = max(abs(part) for number in numbers for part in number.as_integer_ratio()) < 10**PROOF_DIGITS
    return proof if fits and split.is_proved_by(proof) else None


def _obvious(split: Split) -> Proof | None:
    """A constant target, or one pattern in both classes: the plainest conflict to show a student."""
    if split.high.all() or not split.high.any():
        return Separable((Fraction(1 if split.high.all() else -1),) + (Fraction(0),) * (split.width - 1))
    limbs = split.patterns.exact.limbs.reshape(len(split), -1)
    marks = np.einsum("ij,j->i", limbs, np.random.RandomState(0).randint(2**62, size=limbs.shape[1], dtype=np.int64))
    twins = np.flatnonzero(np.isin(marks, np.intersect1d(marks[split.high], marks[~split.high])))
    if not len(twins):
        return None
    other = np.flatnonzero((marks == marks[twins[0]]) & (split.high != split.high[twins[0]]))[0]
    return Inseparable(dict.fromkeys((int(twins[0]), int(other)), Fraction(1, 2)))


def _exactly(split: Split, seen: Array, deadline: float) -> Proof | None:
    while mix := hull.nearest_point(points := split.signed(seen), deadline):
        nearest = whole_multiples(mix.values()) @ points[list(mix)]
        if not nearest.any():
            return Inseparable({int(seen[index]): share for index, share in mix.items()})
        weights = tuple(map(Fraction, whole_multiples(map(Fraction, nearest))))
        wrong = split.wrong_rows(weights)
        if not len(wrong):
            if len(seen) == len(split) and max(map(abs, weights)) < _SHORT:
                return Separable(weights, widest=True)
            return _rounded(split, weights, seen)
        seen = np.union1d(seen, _spread(wrong, _BATCH))
    return None


def _search(split: Split, deadline: float) -> Proof | None:
    if time.monotonic() >= deadline:
        return None
    from webapp.learning import highs

    scaled, batch = highs.Scaled.of(split), max(_BATCH, 2 * split.width)
    seen = np.union1d(*(_spread(np.flatnonzero(side), batch) for side in (split.high, ~split.high)))
    while found := highs.guess(scaled.rows[seen], deadline - time.monotonic()):
        guess, suspects = found[0], seen[found[1]]
        nets = scaled.rows @ guess
        if nets[seen].min() <= 1e-12:
            if proof := _verified(split, _witness(split, suspects)):
                return proof
            break
        if nets.min() > 0:
            proof = _widened(split, _lowest(nets, batch), deadline)
            if proof := proof or _rounded(split, scaled.weights(guess), _lowest(nets, batch)):
                return proof
            break
        seen = np.union1d(seen, _lowest(nets, batch // 2))
    return _exactly(split, seen, deadline) if split.width <= EXACT_WIDTH else None


def _witness(split: Split, suspects: Array) -> Inseparable | None:
    points = split.signed(suspects)
    # The multipliers are determinants of the suspects, so their digits are known roughly before the work is done.
    if sum(len(str(size)) for size in np.abs(points).max(axis=1)) > 2 * PROOF_DIGITS:
        return None
    shares = hull.balance(points)
    if shares is None:
        return None
    return Inseparable({int(row): share for row, share in zip(suspects, shares, strict=True) if share})


def _widened(split: Split, seen: Array, deadline: float) -> Separable | None:
    """A separator of nearly the widest margin, since that gives the convergence theorem its tightest bound."""
    from webapp.learning import highs

    rows = split.patterns.floats[:, : split.width] * (split.signs / split.patterns.sizes.max())[:, None]
    while time.monotonic() < deadline and (guess := highs.widest(rows[seen])) is not None:
        nets = rows @ guess
        if not nets[seen].min() > _MARGIN_KEPT:
            break
        if nets.min() > _MARGIN_KEPT:
            return _rounded(split, tuple(map(Fraction, guess.tolist())), _lowest(nets, _BATCH))
        seen = np.union1d(seen, _lowest(nets, _BATCH))
    return None


def _rounded(split: Split, weights: Vector, closest: Array) -> Separable | None:
    """The same separator in the fewest decimals that keep its margin on the closest rows, and fit all the rest."""
    points, whole = split.signed(closest), whole_multiples(weights)
    least = (points @ whole).min()
    if least <= 0 or len(split.wrong_rows(weights)):
        return None
    unit = 10**split.patterns.exact.places
    scale = 1
    while True:  # it ends, since the weights themselves leave room on every row
        digits = (2 * scale * unit * whole + least) // (2 * least)
        if (points @ digits).min() >= Fraction(_MARGIN_KEPT) * unit * scale:
            short = tuple(Fraction(digit, scale) for digit in digits)
            if not len(split.wrong_rows(short)):
                return Separable(short)
        scale *= 10


def _spread(rows: Array, count: int) -> Array:
    return rows[:: -(-len(rows) // count)]


def _lowest(nets: Floats, count: int) -> Array:
    return np.argpartition(nets, min(count, len(nets)) - 1)[:count]
