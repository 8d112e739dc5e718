import random
import time
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from webapp.learning.decimals import Decimals
from webapp.learning.gates import Gate, truth_table
from webapp.learning.numbers import plain
from webapp.learning.patterns import Patterns
from webapp.learning.proofs import Inseparable, Separable, Split, Undecided
from webapp.learning.separability import decide, decide_quickly, decide_with_highs


def split_of(rows, labels):
    return Split(Patterns.of(Decimals.from_rows([list(map(Fraction, row)) for row in rows])), np.array(labels, bool))


def with_highs(split):
    return decide_with_highs(split, time.monotonic() + 60)


def separable(rows, labels, method=decide):
    """The answer, once its proof has been worked again in fractions."""
    proof = method(split_of(rows, labels))
    signed = [[Fraction(v) * (1 if high else -1) for v in (1, *row)] for row, high in zip(rows, labels, strict=True)]
    if isinstance(proof, Separable):
        weights = [Fraction(plain(weight)) for weight in proof.weights]
        assert all(sum(w * value for w, value in zip(weights, row, strict=True)) > 0 for row in signed)
        return True
    assert min(proof.witness.values()) > 0 and sum(proof.witness.values()) == 1
    assert len(proof.witness) <= len(signed[0]) + 1
    for column in range(len(signed[0])):
        assert sum(share * signed[row][column] for row, share in proof.witness.items()) == 0
    return False


both_methods = pytest.mark.parametrize("method", [decide_quickly, with_highs])


@both_methods
@pytest.mark.parametrize(("inputs", "expected"), [(2, 14), (3, 104)])
def test_counts_the_threshold_functions(method, inputs, expected):
    rows = list(product((0, 1), repeat=inputs))
    assert sum(separable(rows, labels, method) for labels in product((0, 1), repeat=len(rows))) == expected


@both_methods
@pytest.mark.parametrize("gap", ["0.000001", "1e-9", "1e-12", "1e-30"])
@pytest.mark.parametrize("side", [1, 0, -1])
def test_a_near_miss_gets_a_proof(method, gap, side):
    rows = [(0, 0), (2, 2), (2, 0), (1, 1 + side * Fraction(gap))]
    assert separable(rows, [0, 0, 0, 1], method) == (side > 0)


@both_methods
@pytest.mark.parametrize(("labels", "expected"), [([0, 0, 0, 1], True), ([0, 1, 1, 0], False)])
def test_badly_scaled_columns_change_nothing(method, labels, expected):
    rows = [(10**30 + first, Fraction(second, 10**40), 7) for first, second in product((0, 1), repeat=2)]
    assert separable(rows, labels, method) == expected


def test_the_methods_agree_on_tables_full_of_ties():
    draw, answers = random.Random(1), set()
    for _ in range(120):
        width, count = draw.randint(1, 4), draw.randint(2, 9)
        rows = [[Fraction(draw.randint(-3, 3), 2) for _ in range(width)] for _ in range(count)]
        labels = [draw.random() < 0.5 for _ in rows]
        answers.add((separable(rows, labels, decide_quickly), separable(rows, labels, with_highs)))
    assert answers == {(True, True), (False, False)}


@pytest.mark.parametrize("flipped", [False, True])
def test_one_wrong_row_among_thousands_is_found(flipped):
    rows = np.random.RandomState(0).randint(-999, 1000, (3000, 5))
    nets = rows @ [3, -1, 2, 5, 1] - 40
    labels = nets > 0
    labels[np.abs(nets - 900).argmin()] ^= flipped
    assert decide_quickly(split_of(rows.tolist(), labels)) is None
    assert separable(rows.tolist(), labels) != flipped


def test_a_pattern_in_both_classes_is_the_conflict_shown():
    proof = decide(split_of([(0, 0), (0, 1), (1, 0), (1, 1), (0, 1)], [0, 1, 1, 0, 0]))
    assert proof == Inseparable({1: Fraction(1, 2), 4: Fraction(1, 2)})


def test_gates_get_the_textbook_answers():
    either, xor = truth_table(Gate.OR), truth_table(Gate.XOR)
    assert decide(Split(either.patterns, either.labels == 1)) == Separable((-1, 2, 2), widest=True)
    assert decide(Split(xor.patterns, xor.labels == 1)) == Inseparable(dict.fromkeys(range(4), Fraction(1, 4)))


def test_out_of_time_is_undecided():
    assert decide(split_of([(0,), (1,)], [0, 1]), time.monotonic()) == Undecided()


@pytest.mark.parametrize(
    "proof",
    [
        Separable((Fraction(-1), Fraction(1), Fraction(1))),
        Inseparable({}),
        Inseparable({0: Fraction(1, 2), 1: Fraction(1, 2)}),
        Inseparable({0: Fraction(1), 1: Fraction(1), 2: Fraction(1), 3: Fraction(-1)}),
        Undecided(),
    ],
)
def test_a_false_proof_is_refused(proof):
    assert not split_of(list(product((0, 1), repeat=2)), [0, 1, 1, 1]).is_proved_by(proof)
