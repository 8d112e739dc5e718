"""Long work, in a small process pool, so that it never holds up a page.

A task is a module-level function `task(work, *args)`. Only tasks may import Numba and SciPy.
"""

import hashlib
import logging
import pickle
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass
from datetime import timedelta
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock
from pebble import ProcessExpired
from pydantic import TypeAdapter
from sqlalchemy.exc import SQLAlchemyError

from webapp.lab.config import THREADS, Config
from webapp.lab.links import Links, NotFound
from webapp.lab.processes import Pool, return_memory
from webapp.lab.turns import Busy as Busy
from webapp.lab.turns import Places, Turns
from webapp.learning.messages import Problem, Refusal
from webapp.store import jobs as rows
from webapp.store.base import now
from webapp.store.database import Database, reason_of
from webapp.store.jobs import State
from webapp.store.quotas import Visitor
from webapp.store.server_values import secret_key

T = TypeVar("T")

MOST_QUEUED = 256
PLACE_BYTES = 500_000  # a queued job's arguments wait in memory, so a large one takes several places
LARGE_BYTES = 2_000_000  # of a file, whose reading takes about ten times that in memory
LONGEST_SECONDS = 300  # a last resort: every task has a limit of its own, counted in operations
_TICK_SECONDS = 0.4
_LOST_AFTER = timedelta(seconds=30)
_LOG = logging.getLogger(__name__)
_PROBLEMS = TypeAdapter(tuple[Problem, ...])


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
        self.until_done = ExitStack()

    def make_room_for(self, size: int) -> None:
        """Call it once, before reading a file. A large one waits for any that another worker's child is busy with."""
        if size > LARGE_BYTES:
            self.until_done.enter_context(large_file_lock(self.database))
            self.until_done.callback(return_memory)

    def progress(self, done: int, total: int) -> None:
        if self._job_id and time.monotonic() - self._reported > _TICK_SECONDS:
            rows.change(self.database, [self._job_id], done=done, total=total)
            self._reported = time.monotonic()


class Jobs:
    def __init__(self, config: Config, database: Database, visitor: Callable[[], Visitor] = Visitor) -> None:
        self._config, self._database, self._visitor = config, database, visitor
        self._pool, self._turns = Pool(), Turns()
        self._queue = Places(MOST_QUEUED, kept_for_coursework=MOST_QUEUED // 4)
        self._waiting = Places(THREADS // 2, kept_for_coursework=1)
        self._lock, self._large_file = threading.Lock(), threading.Lock()
        self._watched: dict[str, Future[Any]] = {}
        self._watching = False

    def wait(self, task: Callable[..., T], *args: Any) -> T:
        """Do the task and return its result. About half of a worker's threads may wait; more get `Busy`."""
        give_back = self._waiting.take(visitor := self._visitor())
        try:
            return self._schedule(visitor, None, task, args).result()  # type: ignore[no-any-return]
        except (ProcessExpired, BrokenExecutor, TimeoutError) as error:
            raise _refusal_for(error) from None
        finally:
            give_back()

    @contextmanager
    def turn_for_large_file(self) -> Iterator[None]:
        """One request at a time may hold a large file in memory for the pool. The others count as waiting for it."""
        give_back = self._waiting.take(self._visitor())
        with self._large_file:
            give_back()
            yield

    def start(self, task: Callable[..., Any], *args: Any) -> str:
        """Start a task whose result is JSON, and return the ID to poll."""
        places = min(1 + len(pickle.dumps(args)) // PLACE_BYTES, self._queue.most_for_one)
        with ExitStack() as unless_started:
            unless_started.callback(give_back := self._queue.take(visitor := self._visitor(), places))
            job_id = rows.add(self._database)
            unless_started.pop_all()
        future = self._schedule(visitor, job_id, task, args)
        future.add_done_callback(lambda _: give_back())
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
        self._pool.close()

    def _schedule(
        self, visitor: Visitor, job_id: str | None, task: Callable[..., Any], args: tuple[Any, ...]
    ) -> Future[Any]:
        call = [self._config, visitor, job_id, task, args]
        return self._turns.add(visitor, partial(self._pool.run, _perform, call, timeout=LONGEST_SECONDS))

    def _record_ending(self, job_id: str, future: Future[Any]) -> None:
        with self._lock:
            del self._watched[job_id]
        if future.cancelled():
            return
        if error := future.exception():
            state, result = State.FAILED, {"problems": list(map(asdict, _refusal_for(error).problems))}
        else:
            state, result = State.DONE, {"value": future.result()}
        try:
            rows.change(self._database, [job_id], state=state, result=result)
        except SQLAlchemyError as failure:  # its heart has stopped, so the page will hear that it was lost
            _LOG.error("The database failed: %s", reason_of(failure))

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
            with suppress(SQLAlchemyError):  # the next tick tries again
                for job_id in rows.cancelled(self._database, watched):
                    watched[job_id].cancel()
                if now() - beat > _LOST_AFTER / 6:
                    rows.change(self._database, watched)
                    beat = now()


def _refusal_for(error: BaseException) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, SQLAlchemyError):
        _LOG.error("The database failed: %s", reason_of(error))
        return Refusal.of("database_unavailable")
    _LOG.error("A job failed", exc_info=error)
    return Refusal.of("job_lost")


def large_file_lock(database: Database) -> FileLock:
    """The same for all of this lab's processes on this machine. A killed one's hold ends with it."""
    name = hashlib.sha256(secret_key(database).encode()).hexdigest()[:24]
    return FileLock(Path(tempfile.gettempdir(), f"perceptron-lab-{name}.lock"))


@cache
def _links(config: Config) -> Links:
    return Links(Database(config.database_url), config.anonymous_bytes)


def _perform(config: Config, visitor: Visitor, job_id: str | None, task: Callable[..., T], args: tuple[Any, ...]) -> T:
    work = Work(_links(config).on_behalf_of(visitor), job_id)
    with work.until_done:
        work.make_room_for(sum(len(argument) for argument in args if isinstance(argument, str | bytes)))
        return task(work, *args)
