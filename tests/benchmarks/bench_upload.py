"""From an upload to the final W, through a real server, beside pandas.read_csv and scikit-learn's fit."""

import io
import json
import tempfile
import threading
import warnings
from itertools import count

import numpy as np
import pandas as pd
import psutil
from sklearn.linear_model import Perceptron

from tests.benchmarks.timing import best_times, print_table
from tests.server import Server

EPOCHS = 100
INPUTS = 20
CASES = [  # rows, how a number is written, separator, decimal mark
    (10_000, "%.4f", ",", "."),
    (100_000, "%.4f", ",", "."),
    (100_000, "%.4f", ";", ","),
    (50_000, "%.18e", " ", "."),
]


def make_file(rows, written, separator, mark):
    """A twentieth of the labels are flipped, so that both sides run every epoch."""
    draw = np.random.RandomState(0)
    inputs = draw.normal(size=(rows, INPUTS))
    labels = (inputs @ draw.normal(size=INPUTS) > 0) ^ (draw.uniform(size=rows) < 0.05)
    header = separator.join([*(f"x{number}" for number in range(1, INPUTS + 1)), "d"])
    text = io.BytesIO()
    np.savetxt(
        text, np.column_stack([inputs, labels]), [written] * INPUTS + ["%d"], separator, header=header, comments=""
    )
    return text.getvalue().replace(b".", mark.encode())


def upload(server, content, attempt):
    """Each attempt has other column names, so that its table is stored afresh."""
    part = b'--part\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n'
    settings = json.dumps({"max_epochs": EPOCHS}).encode()
    start = part % (b"settings", b"") + settings + b"\r\n" + part % (b"file", b'; filename="table.csv"')
    body = b"".join([start, b"try%d" % attempt, content, b"\r\n--part--\r\n"])
    run = json.loads(server.fetch("/api/runs", body, {"Content-Type": "multipart/form-data; boundary=part"}))
    assert run["epochs"] == EPOCHS


def with_peers(content, separator, mark):
    table = pd.read_csv(io.BytesIO(content), sep=separator, decimal=mark)
    with warnings.catch_warnings(action="ignore"):
        Perceptron(max_iter=EPOCHS, tol=None, shuffle=False).fit(table.iloc[:, :-1], table["d"])


def peak_megabytes(server, action):
    """The most that any one of the server's processes holds while this is done, and how much all of them grow."""
    processes = psutil.Process(server.process.pid).children(recursive=True)
    samples, done = [], threading.Event()

    def watch():
        while not done.wait(0.002):
            samples.append([process.memory_info().rss / 1e6 for process in processes])

    before = sum(process.memory_info().rss / 1e6 for process in processes)
    (watcher := threading.Thread(target=watch)).start()
    action()
    done.set()
    watcher.join()
    return max(map(max, samples)), max(map(sum, samples)) - before


def measure(server, attempts, rows, written, separator, mark):
    content = make_file(rows, written, separator, mark)

    def ours():
        upload(server, content, next(attempts))

    largest, growth = peak_megabytes(server, ours)
    our_time, their_time = best_times(ours, lambda: with_peers(content, separator, mark), repeats=4)
    table = f"{rows:,} × {INPUTS}, {(written % -0.5).replace('.', mark)} with '{separator}'"
    times = f"{our_time * 1000:.0f}", f"{their_time * 1000:.0f}", f"{our_time / their_time:.2f}"
    return table, f"{len(content) / 1e6:.1f}", *times, f"{largest:.0f}", f"{growth:.0f}"


def main():
    header = [
        "Table",
        "MB",
        "Ours, ms",
        "pandas + scikit-learn, ms",
        "Ours ÷ theirs",
        "Largest process, MB",
        "Growth, MB",
    ]
    attempts = count()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        for _ in range(4):  # each child of the pool loads Numba once
            upload(server, make_file(2_000, *CASES[0][1:]), next(attempts))
        print_table(header, (measure(server, attempts, *case) for case in CASES))


if __name__ == "__main__":
    main()
