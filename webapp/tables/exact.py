"""Columns of exact numbers, each at its own scale, and how they join into one matrix."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from webapp.learning import numbers
from webapp.learning.decimals import BASE, LIMB_DIGITS, Array, Decimals, Index, check_size

_POWERS = 10 ** np.arange(LIMB_DIGITS, dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Numbers:
    """Row i is the whole number `limbs[i]`, as in `Decimals`, divided by 10^places or by 10^places[i]."""

    limbs: Array
    places: int | Array

    @classmethod
    def of(cls, values: Sequence[Fraction]) -> Self:
        places = max(map(numbers.places, values), default=0)
        integers = [numbers.scaled(value, places) for value in values]
        if max(map(abs, integers), default=0) < BASE:
            return cls(np.array(integers, np.int32)[:, None], places)
        return cls.whole(np.array(integers, dtype=object), places)

    @classmethod
    def whole(cls, integers: Array, places: int = 0) -> Self:
        return cls(Decimals.from_integers(integers, places).limbs, places)

    @property
    def most_places(self) -> int:
        return self.places if isinstance(self.places, int) else int(self.places.max(initial=0))

    def take(self, rows: Index) -> Self:
        return type(self)(self.limbs[rows], self.places if isinstance(self.places, int) else self.places[rows])

    def limbs_at(self, places: int) -> Array:
        """The limbs of each value × 10^places."""
        shift = places - self.places
        if isinstance(shift, int) and shift == 0:
            return self.limbs
        whole_limbs, digits = np.divmod(shift, LIMB_DIGITS)
        rows, count = self.limbs.shape
        spread = np.empty((count + 1, rows), np.int32)
        factor, carry = _POWERS[digits], np.zeros(rows, np.int64)
        for position in range(count):
            product = np.abs(self.limbs[:, position]) * factor + carry
            carry = product // BASE
            spread[position] = product - carry * BASE
        spread[count] = carry
        shifted = np.zeros((count + 1 + int(whole_limbs.max()), rows), np.int32)
        for offset in range(int(whole_limbs.min()), int(whole_limbs.max()) + 1):
            np.copyto(shifted[offset : offset + count + 1], spread, where=whole_limbs == offset)
        shifted = shifted[: int(np.flatnonzero(shifted.any(axis=1)).max(initial=0)) + 1]
        shifted *= np.bitwise_or.reduce(self.limbs.T) >> 31 | 1  # −1 where a limb has its sign bit, else 1
        return shifted.T


def join(columns: Iterable[Numbers], cells: int) -> Decimals:
    """Side by side, at one scale. The size is checked after each column, before the next takes memory."""
    gathered = []
    for column in columns:
        check_size(cells, column.limbs.shape[1])
        gathered.append(column)
    places = max(column.most_places for column in gathered)
    check_size(cells, places // LIMB_DIGITS + 1)  # a pattern's leading 1 needs as many, however small the values
    parts = []
    for column in gathered:
        parts.append(column.limbs_at(places))
        check_size(cells, parts[-1].shape[1])
    limbs = np.zeros((len(parts), max(part.shape[1] for part in parts), len(parts[0])), np.int32)
    for position, part in enumerate(parts):
        limbs[position, : part.shape[1]] = part.T
    return Decimals(np.ascontiguousarray(limbs.transpose(2, 0, 1)), places)
