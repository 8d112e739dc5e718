"""Backpropagation against scikit-learn's MLPClassifier, at the default shape, batch size and epochs."""

import warnings

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from tests.benchmarks.timing import best_times, print_table
from tests.learning.networks.by_hand import ball
from webapp.learning.gates import Gate, truth_table
from webapp.learning.networks.backprop import BATCH, Descent, train


def training(name, table, repeats):
    settings = Descent()
    inputs = StandardScaler().fit_transform(table.inputs.floats)
    peer = MLPClassifier(
        settings.hidden,
        activation=settings.activation.value,
        solver="sgd",
        alpha=0,
        momentum=0,
        learning_rate_init=float(settings.rate),
        batch_size=min(BATCH, len(table)),
        max_iter=settings.max_epochs,
        n_iter_no_change=settings.max_epochs,
        random_state=0,
    )
    trained = []
    ours, theirs = best_times(
        lambda: trained.append(train(table, settings)), lambda: peer.fit(inputs, table.labels), repeats=repeats
    )
    assert peer.n_iter_ == trained[0].epochs[-1] == settings.max_epochs
    wrong = f"{trained[0].mistakes[-1]} / {(peer.predict(inputs) != table.labels).sum()}"
    return name, f"{ours * 1000:.0f}", f"{theirs * 1000:.0f}", f"{theirs / ours:.1f}×", wrong


def main():
    warnings.simplefilter("ignore", ConvergenceWarning)
    cases = (("XOR", truth_table(Gate.XOR), 5), ("Ring, 200 × 2", ball(200, 2), 5), ("5,000 × 10", ball(5000, 10), 2))
    print_table(
        ("Backpropagation", "Ours, ms", "scikit-learn, ms", "Speed", "Rows wrong, ours / theirs"),
        (training(*case) for case in cases),
    )
