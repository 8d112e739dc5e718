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

PROCESSES = 2  # at most, in each worker's pool
_TRIM_SECONDS = 3


class Pool:
    """A child that has loaded Numba takes 200 MB, so a second one starts only when the first is busy."""

    def __init__(self) -> None:
        self._children: list[ProcessPool] = []  # pools of one, oldest first
        self._busy: set[ProcessPool] = set()
        self._lock = threading.Lock()

    def run(self, function: Callable[..., Any], args: list[Any], timeout: float) -> Future[Any]:
        with self._lock:
            child = next((child for child in self._children if child not in self._busy), None)
            if child is None:
                context: Any = multiprocessing.get_context("spawn")  # a fork could copy another thread's lock
                self._children.append(child := ProcessPool(1, initializer=_prepare_child, context=context))
            self._busy.add(child)
        try:
            future: Future[Any] = child.schedule(function, args, timeout=timeout)
        except RuntimeError:  # it is broken, and stays busy so that it is not chosen again
            child.stop()  # type: ignore[no-untyped-call]
            raise
        future.add_done_callback(lambda _: self._busy.discard(child))
        return future

    def retire_spares(self) -> None:
        with self._lock:
            spares = [child for child in self._children[1:] if child not in self._busy]
            self._children = [child for child in self._children if child not in spares]
        _stop(spares)

    def close(self) -> None:
        with self._lock:
            children, self._children = self._children, []
        _stop(children)


def _stop(children: list[ProcessPool]) -> None:
    for child in children:
        child.stop()  # type: ignore[no-untyped-call]
        child.join()


def end_with_parent() -> None:
    """A parent that is killed cannot stop its children, which would keep its port, or go on with work for nobody."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], daemon=True).start()


def keep_returning_memory() -> None:
    """glibc holds on to what a large table has freed, which is a hundred megabytes a process, until it is told."""

    def trim() -> None:
        library = ctypes.CDLL(None)
        while True:
            time.sleep(_TRIM_SECONDS)
            library.malloc_trim(0)

    if platform.libc_ver()[0] == "glibc":
        threading.Thread(target=trim, daemon=True).start()


def _prepare_child() -> None:
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own allocator would keep freed memory too
    end_with_parent()
    keep_returning_memory()
    if hasattr(os, "nice"):
        os.nice(10)  # pages come first
