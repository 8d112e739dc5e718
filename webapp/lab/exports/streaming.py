"""Large downloads: the process pool writes a piece at a time, and the request's thread only passes it on."""

import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from webapp.lab.exports import limits
from webapp.lab.jobs import Busy, Jobs

_PAUSE_SECONDS = 0.2
_downloads = threading.BoundedSemaphore(limits.LARGE_DOWNLOADS)


def pieces(items: range, columns: int) -> Iterator[range]:
    size = max(1, limits.PIECE_CELLS // columns)
    return (items[start : start + size] for start in range(0, len(items), size))


def from_pool(jobs: Jobs, task: Callable[..., str], calls: Iterator[tuple[Any, ...]]) -> Iterator[str]:
    """What the task returns for each call. A busy server refuses here, before the response has begun."""
    texts = _texts(jobs, task, calls)
    next(texts)
    return texts


def _texts(jobs: Jobs, task: Callable[..., str], calls: Iterator[tuple[Any, ...]]) -> Iterator[str]:
    if not _downloads.acquire(blocking=False):
        raise Busy.of("busy")
    try:
        first = jobs.wait(task, *next(calls))
        yield ""
        yield first
        for arguments in calls:
            yield _in_turn(jobs, task, arguments)
    finally:
        _downloads.release()


def _in_turn(jobs: Jobs, task: Callable[..., str], arguments: tuple[Any, ...]) -> str:
    """Half a file is worse than a slow one."""
    while True:
        try:
            return jobs.wait(task, *arguments)
        except Busy:
            time.sleep(_PAUSE_SECONDS)


def gzipped(texts: Iterable[str]) -> Iterator[bytes]:
    packer = zlib.compressobj(level=1, wbits=16 + zlib.MAX_WBITS)
    yield from filter(None, (packer.compress(text.encode()) for text in texts))
    yield packer.flush()
