"""Exercises and Check my table: the time of each job, and how simulated students are marked."""

import tempfile
from collections import Counter
from pathlib import Path

from tests.benchmarks.timing import best_times, print_table
from tests.exercises import students
from webapp.exercises.kinds.trace import Trace
from webapp.exercises.registry import KINDS, from_json
from webapp.lab.config import Config
from webapp.store.database import sqlite_url
from webapp.web.app import build_app

SEEDS = range(40)


def milliseconds(job, cases):
    return f"{best_times(lambda: list(map(job, cases)), repeats=2)[0] * 1000 / len(cases):.2f}"


def kind_row(client, name, kind):
    stored = [(variant.to_json(), variant.wrong_answer()) for variant in map(kind.generate, SEEDS)]
    return (
        name,
        milliseconds(kind.generate, SEEDS),
        milliseconds(lambda case: from_json(case[0]).grade(case[1]), stored),
        milliseconds(lambda seed: client.get(f"/practice/{name}/{seed}"), SEEDS),
    )


def api_row(client, rate):
    table = "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n"
    run = client.post("/api/runs", json={"table": table, "weights": ["1.5", "0.5", "1.5"], "rate": rate}).json
    steps = client.get(f"/api/runs/{run['id']}/steps?count=1000").json
    rows = [{"net": step["net"][0], "output": "1", "weights": step["weights"][0]} for step in steps]
    address = f"/api/runs/{run['id']}/check"
    assert client.post(address, json={"rows": rows}).json["mistake"]
    return len(rows), milliseconds(lambda _: client.post(address, json={"rows": rows}), range(5))


def marking_row(name, runs):
    total = sum(students.habit_counts(runs).values(), Counter())
    shortcut, score = max(students.shortcut_averages(runs).items(), key=lambda item: item[1])
    return (
        name,
        f"{total['found']} of {total['wrong']}",
        f"{total['named']} of {total['distinct']}",
        f"{students.share_of_slips_that_score_well(runs, each=20):.1%}",
        f"{score:.2f} ({shortcut})",
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        url = sqlite_url(Path(folder))
        client = build_app(Config(url)).test_client()
        header = ["Kind", "Generate, ms", "Load and grade, ms", "Page, ms"]
        print_table(header, (kind_row(client, *kind) for kind in KINDS.items()))
        print_table(["Steps sent to the API", "Check, ms"], (api_row(client, rate) for rate in ("1", "0.1", "0.01")))
    runs = {
        "200 exercises": [Trace.generate(seed).run for seed in range(200)],
        "200 gates": students.gate_runs(200, 12),
    }
    header = ["Runs of 12 steps", "First cell found", "Habit named", "One slip scores 0.85", "Best shortcut's average"]
    print_table(header, (marking_row(*item) for item in runs.items()))
