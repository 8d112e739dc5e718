"""The life of the server's child processes."""

import ctypes
import multiprocessing
import os
import platform
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from pebble import ProcessPool

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_TRIM_SECONDS = 3
_LARGE_BLOCK_BYTES = 4_000_000
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h


class Pool:
    """A worker's one child, started when first needed. With Numba it takes 200 MB, and more while it reads a file."""

    def __init__(self) -> None:
        self._child: ProcessPool | None = None
        self._lock = threading.Lock()

    def run(self, function: Callable[..., Any], args: list[Any], timeout: float) -> Future[Any]:
        with self._lock:
            if not (self._child and self._child.active):
                context: Any = multiprocessing.get_context("spawn")  # a fork could copy another thread's lock
                self._child = ProcessPool(1, initializer=_prepare_child, context=context)
            future = self._child.schedule(function, args, timeout=timeout)
        future.add_done_callback(lambda _: args.clear())  # Pebble keeps its last task, which may hold a large file
        return future

    def close(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            child.stop()  # type: ignore[no-untyped-call]
            child.join()


def end_with_parent() -> None:
    """A parent that is killed cannot stop its children, which would keep its port, or go on with work for nobody."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], daemon=True).start()


def return_memory() -> None:
    """glibc holds on to what a large table has freed, which is a hundred megabytes a process, until it is told."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def keep_returning_memory() -> None:
    def trim() -> None:
        while True:
            time.sleep(_TRIM_SECONDS)
            return_memory()

    threading.Thread(target=trim, daemon=True).start()


def return_large_blocks_at_once() -> None:
    """For a worker, each of whose threads would hold on to its last upload. A child is quicker for reusing blocks."""
    if _GLIBC:
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, _LARGE_BLOCK_BYTES)


def _prepare_child() -> None:
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own allocator would keep freed memory too
    end_with_parent()
    keep_returning_memory()
    if hasattr(os, "nice"):
        os.nice(10)  # pages come first
