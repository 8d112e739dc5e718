from fractions import Fraction

import numpy as np
import pytest

from tests.learning.networks import by_hand
from webapp.learning.gates import Gate, truth_table
from webapp.learning.messages import Refusal
from webapp.learning.networks import limits
from webapp.learning.networks.backprop import Descent, as_layers, kept_epochs, train
from webapp.learning.networks.smooth import Activation, Passes, extended
from webapp.learning.networks.step import count_weights
from webapp.learning.networks.worked import worked_step
from webapp.learning.table import Table

XOR = truth_table(Gate.XOR)


@pytest.mark.parametrize("activation", Activation)
@pytest.mark.parametrize(("sizes", "winner"), [((2, 3, 1), False), ((3, 4, 2, 3), True), ((2, 3, 3, 2, 2), False)])
def test_gradients_match_finite_differences(activation, sizes, winner):
    random = np.random.RandomState(1)
    weights, gradient = random.normal(size=(2, count_weights(sizes)))
    patterns = extended(random.normal(size=(5, sizes[0])))
    desired = np.eye(3)[random.randint(3, size=5)].T if winner else random.randint(2, size=(sizes[-1], 5))

    def loss(changed):
        passes = Passes(as_layers(changed, sizes), activation, winner, 5)
        passes.forward(patterns)
        return passes, passes.losses(desired).sum()

    loss(weights)[0].backward(desired, as_layers(gradient, sizes))
    slopes = [(loss(weights + nudge)[1] - loss(weights - nudge)[1]) / 2e-6 for nudge in 1e-6 * np.eye(len(weights))]
    assert gradient == pytest.approx(slopes, abs=1e-7)


def test_the_defaults_learn_xor_from_at_least_95_of_100_seeds():
    assert sum(by_hand.wrong(train(XOR, Descent(seed=seed)).layers(), XOR, "tanh") == 0 for seed in range(100)) >= 95


@pytest.mark.parametrize(
    ("centre", "scale"), [(1000, 1), (10**30, 1), (0, Fraction(1, 10**90)), (-(10**95), 10**90)], ids=range(4)
)
def test_the_defaults_learn_a_ring_at_any_place_and_scale_in_the_tables_own_units(centre, scale):
    table = Table.from_rows(*by_hand.ring(200, centre, scale))
    trained = train(table, Descent())
    assert by_hand.wrong(trained.layers(), table, "tanh") == trained.mistakes[-1] <= 4


def test_no_hidden_neuron_ends_as_a_constant_where_all_are_needed():
    trained = train(by_hand.ball(5000, 10), Descent(max_epochs=250))
    slopes = as_layers(trained.frames[-1], trained.sizes)[0][:, 1:]
    assert np.linalg.norm(slopes, axis=1).min() > 0.5


def test_several_classes_are_learnt_in_batches_by_sigmoid_layers_beside_a_constant_input():
    table = Table.from_rows([[x, 5] for x in range(450)], [x // 150 for x in range(450)], "abc")
    trained = train(table, Descent(hidden=(5, 4), activation="sigmoid", rate="2", max_epochs=300))
    assert by_hand.wrong(trained.layers(), table, "sigmoid") == trained.mistakes[-1] <= 9


def test_the_seed_decides_everything():
    table = Table.from_rows(*by_hand.ring(300))
    first, again, other = (train(table, Descent(seed=seed, max_epochs=5)).frames for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first[-1] != other[-1]).all()


@pytest.mark.parametrize("rate", ["1e6", "1e100"])
def test_exploding_weights_are_refused(rate):
    with pytest.raises(Refusal) as refusal:
        train(Table.from_rows(*by_hand.ring()), Descent(rate=rate))
    assert (refusal.value.message.code, refusal.value.problems[0].where) == ("descent_diverged", ("rate",))


def test_a_loss_that_rose_and_the_work_limit_each_leave_a_note(monkeypatch):
    table = Table.from_rows(*by_hand.ring())
    assert train(table, Descent(max_epochs=20)).notes == ()
    assert [note.code for note in train(table, Descent(rate="200", max_epochs=20)).notes] == ["descent_loss_rose"]
    monkeypatch.setattr(limits, "TRAINING_WORK", 5_000_000)
    [note] = (trained := train(table, Descent())).notes
    assert (note.code, note.params["epochs"]) == ("descent_work_limit", trained.epochs[-1])


@pytest.mark.parametrize("last", [1, 119, 120, 121, 1000, 100_000])
def test_kept_epochs_rise_from_the_start_to_the_end(last):
    epochs = kept_epochs(last, 120)
    assert (epochs[:2], epochs[-1], len(epochs)) == ([0, 1], last, min(last + 1, 120))
    assert epochs == sorted(set(epochs))


def test_the_worked_step_is_the_one_that_training_took():
    trained = train(XOR, Descent(hidden=(3, 2), max_epochs=3))
    steps = [worked_step(trained, 1, row) for row in range(4)]
    neurons = [[neuron for layer in step.layers for neuron in layer.neurons] for step in steps]
    after = [float(weight) for neuron in neurons[0] for weight in neuron.after]
    assert after == pytest.approx(trained.frames[2], rel=1e-3)
    mean = np.array([row[0].gradient for row in neurons], float).mean(axis=0)
    assert mean == pytest.approx(np.array(neurons[0][0].mean_gradient, float), abs=1e-4)
    assert np.mean([step.loss for step in steps]) == pytest.approx(trained.losses[1])
