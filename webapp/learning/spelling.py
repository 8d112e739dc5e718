"""Whole matrices of exact decimals as text. Each cell is what `numbers.plain` gives, at a tenth of its cost."""

import numpy as np

from webapp.learning.decimals import LIMB_DIGITS, Array, Decimals

_TRIPLES = np.frombuffer("".join(f"{number:03}" for number in range(1000)).encode(), np.uint8).reshape(1000, 3)
_CHUNK_DIGITS = 1_000_000
_ZERO, _MINUS, _LINE_END = b"0-\n"


def plain_lines(decimals: Decimals, between: str = " ", mark: str = ".") -> list[str]:
    """A line for each row. `between` and the decimal mark are one character each."""
    rows = _CHUNK_DIGITS // (decimals.columns * (decimals.limbs.shape[2] * LIMB_DIGITS + decimals.places)) + 1
    chunks = (decimals.take(slice(first, first + rows)) for first in range(0, len(decimals), rows))
    return "".join(_text(chunk, between, mark) for chunk in chunks).splitlines()


def whole_lines(integers: Array, between: str = " ") -> list[str]:
    return plain_lines(Decimals.from_integers(integers, 0), between)


def _text(decimals: Decimals, between: str, mark: str) -> str:
    places, limbs = decimals.places, decimals.limbs.reshape(-1, decimals.limbs.shape[2])
    units = max(1, limbs.shape[1] * LIMB_DIGITS - places)
    # A line of `digits` holds one decimal place of every cell, the highest first.
    digits = np.full((units + places, len(limbs)), _ZERO, np.uint8)
    end = len(digits)
    for limb in np.abs(limbs.T):
        for _ in range(LIMB_DIGITS // 3):
            higher = limb // 1000
            digits[end - 3 : end] = _TRIPLES.take(limb - 1000 * higher, axis=0).T
            limb, end = higher, end - 3
    # Every cell is laid out at full width, with nulls for what is not written.
    shown = digits != _ZERO
    for place in range(1, units):
        shown[place] |= shown[place - 1]
    for place in reversed(range(units, len(digits) - 1)):
        shown[place] |= shown[place + 1]
    shown[units - 1] = True
    digits *= shown
    sign, point = (limbs < 0).any(axis=1) * np.uint8(_MINUS), shown[units : units + 1] * np.uint8(ord(mark))
    after = np.full(len(limbs), ord(between), np.uint8)
    after[decimals.columns - 1 :: decimals.columns] = _LINE_END
    cells = np.vstack([sign, digits[:units], point, digits[units:], after]).T
    return cells.tobytes().translate(None, b"\0").decode()
