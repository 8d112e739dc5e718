"""A class of 1,000 behind one address, on a new two-worker server. locustfile.py says what they do.

They arrive within a minute, and every request counts, from the first. Locust shares the server's cores.
For a smaller trial: STUDENTS=100 DURATION=60 make bench ARGS=class
To see how much room is left, the same work in half the time: PACE=2 DURATION=90 make bench ARGS=class
"""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from bs4 import BeautifulSoup

from tests.benchmarks.data import as_csv, clouds
from tests.benchmarks.timing import print_table
from tests.people import Lesson
from tests.server import Server

STUDENTS = int(os.environ.get("STUDENTS", 1000))
DURATION = int(os.environ.get("DURATION", 180))  # seconds


def train_form(page):
    """What a browser would send, by name."""
    form = {"action": ["train"]}
    for field in BeautifulSoup(page, "html.parser").select("#train-form :is(input, select)[name]"):
        if field.get("type") not in ("radio", "checkbox") or field.has_attr("checked"):
            chosen = field.select_one("[selected]") or field.select_one("option") or field
            form.setdefault(field["name"], []).append(chosen.get("value", ""))
    return form


def write_plan(server):
    lesson = Lesson(server, kinds=("trace", "weights", "open"))
    part = 'Content-Disposition: form-data; name="{0}"; filename="{0}"\r\n\r\n'.format
    table = as_csv(*clouds(100_000, 20, noise=0.05))
    (upload := server.folder / "upload").write_bytes(
        f'--boundary\r\n{part("settings")}{{"max_epochs": 100}}\r\n--boundary\r\n{part("file")}'.encode()
        + table
        + b"\r\n--boundary--\r\n"
    )
    assets = re.findall(r'"(/static/[^"]+\.\w+)"', page := server.fetch("/").decode())
    plan = {
        "url": server.url,
        "assets": sorted({*assets, "/static/vendor/plotly/plotly-basic.min.js"}),
        "join_code": lesson.join_code,
        "questions": lesson.questions,
        "train_form": train_form(page),
        "upload": str(upload),
    }
    (file := server.folder / "plan.json").write_text(json.dumps(plan))
    return file


def usage(server):
    """Megabytes as PSS, which counts a shared page once, and as RSS; and CPU seconds. Of all its processes."""
    parent, totals = psutil.Process(server.process.pid), [0, 0, 0]
    for process in [parent, *parent.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_full_info()
            own = (getattr(memory, "pss", memory.uss) / 1e6, memory.rss / 1e6, sum(process.cpu_times()[:2]))
            totals = list(map(sum, zip(totals, own, strict=True)))
    return totals


def run_locust(server):
    """Returns the peaks of `usage`."""
    command = [sys.executable, "-m", "locust", "-f", Path(__file__).with_name("locustfile.py"), "--headless"]
    command += [
        f"--users={STUDENTS + 1}",
        f"--spawn-rate={STUDENTS / min(60, DURATION / 3)}",
        f"--run-time={DURATION}s",
    ]
    command += ["--only-summary", "--loglevel=ERROR", f"--csv={server.folder / 'locust'}"]
    environment = os.environ | {"CLASS_PLAN": str(write_plan(server))}
    samples, deadline = [usage(server)], time.monotonic() + DURATION + 60
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as locust:
        while locust.poll() is None and time.monotonic() < deadline:
            time.sleep(0.5)
            samples.append(usage(server))
        locust.kill()
    return list(map(max, *samples))


def report(server, name):
    with (server.folder / f"locust_{name}.csv").open() as file:
        return list(csv.DictReader(file))


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder, workers=2) as server:
        pss, rss, seconds = run_locust(server)
        columns = ["Name", "Type", "Request Count", "Failure Count", "50%", "95%", "99%"]
        print_table(
            ["Request", "Method", "Count", "Errors", "Median, ms", "95%, ms", "99%, ms"],
            ([row[column] for column in columns] for row in report(server, "stats")),
        )
        print_table(
            ["Students", "Seconds", "Peak memory (PSS), MB", "Peak memory (sum of RSS), MB", "Server CPU, s"],
            [(STUDENTS, DURATION, round(pss), round(rss), round(seconds))],
        )
        problems = report(server, "failures") + report(server, "exceptions")
        assert not problems and "Traceback" not in server.output, (problems, server.output)
