"""Training beside scikit-learn's Perceptron.fit, for the same rows and epochs. Neither side reads a file."""

import numpy as np
from sklearn.linear_model import Perceptron

from tests.benchmarks.data import DIGITS, clouds
from tests.benchmarks.timing import best_times, print_table
from webapp.learning.decimals import Decimals
from webapp.learning.experiment import Experiment
from webapp.learning.settings import Settings
from webapp.learning.table import Table
from webapp.learning.training import train

SHAPES = [(150, 4, 20_000), (208, 60, 5_000), (10_000, 10, 300), (100_000, 20, 50)]


def exact_table(values, labels, digits):
    """Built directly: at 19 digits the largest table is past the limit on a file's size."""
    if digits == "short":
        inputs = Decimals.from_integers(np.rint(values * 10**4).astype(np.int64), 4)
    else:
        parts = [(DIGITS[digits] % value).replace(".", "").split("e") for value in values.flat]
        places = 18 - min(int(power) for _, power in parts)
        whole = [int(mantissa) * 10 ** (int(power) - 18 + places) for mantissa, power in parts]
        inputs = Decimals.from_integers(np.array(whole, dtype=object).reshape(values.shape), places)
    names = tuple(map(str, range(values.shape[1])))
    return Table(inputs, labels.astype(np.int8)[:, None], names, ("d",), tuple(map(str, range(labels.max() + 1))))


def peer_fit(values, labels, epochs):
    return Perceptron(max_iter=epochs, tol=None, shuffle=False).fit(values, labels)


def race(table, **settings):
    """Our time, the peer's for as many epochs as ours took, and those epochs."""
    experiment = Experiment.create(table, Settings(at_zero="mistake", **settings))
    epochs, values = train(experiment).epochs, table.inputs.floats
    return *best_times(lambda: train(experiment), lambda: peer_fit(values, table.labels, epochs), repeats=7), epochs


def one_neuron():
    for rows, inputs, epochs in SHAPES:
        for digits in DIGITS:
            cells = []
            for noise in (0, 0.05, 0.3):
                ours, peer, done = race(exact_table(*clouds(rows, inputs, noise), digits), max_epochs=epochs)
                cells.append(f"{peer / ours:.1f}× ({ours * 1000:.3g} ms, {done:,} epochs)")
            yield f"{rows:,} × {inputs}", digits, *cells


def several_classes():
    for rows, inputs, classes, epochs in [(150, 4, 3, 10_000), (10_000, 10, 5, 100), (50_000, 20, 10, 15)]:
        for digits in DIGITS:
            table = exact_table(*clouds(rows, inputs, 0.05, classes), digits)
            races = [race(table, max_epochs=epochs, scheme=scheme) for scheme in ("independent", "winner", "rivals")]
            yield (
                f"{rows:,} × {inputs}, {classes} classes",
                digits,
                *(f"{p / o:.1f}× ({o * 1000:.3g} ms)" for o, p, _ in races),
            )


def main():
    print_table(["One neuron", "Decimals", "Separable", "5% of labels flipped", "30% flipped"], one_neuron())
    print_table(["Against one-against-rest", "Decimals", "independent", "winner", "rivals"], several_classes())
