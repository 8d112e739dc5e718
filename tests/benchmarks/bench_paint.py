"""From the arrow key to the painted step, in Chromium. The target is 50 ms, with 4 and with 10,000 points."""

import statistics
import tempfile

import numpy as np
from playwright.sync_api import sync_playwright

from tests.benchmarks.timing import print_table
from tests.browser.chromium import launch, new_context
from tests.server import Server

PRESSES = 100
CASES = ((4, 2, 2), (10_000, 2, 2), (150, 2, 3), (150, 3, 2), (208, 60, 2))  # rows, inputs, classes

# A message posted while a frame is being prepared arrives once that frame has been painted.
WATCH = """() => {
    const canvas = document.querySelector(".plot-canvas"), channel = new MessageChannel();
    addEventListener("keydown", (key) => {
        window.taken = new Promise((resolve) => {
            channel.port1.onmessage = () => resolve(performance.now() - key.timeStamp);
        });
    }, true);
    new MutationObserver(() => channel.port2.postMessage(0)).observe(canvas, { attributeFilter: ["data-step"] });
}"""


def table_of(rows, inputs, classes):
    """Random labels, so that about half of the steps are updates and half of the points are marked."""
    values = np.random.RandomState(0).randn(rows, inputs) if rows > 4 else [[0, 0], [0, 1], [1, 1], [1, 0]]
    header = ",".join([*(f"p{number + 1}" for number in range(inputs)), "d"])
    lines = (",".join([*(f"{value:.2f}" for value in row), str(index % classes)]) for index, row in enumerate(values))
    return "\n".join([header, *lines])


def measure(server, context, rows, inputs, classes):
    run = server.api("/api/runs", {"table": table_of(rows, inputs, classes), "order": "shuffled", "max_epochs": 30})
    page = context.new_page()
    page.goto(run["url"])
    page.wait_for_selector(".plot-canvas[data-step]")
    page.evaluate(WATCH)
    times = []
    for _ in range(PRESSES):
        page.wait_for_timeout(100)
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("taken"))
    page.close()
    figures = (times[0], statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times))
    return f"{rows:,} × {inputs}, {classes} classes", *(f"{figure:.0f}" for figure in figures)


def pauses_on_a_slow_link(server, context, speed):
    """Play 17 epochs of four steps with 150 ms added to every request, and time from each step to the next."""
    run = server.api(
        "/api/runs", {"table": "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,1", "weights": [1.5, 0.5, 1.5], "rate": 0.1}
    )
    page = context.new_page()
    conditions = {"offline": False, "latency": 150, "downloadThroughput": -1, "uploadThroughput": -1}
    session = context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", conditions)
    page.goto(run["url"])
    page.wait_for_selector(".plot-canvas[data-step]")
    page.evaluate("window.shown = []; addEventListener('lab:step', () => shown.push(performance.now()), true)")
    page.select_option("#speed", str(speed))
    page.click("#play")
    page.wait_for_selector("#current-step[data-step='68']", timeout=60_000)
    pauses = np.diff(page.evaluate("shown"))
    page.close()
    return f"{speed}×", f"{np.median(pauses):.0f}", f"{pauses[3::4].max():.0f}"


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        context = new_context(launch(playwright), server.port)
        rows = (measure(server, context, *case) for case in CASES)
        print_table(("Table", "First key, ms", "Median, ms", "95th percentile, ms", "Worst, ms"), rows)
        header = ("Playing on a 150 ms link", "Median pause, ms", "Longest at an epoch's end, ms")
        print_table(header, (pauses_on_a_slow_link(server, context, speed) for speed in (4, 10)))
