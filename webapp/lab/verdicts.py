"""A run's verdict and its pocket."""

from typing import Any

from webapp.lab.findings import Pending, Question
from webapp.lab.jobs import Work
from webapp.lab.lab import Lab
from webapp.learning.messages import Refusal
from webapp.learning.numbers import plain
from webapp.learning.pocket import Pocket, find_pocket
from webapp.learning.verdict import Verdict, has_two_classes, is_own_proof, judge, judge_by_weights
from webapp.store.findings import table_of


def verdict(lab: Lab, run_id: str) -> Verdict | Pending:
    return _question(lab, run_id).poll(lab)


def pocket(lab: Lab, run_id: str) -> Pocket | Pending:
    return Question(Pocket, _pocket, (run_id,)).poll(lab)


def summary(lab: Lab, run_id: str) -> dict[str, Any]:
    """For the API. Rows count from 1."""
    if not has_two_classes(lab.links.open_run(run_id).experiment.source):
        raise Refusal.of("verdict_needs_two_classes")
    found = _question(lab, run_id).wait(lab)
    if found.margin:
        return {"separable": True, "weights": list(map(plain, found.margin.separator))}
    if found.witness:
        return {"separable": False, "witness": {str(row + 1): str(share) for row, share in found.witness.items()}}
    return {"separable": None}


def _question(lab: Lab, run_id: str) -> Question[Verdict]:
    """Runs on the same training rows share one verdict."""
    run = lab.links.open_run(run_id)
    if is_own_proof(run):
        return Question(Verdict, _judge_by_weights, (run_id,))
    settings = run.experiment.settings
    rows = table_of(lab.database, run_id), settings.holdout and (settings.holdout, settings.seed)
    return Question(Verdict, _judge, (run_id,), subject=rows)


def _judge(work: Work, quick: bool, run_id: str) -> Verdict | None:
    return judge(work.links.open_run(run_id).experiment.table, quick)


def _judge_by_weights(work: Work, quick: bool, run_id: str) -> Verdict | None:
    return None if quick else judge_by_weights(work.links.open_run(run_id))


def _pocket(work: Work, quick: bool, run_id: str) -> Pocket | None:
    return find_pocket(work.links.open_run(run_id), quick)
