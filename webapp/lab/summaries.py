"""Runs and steps as the API and `train --json` give them."""

from typing import Any

from webapp.lab.table_summary import table_summary
from webapp.learning.numbers import Weights, plain
from webapp.learning.run import Run, Step


def summary(run: Run, language: str) -> dict[str, Any]:
    data = table_summary(run.experiment.table, run.experiment.notes, language)
    counts = {name: getattr(run, name) for name in ("outcome", "epochs", "steps", "updates", "misclassified")}
    return {"data": data, **counts, "weights": _plain_rows(run.weights)}


def step_summary(step: Step) -> dict[str, Any]:
    return {
        "step": step.number,
        "epoch": step.epoch,
        "row": step.row + 1,
        "inputs": list(map(plain, step.pattern[1:])),
        "net": list(map(plain, step.nets)),
        "updated": step.updated,
        "weights": _plain_rows(step.after),
    }


def _plain_rows(weights: Weights) -> list[list[str]]:
    return [list(map(plain, row)) for row in weights]
