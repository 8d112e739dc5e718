"""Experiments on a run: a sweep of the rate, repeats from several seeds, a comparison, and the run in float64."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from webapp.lab import runs
from webapp.lab.built_in import EXAMPLE_ID
from webapp.lab.findings import Pending, Question
from webapp.lab.jobs import Work
from webapp.lab.lab import Lab
from webapp.learning import limits
from webapp.learning.comparison import Comparison, compare
from webapp.learning.decisions import is_short
from webapp.learning.experiment import Experiment
from webapp.learning.float64 import FloatRun, run_in_floats
from webapp.learning.messages import Refusal
from webapp.learning.numbers import plain
from webapp.learning.run import Run
from webapp.learning.settings import Count, Exact, Model, Positive, Seed, Settings
from webapp.learning.training import train, train_quickly
from webapp.learning.trials import MOST_TRIALS, Trial, most_trials, run_trials
from webapp.store.findings import table_of
from webapp.store.links import Kind

Changes = dict[str, Any]  # settings as a form sends them

RATES = tuple(map(Fraction, ("0.01", "0.02", "0.05", "0.1", "0.2", "0.5", "1", "2", "5", "10")))
COMPARED = ("rate", "weights", "seed", "at_zero", "coding", "update", "bias", "order", "scheme", "max_epochs")


def _listed(text: str) -> list[str]:
    """A comma between digits is a decimal mark, unless the list has no other separator and that cannot be."""
    items = [item for item in re.split(r",?[\s;]+", text.strip(" []()\t\r\n,")) if item]
    commas_separate = len(items) == 1 and (items[0].count(",") > 1 or "." in items[0])
    return items[0].split(",") if commas_separate else items


class Sweep(Model):
    rates: Annotated[tuple[Positive, ...], BeforeValidator(_listed)] = ()
    weights: Literal["zeros", "random"] | None = None  # None keeps the run's own start
    seed: Seed | None = None

    def changes(self, experiment: Experiment) -> list[Changes]:
        own, most = experiment.settings.rate, most_trials(experiment)
        rates = sorted(set(self.rates or [own, *RATES][:most]))
        _check_count(len(rates), experiment, "rates")
        return [{"rate": plain(rate), **self.model_dump(exclude={"rates"}, exclude_none=True)} for rate in rates]


class Repeats(Model):
    count: Annotated[Count, Field(ge=1, le=MOST_TRIALS)] | None = None
    seed: Annotated[Count, Field(ge=0, le=limits.SEED - MOST_TRIALS)] = 1
    low: Exact | None = None
    high: Exact | None = None

    def changes(self, experiment: Experiment) -> list[Changes]:
        count = self.count or min(5, most_trials(experiment))
        _check_count(count, experiment, "count")
        ends = zip((self.low, self.high), experiment.settings.random_range, strict=True)
        start = {"weights": "random", "random_range": [plain(own if end is None else end) for end, own in ends]}
        experiment.changed(**start)  # refuses an empty range here, beside its field
        return [start | {"seed": self.seed + offset} for offset in range(count)]


def _check_count(count: int, experiment: Experiment, field: str) -> None:
    if count > most_trials(experiment):
        raise Refusal.of("too_many_trials", field, count=most_trials(experiment))


def trials(lab: Lab, run_id: str, changes: list[Changes]) -> Question[tuple[Trial, ...]]:
    settings = lab.links.open_run(run_id).experiment.settings.model_dump_json()
    subject = table_of(lab.database, run_id), settings, changes
    return Question(tuple[Trial, ...], _trials, (run_id, changes), subject)


def _trials(work: Work, quick: bool, run_id: str, changes: list[Changes]) -> tuple[Trial, ...] | None:
    return run_trials(work.links.open_run(run_id).experiment, changes, quick, work.progress)


def open_variant(lab: Lab, run_id: str, changes: Changes) -> str | runs.Task:
    """Store the run under other settings. Nothing else here leaves anything lasting."""
    experiment = lab.links.open_run(run_id).experiment
    settings = Settings.parse(dict(experiment.settings) | changes)
    return runs.from_table(lab, experiment.source, settings)


@dataclass(frozen=True)
class Rival:
    """The other run of a comparison: a stored one, or this one under other settings."""

    experiment: Experiment
    run_id: str | None
    changes: Changes

    @classmethod
    def of(cls, lab: Lab, run: Run, values: Mapping[str, str]) -> "Rival | None":
        if link := values.get("other"):
            other_id = _run_id_in(link)
            if lab.links.kind_of(other_id) is not Kind.RUN:
                raise Refusal.of("not_a_run_link", "other")
            return cls(lab.links.open_run(other_id).experiment, other_id, {})
        changes = {name: values[name] for name in COMPARED if name in values}
        return cls(run.experiment.changed(**changes), None, changes) if changes else None

    def differences(self, experiment: Experiment) -> list[str]:
        own, other = experiment.settings, self.experiment.settings
        return [name for name in (*COMPARED, "holdout") if getattr(own, name) != getattr(other, name)]


def _run_id_in(link: str) -> str:
    """Of a pasted address, or a bare ID. The address is only read, never fetched."""
    if found := re.search(r"/r/([\w-]+)", link):
        return found[1].lower()
    return EXAMPLE_ID if re.fullmatch(r"https?://[^/]+/?([?#].*)?", link.strip()) else link.strip().lower()


def comparison(lab: Lab, run_id: str, rival: Rival) -> Comparison | Pending:
    return Question(Comparison, _compare, (run_id, rival.run_id, rival.changes)).poll(lab)


def _compare(work: Work, quick: bool, run_id: str, other_id: str | None, changes: Changes) -> Comparison | None:
    run = work.links.open_run(run_id)
    if quick and not is_short(run):
        return None
    if other_id:
        other: Run | None = work.links.open_run(other_id)
    else:
        variant = run.experiment.changed(**changes)
        other = train_quickly(variant) if quick else train(variant, work.progress)
    return None if other is None or (quick and not is_short(other)) else compare(run, other)


def in_floats(lab: Lab, run_id: str, bias_last: bool) -> FloatRun | Pending:
    return Question(FloatRun, _in_floats, (run_id, bias_last)).poll(lab)


def _in_floats(work: Work, quick: bool, run_id: str, bias_last: bool) -> FloatRun | None:
    return run_in_floats(work.links.open_run(run_id), bias_last, quick)
