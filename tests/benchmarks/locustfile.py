"""A class at work. `bench_class` prepares the server and starts Locust on this file.

A student opens the lab and joins. Then they pick one activity after another, and rest 5 to 20 s after each:

    half the time     replay: 6 fragments of their run, 3 to 8 s apart (an epoch of the OR gate, read step by step)
    one time in five  train: submit the form, load the new run's page, figure and verdict, and look for 5 to 15 s
    the rest          answer: open a question, autosave 8 times 4 to 10 s apart, submit, and read the mark

One more user uploads a large table every 20 s, and waits for its run.
"""

import json
import os
import random
import re
from functools import partial
from html import unescape
from itertools import count
from pathlib import Path
from time import time
from urllib.parse import urlencode

from gevent import sleep
from locust import FastHttpUser, between, constant_pacing, task

PLAN = json.loads(Path(os.environ["CLASS_PLAN"]).read_text())
PACE = float(os.environ.get("PACE", 1))  # divides the students' pauses
NUMBERS = count(1)
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
HTMX = {"HX-Request": "true"}


class Browser(FastHttpUser):
    abstract = True
    host = PLAN["url"]
    default_headers = {"Accept-Encoding": "gzip"}  # noqa: RUF012
    network_timeout = 120

    def send(self, name, path, status=200, **options):
        """Any other status counts as an error."""
        method = "POST" if "data" in options else "GET"
        request = partial(self.client.request, method, path, name=name, allow_redirects=False, catch_response=True)
        with request(**options) as response:
            if response.status_code != status:
                response.failure(f"status {response.status_code}")
        if name != "asset":  # they are many and quick, and flatter the total
            self.environment.stats.get("all but assets", "any").log(response.request_meta["response_time"], 0)
        return response


class Student(Browser):
    wait_time = between(5 / PACE, 20 / PACE)

    def on_start(self):
        self.number = next(NUMBERS)
        self.random = random.Random(self.number)
        self.run, self.steps = "/r/example", 12
        self.think(0, 1)  # Locust starts each second's arrivals in the same instant
        self.send("run page", "/")
        for path in PLAN["assets"]:
            self.send("asset", path)
        self.think(2, 8)
        self.token = re.search(r'name="csrf_token" value="([^"]+)"', self.send("join", "/portal/join").text)[1]
        self.think(8, 20)
        self.post("join", "/portal/join", 303, code=PLAN["join_code"], name="Student", number=self.number)
        self.send("portal", "/portal/")
        self.think(2, 20)

    def think(self, least, most):
        sleep(self.random.uniform(least, most) / PACE)

    def post(self, name, path, status, headers=None, /, **form):
        body = urlencode(form | {"csrf_token": self.token}, doseq=True)
        return self.send(name, path, status, data=body, headers=FORM | (headers or {}))

    @task(5)
    def replay(self):
        for fragment in range(6):
            self.send("replay", f"{self.run}?lang=en&step={4 * fragment % self.steps + 1}", headers=dict(HTMX))
            self.think(3, 8)

    @task(2)
    def train(self):
        weights = [f"{self.random.uniform(-1, 1):.1f}" for _ in range(3)]
        form = PLAN["train_form"] | {"weight": weights, "rate": self.random.choice(["0.1", "0.25", "0.5", "1"])}
        self.run = self.post("train", "/train", 200, HTMX, **form).headers["HX-Redirect"]
        page = self.send("run page", self.run).text
        self.steps = int(re.search(r'type="range"[^>]* max="(\d+)"', page)[1])
        self.send("figure", unescape(re.search(r'id="plot"[^>]* data-url="([^"]+)"', page)[1]))
        self.send("verdict", unescape(re.search(r'id="verdict-body" hx-get="([^"]+)"', page)[1]), headers=dict(HTMX))
        self.think(5, 15)

    @task(3)
    def answer(self):
        question = self.random.choice(PLAN["questions"])
        page = self.send("question", question).text
        student = re.search(r'name="student" content="(\w+)"', page)[1]
        fields = list(dict.fromkeys(re.findall(r'name="(answer-[^"]+)"', page)))[:20]
        answer = {name: self.random.choice("01") for name in fields}
        for eighths in range(1, 9):
            self.think(4, 10)
            typed = dict(list(answer.items())[: 1 + len(answer) * eighths // 8])
            self.post("autosave", f"{question}/draft", 204, student=student, typed_at=int(1000 * time()), **typed)
        self.post("submit", question, 303, **answer)
        self.send("question", question)


class Uploader(Browser):
    fixed_count = 1
    wait_time = constant_pacing(20)

    @task
    def upload(self):
        headers = {"Content-Type": "multipart/form-data; boundary=boundary"}
        self.send("large upload", "/api/runs", 201, data=Path(PLAN["upload"]).read_bytes(), headers=headers)
