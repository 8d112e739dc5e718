"""Work that explains a run and leaves no link: done in the request if it is small, else once in the pool."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from webapp.lab.cache import Cache
from webapp.lab.jobs import Busy, Work
from webapp.lab.lab import Lab
from webapp.learning.messages import Refusal
from webapp.store import findings as rows
from webapp.store.jobs import State

T = TypeVar("T")

FORMAT = 1  # of the results that jobs keep for an hour; a release that changes one changes this

_KNOWN: Cache[Any] = Cache(16_000_000, lambda result: 4 * len(repr(result)))
_STARTING = threading.Lock()


@dataclass(frozen=True)
class Pending:
    """Ask again shortly, unless there is a refusal."""

    done: int = 0
    total: int = 0
    refusal: Refusal | None = None


class _NotYet(Exception):
    def __init__(self, pending: Pending) -> None:
        self.pending = pending


@dataclass(frozen=True)
class Question(Generic[T]):
    """`task(work, quick, *args)` answers it. When `quick`, the task gives None rather than do long work."""

    kind: Any  # T, for reading and writing it as JSON
    task: Callable[..., T | None]
    args: tuple[Any, ...]
    subject: object = None  # all that the answer depends on, where that is less than the arguments

    def poll(self, lab: Lab) -> T | Pending:
        """For pages. It never waits."""
        try:
            return self._answer(lab, wait=False)
        except _NotYet as not_yet:
            return not_yet.pending
        except Busy:
            return Pending()

    def wait(self, lab: Lab) -> T:
        """For the API and for downloads."""
        return self._answer(lab, wait=True)

    def _answer(self, lab: Lab, wait: bool) -> T:
        named = repr((FORMAT, self.task.__module__, self.task.__name__, self.subject or self.args))
        key = hashlib.sha256(named.encode()).hexdigest()
        return _KNOWN.get(key, lambda: self._work_out(lab, key, wait))  # type: ignore[no-any-return]

    def _work_out(self, lab: Lab, key: str, wait: bool) -> T:
        job_id = rows.job_of(lab.database, key)
        job = lab.jobs.status(job_id) if job_id else None
        if job and job.state is State.DONE:
            return _adapter(self.kind).validate_python(job.result)  # type: ignore[no-any-return]
        if not job and (result := self.task(Work(lab.links), True, *self.args)) is not None:
            return result
        if wait:
            return lab.jobs.wait(self.task, False, *self.args)  # type: ignore[return-value]
        if not job:
            with _STARTING:
                if not rows.job_of(lab.database, key):
                    rows.remember(lab.database, key, lab.jobs.start(_as_json, self.kind, self.task, self.args))
            raise _NotYet(Pending())
        if job.refusal:
            rows.forget(lab.database, key)  # so that the next visitor tries afresh
        raise _NotYet(Pending(job.done, job.total, job.refusal))


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _as_json(work: Work, kind: Any, task: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    return _adapter(kind).dump_python(task(work, False, *args), mode="json")
