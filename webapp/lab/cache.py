"""A bounded cache of immutable values, shared by a worker's threads."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class Cache(Generic[T]):
    def __init__(self, capacity: int, size_of: Callable[[T], int]) -> None:
        # A value larger than the cache takes all of it, so that even the largest table is loaded only once.
        self._values: LRUCache[Hashable, T] = LRUCache(capacity, lambda value: min(capacity, size_of(value)))
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        with self._lock:
            return key in self._values

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            value = self._values.get(key)
        if value is None:
            value = make()
            with self._lock:
                self._values[key] = value
        return value
