from fractions import Fraction
from itertools import zip_longest

import pytest

from tests.learning.random_runs import by_hand, gate_run, random_runs, run_of
from tests.oracle import changes
from webapp.learning import limits, trials
from webapp.learning.comparison import compare, parting_step
from webapp.learning.decisions import decisions, is_short
from webapp.learning.float64 import run_in_floats
from webapp.learning.gates import Gate
from webapp.learning.messages import Refusal
from webapp.learning.table import Table
from webapp.learning.training import epoch_cost, train_quickly
from webapp.learning.trials import run_trials

COURSE = ["1.5", "0.5", "1.5"]


def students_program(run, epochs):
    """Plain Python floats: the errors of each step, and the final weights."""
    experiment, settings = run.experiment, run.experiment.settings
    weights, errors = [list(map(float, row)) for row in experiment.start], []
    for epoch in range(1, epochs + 1):
        for row in experiment.orders(epoch)[0]:
            pattern = [1.0, *map(float, experiment.table.inputs.row(row))]
            nets = [[0.0] for _ in weights]
            for net, neuron in zip(nets, weights, strict=True):
                for w, p in zip(neuron, pattern, strict=True):
                    net[0] += w * p
            _, amounts = changes(nets, [1], int(experiment.table.labels[row]), settings)
            for neuron, amount in zip(weights, amounts, strict=True):
                for column in range(settings.bias == "fixed", len(neuron)):
                    neuron[column] += float(amount) * pattern[column]
            errors.append(tuple((amount > 0) - (amount < 0) for amount in amounts))
    return errors, weights


@pytest.mark.parametrize("quick", [True, False])
def test_float64_equals_a_plain_python_program_bit_for_bit(quick):
    slips = 0
    for run in random_runs(100):
        floats = run_in_floats(run, quick=quick)
        errors, weights = students_program(run, floats.epochs)
        assert [list(map(float, row)) for row in floats.weights] == weights
        assert floats.updates == sum(map(any, errors))
        first = next((step for step, got in zip(run.trace(), errors, strict=False) if step.errors != got), None)
        assert (floats.slip and floats.slip.exact) == first
        if first:
            assert floats.slip.errors == errors[first.number - 1]
            slips += 1
    assert slips > 10


def test_floats_stop_the_course_example_an_epoch_early_at_a_rate_of_a_tenth():
    run = gate_run(Gate.OR, weights=COURSE, rate="0.1")
    floats = run_in_floats(run, quick=True)
    assert (run.epochs, floats.epochs, floats.converged) == (17, 16, True)
    assert floats.slip.exact.nets == (0,)
    assert float(floats.slip.nets[0]) == float(floats.weights[0][0]) == pytest.approx(-1.9e-16, rel=0.05, abs=0)


def test_the_place_of_the_bias_in_the_sum_can_change_a_decision():
    run = run_of(Table.from_rows([[1, 1]], [1]), weights=["-0.8", "0.1", "0.7"], at_zero="high")
    nets = [run_in_floats(run, bias_last, quick=True).slip.nets[0] for bias_last in (False, True)]
    assert nets == [repr(-0.8 + 0.1 + 0.7), repr(0.1 + 0.7 - 0.8)]


def test_the_compiled_decisions_of_a_long_run_are_its_steps():
    rows = [[x + Fraction(1, 10**19), y] for x in (0, 1) for y in (0, 1)]
    run = run_of(Table.from_rows(rows, [0, 1, 1, 0]), order="shuffled", max_epochs=1100)
    assert not is_short(run)
    found = [(row, *e) for part in decisions(run) for row, e in zip(part.rows, part.errors.tolist(), strict=True)]
    assert found == [(step.row, *step.errors) for step in run.trace()]


@pytest.mark.parametrize("change", [{"rate": "0.2"}, {"at_zero": "low"}, {"seed": 999}, {"max_epochs": 5}])
def test_two_runs_part_at_their_first_unlike_step(change):
    found = set()
    for run in random_runs(40, classes=[2], scheme="single"):
        other = train_quickly(run.experiment.changed(**change))
        steps = zip_longest(*([(step[0], step[2]) for step in by_hand(each).steps] for each in (run, other)))
        expected = next((number for number, (one, two) in enumerate(steps, 1) if one != two), None)
        assert parting_step(run, other) == expected
        found.add(expected is None)
    assert found == {True, False}


def test_from_zero_another_rate_moves_the_weights_apart_but_changes_no_decision():
    comparison = compare(gate_run(Gate.OR), gate_run(Gate.OR, rate="0.5"))
    assert comparison.parting is None
    assert [step.after for step in comparison.drift] == [((-1, 0, 0),), ((Fraction(-1, 2), 0, 0),)]


def test_runs_on_different_tables_part_at_the_first_different_row():
    nudged = Table.from_rows([[0, 0], [0, 1], [Fraction(11, 10), 0], [1, 1], [2, 2]], [0, 1, 1, 1, 1])
    assert parting_step(gate_run(Gate.OR), run_of(nudged)) == 3
    assert not compare(gate_run(Gate.OR), gate_run(Gate.NOT)).comparable


def test_a_sweep_gives_the_epochs_of_the_course():
    experiment = gate_run(Gate.OR, weights=COURSE).experiment
    found = run_trials(experiment, [{"rate": rate} for rate in ("0.01", "0.1", "1")], quick=True)
    assert [trial.epochs for trial in found] == [152, 17, 3]


def test_trials_share_the_work_of_one_run(monkeypatch):
    experiment = gate_run(Gate.XOR, order="shuffled", max_epochs=50).experiment
    monkeypatch.setattr(limits, "WORK", 30 * epoch_cost(experiment))
    found = run_trials(experiment, [{"seed": seed} for seed in range(3)], quick=True)
    assert [(trial.epochs, trial.max_epochs) for trial in found] == [(10, 10)] * 3


def test_trials_out_of_time_are_refused(monkeypatch):
    monkeypatch.setattr(trials, "SECONDS", -1)
    with pytest.raises(Refusal, match="trials_too_slow"):
        run_trials(gate_run(Gate.OR).experiment, [{}])
