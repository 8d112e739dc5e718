from fractions import Fraction

import numpy as np
import pytest

from tests.oracle import work_by_hand
from webapp.learning import accuracy, limits, logbook, sweep
from webapp.learning.classify import mistakes
from webapp.learning.experiment import Experiment
from webapp.learning.gates import Gate, truth_table
from webapp.learning.learner import Learner
from webapp.learning.patterns import EXACT_BITS
from webapp.learning.settings import Settings
from webapp.learning.table import Table
from webapp.learning.training import epoch_cost, train, train_quickly
from webapp.store.packing import pack_run, pack_table, unpack_run, unpack_table


def noisy(rows, places, classes=2):
    random = np.random.RandomState(rows)
    values = [[Fraction(f"{value:.{places}f}") for value in row] for row in random.standard_normal((rows, 3))]
    return values, random.randint(classes, size=rows).tolist()


@pytest.mark.parametrize(
    ("places", "scheme", "order"), [(1, "single", "given"), (19, "single", "shuffled"), (19, "rivals", "given")]
)
def test_a_stored_run_of_thousands_of_steps_equals_the_fraction_loop(places, scheme, order):
    rows, labels = noisy(300, places)
    settings = Settings.parse({"rate": "0.3", "weights": "random", "max_epochs": 12, "scheme": scheme, "order": order})
    trained = train(Experiment.create(Table.from_rows(rows, labels), settings))
    run = unpack_run(pack_run(trained), unpack_table(pack_table(trained.experiment.table)))
    hand = work_by_hand(rows, labels, run.experiment.settings)
    for step in [*range(1, len(hand.steps), 97), len(hand.steps)]:
        [found] = run.trace(step, 1)
        assert (found.row, list(found.nets), found.updated, list(map(list, found.after))) == hand.steps[step - 1]


@pytest.mark.parametrize("start", ["0", "1e9"])
def test_float_weights_stay_within_their_stated_drift(start):
    """Beside a large weight every small update rounds, so the error builds up as fast as it can."""
    settings = Settings.parse({"rate": "0.3", "weights": ["0.1", start, "0", "0"]})
    learner = Learner(Experiment.create(Table.from_rows(*noisy(300, 19)), settings))
    neurons, order = learner.neurons(learner.empty_tally()), np.arange(300)
    unit, first_drift = 2**EXACT_BITS / Fraction(neurons.exact_below), neurons.bounds[1]
    for _ in range(10):
        assert sweep.present(learner.contest, learner.lesson, neurons, order, 0, 300, False)[0] == 300
        pairs = zip(neurons.weights[0], learner.whole_weights(neurons.tally)[0], strict=False)
        error = max(abs(Fraction(rounded) - exact / unit) for rounded, exact in pairs)
        assert error <= neurons.bounds[1]
    assert error > first_drift


def test_floats_that_cancel_to_zero_by_rounding_are_not_taken_for_exact():
    """The first epoch ends at W = [0 1], and in floats at [0 0]."""
    rows, labels = [[Fraction(10**17 + 1)], [Fraction(10**17)]], [1, 0]
    run = train(Experiment.create(Table.from_rows(rows, labels), Settings(at_zero="low", max_epochs=4)))
    hand = work_by_hand(rows, labels, run.experiment.settings)
    assert hand.steps[1][3] == [[0, 1]]
    assert (run.updates, list(map(list, run.weights))) == (sum(step[2] for step in hand.steps), hand.steps[-1][3])


def test_floats_settle_every_step_of_a_long_run_without_ties(monkeypatch):
    """A step that they could not settle would be charged to the work limit, and end the run early."""
    settings = Settings.parse({"weights": "random", "max_epochs": 20_000})
    experiment = Experiment.create(Table.from_rows(*noisy(300, 19)), settings)
    monkeypatch.setattr(limits, "WORK", 20_000 * epoch_cost(experiment))
    assert train(experiment).epochs == 20_000


def test_the_record_stays_bounded_and_keeps_its_peaks(monkeypatch):
    monkeypatch.setattr(logbook, "MOST_BUCKETS", 8)
    monkeypatch.setattr(logbook, "MOST_CHECKPOINTS", 4)
    rows, labels = noisy(40, 4)
    run = train(Experiment.create(Table.from_rows(rows, labels), Settings(max_epochs=150)))
    hand = work_by_hand(rows, labels, run.experiment.settings)
    epochs = [hand.steps[first : first + 40] for first in range(0, 6000, 40)]
    buckets = [epochs[first : first + run.timeline.stride] for first in range(0, 150, run.timeline.stride)]

    assert len(run.checkpoints) <= 5
    assert len(buckets) == len(run.timeline.ends) <= 8
    assert run.timeline.most_updates.tolist() == [max(sum(s[2] for s in epoch) for epoch in b) for b in buckets]
    assert run.timeline.highs[:, 0, 1] == pytest.approx([float(max(e[-1][3][0][1] for e in b)) for b in buckets])


def test_a_run_that_reaches_the_work_limit_is_kept(monkeypatch):
    experiment = Experiment.create(Table.from_rows(*noisy(40, 4)), Settings(max_epochs=10_000_000))
    monkeypatch.setattr(limits, "WORK", 25 * epoch_cost(experiment))
    run = train(experiment)
    assert (run.outcome, run.epochs, run.ending.code) == ("limit", 25, "ending_work_limit")


def test_exact_steps_are_charged_to_the_work_limit(monkeypatch):
    """With a long rate and weights, floats cannot settle XOR's ties."""
    long = {"rate": "0." + "3" * 30, "weights": ["0", "0", "0." + "3" * 29 + "4"], "order": "shuffled"}
    runs = [Experiment.create(truth_table(Gate.XOR), Settings.parse(s)) for s in (long, {"order": "shuffled"})]
    monkeypatch.setattr(limits, "WORK", 500 * epoch_cost(runs[0]))
    assert train(runs[0]).epochs < train(runs[1]).epochs == 500


def test_the_work_limit_allows_the_sonar_runs_epochs():
    """Gorman and Sejnowski's sonar table has this shape, and converges after 275,901 epochs."""
    table = Table.from_rows([[Fraction("0.1234")] * 60] * 208, [0, 1] * 104)
    assert 275_901 * epoch_cost(Experiment.create(table, Settings())) <= limits.WORK


def test_a_request_gives_up_on_a_long_run():
    assert train_quickly(Experiment.create(Table.from_rows(*noisy(40, 4)), Settings())) is None


@pytest.mark.parametrize(
    ("table", "settings"),
    [
        (Table.from_rows(*noisy(300, 19, 3), "abc"), {"order": "shuffled"}),
        (Table.from_rows(*noisy(40, 1)), {"at_zero": "mistake"}),
        (truth_table(Gate.XOR), {"order": "shuffled", "rate": "0." + "3" * 30, "weights": ["0", "0", "1e-30"]}),
    ],
)
def test_the_rows_misclassified_after_every_epoch_are_counted_exactly(table, settings, monkeypatch):
    monkeypatch.setattr(accuracy, "_SPAN_STEPS", 1000)
    run = train(Experiment.create(table, Settings.parse(settings | {"max_epochs": 40})))
    expected = [mistakes(run.experiment, weights).sum() for _, weights in run.epoch_ends()][1:]
    assert accuracy.misclassified_by_epoch(run).tolist() == expected
