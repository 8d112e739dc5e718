"""Create runs: small ones at once, and the rest in the process pool."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from webapp.lab.jobs import Work
from webapp.lab.lab import Lab
from webapp.lab.request import RunRequest
from webapp.lab.summaries import summary
from webapp.learning.experiment import Experiment
from webapp.learning.settings import Settings
from webapp.learning.table import Table
from webapp.learning.training import train, train_quickly
from webapp.tables.reading import is_quick, read_table


@dataclass(frozen=True)
class Task:
    """Work for `Jobs.wait` or `Jobs.start` that ends in a link's ID."""

    function: Callable[..., str]
    args: tuple[Any, ...]


def from_table(lab: Lab, table: Table, settings: Settings, upload_id: str | None = None) -> str | Task:
    """The new run's ID, or the task that will make it."""
    experiment = Experiment.create(table, settings)
    if run := train_quickly(experiment):
        return lab.links.save_run(run, upload_id)
    # A copy leaves behind the cached floats, which are cheaper to make again than to send.
    return Task(train_table, (replace(table), experiment.settings, upload_id))


def from_file(lab: Lab, content: bytes | str, request: RunRequest, language: str) -> tuple[str, dict[str, Any]]:
    """The new run's ID and summary. The process that trained it sums it up, so that no other has to load it."""
    if is_quick(content) and (run := train_quickly(_experiment(content, request))):
        return lab.links.save_run(run), summary(run, language)
    return lab.jobs.wait(_train_file, content, request, language)


def finished(lab: Lab, created: str | Task) -> str:
    return created if isinstance(created, str) else lab.jobs.wait(created.function, *created.args)


def train_table(work: Work, table: Table, settings: Settings, upload_id: str | None) -> str:
    return work.links.save_run(train(Experiment.create(table, settings), work.progress), upload_id)


def _train_file(work: Work, content: bytes | str, request: RunRequest, language: str) -> tuple[str, dict[str, Any]]:
    run = train(_experiment(content, request))
    return work.links.save_run(run), summary(run, language)


def _experiment(content: bytes | str, request: RunRequest) -> Experiment:
    return Experiment.create(read_table(content, request), request)
