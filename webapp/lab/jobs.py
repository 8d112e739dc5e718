"""Long work, in a small process pool, so that it never holds up a page.

A task is a module-level function `task(work, *args)`. Only tasks may import Numba and SciPy.
"""

import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import timedelta
from functools import cache, partial
from typing import Any, TypeVar

from pebble import ProcessPool
from pydantic import TypeAdapter
from sqlalchemy.exc import OperationalError

from webapp.lab.config import THREADS, Config
from webapp.lab.links import Links, NotFound
from webapp.learning.messages import Problem, Refusal
from webapp.store import jobs as rows
from webapp.store.base import now
from webapp.store.database import Database
from webapp.store.jobs import State

T = TypeVar("T")

PROCESSES = 2
MOST_QUEUED = 64
LONGEST_SECONDS = 300  # a last resort: every task has a limit of its own, counted in operations
_TICK_SECONDS = 0.4
_LOST_AFTER = timedelta(seconds=30)
_PROBLEMS = TypeAdapter(tuple[Problem, ...])


class Busy(Refusal):
    pass


@dataclass(frozen=True)
class Status:
    id: str
    state: State
    done: int
    total: int  # 0 until the task has reported
    result: Any  # what the task returned, once it is done
    refusal: Refusal | None  # why it failed


class Work:
    """What a task gets: the store, and a way to report progress."""

    def __init__(self, links: Links, job_id: str | None = None) -> None:
        self.links, self.database, self._job_id, self._reported = links, links.database, job_id, time.monotonic()

    def progress(self, done: int, total: int) -> None:
        if self._job_id and time.monotonic() - self._reported > _TICK_SECONDS:
            rows.change(self.database, [self._job_id], done=done, total=total)
            self._reported = time.monotonic()


class Jobs:
    def __init__(self, config: Config, database: Database) -> None:
        self._config, self._database = config, database
        self._pool = new_pool()
        self._queue = threading.BoundedSemaphore(MOST_QUEUED)
        self._waiting = threading.BoundedSemaphore(THREADS // 2)
        self._lock = threading.Lock()
        self._watched: dict[str, Future[Any]] = {}
        self._watching = False

    def wait(self, task: Callable[..., T], *args: Any) -> T:
        """Do the task and return its result. At most half of a worker's threads may wait; more get `Busy`."""
        if not self._waiting.acquire(blocking=False):
            raise Busy.of("busy")
        try:
            return self._schedule(None, task, args).result()  # type: ignore[no-any-return]
        finally:
            self._waiting.release()

    def start(self, task: Callable[..., Any], *args: Any) -> str:
        """Start a task whose result is JSON, and return the ID to poll."""
        job_id = rows.add(self._database)
        future = self._schedule(job_id, task, args)
        with self._lock:
            self._watched[job_id] = future
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, daemon=True).start()
        future.add_done_callback(partial(self._record_ending, job_id))
        return job_id

    def status(self, job_id: str) -> Status:
        job = rows.get(self._database, job_id)
        if job is None:
            raise NotFound.of("job_gone")
        if job.state == State.RUNNING and now() - job.heartbeat > _LOST_AFTER:
            return Status(job_id, State.FAILED, job.done, job.total, None, Refusal.of("job_lost"))
        refusal = Refusal(*_PROBLEMS.validate_python(job.result["problems"])) if job.state == State.FAILED else None
        return Status(job_id, State(job.state), job.done, job.total, job.result.get("value"), refusal)

    def cancel(self, job_id: str) -> None:
        rows.change(self._database, [job_id], state=State.CANCELLED)

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()

    def _schedule(self, job_id: str | None, task: Callable[..., Any], args: tuple[Any, ...]) -> Future[Any]:
        if not self._queue.acquire(blocking=False):
            raise Busy.of("busy")
        future: Future[Any] = self._pool.schedule(_perform, [self._config, job_id, task, args], timeout=LONGEST_SECONDS)
        future.add_done_callback(lambda _: self._queue.release())
        return future

    def _record_ending(self, job_id: str, future: Future[Any]) -> None:
        with self._lock:
            del self._watched[job_id]
        if future.cancelled():
            return
        error = future.exception()
        if error is None:
            rows.change(self._database, [job_id], state=State.DONE, result={"value": future.result()})
            return
        if not isinstance(error, Refusal):
            logging.getLogger(__name__).error("A job failed", exc_info=error)
            error = Refusal.of("database_unavailable" if isinstance(error, OperationalError) else "job_lost")
        rows.change(
            self._database, [job_id], state=State.FAILED, result={"problems": list(map(asdict, error.problems))}
        )

    def _watch(self) -> None:
        """While there are jobs, keep their hearts beating and stop those that any worker has cancelled."""
        beat = now()
        while True:
            time.sleep(_TICK_SECONDS)
            with self._lock:
                watched = dict(self._watched)
                if not watched:
                    self._watching = False
                    return
            with suppress(OperationalError):  # the next tick tries again
                for job_id in rows.cancelled(self._database, watched):
                    watched[job_id].cancel()
                if now() - beat > _LOST_AFTER / 6:
                    rows.change(self._database, watched)
                    beat = now()


def new_pool() -> ProcessPool:
    """Its children start with the first task. They are spawned, because a fork could copy another thread's lock."""
    context: Any = multiprocessing.get_context("spawn")
    return ProcessPool(PROCESSES, initializer=_yield_to_pages, context=context)


def _yield_to_pages() -> None:
    if hasattr(os, "nice"):
        os.nice(5)


@cache
def _links(config: Config) -> Links:
    return Links(Database(config.database_url), config.anonymous_bytes)


def _perform(config: Config, job_id: str | None, task: Callable[..., T], args: tuple[Any, ...]) -> T:
    return task(Work(_links(config), job_id), *args)
