"""Read many plainly written decimals exactly, compiled by Numba. Libraries offer floats, or decimals that round."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numba import njit

from webapp.learning.decimals import BASE, LIMB_DIGITS
from webapp.learning.limits import EXPONENT

# What `read_cells` saw, as bits.
POINT, COMMA, OTHER = 1, 2, 4

_MOST_DIGITS = 19  # fit in an unsigned 64-bit integer
_SPACE, _PLUS, _COMMA, _MINUS, _POINT, _ZERO, _LOWER_E, _UPPER_E = b" +,-.0eE"
_TRUE_MINUS = tuple("−".encode())
_TEN, _BASE = np.uint64(10), np.uint64(BASE)
_OPTIONS = {"error_model": "numpy", "_nrt": False}  # nothing here allocates, so references need no counting
_Function = TypeVar("_Function")
_inlined: Callable[[_Function], _Function] = njit(forceinline=True, **_OPTIONS)
_compiled: Callable[[_Function], _Function] = njit(cache=True, **_OPTIONS)


@_inlined
def _sign(data: Any, at: Any, end: Any) -> tuple[Any, int]:
    if at < end and (data[at] == _MINUS or data[at] == _PLUS):
        return at + 1, -1 if data[at] == _MINUS else 1
    if at + 2 < end and (data[at], data[at + 1], data[at + 2]) == _TRUE_MINUS:
        return at + 3, -1
    return at, 1


@_inlined
def _digits(data: Any, at: Any, end: Any, whole: Any, count: Any) -> tuple[Any, Any, Any]:
    """Append a run of digits to `whole`. `count` leaves out leading zeros."""
    while at < end:
        digit = np.uint8(data[np.uint64(at)] - _ZERO)
        if digit > 9:
            break
        whole = whole * _TEN + np.uint64(digit)
        count += (count > 0) | (digit > 0)
        at += 1
    return at, whole, count


@_compiled
def read_cells(offsets: Any, data: Any, first: int, limbs: Any, places: Any, others: Any) -> int:
    """Fill in the rows from `first` on. A cell that is no plain decimal stays 0, and is marked in `others`."""
    seen = 0
    for index in range(len(offsets) - 1):
        cell, at, end = first + index, np.int64(offsets[index]), np.int64(offsets[index + 1])
        while at < end and data[at] == _SPACE:
            at += 1
        while at < end and data[end - 1] == _SPACE:
            end -= 1
        start, sign = _sign(data, at, end)
        at, whole, count = _digits(data, start, end, np.uint64(0), 0)
        decimals, mark, sound = 0, 0, at > start
        if at < end and (data[at] == _POINT or data[at] == _COMMA):
            start, mark = at + 1, POINT if data[at] == _POINT else COMMA
            at, whole, count = _digits(data, start, end, whole, count)
            decimals, sound = at - start, at > start
        if at < end and (data[at] == _LOWER_E or data[at] == _UPPER_E):
            start, direction = _sign(data, at + 1, end)
            at, exponent, _ = _digits(data, start, end, np.uint64(0), 0)
            decimals, sound = decimals - direction * int(np.int64(exponent)), sound and 0 < at - start < 4
        if not sound or at < end or count > _MOST_DIGITS or abs(count - 1 - decimals) > EXPONENT:
            others[cell], seen = True, seen | OTHER
            continue
        if count > LIMB_DIGITS or decimals > LIMB_DIGITS:  # 1.000000000000000000e+00 needs one limb, not three
            while decimals > 0 and whole % _TEN == 0:
                whole, decimals = whole // _TEN, decimals - 1
        seen, places[cell] = seen | mark, decimals
        limbs[0, cell] = sign * np.int64(whole % _BASE)
        if whole >= _BASE:
            limbs[1, cell] = sign * np.int64(whole // _BASE % _BASE)
            limbs[2, cell] = sign * np.int64(whole // _BASE // _BASE)
    return seen
