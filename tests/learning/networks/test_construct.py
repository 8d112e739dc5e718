from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from tests.learning.networks import by_hand
from webapp.learning.gates import Gate, truth_table
from webapp.learning.messages import Refusal
from webapp.learning.networks import limits
from webapp.learning.networks.construct import construct, duties
from webapp.learning.table import Table


def fitted(table):
    network = construct(table)
    assert by_hand.wrong(network.layers, table) == 0
    return network


def test_every_function_of_three_inputs_is_fitted_and_the_104_separable_ones_by_one_neuron():
    rows = list(product((0, 1), repeat=3))
    neurons = Counter(sum(fitted(Table.from_rows(rows, d)).sizes[1:]) for d in product((0, 1), repeat=8))
    assert neurons[1] == 104
    assert max(neurons) <= 4


@pytest.mark.parametrize("inputs", [2, 3, 6])
def test_parity_takes_a_hidden_neuron_for_each_input(inputs):
    assert fitted(truth_table(Gate.XOR, inputs)).sizes == (inputs, inputs, 1)


@pytest.mark.parametrize(("centre", "scale"), [(0, 1), (10**25, 1), (0, Fraction(1, 10**20)), (-500, 1000)])
def test_a_ring_takes_few_neurons_at_any_place_and_scale(centre, scale):
    assert fitted(Table.from_rows(*by_hand.ring(200, centre, scale))).sizes[1] <= 6


def test_columns_of_unlike_scales_and_a_constant_one_do_no_harm():
    rows, labels = by_hand.ring()
    assert fitted(Table.from_rows([[x * 10**6, 7, y / 1000] for x, y in rows], labels)).sizes[1] <= 6


@pytest.mark.parametrize("inputs", [1, 2, 12])
def test_random_labels_are_fitted(inputs):
    random = np.random.RandomState(inputs)
    fitted(Table.from_rows(random.permutation(900)[: 70 * inputs].reshape(70, -1).tolist(), random.randint(2, size=70)))


def test_rows_closer_than_floats_can_tell_are_fitted():
    hair = Fraction(1, 10**30)
    fitted(Table.from_rows([[0], [1], [1 + hair], [1 + 2 * hair], [1 + 3 * hair], [2]], [0, 1, 0, 1, 0, 1]))


def test_the_explanation_accounts_for_every_high_row():
    table = Table.from_rows(*by_hand.ring())
    assert sum(duty.rows for duty in duties(construct(table), table) if duty.label) == table.labels.sum()


def test_contradictory_rows_are_named_and_mere_repeats_are_not():
    with pytest.raises(Refusal) as refusal:
        construct(Table.from_rows([[0], [1], [0], [2], [1], [2], [2]], [0, 1, 0, 1, 0, 1, 0]))
    assert refusal.value.message.params == {"count": 2, "rows": ["2 ≠ 5", "4 ≠ 7"]}


@pytest.mark.parametrize(
    ("limit", "code"), [("NEURONS", "construct_needs_too_many"), ("CONSTRUCT_ROWS", "construct_table_too_large")]
)
def test_limits_are_named_but_spare_a_separable_table(monkeypatch, limit, code):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(Refusal) as refusal:
        construct(truth_table(Gate.XOR, 5))
    assert refusal.value.message.code == code
    assert fitted(truth_table(Gate.MAJORITY, 5)).sizes == (5, 1)
