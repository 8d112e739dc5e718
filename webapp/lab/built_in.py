"""Runs that every server has without storing them: the course's example, and each gate from zero weights.

Their IDs are in people's links, so their tables and settings must never change.
"""

from functools import cache

from webapp.learning.experiment import Experiment
from webapp.learning.gates import MOST_INPUTS, Gate, truth_table
from webapp.learning.run import Run
from webapp.learning.settings import Settings
from webapp.learning.training import train_quickly

EXAMPLE_ID = "example"
_SETTINGS = {"rate": "1", "at_zero": "high", "update": "error", "bias": "learned", "order": "given", "max_epochs": 1000}

GATES = {EXAMPLE_ID: (Gate.OR, 2, False)} | {
    f"{gate}-{inputs}{'-bipolar' * bipolar}": (gate, inputs, bipolar)
    for gate in Gate
    for inputs in range(1, MOST_INPUTS + 1)
    for bipolar in (False, True)
}


@cache
def built_in_run(run_id: str) -> Run:
    table = truth_table(*GATES[run_id])
    settings = Settings.parse(_SETTINGS | {"weights": ["1.5", "0.5", "1.5"] if run_id == EXAMPLE_ID else "zeros"})
    run = train_quickly(Experiment.create(table, settings), steps=len(table) * settings.max_epochs)
    assert run is not None
    return run
