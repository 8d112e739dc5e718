"""Replay fragments of 300 runs at 300 connections, beside a plain view on the same server."""

import asyncio
import itertools
import random
import re
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.data import as_csv, clouds
from tests.benchmarks.plain_view import LAYOUTS
from tests.benchmarks.timing import print_table
from tests.server import Server
from webapp.lab.config import THREADS

RUNS = CONNECTIONS = 300
SECONDS = 6
HEADERS = "Host: 127.0.0.1\r\nHX-Request: true\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: es-CO,es;q=0.9\r\n"


async def load(port, paths):
    """Ask for the paths until they or the time run out. Returns the answers a second, and the errors."""
    counts, start = {True: 0, False: 0}, time.perf_counter()

    async def connection():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for path in paths:
            writer.write(f"GET {path} HTTP/1.1\r\n{HEADERS}\r\n".encode())
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
            counts[head.startswith(b"HTTP/1.1 200")] += 1
            if time.perf_counter() - start > SECONDS:
                break
        writer.close()

    await asyncio.gather(*(connection() for _ in range(CONNECTIONS)))
    return counts[True] / (time.perf_counter() - start), counts[False]


def rates(server):
    for rows in (4, 150):
        tables = (as_csv(*clouds(rows, 2, 0.1, seed=seed)).decode() for seed in range(RUNS))
        runs = [server.api("/api/runs", {"table": table, "max_epochs": 3, "weights": "random"}) for table in tables]
        paths = [f"{run['url']}?step={step}" for run in runs for step in range(1, min(run["steps"], 48), min(rows, 16))]
        random.Random(0).shuffle(paths)
        peer_paths = {kind: [f"/peer/{kind}/{rows}?step={step}" for step in range(100)] for kind in LAYOUTS}
        warm_up = itertools.chain(*peer_paths.values(), (f"/r/example?step={step}" for step in range(100)))
        asyncio.run(load(server.port, warm_up))

        first = asyncio.run(load(server.port, iter(paths)))
        asyncio.run(load(server.port, iter(paths * 4)))
        again = asyncio.run(load(server.port, itertools.cycle(paths)))
        peers = {kind: asyncio.run(load(server.port, itertools.cycle(peer_paths[kind]))) for kind in LAYOUTS}
        for name, (rate, errors), steps in [
            *((f"The {kind} view", found, 1) for kind, found in peers.items()),
            ("Fragments", again, min(rows, 16)),
            ("Fragments, each for the first time", first, min(rows, 16)),
        ]:
            ratios = (" / ".join(f"{rate * each / peer:.1f}×" for peer, _ in peers.values()) for each in (1, steps))
            yield rows, name, f"{rate:,.0f}", steps, *ratios, errors


def main():
    with tempfile.TemporaryDirectory() as folder:
        root = str(Path(__file__).parents[2])
        server = Server(folder, environment={"PERCEPTRON_LAB_DATA": f"{folder}/data", "PYTHONPATH": root})
        server._command = [
            *(sys.executable, "-m", "granian", "--interface=wsgi", "--factory", "--workers=2", "--backpressure=4096"),
            *(f"--blocking-threads={THREADS}", f"--port={server.port}", "tests.benchmarks.plain_view:create_app"),
        ]
        with server:
            ratios = ["Requests, against plain / tuned", "Steps, against plain / tuned"]
            print_table(["Points", "Served", "A second", "Steps in each", *ratios, "Errors"], rates(server))
