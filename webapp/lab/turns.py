"""Share the process pool fairly: of those who are waiting, whoever was served longest ago goes next."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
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


@dataclass
class _Line:
    waiting: deque[tuple[Callable[[], Future[Any]], Future[Any]]] = field(default_factory=deque)
    running: int = 0
    served: int = 0


class Turns:
    """The pool's own queue is first come, first served, so work reaches it only when a process is free."""

    def __init__(self, processes: int) -> None:
        self._free = processes
        self._lines: dict[Visitor, _Line] = {}
        self._clock = count(1)
        self._lock = threading.Lock()

    def add(self, visitor: Visitor, start: Callable[[], Future[Any]]) -> Future[Any]:
        """Call `start` in its turn. The result mirrors the future that it gives, and can be cancelled until it ends."""
        future: Future[Any] = Future()
        with self._lock:
            self._lines.setdefault(visitor, _Line()).waiting.append((start, future))
        self._advance()
        return future

    def _advance(self) -> None:
        while True:
            with self._lock:
                self._lines = {visitor: line for visitor, line in self._lines.items() if line.waiting or line.running}
                waiting = [line for line in self._lines.values() if line.waiting]
                if not (self._free and waiting):
                    return
                line = min(waiting, key=lambda line: line.served)
                start, future = line.waiting.popleft()
                if future.cancelled():
                    continue
                self._free, line.running, line.served = self._free - 1, line.running + 1, next(self._clock)
            self._run(line, start, future)

    def _run(self, line: _Line, start: Callable[[], Future[Any]], future: Future[Any]) -> None:
        try:
            work = start()
        except RuntimeError as error:  # the pool has been stopped
            (work := Future()).set_exception(error)
        future.add_done_callback(lambda _: future.cancelled() and work.cancel())
        work.add_done_callback(partial(self._finish, line, future))

    def _finish(self, line: _Line, future: Future[Any], work: Future[Any]) -> None:
        with self._lock:
            self._free, line.running = self._free + 1, line.running - 1
        self._advance()
        with suppress(InvalidStateError):  # it was cancelled meanwhile
            if work.cancelled():
                future.cancel()
            elif error := work.exception():
                future.set_exception(error)
            else:
                future.set_result(work.result())
