"""300 students behind one address join, autosave and submit, all at once, on a real server with two workers."""

import re
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from http.client import HTTPConnection
from threading import Barrier
from urllib.parse import urlencode

from sqlalchemy import select

from tests.benchmarks.timing import print_table
from tests.server import Server
from webapp.classroom import variants
from webapp.store.assignments import Assignment, Question
from webapp.store.base import now
from webapp.store.courses import Course, Student
from webapp.store.coursework import Attempt, Work
from webapp.store.database import Database, sqlite_url

STUDENTS = 300


class Browser:
    def __init__(self, port):
        self.port, self.cookies, self.csrf = port, {}, ""

    def ask(self, path, form=None, expected=200):
        """Any other status is a refusal, and ends the benchmark. Returns the redirect's target, or the page."""
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        body = None if form is None else urlencode(form | {"csrf_token": self.csrf})
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request("GET" if form is None else "POST", path, body, headers)
        response = connection.getresponse()
        page = response.read().decode()
        connection.close()
        assert response.status == expected, (path, response.status, page[-600:])
        self.cookies |= dict(
            line.partition(";")[0].split("=", 1) for line in response.headers.get_all("Set-Cookie", [])
        )
        if token := re.search(r'name="csrf_token" value="([^"]+)"', page):
            self.csrf = token[1]
        return response.headers.get("Location", page)

    def post(self, path, **form):
        return self.ask(path, form, 303)


def together(name, calls):
    barrier = Barrier(len(calls) + 1)

    def timed(call):
        barrier.wait()
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    with ThreadPoolExecutor(len(calls)) as threads:
        waits = threads.map(timed, calls)
        barrier.wait()
        start = time.perf_counter()
        waits = list(waits)
        total = time.perf_counter() - start
    return name, len(calls), f"{total:.2f}", f"{statistics.median(waits) * 1000:.0f}", f"{max(waits) * 1000:.0f}"


def set_up(server):
    teacher = Browser(server.port)
    teacher.ask("/teach/setup")
    ticket = re.search(r"setup#(\w+)", server.output)[1]
    teacher.post("/teach/setup", ticket=ticket, name="Instructor", login="instructor", password="a long password")
    course = teacher.post("/teach/courses", name="Course", time_zone="UTC")
    assignment = teacher.post(f"{course}/assignments", title="Lab", attempts=3, keep="best")
    teacher.post(f"{assignment}/questions", kind="trace", points=10)
    teacher.post(f"{assignment}/publish", published="yes")
    return teacher, course, assignment


def scenes(server, database):
    teacher, course, assignment = set_up(server)
    code, question = (
        database.scalar(select(Course.join_code)),
        f"/portal/questions/{database.scalar(select(Question.id))}",
    )
    phones = {str(number): Browser(server.port) for number in range(1, STUDENTS + 1)}

    def everybody(name, act, clicks=1):
        return together(name, [lambda n=n, phone=phone: act(n, phone) for n, phone in phones.items()] * clicks)

    def alone(name, path):
        return together(name, [lambda: teacher.ask(path)])

    yield everybody("Open the join page", lambda _, phone: phone.ask("/portal/join"))
    yield everybody("Join", lambda n, phone: phone.post("/portal/join", code=code, name=f"Student {n}", number=n))
    yield everybody("Open a question (deals a variant)", lambda _, phone: phone.ask(question))
    with database.read() as session:
        dealt = session.execute(select(Student.number, Student.id, Work.variant).join(Work)).all()
    ids = {number: key for number, key, _ in dealt}
    right = {number: variants.restore(variant).right_answer() for number, _, variant in dealt}

    def typed(number, cells):
        return {f"answer-{name}": text for name, text in list(right[number].items())[:cells]}

    def autosave(number, phone):
        phone.ask(f"{question}/draft", typed(number, None) | {"student": ids[number], "typed_at": 10**14}, 204)

    yield everybody("Submit, with a double click", lambda n, phone: phone.post(question, **typed(n, 20)), clicks=2)
    yield everybody("Autosave", autosave)
    yield alone("The board", f"{assignment}/board")
    with database.write() as session:
        session.scalar(select(Assignment)).due_at = now() - timedelta(minutes=1)
    yield alone("The gradebook, taking every draft at the deadline", f"{course}/gradebook/canvas.csv")
    yield alone("The gradebook again", f"{course}/gradebook/canvas.csv")
    yield alone("50 papers", f"{assignment}/papers")


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder, workers=2) as server:
        database = Database(sqlite_url(server.folder / "data"))
        print_table(
            ["Classroom", "Requests at once", "All done, s", "Median, ms", "Slowest, ms"], scenes(server, database)
        )
        with database.read() as session:
            attempts = session.execute(select(Attempt.student_id, Attempt.automatic, Attempt.score)).all()
    submitted = Counter(student for student, automatic, _ in attempts if not automatic)
    taken = Counter(student for student, automatic, score in attempts if automatic and score == 1)
    lost = 2 * STUDENTS - len(submitted) - len(taken)
    twice = len(attempts) - len(submitted) - len(taken)
    print(f"{STUDENTS} students, each with a submission and a later draft: {lost} lost, {twice} counted twice.\n")
    assert lost == twice == 0


if __name__ == "__main__":
    main()
