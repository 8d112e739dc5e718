"""How long a verified verdict takes, and the experiments.

BENCH_TABLES may name two-class table files, separated as in PATH. Without it, generated tables stand in for them.
"""

import json
import os
import tempfile
import time
from pathlib import Path
from urllib.request import Request, urlopen

import numpy as np
from scipy.optimize import linprog

from tests.benchmarks.timing import best_times, print_table
from tests.server import Server
from webapp.learning.decimals import Decimals
from webapp.learning.experiment import Experiment
from webapp.learning.float64 import run_in_floats
from webapp.learning.pocket import find_pocket
from webapp.learning.settings import Settings
from webapp.learning.table import Table
from webapp.learning.training import train
from webapp.learning.trials import run_trials
from webapp.learning.verdict import judge
from webapp.tables.options import ReadOptions
from webapp.tables.reading import read_table

ANSWERS = {True: "separable", False: "not separable", None: "undecided"}
MOST_FOR_PEER = 200_000  # cells; the whole program at once takes too long beyond that


def generated(rows, inputs, flipped=0.0, digits=4):
    draw = np.random.RandomState(0)
    values = draw.randint(-(10**digits), 10**digits, (rows, inputs))
    labels = (values @ draw.randn(inputs) > 0) ^ (draw.rand(rows) < flipped)
    names = tuple(f"p{column + 1}" for column in range(inputs))
    return Table(Decimals.from_integers(values, digits), labels.astype(np.int8)[:, None], names, ("d",), ("0", "1"))


def class_files():
    if paths := os.environ.get("BENCH_TABLES"):
        return {Path(path).name: Path(path).read_bytes() for path in paths.split(os.pathsep)}
    tables = {"generated 208 × 60": generated(208, 60), "generated 100 × 2": generated(100, 2, 0.1)}
    return {
        name: "\n".join(
            ",".join(map(str, row)) for row in np.column_stack([table.inputs.floats, table.labels])
        ).encode()
        for name, table in tables.items()
    }


def unverified(table):
    """What a student would write: the whole program for HiGHS, with no proof and no margin."""
    rows = np.column_stack([np.ones(len(table)), table.inputs.floats]) * np.where(table.labels, -1, 1)[:, None]
    return linprog(np.zeros(rows.shape[1]), A_ub=rows, b_ub=-np.ones(len(rows)), bounds=(None, None))


def in_process(name, table):
    has_peer = len(table) * table.inputs.columns <= MOST_FOR_PEER
    contenders = [lambda: judge(table), *[lambda: unverified(table)] * has_peer]
    ours, *peer = best_times(*contenders, repeats=3 if has_peer else 1)
    answer = ANSWERS[judge(table).against_rest[0].separable]
    return name, answer, f"{ours * 1000:.1f}", f"{peer[0] * 1000:.1f}" if peer else "not run"


def over_http(name, content):
    """On a new server, so that the first visitor pays for loading SciPy."""
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        api = f"http://127.0.0.1:{server.port}/api/runs"
        body = json.dumps({"table": content.decode(), "max_epochs": 1}).encode()
        times = []
        for _ in range(2):
            run = json.load(urlopen(Request(api, body, {"Content-Type": "application/json"})))
            start = time.perf_counter()
            verdict = json.load(urlopen(f"{api}/{run['id']}/verdict"))
            times.append(f"{(time.perf_counter() - start) * 1000:.1f}")
    return name, ANSWERS[verdict["separable"]], *times


def experiments(rows, inputs, epochs):
    run = train(Experiment.create(generated(rows, inputs, 0.05), Settings.parse({"max_epochs": epochs})))
    seeds = [{"weights": "random", "seed": seed} for seed in range(5)]
    jobs = lambda: find_pocket(run), lambda: run_in_floats(run), lambda: run_trials(run.experiment, seeds)
    return f"{rows} × {inputs}", run.epochs, *(f"{taken * 1000:.0f}" for taken in best_times(*jobs, repeats=1))


def main():
    files = class_files()
    tables = {name: read_table(content, ReadOptions()) for name, content in files.items()}
    for rows, inputs, digits in ((10_000, 10, 17), (200_000, 24, 4), (5_000, 100, 4)):
        for flipped in (0, 0.05):
            tables[f"{rows} × {inputs}, {flipped:.0%} flipped"] = generated(rows, inputs, flipped, digits)
    print_table(
        ["Table", "Verdict", "Verified, with margin, ms", "Plain linprog, unverified, ms"],
        (in_process(*each) for each in tables.items()),
    )
    print_table(
        ["Over HTTP", "Verdict", "First visitor, ms", "Next run on that table, ms"],
        (over_http(*each) for each in files.items()),
    )
    print_table(
        ["Table", "Epochs", "Pocket, ms", "In float64, ms", "Five seeds, ms"],
        (experiments(*shape) for shape in ((100, 2, 1000), (10_000, 10, 100))),
    )


if __name__ == "__main__":
    main()
