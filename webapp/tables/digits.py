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
def _byte(data: Any, at: Any) -> Any:
    return data[np.uint64(at)]  # a signed index would be checked for counting from the end


@_inlined
def _sign(data: Any, at: Any, end: Any) -> tuple[Any, int]:
    """Half of all numbers are negative, so a branch on that would be mispredicted every other time."""
    first = _byte(data, at) if at < end else 0
    if first == _TRUE_MINUS[0] and at + 2 < end and (data[at + 1], data[at + 2]) == _TRUE_MINUS[1:]:
        return at + 3, -1
    return at + ((first == _MINUS) | (first == _PLUS)), 1 - 2 * (first == _MINUS)


@_inlined
def _digit(data: Any, at: Any) -> Any:
    """Above 9 for any other character."""
    return np.uint8(_byte(data, at) - _ZERO)


@_inlined
def _digits(data: Any, at: Any, end: Any, whole: Any) -> tuple[Any, Any]:
    """Append a run of digits to `whole`."""
    while at < end and _digit(data, at) <= 9:
        at, whole = at + 1, whole * _TEN + np.uint64(_digit(data, at))
    return at, whole


@_inlined
def _many_digits(data: Any, at: Any, end: Any, whole: Any) -> tuple[Any, Any]:
    """The same, four at a time."""
    while at + 4 <= end:
        a, b, c, d = _digit(data, at), _digit(data, at + 1), _digit(data, at + 2), _digit(data, at + 3)
        if (a > 9) | (b > 9) | (c > 9) | (d > 9):
            break
        at, whole = at + 4, whole * np.uint64(10_000) + np.uint64(1000 * a + 100 * b + 10 * c + d)
    return _digits(data, at, end, whole)


@_inlined
def _is_too_long(data: Any, at: Any, end: Any, count: Any, decimals: Any) -> Any:
    """Whether `count` digits from here overflow, or pass the limit on exponents. Leading zeros do not count."""
    if count <= _MOST_DIGITS and abs(decimals) <= EXPONENT - _MOST_DIGITS:
        return False
    while at < end and _byte(data, at) in (_ZERO, _POINT, _COMMA):
        at, count = at + 1, count - (_byte(data, at) == _ZERO)
    return count > _MOST_DIGITS or abs(count - 1 - decimals) > EXPONENT


@_compiled
def read_cells(offsets: Any, data: Any, first: int, limbs: Any, places: Any, others: Any) -> int:
    """Fill in the rows from `first` on. A cell that is no plain decimal stays 0, and is marked in `others`."""
    seen = 0
    for index in range(len(offsets) - 1):
        cell, at, end = np.uint64(first + index), np.int64(offsets[index]), np.int64(offsets[index + 1])
        while at < end and _byte(data, at) == _SPACE:
            at += 1
        while at < end and _byte(data, end - 1) == _SPACE:
            end -= 1
        leading, sign = _sign(data, at, end)
        at, whole = _digits(data, leading, end, np.uint64(0))
        count, decimals, mark, sound = at - leading, 0, 0, at > leading
        if at < end and (_byte(data, at) == _POINT or _byte(data, at) == _COMMA):
            start, mark = at + 1, POINT if _byte(data, at) == _POINT else COMMA
            at, whole = _many_digits(data, start, end, whole)
            count, decimals, sound = count + at - start, at - start, at > start
        if at < end and (_byte(data, at) == _LOWER_E or _byte(data, at) == _UPPER_E):
            start, direction = _sign(data, at + 1, end)
            at, exponent = _digits(data, start, end, np.uint64(0))
            decimals, sound = decimals - direction * int(np.int64(exponent)), sound and 0 < at - start < 4
        if not sound or at < end or _is_too_long(data, leading, end, count, decimals):
            others[cell], seen = True, seen | OTHER
            continue
        if whole >= _BASE or decimals > LIMB_DIGITS:  # 1.000000000000000000e+00 needs one limb, not three
            while decimals > 0 and whole % _TEN == 0:
                whole, decimals = whole // _TEN, decimals - 1
        seen, places[cell] = seen | mark, decimals
        if whole < _BASE:
            limbs[0, cell] = sign * np.int64(whole)
        else:
            limbs[0, cell] = sign * np.int64(whole % _BASE)
            limbs[1, cell] = sign * np.int64(whole // _BASE % _BASE)
            limbs[2, cell] = sign * np.int64(whole // _BASE // _BASE)
    return seen
