"""Two runs side by side, and the first step at which they part."""

from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from webapp.learning.decimals import Array
from webapp.learning.decisions import decisions, first_true
from webapp.learning.run import Run, Step
from webapp.learning.table import Table
from webapp.learning.trials import Trial

Steps = tuple[Step | None, Step | None]  # None for a run that has already ended


@dataclass(frozen=True)
class Comparison:
    trials: tuple[Trial, Trial]
    comparable: bool  # whether they have as many neurons and inputs as each other
    parting: Steps | None = None  # the first step with another row or another decision
    drift: Steps | None = None  # an earlier step that took equal weights apart, by the same decision


def compare(first: Run, second: Run) -> Comparison:
    """Unless both runs are short, this imports Numba."""
    trials = Trial.of(first), Trial.of(second)
    if list(map(len, first.experiment.start)) != list(map(len, second.experiment.start)):
        return Comparison(trials, comparable=False)

    def steps(number: int) -> Steps:
        return next(first.trace(number, 1), None), next(second.trace(number, 1), None)

    parting, update, drift = parting_step(first, second), first.next_update(0), None
    if update and (parting is None or update < parting) and trials[0].start == trials[1].start:
        drift = steps(update) if first.weights_after(update) != second.weights_after(update) else None
    return Comparison(trials, True, steps(parting) if parting else None, drift)


def parting_step(first: Run, second: Run) -> int | None:
    """The first step at which the row, its values or the errors differ, or which only one of the runs takes."""
    alike = _alike_rows(first.experiment.table, second.experiment.table)
    for one, other in zip_longest(decisions(first), decisions(second)):
        if one is None or other is None:
            return int((one or other).done) + 1
        count = min(len(one.rows), len(other.rows))
        rows = one.rows[:count]
        differs = (rows != other.rows[:count]) | ~alike[rows] | (one.errors[:count] != other.errors[:count]).any(axis=1)
        place = first_true(np.append(differs, len(one.rows) != len(other.rows)))
        if place is not None:
            return int(one.done) + place + 1
    return None


def _alike_rows(first: Table, second: Table) -> Array:
    """For each row of the first table, whether the second has the same inputs in the same place."""
    one, other, both = first.inputs, second.inputs, slice(min(len(first), len(second)))
    alike = np.zeros(len(first), bool)
    if one.places == other.places and np.array_equal(one.limbs, other.limbs):
        return ~alike
    alike[both] = (one.integers(both) * 10**other.places == other.integers(both) * 10**one.places).all(axis=1)
    return alike
