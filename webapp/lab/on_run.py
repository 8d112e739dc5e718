"""Work on a stored run whose result the request needs: done in its own thread if small, else in the process pool."""

from collections.abc import Callable
from typing import TypeVar

from webapp.lab.jobs import Work
from webapp.lab.lab import Lab

T = TypeVar("T")


def on_run(lab: Lab, run_id: str, function: Callable[..., T], *args: object, quick: bool) -> T:
    """`function(run, *args)`. Only the run's ID travels to the pool, whose children keep runs of their own."""
    if quick:
        return function(lab.links.open_run(run_id), *args)
    result: T = lab.jobs.wait(_perform, run_id, function, *args)
    return result


def _perform(work: Work, run_id: str, function: Callable[..., T], *args: object) -> T:
    return function(work.links.open_run(run_id), *args)
