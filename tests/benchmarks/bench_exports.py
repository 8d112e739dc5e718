"""Downloads at their limits, and how little of them the process that serves pages has to do."""

import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.timing import print_table
from webapp.lab import runs
from webapp.lab.config import Config
from webapp.lab.exports import experiment_file
from webapp.learning.decimals import Decimals
from webapp.learning.settings import Settings
from webapp.learning.table import Table
from webapp.store.database import sqlite_url
from webapp.web.app import build_app

ROWS, INPUTS = 200_000, 20


def noisy_table():
    draw = np.random.RandomState(0)
    inputs = Decimals.from_integers(draw.randint(-(10**6), 10**6, (ROWS, INPUTS)), 5)
    names = tuple(f"p{number}" for number in range(1, INPUTS + 1))
    return Table(inputs, draw.randint(0, 2, (ROWS, 1)).astype(np.int8), names, ("d",), ("0", "1"))


def measured(name, start):
    """A row of the table, and the bytes that `start` yields."""
    began, cpu, first, parts = time.perf_counter(), time.process_time(), None, []
    for part in start():
        first = first or time.perf_counter() - began
        parts.append(part)
    body, times = b"".join(parts), (first, time.perf_counter() - began, time.process_time() - cpu)
    return [name, f"{len(body) / 1e6:.1f}", *(f"{seconds:.2f}" for seconds in times)], body


def rows(lab, client):
    run_id = runs.finished(lab, runs.from_table(lab, noisy_table(), Settings(max_epochs=2)))
    lab.links.open_run(run_id)
    for name in ("trace.csv", "trace.tex", "report", "perceptron.py", "experiment.json"):
        row, body = measured(name, lambda name=name: client.get(f"/r/{run_id}/{name}").iter_encoded())
        yield row
    yield measured("opening that file", lambda: [runs.finished(lab, experiment_file.open_file(lab, body)).encode()])[0]


def main():
    with tempfile.TemporaryDirectory() as folder:
        app = build_app(Config(sqlite_url(Path(folder))))
        lab = app.extensions["lab"]
        try:
            header = [f"{ROWS} × {INPUTS}", "MB", "First byte, s", "All, s", "CPU of the web worker, s"]
            print_table(header, rows(lab, app.test_client()))
        finally:
            lab.close()


if __name__ == "__main__":
    main()
