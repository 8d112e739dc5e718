"""Kill a server while it is storing links and submissions, and look for all that it had acknowledged."""

import http.client
import random
import threading
import time
import urllib.error
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

from sqlalchemy import select

from tests.people import Lesson
from webapp.store.coursework import Attempt
from webapp.store.database import Database

WRITERS = 4  # of each kind


class Ordeal:
    def __init__(self, server, database_url):
        self._server, self._database_url, self._lesson = server, database_url, Lesson(server)
        self._numbers, self._random, self._killed = count(1), random.Random(0), threading.Event()
        self.links, self.submissions, self.cut_off = [], [], []

    def kill_once(self):
        """SIGKILL all its processes, at a random moment once both kinds of write are flowing, and start it again."""
        self._killed.clear()
        before, deadline = (len(self.links), len(self.submissions)), time.monotonic() + 120
        with ThreadPoolExecutor(2 * WRITERS) as threads:
            writers = [threads.submit(self._repeat, write) for write in (self._train, self._submit) * WRITERS]
            while len(self.links) == before[0] or len(self.submissions) == before[1]:
                if time.monotonic() > deadline or any(writer.done() for writer in writers):
                    break
                time.sleep(0.01)
            time.sleep(self._random.uniform(0, 0.4))
            self._killed.set()
            self._server.stop()
        for writer in writers:
            writer.result()
        self._server.start()

    def lost(self):
        """The links that do not open as they were described, and the submissions that are not there exactly once."""
        with closing(Database(self._database_url)) as database, database.read() as session:
            stored = [answer["text"] for answer in session.scalars(select(Attempt.answer))]
        return (
            [summary for summary in self.links if self._summary(summary["id"]) != summary],
            [text for text in self.submissions if stored.count(text) != 1],
        )

    def _summary(self, link_id):
        try:
            return self._server.api(f"/api/runs/{link_id}")
        except urllib.error.HTTPError:
            return None

    def _repeat(self, write):
        try:
            for _ in range(10_000):
                write(next(self._numbers))
        except (OSError, http.client.HTTPException) as error:
            if isinstance(error, urllib.error.HTTPError) or not self._killed.is_set():
                raise
            self.cut_off.append(error)

    def _train(self, number):
        self.links.append(self._server.api("/api/runs", {"table": f"p1,p2,d\n0,0,0\n0,{number},1\n1,0,1\n"}))

    def _submit(self, number):
        student, [question] = self._lesson.join(number), self._lesson.questions
        for attempt in range(5):
            student.post(question, **{"answer-text": (text := f"Answer {number}.{attempt}")})
            self.submissions.append(text)
