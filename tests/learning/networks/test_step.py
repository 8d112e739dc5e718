from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.learning.networks import by_hand
from webapp.learning.gates import Gate, truth_table
from webapp.learning.networks.examples import CROSS, PROBLEMS
from webapp.learning.networks.step import XNOR, XOR, StepNetwork, three_neurons
from webapp.learning.table import Table

# Tenths tie often, and the tiny nudges make near ties that floats cannot see.
numbers = st.builds(lambda a, b: Fraction(a, 10) + Fraction(b, 10**30), st.integers(-3, 3), st.sampled_from([0, 0, 1]))


@settings(max_examples=60)
@given(st.data())
def test_a_whole_table_gets_the_answers_of_hand_arithmetic(data):
    def matrix(rows, columns):
        return [[data.draw(numbers) for _ in range(columns)] for _ in range(rows)]

    outputs = data.draw(st.sampled_from([1, 3]))
    sizes = [2, *data.draw(st.lists(st.integers(1, 3), max_size=2)), outputs]
    layers = [matrix(neurons, sizes[index] + 1) for index, neurons in enumerate(sizes[1:])]
    rows = matrix(5, 2)
    table, network = Table.from_rows(rows, [0] * 5, "ab" if outputs == 1 else "abc"), StepNetwork.of(layers)
    assert network.answers(table)[:, 0].tolist() == [by_hand.answer(layers, row) for row in rows]
    assert [list(layer.outputs) for layer in network.forward(rows[0])] == [
        o[0].tolist() for o in network.outputs(table)
    ]


def test_a_net_input_of_exactly_zero_fires():
    [layer] = StepNetwork.of([[["0.3", "-0.1", "-0.2"]]]).forward([1, 1])
    assert (layer.nets, layer.outputs) == ((0,), (1,))


@pytest.mark.parametrize(("gate", "slides"), [(Gate.XOR, XOR), (Gate.XNOR, XNOR)])
def test_xor_is_recognised_in_any_order_and_coding(gate, slides):
    assert three_neurons(truth_table(gate)) == slides
    bipolar = truth_table(gate, bipolar=True).take([3, 0, 2, 1])
    assert by_hand.wrong(three_neurons(bipolar).layers, bipolar) == 0
    assert three_neurons(truth_table(Gate.OR)) is None


def test_the_closing_table_shows_what_the_slides_say():
    fits = {name: [not by_hand.wrong(n.layers, case.table) for n in case.networks] for name, case in PROBLEMS.items()}
    assert fits == {"xor": [False, True, True], "meshed": [False, False, True], "general": [False, False, True]}
    assert all([len(network.layers) for network in case.networks] == [1, 2, 3] for case in PROBLEMS.values())


def test_two_layers_draw_a_region_that_is_not_convex():
    layers = CROSS.networks[0].layers
    assert len(layers) == 2
    assert [by_hand.answer(layers, point) for point in ((0, 2), (1, 1), (2, 0))] == [1, 0, 1]
