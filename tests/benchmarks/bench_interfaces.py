"""Each page, fragment, API call and command on a small, a middling and a large table: the first time, and again."""

import re
import subprocess
import tempfile
import time
import urllib.error
from functools import partial
from pathlib import Path

from tests.benchmarks.data import as_csv, clouds
from tests.benchmarks.timing import print_table
from tests.server import COMMAND, Server

TABLES = {"8 × 2": (8, 2), "700 × 7": (700, 7), "60,000 × 13": (60_000, 13)}
EPOCHS = 12
HTMX = {"HX-Request": "true"}
OF_A_RUN = {
    "Train page": ("/r/{}?step=13", None),
    "Replay fragment": ("/r/{}?step=21", HTMX),
    "Figure": ("/r/{}/figure.json", None),
    "Charts": ("/r/{}/charts", HTMX),
    "Next update": ("/r/{}/next-update?step=13", {"Accept": "application/json"}),
    "Whole table": ("/r/{}/trace?step=13", None),
    "Steps API": ("/api/runs/{}/steps?start=13&count=100", None),
    "Verdict API": ("/api/runs/{}/verdict", None),
    "Pocket": ("/r/{}/pocket", HTMX),
    "Rate sweep": ("/r/{}/sweep", None),
    "Seeds": ("/r/{}/seeds", None),
    "Float64": ("/r/{}/float64", None),
    "Lab report": ("/r/{}/report", None),
    "Network from the run": ("/r/{}/network", None),
}
PAGES = ["/", "/data", "/data/iris", "/networks/", "/networks/builder", "/networks/regions", "/lessons/", "/portal/"]
_WAITING = re.compile(rb"<progress")


def milliseconds(action):
    start = time.perf_counter()
    action()
    return f"{(time.perf_counter() - start) * 1000:,.0f}"


def twice(action):
    try:
        return f"{milliseconds(action)} / {milliseconds(action)}"
    except urllib.error.HTTPError as refusal:
        return f"refused ({refusal.code})"


def finished(server, path, headers=None):
    """A page that waits for the pool shows a progress bar, and asks again."""
    while _WAITING.search(server.fetch(path, headers=headers)):
        time.sleep(0.05)


def features(server, tables):
    requests = [{"table": text, "max_epochs": EPOCHS, "weights": "random"} for text in tables]
    yield "`POST /api/runs`", *(twice(partial(server.api, "/api/runs", request)) for request in requests)
    runs = [server.api("/api/runs", request)["id"] for request in requests]
    for name, (path, headers) in OF_A_RUN.items():
        yield name, *(twice(partial(finished, server, path.format(run), headers)) for run in runs)
    networks = [{"table": text, "method": "backprop", "max_epochs": EPOCHS} for text in tables]
    yield "`POST /api/networks`", *(twice(partial(server.api, "/api/networks", request)) for request in networks)
    command = [COMMAND, "train", "-", "--json", f"--max-epochs={EPOCHS}"]
    run_command = partial(subprocess.run, command, check=True, capture_output=True)
    yield "`perceptron-lab train`", *(twice(partial(run_command, input=text.encode())) for text in tables)


def main():
    tables = [as_csv(*clouds(rows, inputs, 0.2, seed=1)).decode() for rows, inputs in TABLES.values()]
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        print_table(["First / again, ms", *TABLES], features(server, tables))
        print_table(
            ["Page", "First / again, ms"], ((f"`{path}`", twice(partial(server.fetch, path))) for path in PAGES)
        )
