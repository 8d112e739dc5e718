"""Long runs through POST /api/runs beside scikit-learn's fit alone, and their steps after a restart.

BENCH_TABLES may name more tables, such as the sonar data, which are trained until they converge.
"""

import os
import random
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.bench_training import peer_fit
from tests.benchmarks.data import DIGITS, as_csv, clouds
from tests.benchmarks.timing import best_times, print_table
from tests.server import Server
from webapp.tables.options import ReadOptions
from webapp.tables.reading import read_table

SHAPES = [(150, 4, 500_000), (208, 60, 100_000), (10_000, 10, 5_000)]


def cases():
    for rows, inputs, epochs in SHAPES:
        for digits in DIGITS:
            # So few rows in so many inputs are separable unless many labels are flipped.
            noise = 0.3 if rows < 5 * inputs else 0.05
            name = f"{rows:,} × {inputs}, {digits}, {noise:.0%} flipped"
            yield name, as_csv(*clouds(rows, inputs, noise), digits).decode(), epochs
    for path in filter(None, os.environ.get("BENCH_TABLES", "").split(os.pathsep)):
        yield Path(path).name, Path(path).read_text(), 300_000


def race(server, name, text, epochs, runs):
    request, table = {"table": text, "max_epochs": epochs}, read_table(text, ReadOptions())
    runs[name] = run = server.api("/api/runs", request)
    values = np.ascontiguousarray(table.inputs.floats)
    ours, peer = best_times(
        lambda: server.api("/api/runs", request), lambda: peer_fit(values, table.labels, run["epochs"]), repeats=2
    )
    ending = f"{run['outcome']}, {run['epochs']:,} epochs, {run['updates']:,} updates"
    return name, ending, f"{ours:.2f} s", f"{peer:.2f} s", f"{peer / ours:.1f}×"


def step_times(server, name, run):
    def milliseconds(path, headers=None):
        start = time.perf_counter()
        server.fetch(path, headers=headers)
        return (time.perf_counter() - start) * 1000

    server.stop()
    server.start()
    steps = [random.Random(seed).randint(1, run["steps"]) for seed in range(90)]
    fragments = [milliseconds(f"{run['url']}?step={step}", {"HX-Request": "true"}) for step in steps[:30]]
    pages = [milliseconds(f"{run['url']}?step={step}") for step in steps[30:60]]
    api = [milliseconds(f"/api/runs/{run['id']}/steps?start={step}&count=1") for step in steps[60:]]
    return (
        name,
        f"{run['steps']:,}",
        *(f"{np.median(times):.0f} / {max(times):.0f}" for times in (fragments, pages, api)),
    )


def main():
    runs = {}
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        print_table(
            ["Table", "Ending", "POST /api/runs", "fit", "Ratio"], (race(server, *case, runs) for case in cases())
        )
        header = ["After a restart", "Steps", "Fragment, median / worst ms", "Page", "API"]
        print_table(header, (step_times(server, name, run) for name, run in runs.items()))
