"""The life of the server's child processes."""

import multiprocessing
import os
import threading
from typing import Any

from pebble import ProcessPool

PROCESSES = 2  # in each worker's pool


def new_pool() -> ProcessPool:
    """Its children start with the first task. They are spawned, because a fork could copy another thread's lock."""
    context: Any = multiprocessing.get_context("spawn")
    return ProcessPool(PROCESSES, initializer=_prepare_child, context=context)


def end_with_parent() -> None:
    """A parent that is killed cannot stop its children, which would keep its port, or go on with work for nobody."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], daemon=True).start()


def _prepare_child() -> None:
    end_with_parent()
    if hasattr(os, "nice"):
        os.nice(15)  # pages come first
