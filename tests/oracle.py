"""The rule as a plain loop on fractions, sharing no code with the product."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np


@dataclass
class Worked:
    steps: list  # (row, nets, updated, weights afterwards)
    outcome: str
    epochs: int
    repeats_epoch: int | None
    misclassified: int


def changes(weights, pattern, label, settings):
    """The nets, and the multiple of the pattern that each neuron gains."""
    nets = [sum(w * p for w, p in zip(row, pattern, strict=True)) for row in weights]
    amounts = [Fraction(0)] * len(weights)
    rate = settings.rate
    if settings.scheme == "winner":
        winner = nets.index(max(nets))
        if winner != label:
            amounts[label], amounts[winner] = rate, -rate
    elif settings.scheme == "rivals":
        for other, net in enumerate(nets):
            if other != label and net >= nets[label]:
                amounts[label], amounts[other] = rate, -rate
    else:
        low = -1 if settings.coding == "bipolar" else 0
        for neuron, net in enumerate(nets):
            desired = 1 if label == (1 if settings.scheme == "single" else neuron) else low
            at_zero = {"high": 1, "low": low, "mistake": low if desired == 1 else 1}[settings.at_zero]
            error = desired - (1 if net > 0 else low if net < 0 else at_zero)
            amounts[neuron] = rate * (error if settings.update == "error" else (error > 0) - (error < 0))
    return nets, amounts


def work_by_hand(rows, labels, settings):
    patterns = [[1, *row] for row in rows]
    weights = [list(row) for row in settings.weights]
    seen, steps, outcome, repeats = [weights], [], "limit", None
    for epoch in range(1, settings.max_epochs + 1):
        order = range(len(rows))
        if settings.order == "shuffled":
            order = np.random.RandomState([settings.seed, epoch]).permutation(len(rows)).tolist()
        for row in order:
            nets, amounts = changes(weights, patterns[row], labels[row], settings)
            move = [0 if settings.bias == "fixed" else 1, *rows[row]]
            weights = [
                [w + a * p for w, p in zip(old, move, strict=True)] for old, a in zip(weights, amounts, strict=True)
            ]
            steps.append((row, nets, any(amounts), weights))
        if not any(step[2] for step in steps[-len(rows) :]):
            outcome = "converged"
            break
        if settings.order == "given" and weights in seen:
            outcome, repeats = "cycle", seen.index(weights)
            break
        seen.append(weights)
    wrong = sum(any(changes(weights, *pair, settings)[1]) for pair in zip(patterns, labels, strict=True))
    return Worked(steps, outcome, epoch, repeats, wrong)
