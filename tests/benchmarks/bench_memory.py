"""The memory of a whole two-worker server while several people upload large tables in the same instant."""

import tempfile
import time
import urllib.error
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.benchmarks.bench_class import usage
from tests.benchmarks.bench_upload import make_file, upload
from tests.benchmarks.timing import print_table
from tests.people import Person
from tests.server import Server

CASES = [(6, 100_000), (12, 100_000), (6, 195_000)]  # people, and rows of 20 inputs


def patiently(request):
    """Ask again while the server is busy, as the preview's page does."""
    while True:
        try:
            return request()
        except urllib.error.HTTPError as error:
            if "Retry-After" not in error.headers:
                raise
            time.sleep(int(error.headers["Retry-After"]))


def through_api(server, content, number):
    patiently(partial(upload, server, content, number))


def through_pages(server, content, number):
    """Upload, see the preview, train and arrive at the run's page."""
    person = Person(server)
    try:
        person.upload("/data", b"try%d" % number + content)
    except urllib.error.HTTPError as busy:
        patiently(partial(person.get, busy.url.removeprefix(server.url)))
    person.post(f"{person.path}/train")
    while person.path.startswith("/jobs/"):
        time.sleep(0.3)
        patiently(partial(person.get, person.path))


def measure(way, people, rows):
    content = make_file(rows, "%.4f", ",", ".")
    with tempfile.TemporaryDirectory() as folder, Server(folder, workers=2) as server:
        start, samples = time.perf_counter(), [usage(server)]
        with ThreadPoolExecutor(people) as threads:
            visits = [threads.submit(way, server, content, number) for number in range(people)]
            while not all(visit.done() for visit in visits):
                time.sleep(0.05)
                samples.append(usage(server))
        seconds = time.perf_counter() - start
        for visit in visits:
            visit.result()
    pss, rss, _ = map(max, *samples)
    uploads = f"{people} × {len(content) / 1e6:.0f} MB"
    return way.__name__.removeprefix("through_"), uploads, f"{seconds:.0f}", round(pss), round(rss)


def main():
    header = ["Through", "Uploads at once", "All done, s", "Peak memory (PSS), MB", "Peak memory (sum of RSS), MB"]
    print_table(header, (measure(way, *case) for way in (through_api, through_pages) for case in CASES))
