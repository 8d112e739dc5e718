"""Share the process pool fairly: visitors take turns, and after each job its visitor goes to the back."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import Any

from webapp.learning.messages import Refusal
from webapp.store.quotas import Visitor

ONE_VISITORS_SHARE = 0.75  # a class is one visitor, so it may take most places, but never all


class Busy(Refusal):
    pass


class Places:
    """A limited number of places, of which no visitor gets all. A few more are kept for coursework."""

    def __init__(self, size: int, kept_for_coursework: int) -> None:
        self._size, self._kept = size, kept_for_coursework
        self.most_for_one = int(ONE_VISITORS_SHARE * size)
        self._taken: Counter[Visitor] = Counter()
        self._lock = threading.Lock()

    def take(self, visitor: Visitor, places: int = 1) -> Callable[[], None]:
        """Returns the function that gives them back."""
        with self._lock:
            free = self._size - self._taken.total() + (self._kept if visitor.is_coursework else 0)
            if places > min(free, self.most_for_one - self._taken[visitor]):
                raise Busy.of("busy")
            self._taken[visitor] += places
        return partial(self._give_back, Counter({visitor: places}))

    def _give_back(self, places: Counter[Visitor]) -> None:
        with self._lock:
            self._taken -= places


class Turns:
    """The pool's own queue is first come, first served, so work reaches it only when it is free."""

    def __init__(self) -> None:
        self._lines: dict[Visitor, deque[tuple[Callable[[], Future[Any]], Future[Any]]]] = {}  # the first is served
        self._is_busy = False
        self._lock = threading.Lock()

    def add(self, visitor: Visitor, start: Callable[[], Future[Any]]) -> Future[Any]:
        """Call `start` in its turn. The result mirrors the future that it gives, and can be cancelled until it ends."""
        future: Future[Any] = Future()
        with self._lock:
            self._lines.setdefault(visitor, deque()).append((start, future))
        self._advance()
        return future

    def _advance(self) -> None:
        with self._lock:
            while self._lines and not self._is_busy:
                visitor, line = next(iter(self._lines.items()))
                if not line:
                    del self._lines[visitor]
                    continue
                start, future = line.popleft()
                if not future.cancelled():
                    self._is_busy = True
                    break
            else:
                return
        try:
            work = start()
        except (RuntimeError, OSError) as error:  # no process could be started
            (work := Future()).set_exception(error)
        future.add_done_callback(lambda _: future.cancelled() and work.cancel())
        work.add_done_callback(partial(self._finish, visitor, future))

    def _finish(self, visitor: Visitor, future: Future[Any], work: Future[Any]) -> None:
        with self._lock:
            self._is_busy = False
            if line := self._lines.pop(visitor):
                self._lines[visitor] = line
        self._advance()
        with suppress(InvalidStateError):  # it was cancelled meanwhile
            if work.cancelled():
                future.cancel()
            elif error := work.exception():
                future.set_exception(error)
            else:
                future.set_result(work.result())
