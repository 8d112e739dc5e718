"""Small seeded experiments, full of ties."""

import random
from fractions import Fraction

from tests.oracle import work_by_hand
from webapp.learning.experiment import Experiment
from webapp.learning.gates import truth_table
from webapp.learning.settings import Settings
from webapp.learning.table import Table
from webapp.learning.training import train_quickly


def run_of(table, **settings):
    return train_quickly(Experiment.create(table, Settings.parse(settings)), steps=10**6)


def gate_run(gate, **settings):
    return run_of(truth_table(gate), **settings)


def random_runs(count, classes=(2, 2, 3), **fixed):
    draw = random.Random(count)
    for seed in range(count):
        kinds, width = draw.choice(classes), draw.randint(1, 3)
        tail = draw.choice([0, 0, Fraction(1, 10**19)])
        rows = [[Fraction(draw.randint(-4, 4), 2) + tail for _ in range(width)] for _ in range(draw.randint(kinds, 6))]
        labels = [*range(kinds), *(draw.randrange(kinds) for _ in rows[kinds:])]
        settings = {
            "rate": draw.choice(["0.1", "0.3", "1"]),
            "weights": draw.choice(["zeros", "random"]),
            "coding": draw.choice(["binary", "bipolar"]),
            "at_zero": draw.choice(["high", "low", "mistake"]),
            "update": draw.choice(["error", "sign"]),
            "bias": draw.choice(["learned", "learned", "fixed"]),
            "order": draw.choice(["given", "shuffled"]),
            "scheme": draw.choice(["winner", "rivals", "independent"] + ["single"] * 6 * (kinds == 2)),
            "seed": seed,
            "max_epochs": 12,
        }
        yield run_of(Table.from_rows(rows, labels, "abc"[:kinds]), **settings | fixed)


def by_hand(run):
    table = run.experiment.table
    return work_by_hand(table.inputs.rows(), table.labels.tolist(), run.experiment.settings)
