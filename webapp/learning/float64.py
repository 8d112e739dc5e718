"""The same run as an ordinary program works it, in float64, and the first decision that rounding changes."""

from dataclasses import dataclass

import numpy as np

from webapp.learning import rule
from webapp.learning.decimals import Array, Floats
from webapp.learning.decisions import compiled, decisions, first_true, is_short, stretches
from webapp.learning.experiment import Experiment
from webapp.learning.learner import AT_ZERO, CONTESTS
from webapp.learning.run import Outcome, Run, Step
from webapp.learning.settings import Bias
from webapp.learning.training import QUICK_STEPS
from webapp.learning.trials import affordable_epochs

# Floats are kept as Python prints them, which is what a student sees and, unlike JSON, can say "inf".
Printed = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Slip:
    exact: Step
    weights: Printed  # before the step
    nets: tuple[str, ...]
    errors: tuple[int, ...]


@dataclass(frozen=True)
class FloatRun:
    converged: bool
    epochs: int
    updates: int
    weights: Printed
    slip: Slip | None


class _Program:
    """n = b + w1·p1 + w2·p2 + … from left to right (or with b last), and w += α·e·p, each operation rounded once."""

    def __init__(self, experiment: Experiment, bias_last: bool, interpreted: bool) -> None:
        exact, settings = experiment.table.patterns.exact, experiment.settings
        # Dividing Python's integers rounds correctly, as reading the decimal text would.
        self.patterns = (exact.integers() / 10**exact.places).astype(float)
        self.moves = float(experiment.gain) * self.patterns
        self.moves[:, 0] *= settings.bias is Bias.LEARNED
        self.terms = np.roll(np.arange(exact.columns), -bias_last)
        self.desired, self.nets = experiment.desired, np.zeros(len(experiment.start))
        self.rules = CONTESTS.get(experiment.scheme, rule.STEP_NEURONS), AT_ZERO[settings.at_zero]
        self.loop = _present if interpreted else compiled(_present)

    def present(self, weights: Floats, rows: Array, errors: Array) -> Floats:
        """The weights after these steps, whose errors are filled in."""
        after, scratch = weights.copy(), np.zeros(len(weights), np.int32)
        with np.errstate(over="ignore", invalid="ignore"):
            table = self.patterns, self.moves, self.desired, self.terms
            self.loop(*self.rules, table, after, self.nets, scratch, rows, errors)
        return after


def _present(
    contest: int,
    at_zero: int,
    table: tuple[Array, Array, Array, Array],
    weights: Array,
    nets: Array,
    errors: Array,
    rows: Array,
    record: Array,
) -> int:
    """The rule decides. Its sums are spelt out, because its own versions may add in any order."""
    patterns, moves, desired, terms = table
    for place in range(len(rows)):
        row = rows[place]
        for neuron in range(len(nets)):
            net = 0.0
            for column in terms:
                net += weights[neuron, column] * patterns[row, column]
            nets[neuron] = net
        if rule.find_errors(errors, nets, desired[row], contest, at_zero):
            for neuron in range(len(nets)):
                if errors[neuron]:
                    record[place, neuron] = errors[neuron]
                    for column in terms:
                        weights[neuron, column] += errors[neuron] * moves[row, column]
    return len(rows)


def run_in_floats(run: Run, bias_last: bool = False, quick: bool = False) -> FloatRun | None:
    """When `quick`, it uses no Numba and gives None for a run that needs more than a request may take.

    A program cannot tell a cycle, so it gets as many epochs as the run had, and more only if the run converged.
    """
    if quick and not is_short(run):
        return None
    experiment, rows = run.experiment, len(run.experiment.table)
    allowed = min(experiment.settings.max_epochs, affordable_epochs(experiment))
    epochs = max(run.epochs, allowed if run.outcome is Outcome.CONVERGED else 0)
    program, exact = _Program(experiment, bias_last, interpreted=quick), decisions(run)
    weights, updates, slip = np.array(experiment.start, float), 0, None
    for stretch in stretches(experiment, epochs):
        if quick and stretch.done * len(weights) > QUICK_STEPS:
            return None
        before, weights = weights, program.present(weights, stretch.rows, stretch.errors)
        if slip is None and (truth := next(exact, None)):
            place = first_true((truth.errors != stretch.errors[: len(truth.errors)]).any(axis=1))
            if place is not None:
                slip = _slip(program, before, stretch.rows[: place + 1], next(run.trace(stretch.done + place + 1, 1)))
        per_epoch = stretch.errors.any(axis=1).reshape(-1, rows).sum(axis=1)
        # Whatever their order, the epochs after a clean one are clean too, so they have left W as it was.
        updates += int(per_epoch.sum())
        if (clean := first_true(per_epoch == 0)) is not None:
            return FloatRun(True, stretch.done // rows + clean + 1, updates, _printed(weights), slip)
    return FloatRun(False, epochs, updates, _printed(weights), slip)


def _slip(program: _Program, weights: Floats, rows: Array, exact: Step) -> Slip:
    errors = np.zeros((len(rows), len(weights)), np.int8)
    before = program.present(weights, rows[:-1], errors)
    program.present(before, rows[-1:], errors[-1:])
    return Slip(exact, _printed(before), _printed(program.nets[None])[0], tuple(errors[-1].tolist()))


def _printed(values: Floats) -> Printed:
    return tuple(tuple(map(repr, row)) for row in values.tolist())
